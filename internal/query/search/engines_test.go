package search

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// sample is a query with its dimension by the oracle.
type sample struct {
	text  string
	query *prop.Query
	want  int
}

func newSample(t *testing.T, text string) sample {
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err)
	want, _ := oracle.Components(q, oracle.ObeysRules(q))
	return sample{text, q, want}
}

// sparseSample has few solutions and no rules.
func sparseSample(t *testing.T, rng *rand.Rand) sample {
	return newSample(t, oracle.Query(rng, 13, 30, 0)+" & (m0 ^ m1) & (m2 ^ m3) & (m4 ^ m5) & (m6 ^ m7) & (m8 ^ m9) & (m10 | m11)")
}

// requireExact checks both bounds, and the evidence for the upper one if that was asked for.
func (s sample) requireExact(t *testing.T, found Bounds, proof bool) {
	require.Equal(t, [2]int{s.want, s.want}, [2]int{found.Chain.Length, found.Upper}, s.text)
	for i := range found.Chain.Len() {
		pattern := found.Chain.Pattern(s.query, i)
		require.True(t, oracle.ObeysRules(s.query)(pattern), s.text)
		require.Equal(t, i%2 == 0, formula.Holds(s.query.Graph, s.query.Formula, pattern), s.text)
	}
	if proof {
		claim := proofs.DimensionClaim{Subject: proofs.Subject{Query: s.text, Scope: proofs.Admissible}, AtMost: &s.want}
		require.NoError(t, (&proofs.Dimension{Claim: claim, Evidence: proofs.QueryEvidence{Bound: found.Evidence}}).Check(t.Context()))
	}
}

// contest returns one that no truth table settles before the race.
func (s sample) contest(delays [racers]int64, proof bool) *contest {
	return newContest(circuit.Lattice(s.query, nil), Settings{Proof: proof, thresholds: &thresholds{quickTable: -1, delays: delays}})
}

// meter alternates between the two kinds.
func meter(t *testing.T, i int) *work.Meter {
	if i%2 == 0 {
		return work.NewRepeatableMeter(t.Context())
	}
	return work.NewMeter(t.Context())
}

func boundsMeet(lower, upper int) bool { return lower == upper }

func TestEachExactEngineSettlesARaceAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		s := newSample(t, oracle.Query(rng, 12+i%4, 30, i%3))
		for _, engine := range []racer{diagramRacer, writtenOrderRacer, satRacer, tableRacer} {
			c := s.contest(only(engine), i%5 > 0)
			require.NoError(t, c.run(meter(t, i)))
			s.requireExact(t, c.bounds(), c.Proof)
		}
	}
}

func TestAlternativesSettleARaceAlone(t *testing.T) {
	rng, refuted := rand.New(rand.NewPCG(4, 4)), map[proofs.Rule]int{}
	for i := range 200 {
		terms := make([]string, 2+rng.IntN(8))
		for j := range terms {
			terms[j] = fmt.Sprintf("m%d & !m%d & (m%d | %sm%d)", rng.IntN(9), rng.IntN(9), rng.IntN(9), []string{"", "!"}[rng.IntN(4)/3], rng.IntN(9))
		}
		preamble, _, _ := strings.Cut(oracle.Query(rng, 9, 1, i%3), "query ")
		s := newSample(t, preamble+"query "+[]string{"(", "!("}[rng.IntN(2)]+strings.Join(terms, " | ")+")")
		c := s.contest(only(alternativesRacer), true)
		require.NoError(t, c.run(meter(t, i)))
		s.requireExact(t, c.bounds(), true)
		if c.step.Refutation != nil {
			refuted[c.step.Rule]++
		}
	}
	require.Greater(t, min(refuted[proofs.ByAlternatives], refuted[proofs.ByGaps]), 20)
}

func TestLocalSearchFindsALongestChain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		s := newSample(t, oracle.Query(rng, 10, 30, i%3))
		c := s.contest(only(walkRacer), false)
		c.enough = func(lower, _ int) bool { return lower >= s.want } // it has no upper bound to end on
		require.NoError(t, c.run(meter(t, i)))
		require.Equal(t, s.want, c.best.Length, s.text)
	}
}

// Local search never ends by itself, so an upper bound below that of counting is the late engine's.
func TestLateEnginesJoinARace(t *testing.T) {
	for late, rule := range map[racer]proofs.Rule{writtenOrderRacer: proofs.ByHeight, tableRacer: proofs.ByTable} {
		rng, settled := rand.New(rand.NewPCG(2, 2)), 0
		for i := range 30 {
			s, delays := newSample(t, oracle.Query(rng, 12, 30, i%3)), only(walkRacer)
			delays[late] = 2 * firstTurn
			c, m := s.contest(delays, true), meter(t, i)
			require.NoError(t, c.run(m))
			s.requireExact(t, c.bounds(), true)
			if c.step.Rule == rule {
				require.GreaterOrEqual(t, m.Spent(), delays[late])
				settled++
			}
		}
		require.Greater(t, settled, 20)
	}
}

