% An invented data set in one file: which gardens do bees visit?

:- modeh(1, visited(+garden)).
:- modeb(*, bed(+garden, -bed)).
:- modeb(1, sunny(+bed)).
:- modeb(1, shaded(+bed)).
:- modeb(*, grows(+bed, #plant)).
:- modeb(1, flowering(+bed)).
:- modeb(1, fenced(+garden)).
:- set(i, 2).

example(visited(abbey), 1).
example(visited(school), 1).
example(visited(station), 1).
example(visited(mill), -1).
example(visited(quay), -1).

flowering(Bed) :- grows(Bed, Plant), flower(Plant).
sunny(Bed) :- hours_of_sun(Bed, Hours), Hours >= 6.
shaded(Bed) :- bed(_, Bed), \+ sunny(Bed).

flower(borage). flower(lavender). flower(thyme).
fenced(abbey). fenced(school). fenced(station). fenced(mill).

bed(abbey, a1).   hours_of_sun(a1, 8).   grows(a1, lavender). grows(a1, box).
bed(abbey, a2).   hours_of_sun(a2, 2).   grows(a2, fern).
bed(school, s1).  hours_of_sun(s1, 3).   grows(s1, fern).     grows(s1, borage).
bed(school, s2).  hours_of_sun(s2, 6.5). grows(s2, thyme).
bed(station, t1). hours_of_sun(t1, 7).   grows(t1, borage).
bed(station, t2). hours_of_sun(t2, 1).   grows(t2, fern).     grows(t2, ivy).
bed(mill, m1).    hours_of_sun(m1, 9).   grows(m1, box).
bed(mill, m2).    hours_of_sun(m2, 4).   grows(m2, fern).     grows(m2, thyme).
bed(quay, q1).    hours_of_sun(q1, 5).   grows(q1, lavender).
