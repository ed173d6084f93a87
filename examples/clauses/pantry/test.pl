pos(warn(marzipan)).
pos(warn(tempura)).
pos(warn(halva)).

neg(warn(pudding)).
neg(warn(toffee)).
