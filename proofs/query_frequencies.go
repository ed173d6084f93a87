package proofs

import (
	"context"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// frequencies is what stages want of one data set. A stage that is tied has the frequency of the one before.
type frequencies struct {
	stages stages
	tied   []bool
}

// atMost reports whether the frequency of stage i cannot be above that of stage j.
func (d frequencies) atMost(i, j int) bool { return j <= i || !slices.Contains(d.tied[i+1:j+1], false) }

// countBound returns the least frequency that a wanted count allows, or the most if it is not monotone.
func countBound(w wanted) int64 {
	switch {
	case w.value:
		return w.Threshold.Count
	case w.monotone:
		return w.Threshold.Count + 1
	}
	return w.Threshold.Count - 1
}

// haveRows looks for a number of rows. A count beside a share bounds that number, and a narrow range is tried in full.
// Without the counts that bound it from above, one number is as good as any: a multiple of all denominators that
// leaves room for all stages between any two shares, and for all counts below the least.
func (d frequencies) haveRows(ctx context.Context) bool {
	const widest = 10_000
	least, most, denominator, room := big.NewInt(1), big.NewInt(endless), big.NewInt(1), int64(len(d.stages)+2)
	unlimited := frequencies{slices.Clone(d.stages), d.tied}
	for i, ws := range d.stages {
		for _, s := range ws {
			share := s.Threshold.Share
			if share == nil {
				room = max(room, s.Threshold.Count+int64(len(d.stages)+3))
				continue
			}
			denominator.Mul(denominator, new(big.Int).Div(share.Denom(), new(big.Int).GCD(nil, nil, denominator, share.Denom())))
			for j := 0; j < len(d.stages) && share.Sign() > 0; j++ {
				for _, c := range d.stages[j] {
					if c.Threshold.Share != nil || c.Kind == prop.Association {
						continue
					}
					rows := new(big.Int).Mul(big.NewInt(countBound(c)), share.Denom())
					rows.Div(rows, share.Num())
					if s.monotone && !c.monotone && d.atMost(i, j) {
						most = slices.MinFunc([]*big.Int{most, rows}, (*big.Int).Cmp)
						unlimited.stages[j] = slices.DeleteFunc(slices.Clone(unlimited.stages[j]), func(w wanted) bool { return w == c })
					} else if !s.monotone && c.monotone && d.atMost(j, i) {
						least = slices.MaxFunc([]*big.Int{least, rows}, (*big.Int).Cmp)
					}
				}
			}
		}
	}
	if plenty := denominator.Mul(denominator, big.NewInt(room)); plenty.Cmp(big.NewInt(endless)) < 0 && !unlimited.fit(plenty.Int64()) {
		return false
	}
	if most.Int64() == endless || new(big.Int).Sub(most, least).Cmp(big.NewInt(widest)) > 0 {
		return true
	}
	for rows := most.Int64(); least.Cmp(big.NewInt(rows)) <= 0; rows-- {
		if ctx.Err() != nil || d.fit(rows) {
			return true
		}
	}
	return false
}

// fit raises the frequencies from 0 for as long as something demands it, and then looks at their upper limits.
func (d frequencies) fit(rows int64) bool {
	meets := func(stage int, frequency int64, monotone bool) bool {
		return !slices.ContainsFunc(d.stages[stage], func(w wanted) bool {
			at := concrete{Instance: prop.Instance{Data: map[string]prop.Counts{w.Data: {Rows: rows, Frequency: frequency}}}}
			return w.monotone == monotone && w.Kind != prop.Association && at.satisfies(w.Call) != w.value
		})
	}
	found := make([]int64, len(d.stages))
	for i := range found {
		for enough := rows + 1; found[i] < enough; {
			if middle := found[i] + (enough-found[i])/2; meets(i, middle, true) {
				enough = middle
			} else {
				found[i] = middle + 1
			}
		}
	}
	// Demands that still raise something after a round for each stage go round in a circle.
	for round, raised := 0, true; raised; round++ {
		raised = false
		for i := range found {
			for j := range found {
				if needed := found[j] + d.fall(i, j); d.atMost(j, i) && found[i] < needed {
					found[i], raised = needed, true
				}
			}
			if found[i] > rows || !meets(i, found[i], false) || round > len(found) {
				return false
			}
		}
	}
	return true
}

// fall is 1 if an association fails at stage i and holds at a later stage j, since a row without its item has then gone.
func (d frequencies) fall(i, j int) int64 {
	if i < j && slices.ContainsFunc(d.stages[i], func(w wanted) bool {
		return w.Kind == prop.Association && !w.value && d.stages[j].associates(w.Item, true)
	}) {
		return 1
	}
	return 0
}
