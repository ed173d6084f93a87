not_poisonous(X) :- strawberry(X).
