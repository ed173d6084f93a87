package bdd

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/prop"
)

func (m *Manager) holds(f Node, point int) bool {
	for f > True {
		v, low, high := m.Branches(f)
		f = low
		if point>>v&1 == 1 {
			f = high
		}
	}
	return f == True
}

// eachQuery builds random queries in random orders. The roots are the query and its admissible points.
func eachQuery(t *testing.T, test func(q *prop.Query, m *Manager, roots []Node)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 150 {
		q, err := prop.ParseQuery("q", oracle.Query(rng, 10, 40, i%3))
		require.NoError(t, err)
		m := New(work.NewMeter(t.Context()), rng.Perm(len(q.Predicates)), 1<<20)
		m.collectAt, m.siftAt = 0, 0 // so that these small diagrams are collected and sifted while they are built
		require.NoError(t, m.Do(func() {
			roots := m.Build(circuit.Lattice(q, nil))
			admissible := m.AndAll(roots[1:], roots[:1])
			test(q, m, []Node{roots[0], admissible})
		}))
	}
}

func TestSiftingKeepsFunctionsAndClosuresAreRight(t *testing.T) {
	eachQuery(t, func(q *prop.Query, m *Manager, roots []Node) {
		roots = append(roots, m.Down(roots[0]), m.Up(roots[0]))
		m.Collect(roots)
		before := m.Len()
		m.SiftBlocks(roots)
		require.LessOrEqual(t, m.Len(), before)
		require.Equal(t, roots[2], m.Down(roots[0]), "equal functions must stay one node")
		points := 1 << len(q.Predicates)
		below, above := make([]bool, points), make([]bool, points)
		for x := range points {
			solution := formula.Holds(q.Graph, q.Formula, oracle.Pattern(q, x))
			require.Equal(t, solution, m.holds(roots[0], x))
			for y := 0; y < points && solution; y++ {
				below[y], above[y] = below[y] || x&y == y, above[y] || x&y == x
			}
		}
		for x := range points {
			require.True(t, below[x] == m.holds(roots[2], x) && above[x] == m.holds(roots[3], x))
		}
	})
}

func TestEveryKindOfAttemptGivesTheHeight(t *testing.T) {
	eachQuery(t, func(q *prop.Query, m *Manager, roots []Node) {
		want, _ := oracle.Components(q, oracle.ObeysRules(q))
		p := &portfolio{source: m, roots: roots}
		for _, a := range append(p.bothWays(m.order), p.byClosures(false), p.byClosures(true)) {
			alone := newTeam(m.meter, 1<<20)
			alone.join(a)
			h := m.adopt(alone.finish(0))
			length, flips := h.Chain()
			require.Equal(t, want, length)
			solution, admissible := circuit.Lattice(q, nil).EvaluateChain(max(2*length-1, 0), flips)
			for i := range solution {
				require.True(t, admissible[i] && solution[i] == (i%2 == 0))
			}
		}
	})
}

// These heights take several rounds, so the attempts by closures join in.
func TestAllAttemptsTogetherGiveTheHeight(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 4 {
		q, err := prop.ParseQuery("q", oracle.Query(rng, 17, 200, 0))
		require.NoError(t, err)
		want, _ := oracle.Components(q, oracle.ObeysRules(q))
		meter := work.NewMeter(t.Context())
		if i%2 == 0 {
			meter = work.NewRepeatableMeter(t.Context())
		}
		c := circuit.Lattice(q, nil)
		m := New(meter, Order(c), 1<<22)
		require.NoError(t, m.Do(func() {
			p := &portfolio{source: m, roots: append(m.Build(c), True), orders: make(chan foundOrder, mostWaitingOrders)}
			length, _ := m.adopt(p.allAttempts()).Chain()
			require.Equal(t, want, length)
		}))
	}
}

func TestPeelingGivesALongestChain(t *testing.T) {
	eachQuery(t, func(q *prop.Query, m *Manager, roots []Node) {
		q = q.Structural()
		want, _ := oracle.Components(q, oracle.ObeysRules(q))
		length, flips := m.Peel(roots[0])
		require.Equal(t, want, length)
		solution, _ := circuit.Lattice(q, nil).EvaluateChain(max(2*length-1, 0), flips)
		for i, holds := range solution {
			require.Equal(t, i%2 == 0, holds)
		}
	})
}

func TestTheNodeLimitIsAnError(t *testing.T) {
	q, err := prop.ParseQuery("q", oracle.Query(rand.New(rand.NewPCG(1, 1)), 24, 300, 0))
	require.NoError(t, err)
	c := circuit.Lattice(q, nil)
	small := New(work.NewMeter(t.Context()), Order(c), 100)
	require.ErrorIs(t, small.Do(func() { small.Build(c) }), ErrNodeLimit)

	m := New(work.NewMeter(t.Context()), Order(c), 1<<22)
	roots := []Node{False, True}
	require.NoError(t, m.Do(func() { roots[0] = m.Build(c)[0] }))
	m.SetLimit(m.Size(roots[0]))
	require.ErrorIs(t, m.Do(func() { m.BestHeight(roots) }), ErrNodeLimit)
}
