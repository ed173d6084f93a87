package clauses_test

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	naive "github.com/thetakit/thetakit/internal/logic/clausetest"
)

// SWI-Prolog also vouches for the small interpreter that the tests of the checker rely on.
func TestProgramsGetSWIPrologsVerdict(t *testing.T) {
	rng, goals := seeded(9), naive.Program("p(a). p(1). q(2). r(b). s.")
	var programs [][]syntax.Clause
	var script strings.Builder
	for i := range 600 {
		programs = append(programs, naive.RandomProlog(rng))
		fmt.Fprintf(&script, ":- dynamic m%d:e/2.\n", i)
		for _, c := range programs[i] {
			fmt.Fprintf(&script, "m%d:(%s).\n", i, strings.TrimSuffix(c.String(), "."))
		}
		for _, goal := range goals {
			fmt.Fprintf(&script, "goal(m%d:%s).\n", i, goal.Head[0])
		}
	}
	lines := naive.SWIProlog(t, script.String()+"main :- forall(goal(G), catch((G -> writeln(yes) ; writeln(no)), _, writeln(error))).")
	require.Len(t, lines, len(programs)*len(goals))
	decided := map[string]int{}
	for i, program := range programs {
		for j, goal := range goals {
			want := lines[i*len(goals)+j]
			require.Equal(t, want, [...]string{"unknown", "no", "yes", "error"}[naive.Run(program, goal.Head[0])], "%s in %s", goal, program)
			verdicts, certificate, err := clauses.Certify(t.Context(), nil, program, goals[j:j+1])
			require.NoError(t, err, "%s in %s", goal, program)
			got := verdicts[0].Answer.String()
			if verdicts[0].Raised != "" {
				got = "error"
			}
			require.Equal(t, want, got, "%s in %s", goal, program)
			require.Equal(t, verdicts[0].Ran, certificate == nil, "%s in %s", goal, program)
			if certificate != nil {
				decided[want]++
			}
		}
	}
	assert.Greater(t, min(decided["yes"], decided["no"]), 400)
}

func TestADefaultHoldsWithoutAnyConstant(t *testing.T) {
	answers := certified(t, naive.Program(`r(X). p :- r(X). q :- \+ p.`), naive.Program("p. q."))
	assert.Equal(t, []clauses.Answer{clauses.Yes, clauses.No}, answers)
}

func TestTermsAsDeepAsTheLimitsAllow(t *testing.T) {
	const n = 300_000
	defer debug.SetMaxStack(debug.SetMaxStack(16 << 20)) // far less than a recursion over such a term takes
	for _, term := range []string{"[" + strings.Repeat("a,", n) + "X]", strings.Repeat("a + ", n) + "X", strings.Repeat("a ^ ", n) + "X"} {
		c := naive.Clause("t(" + term + ").")
		reduced, err := clauses.Reduce(t.Context(), c)
		require.NoError(t, err)
		assert.Equal(t, "t("+term+").", reduced.String())
		ground := c.Apply(syntax.Substitution{"X": syntax.Compound("b")})
		assert.True(t, syntax.Substitution{}.Match(c.Head[0], ground.Head[0]))
		assert.Equal(t, []clauses.Answer{clauses.Yes}, certified(t, []syntax.Clause{ground}, []syntax.Clause{ground}))
		require.NoError(t, clauses.WriteTPTP(t.Context(), &bytes.Buffer{}, syntax.Implication{Clauses: []syntax.Clause{c}, Goals: []syntax.Clause{ground}}))
	}
}

// Each of these took minutes when some step was quadratic.
func TestLongProgramsAndBodies(t *testing.T) {
	const n = 20_000
	repeat := func(format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i+1, i)
		}
		return text.String()
	}
	for program, goal := range map[string]string{
		"p0(a)." + repeat(" p%d(X) :- p%d(X)."):                      fmt.Sprintf("p%d(a).", n),
		"p(a,0)." + repeat(" p(X,%d) :- p(X,%d)."):                   fmt.Sprintf("p(a,%d).", n),
		"p0(a)." + repeat(` p%d(X) :- \+ p%d(X).`):                   fmt.Sprintf("p%d(a).", n),
		"q(a). p(X0) :- " + repeat("X%d = X%d, ") + "q(X0).":         "p(a).",
		repeat(" p(X) :- e(X,%d). e(c%d,%[1]d).") + " p(X) :- z(X).": repeat(" p(c%[2]d)."),
	} {
		assert.NotContains(t, certified(t, naive.Program(program), naive.Program(goal)), clauses.No)
	}
}
