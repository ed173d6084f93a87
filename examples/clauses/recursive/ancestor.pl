ancestor(X,Z) :- father(X,Y), ancestor(Y,Z).
ancestor(X,Z) :- mother(X,Y), ancestor(Y,Z).
