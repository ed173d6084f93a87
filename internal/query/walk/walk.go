// Package walk looks for long alternating chains by local search.
//
// A maximal chain of the lattice is an order in which the variables turn true. One move takes a
// variable out of that order and puts it back where the query has the most runs of solutions. The
// circuit is evaluated on 64 points of the chain at a time, once with that variable false and once
// with it true, and those two rows give the score of every place at once.
package walk

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
)

// Walker is the state of one search. It is not safe for concurrent use.
type Walker struct {
	meter   *work.Meter
	circuit *circuit.Circuit
	rng     *rand.Rand
	order   []int32
	runs    int

	inputs []uint64
	values circuit.Values
	rows   [2]row // with the moving variable false, and true
	after  []tally
}

// row has a bit for each point of a chain.
type row struct{ solution, admissible []uint64 }

// tally counts the runs of solutions among the admissible points of a part of a chain.
type tally struct {
	runs int32
	open bool // whether the point that was added last is a solution
}

func (t tally) add(r *row, point int) tally {
	if r.admissible[point>>6]>>(point&63)&1 == 0 {
		return t
	}
	solution := r.solution[point>>6]>>(point&63)&1 == 1
	if solution && !t.open {
		t.runs++
	}
	return tally{t.runs, solution}
}

// New starts from a random order. The first root of the circuit is the query, and any others are
// rules. It must have an input.
func New(meter *work.Meter, c *circuit.Circuit, seed uint64) *Walker {
	n := len(c.Inputs)
	w := &Walker{meter: meter, circuit: c, rng: rand.New(rand.NewPCG(seed, 0)), inputs: make([]uint64, n), after: make([]tally, n+1)}
	for _, v := range w.rng.Perm(n) {
		w.order = append(w.order, int32(v))
	}
	for i := range w.rows {
		w.rows[i] = row{make([]uint64, (n+63)/64), make([]uint64, (n+63)/64)}
	}
	return w
}

// Cost returns the steps of one move, which evaluates the circuit twice on each word and scores each place.
func Cost(c *circuit.Circuit) int {
	const operationsPerStep = 5
	return 1 + (2*(len(c.Inputs)/64+1)*c.Size()+8*len(c.Inputs))/operationsPerStep
}

// Follow continues from a chain, given as the index of the first pattern that has each variable.
func (w *Walker) Follow(flips []int32) {
	slices.SortStableFunc(w.order, func(a, b int32) int { return cmp.Compare(flips[a], flips[b]) })
}

// Search makes up to so many moves, and stops at a chain with more than best solutions. It returns
// their number, and for each variable the index of the first pattern that has it; or else 0 and nil.
func (w *Walker) Search(moves, best int) (length int, flips []int32) {
	cost := Cost(w.circuit)
	for range moves {
		if !w.meter.Step(cost) {
			break
		}
		// One move in many passes goes to any place at all, which leads out of local optima.
		const passes = 64
		v, place := w.move(w.rng.IntN(passes*len(w.order)) == 0)
		if w.runs > best {
			flips = w.flips(v, place)
		}
		w.order = slices.Insert(w.order, place, v)
		if flips != nil {
			return w.runs, flips
		}
	}
	return 0, nil
}

// move takes a variable out of the order, and picks the point at which it is to turn true.
func (w *Walker) move(anywhere bool) (v int32, place int) {
	n, from := len(w.order), w.rng.IntN(len(w.order))
	v = w.order[from]
	w.order = slices.Delete(w.order, from, from+1)
	w.evaluate(v)
	for point := n - 1; point >= 0; point-- {
		w.after[point] = w.after[point+1].add(&w.rows[1], point)
	}
	var before tally
	best, ties := -1, 0
	for point := range n {
		before = before.add(&w.rows[0], point)
		runs := int(before.runs + w.after[point].runs)
		if before.open && w.after[point].open {
			runs--
		}
		score := runs
		if anywhere {
			score = 0
		}
		if score > best {
			best, ties = score, 0
		}
		if score == best {
			ties++
			if w.rng.Uint32N(uint32(ties)) == 0 {
				place, w.runs = point, runs
			}
		}
	}
	return v, place
}

// evaluate fills the rows. Point i of the chain has the first i variables of the order.
func (w *Walker) evaluate(moving int32) {
	c := w.circuit
	for word := range w.rows[0].solution {
		for i, v := range w.order {
			w.inputs[v] = ^uint64(0) << max(i+1-64*word, 0)
		}
		for side := range w.rows {
			w.inputs[moving] = -uint64(side)
			w.values = c.Evaluate(w.inputs, w.values)
			w.rows[side].solution[word], w.rows[side].admissible[word] = c.Verdicts(w.values)
		}
	}
}

// flips takes the first point of each run as a pattern. A variable that turns true after the last
// solution gets the number of patterns as its index.
func (w *Walker) flips(moving int32, place int) []int32 {
	flips := make([]int32, len(w.order)+1)
	var seen tally
	patterns := func() int32 {
		if seen.open || seen.runs == 0 {
			return max(2*seen.runs-1, 0)
		}
		return min(2*seen.runs, int32(2*w.runs-1))
	}
	for point := range flips {
		if point <= place {
			seen = seen.add(&w.rows[0], point)
		}
		if point == place {
			flips[moving] = patterns()
		}
		if point >= place {
			seen = seen.add(&w.rows[1], point)
		}
		if point < len(w.order) {
			flips[w.order[point]] = patterns()
		}
	}
	return flips
}
