food(X) :- tasty(X), not_poisonous(X), plant(X).
