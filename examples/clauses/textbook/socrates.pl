mortal(socrates).
