% The background of Example 1 in Boytcheva, "Least Generalization under Relative Implication".
p(a) :- q(X).
p(b) :- q(X).