func TestTheEnumerationTakesOver(t *testing.T) {
	rng, fromCubes, peeled := rand.New(rand.NewPCG(3, 3)), 0, 0
	for i := range 60 {
		s, delays := sparseSample(t, rng), only(enumerationRacer)
		delays[diagramRacer] = never - 1 // it would start if the enumeration gave up
		c := s.contest(delays, i%3 > 0)
		require.NoError(t, c.run(meter(t, i)))
		s.requireExact(t, c.bounds(), c.Proof)
		if c.step.Height != nil && c.step.Height.Solutions != nil {
			fromCubes++
		}
		if !suitsEnumeration(c.circuit) {
			continue
		}
		// In a race, a height this small is done before the peeling starts.
		m, c := meter(t, i), s.contest(delays, false)
		found, err := enumerate(m, c.circuit, func() bool { return true })
		require.NoError(t, err)
		require.NoError(t, c.byPeeling(m, found.manager, found.roots[0]))
		s.requireExact(t, c.bounds(), false)
		peeled++
	}
	require.Greater(t, fromCubes, 10)
	require.Greater(t, peeled, 10)
}

func TestADecompositionFallsBackOnTheEnumeration(t *testing.T) {
	rng, enumerated := rand.New(rand.NewPCG(4, 4)), 0
	for range 20 {
		s := sparseSample(t, rng)
		_, want := oracle.Components(s.query, oracle.ObeysRules(s.query))
		d, err := decompose(t.Context(), s.query, nil, Shape{}, s.query, Settings{thresholds: &thresholds{directNodes: 2}}, usualFormThresholds)
		require.NoError(t, err)
		require.Len(t, d.Components, s.want)
		got := make([]int, len(want))
		for point := range got {
			pattern := oracle.Pattern(s.query, point)
			for h, c := range d.Components {
				if formula.Holds(s.query.Graph, c.Monotone, pattern) && formula.Holds(s.query.Graph, c.Antimonotone, pattern) {
					got[point] = h + 1
				}
			}
		}
		require.Equal(t, want, got, s.text)
		if d.closures.cubes != nil {
			enumerated++
		}
	}
	require.Greater(t, enumerated, 5)
}

// leaves returns an exclusive or of random formulas that share no predicate.
func leaves(rng *rand.Rand, count, predicates, size int) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = oracle.Formula(rng, size, func() string { return fmt.Sprintf("m%d_%d", i, rng.IntN(predicates)) })
	}
	return "query " + strings.Join(texts, " ^ ")
}

// With a trial of one step, and engines that join after the first round, every leaf outlasts its trial.
func TestHardLeavesAreTriedAgain(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	late := thresholds{quickTable: -1, leafTrial: 1, delays: [racers]int64{1, 1, 0, 1, 1, 1}}
	for i := range 30 {
		s := newSample(t, leaves(rng, 2, 7, 25))
		found, err := Dimension(t.Context(), s.query, nil, Settings{Proof: true, Steps: int64(i%2) * Moment, thresholds: &late}, boundsMeet)
		require.NoError(t, err)
		s.requireExact(t, found, true)
	}
}

func TestABudgetGivesTheSameBoundsOnEveryRun(t *testing.T) {
	q, err := prop.ParseQuery("q", leaves(rand.New(rand.NewPCG(6, 6)), 2, 60, 600))
	require.NoError(t, err)
	for _, engine := range []Engine{Auto, SAT, BDD} {
		var first Bounds
		for run := range 3 {
			found, err := Dimension(t.Context(), q, nil, Settings{Engine: engine, Steps: Moment / 10}, boundsMeet)
			require.ErrorIs(t, err, ErrSteps)
			if run == 0 {
				first = found
			}
			require.Equal(t, first, found)
		}
	}
}

func TestBoundsUnderAnyBudgetAreSound(t *testing.T) {
	rng, stopped := rand.New(rand.NewPCG(7, 7)), 0
	for i := range 60 {
		s := newSample(t, leaves(rng, 1+i%2, 14/(1+i%2), 60))
		settings := Settings{Steps: 1 << (i % 20), thresholds: &thresholds{quickTable: -1, leafTrial: firstTurn}}
		found, err := Dimension(t.Context(), s.query, nil, settings, boundsMeet)
		if err == nil {
			s.requireExact(t, found, false)
			continue
		}
		require.ErrorIs(t, err, ErrSteps)
		require.True(t, found.Chain.Length <= s.want && s.want <= found.Upper, s.text)
		stopped++
	}
	require.Greater(t, stopped, 10)
}
