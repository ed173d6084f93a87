package concrete

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

var queries = flag.Int("queries", 250, "how many random queries to try")

// given is a model that only has some rules.
type given struct {
	search.Model
	rules [][]prop.Literal
}

func (g given) Forbidden() [][]prop.Literal { return g.rules }

// fewestRules leaves everything to the clauses and the growths, but for the order of distances.
func fewestRules(q *prop.Query) (g given) {
	for v, p := range q.Predicates {
		for w, other := range q.Predicates {
			if p.Call != nil && other.Call != nil && p.Call.Distance != nil && other.Call.Distance != nil && p.Call.Distance.Cmp(other.Call.Distance) < 0 {
				g.rules = append(g.rules, []prop.Literal{{Predicate: v, Holds: true}, {Predicate: w}})
			}
		}
	}
	return g
}

func TestNestingAloneAgreesWithTheOracle(t *testing.T) {
	rules, learned := map[proofs.Rule]int{}, map[prop.Language]int{}
	for seed := range uint64(*queries) {
		rng := rand.New(rand.NewPCG(seed, 15))
		text := oracle.NestedQuery(rng, 4+rng.IntN(6))
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		lattice := circuit.Lattice(q, nil)
		n := &question{
			Settings: search.Settings{Proof: true}, query: q, lattice: lattice, judge: lattice, model: fewestRules(q),
			enough: func(lower, upper int) bool { return lower == upper }, finish: func() {},
		}
		n.best.Bounds = search.Unsearched(q)
		s := n.newNesting(t.Context(), layout.Split(lattice))
		s.longestRow = rng.IntN(2)
		if rng.IntN(4) == 0 && q.Language == prop.Strings {
			s.space = newSpace(q, 2) // all but the shortest strings are then left to the growths
		}
		require.NoError(t, s.lengthen(), text)

		want, exact := oracle.Concrete(q)
		require.Equal(t, n.best.Upper, n.best.Chain.Length, text)
		require.True(t, n.best.Upper == want || !exact && n.best.Upper > want, "%d, not %d, for\n%s", n.best.Upper, want, text)
		requireWitness(t, q, n.best, text)
		require.NoError(t, certificate(text, n.best).Check(context.Background()), text)
		rules[n.best.Evidence.Whole.Rule]++
		if slices.ContainsFunc(s.impossible, func(growth proofs.Growth) bool { return len(growth) > 1 }) {
			learned[q.Language]++
		}
	}
	for _, rule := range []proofs.Rule{proofs.ByRefutation, proofs.ByAlternatives, proofs.ByGaps} {
		require.Positive(t, rules[rule], rule)
	}
	for _, language := range []prop.Language{prop.Strings, prop.Itemsets, prop.Concepts} {
		require.Positive(t, learned[language], language)
	}
}

func requireWitness(t *testing.T, q *prop.Query, found Bounds, text string) {
	t.Helper()
	data := Data(found.Instances)
	rows := func(name string) (all []prop.Pattern) {
		for _, r := range data[name] {
			all = append(all, slices.Repeat([]prop.Pattern{r.Row}, int(r.Count))...)
		}
		return all
	}
	require.Len(t, found.Instances, found.Chain.Len(), text)
	require.True(t, oracle.Alternates(q, found.Instances, rows, func(i int) []bool { return found.Chain.Pattern(q, i) }), text)
}

func certificate(text string, found Bounds) *proofs.Dimension {
	claim := proofs.DimensionClaim{Subject: proofs.Subject{Query: text, Scope: proofs.Concrete}, AtMost: &found.Upper}
	return &proofs.Dimension{Claim: claim, Evidence: proofs.QueryEvidence{Bound: found.Evidence}}
}
