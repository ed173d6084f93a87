package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// meaningOf is the model of a query with rules or calls.
type meaningOf struct{ *admissibility.Model }

func (m meaningOf) Forbidden() (forbidden [][]prop.Literal) {
	for _, rule := range m.Rules() {
		forbidden = append(forbidden, rule.Forbids)
	}
	return forbidden
}

func (m meaningOf) Admits(meter *work.Meter, pattern []bool) (bool, error) {
	realization, err := m.Realize(meter.Context(), pattern)
	return realization.Broken == nil, err
}

// withModel reads a query, and returns its model and the oracle's test for admissible patterns.
func withModel(t *testing.T, text string) (*prop.Query, Model, func([]bool) bool) {
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err)
	if len(q.Rules) == 0 && !q.HasCalls() {
		return q, nil, oracle.ObeysRules(q)
	}
	model, err := admissibility.Derive(t.Context(), q)
	require.NoError(t, err)
	if q.HasCalls() {
		return q, meaningOf{model}, oracle.Admissible(q)
	}
	return q, meaningOf{model}, oracle.ObeysRules(q)
}

// requireMinimalForm checks the components and the short form of a query, point by point.
func requireMinimalForm(t *testing.T, text string, limits formThresholds) Decomposition {
	q, model, admissible := withModel(t, text)
	into := q.Clone()
	d, err := decompose(t.Context(), q, model, Shape{AnyForm: true, Borders: 100}, into, Settings{}, limits)
	require.NoError(t, err, text)
	dimension, canonical := oracle.Components(q, admissible)
	require.Equal(t, [3]int{dimension, dimension, dimension}, [3]int{len(d.Components), d.Chain.Length, d.Upper}, text)
	var components []prop.Formula
	for _, c := range d.Components {
		components = append(components, into.Graph.And(c.Monotone, c.Antimonotone))
	}
	for _, form := range [][]prop.Formula{components, d.Short} {
		if form != nil {
			require.Len(t, form, dimension, text)
			claim := oracle.Claim{Query: text, Scope: "admissible", Theta: &dimension, Form: new(into.With(into.Graph.Or(form...)).Text()), Holds: true}
			truth, known := oracle.Judge("check", claim)
			require.True(t, truth || !known, "%s\n%s", text, *claim.Form)
		}
	}
	for point, want := range canonical {
		pattern := oracle.Pattern(q, point)
		if !admissible(pattern) {
			continue
		}
		holds := func(f prop.Formula) bool { return oracle.Holds(into.Graph, f, pattern) }
		first := slices.IndexFunc(components, holds)
		require.Equal(t, want > 0, first >= 0, text)
		require.True(t, d.Short == nil || slices.ContainsFunc(d.Short, holds) == (want > 0), text)
		require.True(t, d.Kind != Canonical || first+1 == want, text)
		require.True(t, d.Kind == Overlapping || !slices.ContainsFunc(components[first+1:], holds), text)
	}
	return d
}

// multiplexer picks one of some short formulas by three predicates.
func multiplexer(rng *rand.Rand) string {
	var pick func(level int) string
	pick = func(level int) string {
		if level == 3 {
			a, b := rng.IntN(5), rng.IntN(2)
			return []string{fmt.Sprint("d", a), fmt.Sprint("d", a), fmt.Sprint("!e", b), fmt.Sprintf("d%d & !e%d", a, b), "false"}[rng.IntN(5)]
		}
		low := pick(level + 1)
		return fmt.Sprintf("(%s ^ s%d & (%s ^ %s))", low, level, low, pick(level+1))
	}
	return "antimonotone s1; query " + pick(0)
}

// unionOfAlternatives has definitions of either sign, and rules or not.
func unionOfAlternatives(rng *rand.Rand) string {
	literal := func() string {
		return []string{"", "!"}[rng.IntN(2)] + []string{"a", "b", "c", "d", "e", "f", "either", "both"}[rng.IntN(8)]
	}
	alternatives := make([]string, 1+rng.IntN(6))
	for i := range alternatives {
		alternatives[i] = literal() + " & " + literal() + " & " + literal()
	}
	rule := []string{"", "rule a -> c; "}[rng.IntN(2)]
	return "antimonotone f; let either = a | b; let both = !d & f; " + rule + "query " + strings.Join(alternatives, " | ")
}

