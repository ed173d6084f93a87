% library(lists) and library(pairs). Where a predicate takes the first cell of a list apart before its loop,
% the reason is that the last answer then leaves no choice.

member(X, [Y|Ys]) :- member_from(Ys, Y, X).
member_from(_, X, X).
member_from([Y|Ys], _, X) :- member_from(Ys, Y, X).

memberchk(X, List) :-
    (   List = [Y|Ys] -> ( X = Y -> true ; memberchk(X, Ys) )
    ;   List \== [], type_error(list, List)
    ).

append([], List, List).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

append(Lists, List) :- need_list(Lists), append_all(Lists, List).
append_all([], []).
append_all([Xs|Lists], List) :- append(Xs, Rest, List), append_all(Lists, Rest).

prefix(Part, Whole) :- append(Part, _, Whole).

select(X, [X|Xs], Xs).
select(X, [Y|Ys], [Y|Zs]) :- select(X, Ys, Zs).
selectchk(X, List, Rest) :- select(X, List, Found), !, Rest = Found.

select(X, [X|Rest], Y, [Y|Rest]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).
selectchk(X, Xs, Y, Ys) :- select(X, Xs, Y, Ys), !.

nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Zs]) :- nextto(X, Y, Zs).

delete([], _, []).
delete([X|Xs], Unwanted, Kept) :- ( X \= Unwanted -> Kept = [X|Rest] ; Kept = Rest ), delete(Xs, Unwanted, Rest).

nth0(Index, List, X) :- ( integer(Index) -> Index >= 0 ; true ), nth(0, Index, List, X, _).
nth1(Index, List, X) :- ( integer(Index) -> Index >= 1 ; true ), nth(1, Index, List, X, _).
nth0(Index, List, X, Rest) :- nth(0, Index, List, X, Rest).
nth1(Index, List, X, Rest) :- nth(1, Index, List, X, Rest).

nth(First, Index, List, X, Rest) :-
    (   var(Index) -> each_place(List, First, Index, X, Rest)
    ;   integer(Index), Index >= First -> Skip is Index - First, at_place(Skip, List, X, Rest)
    ;   type_error(between(First, inf), Index)
    ).

each_place([X|Rest], Index, Index, X, Rest).
each_place([Y|Ys], N, Index, X, [Y|Rest]) :- M is N + 1, each_place(Ys, M, Index, X, Rest).

at_place(N, [Y|Ys], X, Rest) :- ( N =:= 0 -> X = Y, Rest = Ys ; Rest = [Y|Zs], M is N - 1, at_place(M, Ys, X, Zs) ).

last([X|Xs], Last) :- last_from(Xs, X, Last).
last_from([], Last, Last).
last_from([X|Xs], _, Last) :- last_from(Xs, X, Last).

same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

proper_length(List, Length) :- '$skip_list'(Known, List, Tail), Tail == [], Length = Known.

% The third argument only counts, so that the search ends when the result is given.
reverse(Xs, Ys) :- reverse_onto(Xs, [], Ys, Ys).
reverse_onto([], Ys, [], Ys).
reverse_onto([X|Xs], Done, [_|Count], Ys) :- reverse_onto(Xs, [X|Done], Count, Ys).

permutation(Xs, Ys) :-
    '$skip_list'(_, Xs, XTail), '$skip_list'(_, Ys, YTail),
    ( XTail \== [], YTail == [] -> length(Ys, N), length(Xs, N) ; length(Xs, N), length(Ys, N) ),
    permuted(Xs, Ys).

permuted([], []).
permuted(Xs, [Y|Ys]) :- select(Y, Xs, Rest), permuted(Rest, Ys).

flatten(Nested, Flat) :- flatten_onto(Nested, [], Found), Flat = Found.
flatten_onto(X, Tail, Flat) :-
    (   var(X) -> Flat = [X|Tail]
    ;   X == [] -> Flat = Tail
    ;   X = [Y|Ys] -> flatten_onto(Y, Rest, Flat), flatten_onto(Ys, Tail, Rest)
    ;   Flat = [X|Tail]
    ).

clumped([], []).
clumped([X|Xs], [X-Count|Runs]) :- run_length(Xs, X, 1, Count, Rest), clumped(Rest, Runs).
run_length([Y|Ys], X, N, Count, Rest) :- X == Y, !, M is N + 1, run_length(Ys, X, M, Count, Rest).
run_length(Rest, _, Count, Count, Rest).

sumlist(Xs, Sum) :- sum_list(Xs, Sum).
sum_list(Xs, Sum) :- sum_from(Xs, 0, Sum).
sum_from([], Sum0, Sum) :- !, Sum = Sum0.
sum_from([X|Xs], Sum0, Sum) :- Sum1 is Sum0 + X, sum_from(Xs, Sum1, Sum).

max_list([X|Xs], Max) :- max_from(Xs, X, Max).
max_from([], Max0, Max) :- !, Max = Max0.
max_from([X|Xs], Max0, Max) :- Max1 is max(Max0, X), max_from(Xs, Max1, Max).

min_list([X|Xs], Min) :- min_from(Xs, X, Min).
min_from([], Min0, Min) :- !, Min = Min0.
min_from([X|Xs], Min0, Min) :- Min1 is min(Min0, X), min_from(Xs, Min1, Min).

max_member(Max, [X|Xs]) :- sort(0, @>=, [X|Xs], [Max|_]).
min_member(Min, [X|Xs]) :- msort([X|Xs], [Min|_]).

numlist(Low, High, List) :- need_integer(Low), need_integer(High), Low =< High, numbers(Low, High, List).
numbers(Low, High, [Low|Rest]) :- ( Low =:= High -> Rest = [] ; Next is Low + 1, numbers(Next, High, Rest) ).

pairs_keys_values([], [], []).
pairs_keys_values([K-V|Pairs], [K|Ks], [V|Vs]) :- pairs_keys_values(Pairs, Ks, Vs).
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

transpose_pairs(Pairs, Transposed) :- pairs_keys_values(Pairs, Ks, Vs), pairs_keys_values(Flipped, Vs, Ks), keysort(Flipped, Transposed).

group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Vs]|Groups]) :- with_key(Pairs, K, Vs, Rest), group_pairs_by_key(Rest, Groups).
with_key([J-V|Pairs], K, [V|Vs], Rest) :- J == K, !, with_key(Pairs, K, Vs, Rest).
with_key(Rest, _, [], Rest).
