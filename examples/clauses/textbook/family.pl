parent(X,Y) :- mother(X,Y).
parent(X,Y) :- father(X,Y).
