food(X) :- tasty(X), not_poisonous(X), mushroom(X).
