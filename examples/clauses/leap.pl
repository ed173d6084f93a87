p(f(f(X))) :- p(X).
