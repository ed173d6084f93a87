head_pred(warn, 1).
body_pred(contains, 2).
body_pred(nut, 1).
body_pred(shellfish, 1).
body_pred(sweet, 1).
