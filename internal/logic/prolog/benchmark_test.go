package prolog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thetakit/thetakit/internal/logic/prolog"
)

func BenchmarkProves(b *testing.B) {
	var program strings.Builder
	program.WriteString(`
		gteq(X,Y) :- \+ var(X), \+ var(Y), float(X), float(Y), X >= Y.
		app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R).
		nrev([],[]). nrev([H|T],R) :- nrev(T,S), app(S,[H],R).
		count(N) :- ( N > 0 -> M is N-1, count(M) ; true ).
		heavy(D) :- atm(D,A,C), bond(D,A,B), atm(D,B,E), C < E, E > 100.
	`)
	for i := range 50_000 {
		fmt.Fprintf(&program, "atm(d%d,a%d,%d). bond(d%[1]d,a%[2]d,a%[4]d).\n", i/50, i, i%7, i+1)
	}
	m := machine(b, program.String())
	for _, c := range []struct {
		name, goal string
		want       bool
	}{
		{"tiny", "gteq(0.3,0.2)", true},
		{"join", "heavy(d500)", false},
		{"nrev30", "nrev([" + strings.Repeat("a,", 29) + "a],_)", true},
		{"count1000", "count(1000)", true},
	} {
		goal := parse(b, c.goal)
		run := func(b *testing.B) {
			proved, err := m.Proves(goal, prolog.DefaultBudget)
			if proved != c.want || err != nil {
				b.Fatal(proved, err)
			}
		}
		run(b) // builds the indexes
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				run(b)
			}
		})
	}
}
