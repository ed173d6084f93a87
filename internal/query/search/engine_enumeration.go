package search

import (
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// enumeration builds the decision diagram of a query that has few solutions, such as a tightly
// constrained CNF, whose partial conjunctions are far larger than the whole. SAT finds a solution
// that is new, the diagram is built for a cube around it, and that cube is excluded. A cube is the
// points that agree with the solution on some of the inputs.
type enumeration struct {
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

// An enumeration gives up at these sizes, since the solutions are then not few.
const mostCubes, mostEnumeratedNodes = 20_000, 500_000

// suitsEnumeration reports whether a circuit has no rules, and no solution among some random points.
func suitsEnumeration(c *circuit.Circuit) bool { return len(c.Roots) == 1 && sampleSolutions(c) == 0 }

// enumerate adds cubes until every solution is in one. It gives up early if it is no longer needed.
func enumerate(meter *work.Meter, c *circuit.Circuit, needed func() bool) (*enumeration, error) {
	s := &enumeration{circuit: c, series: incremental.Start(sat.Gini{}), roots: []bdd.Node{bdd.False, bdd.True}}
	s.manager, s.encoding = bdd.New(meter, bdd.Order(c), mostEnumeratedNodes), c.ExtendChain(s.series, nil)[0]
	for s.cubes.Len() < mostCubes && needed() {
		result, err := s.series.SolveOn(meter)
		if err != nil || !result.Satisfiable {
			return s, err
		}
		solution := make([]bool, len(s.encoding.Inputs))
		for v, l := range s.encoding.Inputs {
			solution[v] = result.Model.Holds(l)
		}
		meter.Add(c.Size() * (stepsPerRebuiltOperand + len(solution)/64))
		if err := s.addCube(solution, s.freeInputs(solution)); err != nil {
			return nil, err
		}
	}
	return nil, errManySolutions
}

// stepsPerRebuiltOperand pays for building the circuit within a cube, where most gates are constant
// and so count no steps of their own.
const stepsPerRebuiltOperand = 3

var errManySolutions = limits.Exceeded("the solutions are too many to enumerate")

// byEnumeration gets the diagram of the query from its solutions. If it is the first to have that
// diagram, it takes over from the engines that build it gate by gate.
func (r *race) byEnumeration(meter *work.Meter) error {
	needed := func() bool { return !r.built.Load() }
	if r.model != nil || !needed() || !suitsEnumeration(r.circuit) {
		return nil
	}
	s, err := enumerate(meter, r.circuit, needed)
	var cubes *proofs.SolutionCubes
	if err == nil && r.Proof {
		cubes, err = proveCubes(meter.Context(), r.circuit, &s.cubes)
	}
	if errors.Is(err, errManySolutions) {
		return nil
	}
	if err != nil || !needed() {
		return err
	}
	// The height and the peeling each get half of the nodes.
	limit := nodeLimit(meter) / 2
	s.manager.SetLimit(limit)
	heights := func(meter *work.Meter) error {
		s.manager.SetMeter(meter)
		return r.byHeights(meter, s.manager, s.manager.BestHeight, s.roots, cubes)
	}
	if r.Proof {
		r.takeOver(heights)
		return nil
	}
	var query []bdd.Node
	m := bdd.New(meter, s.manager.Order(), limit)
	err = m.Do(func() { query = m.Import(s.manager, s.roots[:1]) })
	if err != nil {
		return err
	}
	r.takeOver(func(meter *work.Meter) error { return r.byPeeling(meter, m, query[0]) })
	r.favourite = r.tasks[enumerationRacer]
	return heights(meter)
}

// byPeeling is often much faster than a height, but leaves no evidence for its upper bound.
func (c *contest) byPeeling(meter *work.Meter, m *bdd.Manager, query bdd.Node) error {
	var longest Chain
	m.SetMeter(meter)
	err := m.Do(func() {
		roots := []bdd.Node{query}
		m.Sift(roots)
		longest.Length, longest.Flips = m.Peel(roots[0])
	})
	if err == nil {
		_, err = c.offer(meter, longest)
	}
	if err != nil {
		return err
	}
	return c.postUpper(longest.Length, proofs.Step{}, nil)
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
func (s *enumeration) freeInputs(solution []bool) []bool {
	free, inputs := make([]bool, len(solution)), make([]uint64, len(solution))
	var values circuit.Values
	for first := 0; first < len(solution); first += 64 {
		for v, holds := range solution {
			inputs[v] = 0
			if holds {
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
	const lately = 24 // more would take fewer cubes, but make the diagram of each too large
	for _, v := range s.recent[:min(len(s.recent), lately)] {
		free[v] = true
	}
	return free
}

// addCube adds the solutions that differ from this one only in the free inputs.
func (s *enumeration) addCube(solution, free []bool) error {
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
