pos(warn(pesto)).
pos(warn(baklava)).
pos(warn(nougat)).
pos(warn(praline)).
pos(warn(korma)).
pos(warn(paella)).
pos(warn(bisque)).
pos(warn(chowder)).
pos(warn(gumbo)).

neg(warn(risotto)).
neg(warn(fudge)).
neg(warn(mead)).
neg(warn(mash)).
neg(warn(sorbet)).
neg(warn(gratin)).
neg(warn(congee)).
neg(warn(salad)).
