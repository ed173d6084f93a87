contains(pesto, basil).     contains(pesto, cashew).
contains(baklava, honey).   contains(baklava, walnut).
contains(nougat, honey).    contains(nougat, almond).
contains(praline, sugar).   contains(praline, pecan).
contains(korma, cream).     contains(korma, cashew).
contains(paella, rice).     contains(paella, prawn).
contains(bisque, cream).    contains(bisque, lobster).
contains(chowder, potato).  contains(chowder, clam).
contains(gumbo, rice).      contains(gumbo, clam).
contains(risotto, rice).    contains(risotto, basil).
contains(fudge, sugar).     contains(fudge, cream).
contains(mead, honey).
contains(mash, potato).
contains(sorbet, lemon).    contains(sorbet, sugar).
contains(gratin, potato).   contains(gratin, cream).
contains(congee, rice).
contains(salad, basil).     contains(salad, lemon).

% The dishes of test.pl.
contains(marzipan, almond). contains(marzipan, sugar).
contains(tempura, prawn).
contains(halva, sesame).
contains(pudding, rice).    contains(pudding, cream).
contains(toffee, sugar).

nut(cashew).  nut(walnut).  nut(almond).  nut(pecan).
shellfish(prawn).  shellfish(lobster).  shellfish(clam).
sweet(honey).  sweet(sugar).
