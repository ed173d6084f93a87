package prolog_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/work"
)

var scale = flag.Int("scale", 1, "how many times more generated cases to compare with SWI-Prolog")

// mostAnswers keeps goals with endless answers in the comparison.
const mostAnswers = 30

// oracle prints a line for each case(Module, Goal): its answers, and then the kind of error if it raises one.
const oracle = `
main :- forall(case(M, G), (
	nb_setval(found, []),
	catch(call_with_inference_limit(forall(limit(30, M:G), note(G)), 100000, Limit), Ball, (kind(Ball, K), note(raised(K)))),
	nb_getval(found, Reversed), reverse(Reversed, Found),
	( Limit \== inference_limit_exceeded, acyclic_term(Found) -> write_canonical(Found) ; write(skip) ), nl)).
note(T) :- nb_getval(found, Ts), nb_setval(found, [T|Ts]).
kind(error(Formal, _), Kind) :- !, functor(Formal, Kind, _).
kind(_, ball).
`

// canonical numbers the variables of a term, and drops the context of errors, which is free.
func canonical(t syntax.Term) string {
	t = syntax.Fold(t, func(sub syntax.Term, args []syntax.Term) syntax.Term {
		sub.Args = append([]syntax.Term(nil), args...)
		if sub.Is("error", 2) {
			sub.Args = sub.Args[:1]
		}
		return sub
	})
	renaming := syntax.Substitution{}
	for i, name := range syntax.Variables(t) {
		renaming[name] = syntax.NthVariable(i)
	}
	return renaming.Apply(t).String()
}

// compareWithSWIProlog runs p(X,Y,Z) in each program. SWI-Prolog gets the same text, so it translates the grammar rules itself.
func compareWithSWIProlog(t *testing.T, programs []string) {
	var script strings.Builder
	for i, program := range programs {
		fmt.Fprintf(&script, ":- '$set_source_module'(m%d).\n%s\nuser:case(m%[1]d, p(_,_,_)).\n", i, program)
	}
	lines := clausetest.SWIProlog(t, ":- set_prolog_flag(optimise_unify, false), set_prolog_flag(message_context, []).\n"+oracle+script.String())
	require.Len(t, lines, len(programs))
	answered, wrong := 0, 0
	for i, program := range programs {
		var got, want []string
		m := prolog.Compile(clausetest.Program(program)).NewFiniteMachine(work.NewMeter(t.Context()))
		err := m.Solve(parse(t, "p(X,Y,Z)"), prolog.DefaultBudget/10, func(answer syntax.Term) bool {
			got = append(got, canonical(answer))
			return len(got) < mostAnswers
		})
		raised, isRaised := errors.AsType[*prolog.Raised](err)
		switch {
		// SWI-Prolog gets a signal when it divides the least integer of 64 bits by -1.
		case lines[i] == "skip" || strings.Contains(lines[i], "raised(signal)") || err != nil && strings.Contains(err.Error(), "a cyclic term"):
			continue
		case isRaised && raised.Ball.Is("error", 2):
			got = append(got, "raised("+raised.Ball.Args[0].Name+")")
		case isRaised:
			got = append(got, "raised(ball)")
		case err != nil:
			got = append(got, err.Error())
		}
		answers, _ := parse(t, lines[i]).Elements()
		for _, answer := range answers {
			want = append(want, canonical(answer))
		}
		if len(answers) > 0 && answers[0].Name == "p" {
			answered++
		}
		if strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s got %.200s want %.200s", program, strings.Join(got, " "), strings.Join(want, " "))
			wrong++
			require.Less(t, wrong, 20, "too many to list")
		}
	}
	assert.Greater(t, answered, len(programs)/5)
}

func TestSuppliedPredicatesAgreeWithSWIProlog(t *testing.T) {
	for _, family := range []string{"arithmetic", "term", "list", "apply", "string"} {
		t.Run(family, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			programs := make([]string, 1500**scale)
			for i := range programs {
				// Through call/1, SWI-Prolog's compiler cannot rewrite the goal.
				programs[i] = vocabulary.draw(rng, "p(X,Y,Z) :- G = ($"+family+"), call(G).", 3)
			}
			compareWithSWIProlog(t, programs)
		})
	}
}

func TestControlAgreesWithSWIProlog(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	programs := make([]string, 500**scale)
	for i := range programs {
		programs[i] = randomProgram(rng)
	}
	compareWithSWIProlog(t, programs)
}
