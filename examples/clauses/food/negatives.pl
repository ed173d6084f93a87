food(X) :- tasty(X), mushroom(X).
food(X) :- not_poisonous(X), plant(X).
