pos(final([a], a)).
pos(final([b,c], c)).
pos(final([d,a,b], b)).
pos(final([c,e,a,d], d)).
pos(final([b,d,c,a,e], e)).
pos(final([e,b,a,d,f,g,c], c)).

neg(final([a], b)).
neg(final([b,c], b)).
neg(final([d,a,b], a)).
neg(final([c,e,a,d], a)).
neg(final([b,d,c,a,e], a)).
neg(final([e,b,a,d,f,g,c], f)).
