parent(X,Y) :- father(X,Y).
parent(X,Y) :- mother(X,Y).