func TestEveryKindOfFormIsMinimal(t *testing.T) {
	rng, kinds := rand.New(rand.NewPCG(8, 8)), map[string]int{}
	for i := range 400 {
		text := []string{
			multiplexer(rng), unionOfAlternatives(rng), oracle.Query(rng, 7, 20, i%3), oracle.TypedQuery(rng, 2+rng.IntN(5), 12),
		}[i%4]
		hurried := usualFormThresholds
		hurried.canonical, hurried.confirming = 1, 1
		for _, limits := range []formThresholds{usualFormThresholds, hurried} {
			d := requireMinimalForm(t, text, limits)
			kinds[fmt.Sprint(d.Kind, d.Short != nil, d.AsWritten)]++
			if d.closures != nil && d.closures.borderless {
				kinds["borderless"]++
			}
		}
	}
	for _, kind := range []string{"0 false false", "0 true false", "0 true true", "1 false false", "2 true false", "2 true true", "borderless"} {
		require.Greater(t, kinds[kind], 3, "%s of %v", kind, kinds)
	}
}

func TestFormsUnderAnyBudgetAreMinimal(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for i := range 200 {
		steps := func() int64 { return 1 << rng.IntN(18) }
		text := []string{multiplexer(rng), unionOfAlternatives(rng), oracle.TypedQuery(rng, 6, 16)}[i%3]
		requireMinimalForm(t, text, formThresholds{steps(), 1 << rng.IntN(9), steps(), steps(), steps()})
	}
}

// compareSides runs the comparison in a given order alone, and has it enumerate whatever it can.
func compareSides(t *testing.T, rng *rand.Rand, first, second string) (*comparison, *proofs.Equivalence) {
	a, err := prop.ParseQuery("a", first)
	require.NoError(t, err)
	b, err := prop.ParseQuery("b", second)
	require.NoError(t, err)
	q, other, err := prop.Pool(a, b)
	require.NoError(t, err)
	c := newComparison(q, other, rng.Perm(len(q.Predicates)), nil, Settings{Proof: true, thresholds: &thresholds{directNodes: 2}})
	require.NoError(t, c.run(work.NewMeter(t.Context())))
	claim := proofs.EquivalenceClaim{Subject: proofs.Subject{Query: first, Scope: proofs.Structural}, Other: second, Holds: true}
	return c, &proofs.Equivalence{Claim: claim, Evidence: proofs.QueryEvidence{Bound: c.bounds().Evidence}}
}

func TestTheSidesOfAComparisonAgreeOnlyIfTheOracleSaysSo(t *testing.T) {
	rng, bySides, forged := rand.New(rand.NewPCG(10, 10)), 0, 0
	for i := range 30 {
		s := sparseSample(t, rng)
		first, into := s.text, s.query.Clone()
		if i%2 == 0 { // the node of the query is then negated
			first = s.query.With(s.query.Graph.Or(s.query.Formula, s.query.Formula)).Text()
		}
		d, err := Decompose(t.Context(), s.query, nil, Shape{}, into)
		require.NoError(t, err)
		var disjuncts []prop.Formula
		for _, c := range d.Components {
			disjuncts = append(disjuncts, into.Graph.And(c.Monotone, c.Antimonotone))
		}
		c, certificate := compareSides(t, rng, first, into.With(into.Graph.Or(disjuncts...)).Text())
		require.Equal(t, 0, c.upper)
		require.NoError(t, certificate.Check(t.Context()))
		if c.step.Rule != proofs.BySides {
			continue
		}
		bySides++
		// Each component has solutions, and not every pattern is one, so none of these is the query.
		whole := into.Graph.Or(disjuncts...)
		for _, wrong := range []prop.Formula{into.Graph.Or(disjuncts[1:]...), whole.Not(), into.Graph.Or(whole, into.Graph.Var(0))} {
			differing, _ := compareSides(t, rng, first, into.With(wrong).Text())
			require.Equal(t, 1, differing.best.Length)
			certificate.Claim.Other = into.With(wrong).Text()
			honest := *c.step.Sides
			for _, forgery := range []proofs.Sides{
				honest, {Order: honest.Order}, {Order: honest.Order[1:]}, {Order: make([]int, len(honest.Order))},
				{Order: honest.Order, Negate: !honest.Negate, Solutions: honest.Solutions},
				{Order: honest.Order, Negate: honest.Negate, Solutions: &proofs.SolutionCubes{Cubes: honest.Solutions.Cubes[1:], Refutation: honest.Solutions.Refutation}},
			} {
				certificate.Evidence.Bound = &proofs.Bound{Whole: &proofs.Step{Rule: proofs.BySides, Sides: &forgery}}
				require.Error(t, certificate.Check(t.Context()))
				forged++
			}
		}
	}
	require.Greater(t, bySides, 8)
	require.Greater(t, forged, 100)
}
