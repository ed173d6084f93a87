p(f(X)) :- p(X).
