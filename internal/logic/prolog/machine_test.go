package prolog_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/work"
)

func parse(t testing.TB, text string) syntax.Term {
	t.Helper()
	term, err := syntax.ParseTerm(text)
	if err != nil {
		t.Fatal(err)
	}
	return term
}

func machine(t testing.TB, program string) *prolog.Machine {
	return prolog.Compile(clausetest.Program(program)).NewMachine(work.NewMeter(t.Context()))
}

// values lists what p(X) gives for X, and then how the call ended if that was not by failure.
func values(t *testing.T, m *prolog.Machine) string {
	t.Helper()
	var found []string
	err := m.Solve(parse(t, "p(X)"), prolog.DefaultBudget, func(answer syntax.Term) bool {
		found = append(found, strings.ReplaceAll(answer.Args[0].String(), " ", ""))
		return true
	})
	if errors.Is(err, prolog.ErrBudget) {
		found = append(found, "budget")
	} else if err != nil {
		found = append(found, err.Error())
	}
	return strings.Join(found, " ")
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct{ program, want string }{
		{"p(X) :- q(X,Y), Y is X*2+1. q(1,3). q(2,4).", "1"},
		{"p(X) :- append(X,_,[a,b]).", "[] [a] [a,b]"},
		{"p(X) :- member(X,[1,2,3]), X > 1, !. p(4).", "2"},
		{"p(X) :- ( member(X,[1,2]) *-> true ; X = 3 ). p(X) :- ( fail *-> X = 4 ; X = 5 ).", "1 2 5"},
		{"p(X) :- call((member(X,[1,2]), !)). p(3).", "1 3"},
		{"p(X) :- between(1,4,X), \\+ 0 is X mod 2.", "1 3"},
		{"p(X) :- catch((member(X,[1,2]), X > 1, throw(b(X))), b(Y), X = Y).", "2"},
		{"p(X) :- catch(member(X,[1,2]), _, true), throw(late).", "p/1 raised the exception late"},
		{"p(L) :- bagof(X, member(X-_K,[1-a,2-b,3-a]), L).", "[1,3] [2]"},
		{"p(L) :- setof(X, K^member(X-K,[3-a,2-b,3-c]), L).", "[2,3]"},
		{"p(X) :- X is 2**100 // 3**40.", "104267600099"},
		{"p(X) :- q(X). q(X) :- X is a+1.", "q/1 raised a type error: a is not a number or an arithmetic function"},
		{"s --> [a], s, [b]. s --> []. p(X) :- length(X,4), phrase(s,X).", "[a,a,b,b]"},
		{"append(_,_,mine). p(X) :- append([a],[b],X) ; lists:append([a],[b],X) ; append([[c],[d]],X).", "mine [a,b] [c,d]"},
		{"length(_,mine). is_list(mine). p(X) :- length([a],X) ; is_list(X).", "1 mine"},
		{"p(X) :- nowhere(X) ; member_from([],a,X).", ""},
		{"p(X) :- foldl([A,B,C]>>(C is A+B), [1,2,3], 0, X).", "6"},
		{"p(X) :- G =.. [shell,ls], catch(G,_,true), X = 1.", "the program needs shell/1, which SWI-Prolog has but which cannot be run here"},
		{"p(1). p(X) :- q(X). q(X) :- q(X), r.", "1 budget"},
	} {
		got := values(t, machine(t, c.program))
		if got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.program, got, c.want)
		}
	}
}
