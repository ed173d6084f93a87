% The background of Example 2 in Boytcheva, "Least Generalization under Relative Implication".
plant(X) :- mushroom(X).
plant(X) :- strawberry(X).
not_poisonous(X) :- strawberry(X).
