food(X) :- tasty(X), strawberry(X).
