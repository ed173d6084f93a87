% Built-in predicates that are easier to say in Prolog, or that have several answers.
% A predicate that SWI-Prolog does not have is private to the library.

ignore(Goal) :- ( call(Goal) -> true ; true ).
forall(Condition, Action) :- \+ ( call(Condition), \+ call(Action) ).
repeat.
repeat :- repeat.

instantiation_error(_) :- throw(error(instantiation_error, _)).
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).

wrong(Type, X) :- ( var(X) -> instantiation_error(X) ; type_error(Type, X) ).
need_integer(X) :- ( integer(X) -> true ; wrong(integer, X) ).
need_natural(X) :- need_integer(X), ( X >= 0 -> true ; domain_error(not_less_than_zero, X) ).
need_list(X) :- '$skip_list'(_, X, Tail), ( Tail == [] -> true ; var(Tail) -> instantiation_error(X) ; type_error(list, X) ).

% Integers

between(Low, High, X) :-
    need_integer(Low),
    ( High == inf -> true ; High == infinite -> true ; need_integer(High) ),
    (   nonvar(X) -> need_integer(X), X >= Low, ( integer(High) -> X =< High ; true )
    ;   integer(High) -> Low =< High, count_up(Low, High, X)
    ;   count_up(Low, High, X)
    ).

count_up(Low, High, X) :- Low == High, !, X = Low.
count_up(Low, _, Low).
count_up(Low, High, X) :- Next is Low + 1, count_up(Next, High, X).

succ(X, Y) :-
    (   nonvar(X) -> need_natural(X), ( var(Y) -> true ; need_natural(Y) ), Y is X + 1
    ;   var(Y) -> instantiation_error(X)
    ;   need_natural(Y), Y > 0, X is Y - 1
    ).

plus(X, Y, Z) :-
    (   var(X) -> need_integer(Y), need_integer(Z), X is Z - Y
    ;   var(Y) -> need_integer(X), need_integer(Z), Y is Z - X
    ;   need_integer(X), need_integer(Y), ( var(Z) -> true ; need_integer(Z) ), Z is X + Y
    ).

abs(X, Y) :- Y is abs(X).

% Terms

length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   var(Length) -> true
    ;   need_integer(Length), ( Length < 0 -> domain_error(not_less_than_zero, Length) ; true )
    ),
    (   Tail == [] -> Length = Known
    ;   nonvar(Tail) -> type_error(list, List)
    ;   nonvar(Length) -> Missing is Length - Known, Missing >= 0, blank_list(Missing, Tail)
    ;   Tail == Length -> throw(error(resource_error(length), _))
    ;   longer(Tail, Known, Length)
    ).

blank_list(N, List) :- ( N =:= 0 -> List = [] ; List = [_|Rest], M is N - 1, blank_list(M, Rest) ).

longer([], N, N).
longer([_|Rest], N, Length) :- M is N + 1, longer(Rest, M, Length).

arg(N, Term, Arg) :-
    ( compound(Term) -> true ; wrong(compound, Term) ),
    ( var(N) -> functor(Term, _, Arity), count_up(1, Arity, N) ; need_natural(N) ),
    '$arg'(N, Term, Arg).

A =@= B :- \+ \+ ( copy_term(A, X), copy_term(B, Y), term_variables(X, Vs), term_variables(Y, Vs), X == Y ).
A \=@= B :- \+ A =@= B.
?=(A, B) :- ( A == B -> true ; A \= B ).
subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific, term_variables(Before, After), Before == After ).

unify_with_occurs_check(A, B) :-
    (   var(A) -> ( A == B -> true ; term_variables(B, Vs), \+ holds_same(Vs, A), A = B )
    ;   var(B) -> unify_with_occurs_check(B, A)
    ;   A =.. [Name|As], B =.. [Name|Bs], unify_each(As, Bs)
    ).

unify_each([], []).
unify_each([A|As], [B|Bs]) :- unify_with_occurs_check(A, B), unify_each(As, Bs).

holds_same([Y|Ys], X) :- ( X == Y -> true ; holds_same(Ys, X) ).

% No goal is ever delayed, so dif/2 runs only where it is decided at once.
dif(A, B) :- ( A \= B -> true ; A \== B, '$unsupported'('dif/2 on terms that are not bound yet') ).

% Text

atom_number(Atom, Number) :-
    (   ( atom(Atom) ; string(Atom) ) -> '$parse_number'(Atom, Number)
    ;   nonvar(Atom) -> type_error(atom, Atom)
    ;   number(Number) -> '$join'([Number], '', Atom)
    ;   wrong(number, Number)
    ).

number_codes(Number, Codes) :- ( var(Number) -> read_number(Codes, Number) ; atom_codes(Number, Codes) ).
number_chars(Number, Chars) :- ( var(Number) -> read_number(Chars, Number) ; atom_chars(Number, Chars) ).
number_string(Number, String) :-
    (   nonvar(String) -> '$parse_number'(String, Number)
    ;   atom_string(Number, String)
    ).

read_number(Text, Number) :-
    string_codes(String, Text), string_codes(String, Codes), skip_layout(Codes, Bare),
    ( '$parse_number'(Bare, Read) -> Number = Read ; throw(error(syntax_error(illegal_number), _)) ).

skip_layout([Code|Codes], Rest) :- Code =< 32, !, skip_layout(Codes, Rest).
skip_layout(Rest, Rest).

