package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// cubeSearch builds the decision diagram of a query that has few solutions, such as a tightly
// constrained CNF, whose partial conjunctions are far larger than the whole. SAT finds a solution
// that is not covered yet, the diagram is built for a cube around it, and that cube is excluded.
type cubeSearch struct {
	circuit  *circuit.Circuit
	series   incremental.Series
	encoding circuit.Encoding
	manager  *bdd.Manager
	// roots are the solutions so far, and the admissible points, which are all.
	roots []bdd.Node
	cubes sat.CNF
	// last is the solution before, and recent lists the inputs by how lately they differed between solutions.
	last   []bool
	recent []int
}

// The search gives up at these sizes, since the solutions are then not few.
const mostCubes, mostCoverNodes = 20_000, 500_000

// suitsCover reports whether a circuit has no rules, and no solution among some random points.
func suitsCover(c *circuit.Circuit) bool { return len(c.Roots) == 1 && sampleSolutions(c) == 0 }

func newCubeSearch(ctx context.Context, c *circuit.Circuit) *cubeSearch {
	s := &cubeSearch{circuit: c, series: incremental.Start(sat.Gini{}), roots: []bdd.Node{bdd.False, bdd.True}}
	s.manager, s.encoding = bdd.New(ctx, bdd.Order(c), mostCoverNodes), c.ExtendChain(s.series, nil)[0]
	return s
}

// extend adds cubes until they cover all solutions, and returns nil then. It can go on after its context has ended.
func (s *cubeSearch) extend(ctx context.Context) error {
	for s.cubes.Len() < mostCubes {
		result, err := s.series.Solve(ctx)
		if err != nil || !result.Satisfiable {
			return err
		}
		solution := make([]bool, len(s.encoding.Inputs))
		for v, l := range s.encoding.Inputs {
			solution[v] = result.Model.Holds(l)
		}
		if err := s.cover(solution, s.freeInputs(solution)); err != nil {
			return err
		}
	}
	return bdd.ErrNodeLimit
}

// coverer returns the engine as a turn. What follows once it has the diagram is not paused, and runs under whole.
func (c *contest) coverer(whole context.Context) turn {
	var s *cubeSearch
	return func(ctx context.Context) error {
		if c.built.Load() || s == nil && (c.model != nil || !suitsCover(c.circuit)) {
			return nil
		}
		if s == nil {
			s = newCubeSearch(whole, c.circuit)
		}
		err := s.extend(ctx)
		var cover *proofs.SolutionCubes
		if err == nil && c.Proof {
			cover, err = proveCubes(whole, c.circuit, &s.cubes)
		}
		if err != nil {
			return err
		}
		if c.built.Load() {
			return nil
		}
		s.manager.SetLimit(nodeLimit(whole) / 2)
		heights := func() error { return c.byHeights(whole, s.manager, s.manager.BestHeight, s.roots, cover) }
		if c.Proof {
			return c.takeOver(heights)
		}
		if err := c.peelBeside(whole, s); err != nil {
			return err
		}
		return heights()
	}
}

// peelBeside starts peeling the solutions on a manager of its own. That is often much faster than a
// height, but leaves no evidence for its upper bound.
func (c *contest) peelBeside(ctx context.Context, s *cubeSearch) error {
	var query []bdd.Node
	m := bdd.New(ctx, s.manager.Order(), nodeLimit(ctx)/2)
	if err := m.Do(func() { query = m.Import(s.manager, s.roots[:1]) }); err != nil {
		return err
	}
	return c.takeOver(func() error {
		var longest Chain
		err := m.Do(func() {
			m.Sift(query)
			longest.Length, longest.Flips = m.Peel(query[0])
		})
		if err == nil {
			_, err = c.offer(ctx, longest)
		}
		if err != nil {
			return err
		}
		return c.limit(longest.Length, proofs.Step{}, nil)
	})
}

// sampleSolutions counts the solutions among 64 random points.
func sampleSolutions(c *circuit.Circuit) int {
	rng, inputs := rand.New(rand.NewPCG(1, 1)), make([]uint64, len(c.Inputs))
	for v := range inputs {
		inputs[v] = rng.Uint64()
	}
	return bits.OnesCount64(c.Evaluate(inputs, nil).Of(c.Roots[0]))
}

// freeInputs picks the inputs that the cube leaves open: those that can change on their own, and
// a number of those that have lately differed between solutions.
func (s *cubeSearch) freeInputs(solution []bool) []bool {
	free, inputs := make([]bool, len(solution)), make([]uint64, len(solution))
	var values circuit.Values
	for first := 0; first < len(solution); first += 64 {
		for v, holds := range solution {
			if inputs[v] = 0; holds {
				inputs[v] = ^uint64(0)
			}
			if v/64 == first/64 {
				inputs[v] ^= 1 << (v % 64)
			}
		}
		values = s.circuit.Evaluate(inputs, values)
		for v := first; v < min(first+64, len(solution)); v++ {
			free[v] = values.Of(s.circuit.Roots[0])>>(v%64)&1 == 1
		}
	}
	var changed []int
	for v := range s.last {
		if s.last[v] != solution[v] {
			changed = append(changed, v)
		}
	}
	s.recent = slices.Concat(changed, slices.DeleteFunc(s.recent, func(v int) bool { return s.last[v] != solution[v] }))
	s.last = solution
	const lately = 24
	for _, v := range s.recent[:min(len(s.recent), lately)] {
		free[v] = true
	}
	return free
}

func (s *cubeSearch) cover(solution, free []bool) error {
	var cube, outside []sat.Lit
	for v, holds := range solution {
		if sign := sat.Lit(-1); !free[v] {
			if holds {
				sign = 1
			}
			cube, outside = append(cube, sign*sat.Lit(v+1)), append(outside, -sign*s.encoding.Inputs[v])
		}
	}
	s.cubes.Add(cube...)
	s.series.Add(outside...)
	m := s.manager
	return m.Do(func() {
		inside := m.BuildWith(s.circuit, func(v int) bdd.Node {
			if free[v] {
				return m.Var(v)
			}
			return bdd.False.NotIf(solution[v])
		}, s.roots)[0]
		for _, v := range slices.Backward(m.Order()) {
			if !free[v] {
				inside = m.And(inside, m.Var(v).NotIf(!solution[v]))
			}
		}
		s.roots[0] = m.Or(s.roots[0], inside)
	})
}
