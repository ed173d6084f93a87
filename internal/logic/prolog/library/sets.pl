% Sets as lists, from library(lists), and as sorted lists, from library(ordsets).

is_set(List) :- is_list(List), sort(List, Set), same_length(List, Set).

list_to_set(List, Set) :-
    need_list(List),
    numbered(List, 1, Pairs), sort(1, @<, Pairs, Firsts), sort(2, @<, Firsts, InOrder), pairs_keys(InOrder, Set).

numbered([], _, []).
numbered([X|Xs], N, [X-N|Pairs]) :- M is N + 1, numbered(Xs, M, Pairs).

subset([], _) :- !.
subset([X|Xs], Set) :- memberchk(X, Set), subset(Xs, Set).

subtract([], _, Rest) :- !, Rest = [].
subtract([X|Xs], Ys, Rest) :- ( memberchk(X, Ys) -> Rest = Zs ; Rest = [X|Zs] ), subtract(Xs, Ys, Zs).

intersection([], _, Both) :- !, Both = [].
intersection([X|Xs], Ys, Both) :- ( memberchk(X, Ys) -> Both = [X|Zs] ; Both = Zs ), intersection(Xs, Ys, Zs).

union([], Ys, All) :- !, All = Ys.
union([X|Xs], Ys, All) :- ( memberchk(X, Ys) -> All = Zs ; All = [X|Zs] ), union(Xs, Ys, Zs).

list_to_ord_set(List, Set) :- sort(List, Set).
is_ordset(List) :- is_list(List), sort(List, Set), Set == List.
ord_empty([]).
ord_seteq(A, B) :- A == B.

ord_memberchk(X, [Y|Ys]) :- ( X == Y -> true ; X @> Y, ord_memberchk(X, Ys) ).

ord_union(A, B, Set) :- ord_merge(A, B, keep(yes, yes, yes), Set).
ord_intersection(A, B, Set) :- ord_merge(A, B, keep(no, yes, no), Set).
ord_subtract(A, B, Set) :- ord_merge(A, B, keep(yes, no, no), Set).
ord_symdiff(A, B, Set) :- ord_merge(A, B, keep(yes, no, yes), Set).
ord_union(Sets, Set) :- append(Sets, All), sort(All, Set).
ord_intersect(A, B, Set) :- ord_intersection(A, B, Set).
ord_intersect(A, B) :- ord_intersection(A, B, [_|_]).
ord_disjoint(A, B) :- \+ ord_intersect(A, B).
ord_subset(A, B) :- ord_subtract(A, B, []).
ord_add_element(Set, X, Larger) :- ord_union(Set, [X], Larger).
ord_del_element(Set, X, Smaller) :- ord_subtract(Set, [X], Smaller).
ord_selectchk(X, Set, Smaller) :- ord_memberchk(X, Set), ord_del_element(Set, X, Smaller).

% keep(Left, Both, Right) says which members go into the result: those of the first set only, of both, of the second only.
ord_merge([], Ys, keep(_, _, Right), Set) :- ( Right == yes -> Set = Ys ; Set = [] ).
ord_merge([X|Xs], [], keep(Left, _, _), Set) :- ( Left == yes -> Set = [X|Xs] ; Set = [] ).
ord_merge([X|Xs], [Y|Ys], Keep, Set) :-
    Keep = keep(Left, Both, Right),
    (   X @< Y -> kept(Left, X, Set, Rest), ord_merge(Xs, [Y|Ys], Keep, Rest)
    ;   X == Y -> kept(Both, X, Set, Rest), ord_merge(Xs, Ys, Keep, Rest)
    ;   kept(Right, Y, Set, Rest), ord_merge([X|Xs], Ys, Keep, Rest)
    ).

kept(yes, X, [X|Rest], Rest).
kept(no, _, Rest, Rest).