string_to_atom(String, Atom) :- ( var(String) -> atom_string(Atom, String) ; atom_string(Read, String), same_text(atom, Read, Atom) ).
text_to_string(Text, String) :- ( number(Text) -> type_error(text, Text) ; true ), string_codes(Read, Text), String = Read.

% same_text(+Type, +Text, ?Other): Other is made with that type, but may be given with any.
same_text(Type, Text, Other) :-
    (   nonvar(Other) -> '$join'([Text], '', Atom), '$join'([Other], '', Atom)
    ;   Type == atom -> '$join'([Text], '', Other)
    ;   atom_string(Text, Other)
    ).

atom_concat(A, B, Whole) :- concatenation(atom, A, B, Whole).
string_concat(A, B, Whole) :- concatenation(string, A, B, Whole).

concatenation(Type, A, B, Whole) :-
    (   nonvar(A), nonvar(B) -> '$join'([A, B], '', Joined), same_text(Type, Joined, Whole)
    ;   nonvar(B) -> part(Type, Whole, Before, _, 0, B), part(Type, Whole, 0, Before, _, A)
    ;   part(Type, Whole, 0, Length, _, A), part(Type, Whole, Length, _, 0, B)
    ).

sub_atom(Text, Before, Length, After, Part) :- part(atom, Text, Before, Length, After, Part).
sub_string(Text, Before, Length, After, Part) :- part(string, Text, Before, Length, After, Part).

part(Type, Text, Before, Length, After, Part) :-
    atom_length(Text, Size),
    ( nonvar(Part) -> atom_length(Part, Length) ; true ),
    ( var(Before), nonvar(Length), nonvar(After) -> Before is Size - Length - After ; true ),
    between(0, Size, Before),
    Left is Size - Before,
    ( var(Length), nonvar(After) -> Length is Left - After ; true ),
    between(0, Left, Length),
    After is Left - Length,
    '$substring'(Text, Before, Length, Found),
    same_text(Type, Found, Part).

atomic_list_concat(Parts, Atom) :- '$join'(Parts, '', Joined), same_text(atom, Joined, Atom).
atomic_list_concat(Parts, Separator, Atom) :-
    atom_length(Separator, Size),
    (   ground(Parts) -> '$join'(Parts, Separator, Joined), same_text(atom, Joined, Atom)
    ;   var(Atom) -> instantiation_error(Atom)
    ;   Size =:= 0 -> domain_error(non_empty_atom, Separator)
    ;   '$split'(Atom, Separator, Parts)
    ).

% Output goes nowhere. These succeed or raise an error as they would if it went somewhere.

nl.
write(_).
writeln(_).
writeq(_).
print(_).
write_canonical(_).
flush_output.
tab(N) :- Count is N, need_integer(Count).
format(Text) :- format(Text, []).
format(Text, Arguments) :-
    text_to_string(Text, String), string_chars(String, Chars),
    ( is_list(Arguments) -> List = Arguments ; List = [Arguments] ),
    ( formats(Chars, List) -> true ; '$unsupported'('format/2 with these directives and arguments') ).

formats([], []).
formats([Char|Chars], Arguments) :- ( Char == (~) -> directive(Chars, Arguments) ; formats(Chars, Arguments) ).

directive([Char|Chars], Arguments) :-
    (   memberchk(Char, [n, ~]) -> Rest = Arguments
    ;   Arguments = [X|Rest],
        ( Char == d -> integer(X) ; Char == a -> atomic(X) ; memberchk(Char, [w, p, q]) )
    ),
    formats(Chars, Rest).

% Grammars

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, List, Rest) :-
    ( var(Body) -> instantiation_error(Body) ; true ),
    need_input(List), need_input(Rest),
    grammar_goal(Body, Before, After, Goal),
    Before = List, After = Rest,
    call(Goal).

need_input(List) :- ( ( var(List) ; List == [] ; List = [_|_] ) -> true ; type_error(list, List) ).

grammar_goal(Body, S0, S, phrase(Body, S0, S)) :- var(Body), !.
grammar_goal((A, B), S0, S, (G, H)) :- !, grammar_goal(A, S0, S1, G), grammar_goal(B, S1, S, H).
grammar_goal((A -> B), S0, S, (G -> H)) :- !, grammar_goal(A, S0, S1, G), grammar_goal(B, S1, S, H).
grammar_goal((A *-> B), S0, S, (G *-> H)) :- !, grammar_goal(A, S0, S1, G), grammar_goal(B, S1, S, H).
grammar_goal((A ; B), S0, S, (G ; H)) :- !, grammar_goal(A, S0, S, G), grammar_goal(B, S0, S, H).
grammar_goal((A | B), S0, S, Goal) :- !, grammar_goal((A ; B), S0, S, Goal).
grammar_goal(\+ A, S0, S, (\+ G, S = S0)) :- !, grammar_goal(A, S0, _, G).
grammar_goal({Goal}, S0, S, (Goal, S = S0)) :- !.
grammar_goal(!, S0, S, (!, S = S0)) :- !.
grammar_goal([], S0, S, S0 = S) :- !.
grammar_goal([X|Xs], S0, S, S0 = List) :- !, need_list([X|Xs]), append([X|Xs], S, List).
grammar_goal(String, S0, S, S0 = List) :- string(String), !, string_codes(String, Codes), append(Codes, S, List).
grammar_goal(Nonterminal, S0, S, call(Nonterminal, S0, S)).
