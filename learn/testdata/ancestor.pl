:- modeh(1, ancestor(+person, -person)).
:- modeb(*, parent(+person, -person)).
:- modeb(*, ancestor(+person, -person)).

parent(ann, bob). parent(bob, cy). parent(cy, dee). parent(dee, eve).

pos(ancestor(ann, bob)). pos(ancestor(ann, dee)). pos(ancestor(ann, eve)). pos(ancestor(bob, dee)).
neg(ancestor(bob, ann)). neg(ancestor(cy, cy)). neg(ancestor(eve, bob)).
