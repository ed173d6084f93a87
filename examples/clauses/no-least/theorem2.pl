% This meets every condition of the paper's Theorem 2, and yet has no least generalization among all clauses.
p(X) :- q(Y), u(X).
p(X) :- q(Y), v(X).

pos((p(X) :- u(X))).
pos((p(X) :- v(X))).
