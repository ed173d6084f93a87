package weighing

import (
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Stage is one of some strictly nested itemsets, which are listed from general to specific.
type Stage struct {
	Literals []Literal
	Lengths
	// Added is the fewest items that it has beyond the one before, and at least 1. It does not count for the first.
	Added int64
}

// MostItems is the longest itemset that gets weights, each of which is written out.
const MostItems = 5000

// reach is what a stage allows in one table, given the stages before it.
type reach struct {
	// whole is the demand on all of its items, and step that on the new ones.
	whole, step demand
	sum         span
}

// Narrow returns the stages with lengths that leave out no solution, or nil if there is none.
// If each stage has one length, and a value for each predicate, the rest have a solution.
func Narrow(tables []string, stages []Stage) []Stage {
	narrowed, _ := follow(tables, stages, finest)
	return narrowed
}

// follow carries the possible lengths and sums from each stage to the next. Its reaches are by table, and then by stage.
func follow(tables []string, stages []Stage, scale *big.Int) ([]Stage, [][]reach) {
	stages, reaches := slices.Clone(stages), make([][]reach, len(tables))
	for i := range stages {
		for t, table := range tables {
			d := newDemand(stages[i].Literals, table, scale)
			r := reach{d, d, d.sum}
			if i == 0 {
				r.begin(&stages[i])
			} else {
				r.extend(&stages[i], stages[i-1], reaches[t][i-1])
			}
			if stages[i].empty() || r.sum.empty() {
				return nil, nil
			}
			reaches[t] = append(reaches[t], r)
		}
	}
	return stages, reaches
}

func (r *reach) begin(at *Stage) {
	switch {
	case at.Least > 0 || !r.whole.ofNone:
		at.Lengths = at.within(r.whole.lengths())
		r.sum = r.sum.within(r.whole.sums(at.Lengths))
	case at.Most == 0:
		r.sum = span{zero, zero}
	}
}

func (r *reach) extend(at *Stage, before Stage, reached reach) {
	r.step = r.whole.after(reached.whole, reached.sum)
	at.Lengths = at.within(r.whole.lengths())
	added := Lengths{max(at.Added, at.Least-before.Most), Far}
	if at.Most < Far {
		added.Most = at.Most - before.Least
	}
	added = added.within(r.step.lengths())
	if added.empty() {
		at.Lengths = added
		return
	}
	at.Lengths = at.within(Lengths{min(before.Least+added.Least, Far), before.Most + added.Most})
	step := r.step.sums(added)
	r.sum = r.sum.within(r.whole.sums(at.Lengths)).within(span{plus(reached.sum.low, step.low), plus(reached.sum.high, step.high)})
}

// Choose gives each stage one of its lengths, so that Narrow has nothing against them, or returns nil if it finds none.
func Choose(tables []string, stages []Stage) []Stage {
	// A longer start helps only where sums must be large, and then mostly at once.
	const tries = 32
	budget := 20*tries + len(stages)
	var choose func(stages []Stage, i int) []Stage
	choose = func(stages []Stage, i int) []Stage {
		budget--
		stages = Narrow(tables, stages)
		if stages == nil || i == len(stages) {
			return stages
		}
		open := stages[i].Lengths
		for n, try := open.Least, 0; n <= min(open.Most, MostItems) && try < tries && budget > 0; n, try = n+1+int64(try*try/64), try+1 {
			stages[i].Lengths = Lengths{n, n}
			if found := choose(stages, i+1); found != nil {
				return found
			}
		}
		return nil
	}
	return choose(stages, 0)
}

// Assign returns tables in which nested itemsets have the literals of their stages, or nil if it finds none.
// Each stage has one length n, and is the first n of the items. The weights have as few digits as will do.
func Assign(tables []string, stages []Stage, items []string) map[string]prop.Weights {
	// Four more digits leave a unit for each of MostItems, and two are to spare.
	const moreDigits = 6
	fewest := 0
	for _, at := range stages {
		for _, l := range at.Literals {
			digits, _ := l.Call.Limit.FloatPrec()
			fewest = max(fewest, digits)
		}
	}
	for digits := fewest; digits <= fewest+moreDigits; digits++ {
		scale := power(digits)
		if fitting, reaches := follow(tables, stages, scale); fitting != nil {
			all := map[string]prop.Weights{}
			for t, table := range tables {
				all[table] = assign(stages, reaches[t], items, scale)
			}
			return all
		}
	}
	return nil
}

// assign goes back from the last stage, and leaves each one the least sum from which the next can be reached.
func assign(stages []Stage, reaches []reach, items []string, scale *big.Int) prop.Weights {
	weights, sum := prop.Weights{}, reaches[len(reaches)-1].sum.low
	for i, r := range slices.Backward(reaches) {
		first, before := int64(0), zero
		if i > 0 {
			first = stages[i-1].Least
			n := stages[i].Least - first
			before = larger(reaches[i-1].sum.low, minus(sum, r.step.sums(Lengths{n, n}).high))
		}
		for j, units := range r.step.share(stages[i].Least-first, minus(sum, before)) {
			weights[items[first+int64(j)]] = new(big.Rat).SetFrac(units, scale)
		}
		sum = before
	}
	return weights
}
