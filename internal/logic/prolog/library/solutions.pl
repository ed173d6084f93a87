% All the answers of a goal.

findall(Template, Goal, List, Tail) :- findall(Template, Goal, Found), append(Found, Tail, List).

_ ^ Goal :- call(Goal).

setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

bagof(Template, Quantified, Bag) :-
    quantified(Quantified, Goal, Template, Bound),
    term_variables(Bound, Hidden),
    term_variables(Hidden-Goal, All),
    append(Hidden, Free, All),
    (   Free == [] -> findall(Template, Goal, Bag), Bag \== []
    ;   findall(Free-Template, Goal, Pairs),
        share_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        member(Free-Bag, Groups)
    ).

quantified(Goal, Goal, Bound, Bound) :- var(Goal), !.
quantified(X ^ Inner, Goal, Bound0, Bound) :- !, quantified(Inner, Goal, X-Bound0, Bound).
quantified(Module:Inner, Module:Goal, Bound0, Bound) :- !, quantified(Inner, Goal, Bound0, Bound).
quantified(Goal, Goal, Bound, Bound).

% Keys that are variants become identical, since all take their variables from one list.
share_variables([], _).
share_variables([Key-_|Pairs], Shared) :- term_variables(Key, Own), append(Own, _, Shared), share_variables(Pairs, Shared).

aggregate_all(Operation, _, _) :- var(Operation), !, instantiation_error(Operation).
aggregate_all(count, Goal, Count) :- !, findall(x, Goal, Xs), length(Xs, Count).
aggregate_all(count(_), Goal, Count) :- !, aggregate_all(count, Goal, Count).
aggregate_all(sum(X), Goal, Sum) :- !, findall(X, Goal, Xs), sum_list(Xs, Sum).
aggregate_all(bag(X), Goal, Bag) :- !, findall(X, Goal, Bag).
aggregate_all(set(X), Goal, Set) :- !, findall(X, Goal, Bag), sort(Bag, Set).
aggregate_all(max(X), Goal, Max) :- !, findall(X, Goal, [Y|Ys]), need_numbers([Y|Ys]), max_list([Y,Y|Ys], Max).
aggregate_all(min(X), Goal, Min) :- !, findall(X, Goal, [Y|Ys]), need_numbers([Y|Ys]), min_list([Y,Y|Ys], Min).
aggregate_all(max(X, W), Goal, max(Max, Witness)) :- !, findall(X-W, Goal, [P|Ps]), best_pair(Ps, >, P, Max-Witness).
aggregate_all(min(X, W), Goal, min(Min, Witness)) :- !, findall(X-W, Goal, [P|Ps]), best_pair(Ps, <, P, Min-Witness).
aggregate_all(_, _, _) :- '$unsupported'('aggregate_all/3 with a compound template').

need_numbers([]).
need_numbers([X|Xs]) :-
    ( catch(_ is X, _, fail) -> need_numbers(Xs) ; '$unsupported'('aggregate_all/3 for the extreme of terms that are not numbers') ).

best_pair([], _, Best, Best) :- Best = X-_, need_numbers([X]).
best_pair([X-W|Pairs], Better, Y-V, Best) :-
    need_numbers([X, Y]),
    ( call(Better, X, Y) -> best_pair(Pairs, Better, X-W, Best) ; best_pair(Pairs, Better, Y-V, Best) ).
