% library(apply), library(yall), and the other predicates that take a closure.

maplist(_, []).
maplist(G, [A|As]) :- call(G, A), maplist(G, As).
maplist(_, [], []).
maplist(G, [A|As], [B|Bs]) :- call(G, A, B), maplist(G, As, Bs).
maplist(_, [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs]) :- call(G, A, B, C), maplist(G, As, Bs, Cs).
maplist(_, [], [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs], [D|Ds]) :- call(G, A, B, C, D), maplist(G, As, Bs, Cs, Ds).

foldl(_, [], V, V).
foldl(G, [A|As], V0, V) :- call(G, A, V0, V1), foldl(G, As, V1, V).
foldl(_, [], [], V, V).
foldl(G, [A|As], [B|Bs], V0, V) :- call(G, A, B, V0, V1), foldl(G, As, Bs, V1, V).

include(G, List, In) :- partition(G, List, In, _).
exclude(G, List, Out) :- partition(G, List, _, Out).

partition(_, [], [], []).
partition(G, [X|Xs], In, Out) :-
    ( call(G, X) -> In = [X|Ins], Out = Outs ; In = Ins, Out = [X|Outs] ),
    partition(G, Xs, Ins, Outs).

convlist(_, [], []).
convlist(G, [X|Xs], List) :- ( call(G, X, Y) -> List = [Y|Ys] ; List = Ys ), convlist(G, Xs, Ys).

map_list_to_pairs(G, Values, Pairs) :- pairs_keys_values(Pairs, Keys, Values), maplist(G, Values, Keys).

% predsort/3 is a merge sort that keeps the first of two members that compare as equal.
predsort(G, List, Sorted) :- length(List, N), sort_first(N, G, List, _, Found), !, Sorted = Found.

sort_first(0, _, Rest, Rest, []) :- !.
sort_first(1, _, [X|Rest], Rest, [X]) :- !.
sort_first(N, G, List, Rest, Sorted) :-
    Half is N // 2, Other is N - Half,
    sort_first(Half, G, List, Middle, Xs), sort_first(Other, G, Middle, Rest, Ys),
    merge_by(Xs, Ys, G, Sorted).

merge_by([], Ys, _, Ys) :- !.
merge_by(Xs, [], _, Xs) :- !.
merge_by([X|Xs], [Y|Ys], G, Merged) :- call(G, Order, X, Y), !, merge_step(Order, X, Xs, Y, Ys, G, Merged).

merge_step(<, X, Xs, Y, Ys, G, [X|Merged]) :- merge_by(Xs, [Y|Ys], G, Merged).
merge_step(=, X, Xs, _, Ys, G, [X|Merged]) :- merge_by(Xs, Ys, G, Merged).
merge_step(>, X, Xs, Y, Ys, G, [Y|Merged]) :- merge_by([X|Xs], Ys, G, Merged).

% A lambda is copied before each call, except for the variables that {Free}/Parameters names.
'>>'(Ps, G, A) :- lambda(Ps, G, [A]).
'>>'(Ps, G, A, B) :- lambda(Ps, G, [A,B]).
'>>'(Ps, G, A, B, C) :- lambda(Ps, G, [A,B,C]).
'>>'(Ps, G, A, B, C, D) :- lambda(Ps, G, [A,B,C,D]).

lambda(Head, Body, Arguments) :-
    ( nonvar(Head), Head = Free/List -> need_free(Free) ; List = Head ),
    need_list(List),
    copy_term(Free-List-Body, Free-Parameters-Goal),
    length(Parameters, Count), length(Taken, Count),
    ( append(Taken, Extra, Arguments) -> Taken = Parameters ; domain_error(lambda_parameters, Head>>Body) ),
    Call =.. [call, Goal|Extra],
    call(Call).

need_free(Free) :- ( nonvar(Free), ( Free = {_} ; Free == {} ) -> true ; wrong(lambda_free, Free) ).
