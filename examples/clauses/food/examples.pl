food(X) :- tasty(X), strawberry(X).
food(X) :- tasty(X), not_poisonous(X), mushroom(X).
