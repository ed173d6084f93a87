package admissibility

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/sat"
)

// solveWithSize finds a model in which the number of true variables among the groups is in an
// interval. The clauses must allow at most one variable of each group.
//
// Counting in clauses takes the number of groups times the bound, so it is the last resort.
// A model without any count can mostly be grown or shrunk to fit.
func solveWithSize(ctx context.Context, cnf *sat.CNF, groups [][]sat.Lit, size interval) (sat.Model, verdict) {
	if size.least > int64(len(groups)) {
		return nil, impossible
	}
	model, verdict := solve(ctx, cnf)
	if verdict != possible || resize(cnf, model, slices.Concat(groups...), size) {
		return model, verdict
	}
	used, unused := make([]sat.Lit, len(groups)), make([]sat.Lit, len(groups))
	for i, group := range groups {
		used[i] = cnf.NewVar()
		unused[i] = -used[i]
		cnf.Add(append(slices.Clone(group), unused[i])...)
		for _, l := range group {
			cnf.Add(-l, used[i])
		}
	}
	atMost(cnf, used, size.most)
	atMost(cnf, unused, int64(len(groups))-size.least)
	return solve(ctx, cnf)
}

func solve(ctx context.Context, cnf *sat.CNF) (sat.Model, verdict) {
	result, err := sat.Gini{}.Solve(ctx, cnf)
	switch {
	case err != nil:
		return nil, unknown
	case !result.Satisfiable:
		return nil, impossible
	}
	return result.Model, possible
}

// resize flips variables that no clause depends on, and reports whether the number of true ones came to fit.
func resize(cnf *sat.CNF, model sat.Model, variables []sat.Lit, size interval) bool {
	var support []int // for each clause, how many of its literals hold
	occurrences := map[sat.Lit][]int{}
	for clause := range cnf.Clauses() {
		holding := 0
		for _, l := range slices.Compact(slices.Sorted(slices.Values(clause))) {
			occurrences[l] = append(occurrences[l], len(support))
			if model.Holds(l) {
				holding++
			}
		}
		support = append(support, holding)
	}
	// drop makes a true literal false, unless it is all that supports some clause.
	drop := func(l sat.Lit) bool {
		if !model.Holds(l) || slices.ContainsFunc(occurrences[l], func(clause int) bool { return support[clause] == 1 }) {
			return false
		}
		for _, clause := range occurrences[l] {
			support[clause]--
		}
		for _, clause := range occurrences[-l] {
			support[clause]++
		}
		model[l.Var()] = l < 0
		return true
	}
	var count int64
	for _, v := range variables {
		if model.Holds(v) {
			count++
		}
	}
	for _, v := range variables {
		if count < size.least && drop(-v) {
			count++
		} else if count > size.most && drop(v) {
			count--
		}
	}
	return size.least <= count && count <= size.most
}

// atMost encodes that at most k of the literals hold, by Sinz's sequential counter. It leaves out
// the counts that can no longer pass k, so a bound near either end is cheap.
func atMost(cnf *sat.CNF, literals []sat.Lit, k int64) {
	if k >= int64(len(literals)) {
		return
	}
	above := map[int]sat.Lit{} // above[j] holds if more than j of the literals so far do
	for i, l := range literals {
		next, remaining := map[int]sat.Lit{}, len(literals)-1-i
		for j := max(int(k)-remaining, 0); j <= min(i, int(k)); j++ {
			next[j] = cnf.NewVar()
			if j < i {
				cnf.Add(-above[j], next[j])
			}
			if j == 0 {
				cnf.Add(-l, next[j])
			} else {
				cnf.Add(-l, -above[j-1], next[j])
			}
		}
		above = next
	}
	cnf.Add(-above[int(k)])
}
