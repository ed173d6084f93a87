% A square is safe if one that is two steps on is safe, or one that is three steps on.
safe(X) :- next(X,Y), next(Y,Z), safe(Z).
safe(X) :- next(X,Y), next(Y,Z), next(Z,W), safe(W).
