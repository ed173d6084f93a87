ancestor(X,Y) :- parent(X,Y).
ancestor(X,Y) :- mother(X,Y).
ancestor(X,Z) :- parent(X,Y), ancestor(Y,Z).
ancestor(X,Z) :- parent(X,Y), parent(Y,Z).
matriarch(X) :- mother(X,Y), parent(X,Y), parent(Y,Z).
