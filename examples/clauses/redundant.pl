parent(X) :- child(X,Y), child(X,Z), young(Z).
cyclic :- edge(A,B), edge(B,C), edge(C,D), edge(D,A), edge(B,A).
