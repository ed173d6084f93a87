enable_recursion.

head_pred(final, 2).
body_pred(head, 2).
body_pred(tail, 2).
body_pred(empty, 1).

type(final, (list, element)).
type(head, (list, element)).
type(tail, (list, list)).
type(empty, (list,)).

direction(final, (in, out)).
direction(head, (in, out)).
direction(tail, (in, out)).
direction(empty, (in,)).
