mortal(X) :- human(X).
