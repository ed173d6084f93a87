package draw

import (
	"context"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// Patterns that are in no component have one of these in place of its index.
const (
	noSolution    = -1
	notAdmissible = -2
)

// point is a pattern in the lattice of Definition 1.4.3. Lists of points ascend by their bits as
// numbers, so each comes after all that are more specific.
type point struct {
	// bits is the set of the predicates whose monotone form holds.
	bits      *big.Int
	component int
}

func (a point) pattern(q *prop.Query) []bool {
	pattern := make([]bool, len(q.Predicates))
	for v, p := range q.Predicates {
		pattern[v] = a.bits.Bit(v) == 1 != p.Antimonotone
	}
	return pattern
}

// below reports whether a is at least as specific as b.
func (a point) below(b point) bool { return new(big.Int).AndNot(a.bits, b.bits).Sign() == 0 }

// admissiblePoints lists the patterns in the scope of a decomposition, or returns nil if there are more than MaxPatterns.
func admissiblePoints(ctx context.Context, d *theta.Decomposition) (points []point, doubt string, err error) {
	// More predicates have so few patterns only if most are equivalent, and a label could then not list them.
	const mostPredicates = 2 * MaxPatterns
	if len(d.Query.Predicates) > mostPredicates {
		return nil, "", nil
	}
	subqueries := d.Subqueries()
	q := d.Query.Clone()
	if d.Scope == proofs.Structural {
		q = q.Structural()
	}
	model, err := admissibility.Derive(ctx, q)
	if err != nil {
		return nil, "", err
	}
	var unlike []prop.Formula // each excludes a pattern that is listed
	for len(points) <= MaxPatterns {
		found, err := model.Find(ctx, q.Graph.And(unlike...))
		if err != nil {
			return nil, "", err
		}
		if found.Pattern == nil {
			slices.SortFunc(points, func(a, b point) int { return a.bits.Cmp(b.bits) })
			return points, model.Doubt(), nil
		}
		at := point{new(big.Int), slices.IndexFunc(subqueries, func(f prop.Formula) bool { return formula.Holds(q.Graph, f, found.Pattern) })}
		var changes []prop.Formula
		for v, holds := range found.Pattern {
			changes = append(changes, q.Graph.Var(v).NotIf(holds))
			if holds != q.Predicates[v].Antimonotone {
				at.bits.SetBit(at.bits, v, 1)
			}
		}
		points, unlike = append(points, at), append(unlike, q.Graph.Or(changes...))
	}
	return nil, "", nil
}

// withInadmissible returns the whole lattice of a few predicates.
func withInadmissible(admissible []point, predicates int) []point {
	all := make([]point, 1<<predicates)
	for mask := range all {
		all[mask] = point{big.NewInt(int64(mask)), notAdmissible}
	}
	for _, at := range admissible {
		all[at.bits.Int64()] = at
	}
	return all
}

// ranksOf returns, for each point, the length of the longest way down from it.
func ranksOf(points []point) []int {
	ranks := make([]int, len(points))
	for i, at := range points {
		for j, lower := range points[:i] {
			if lower.below(at) {
				ranks[i] = max(ranks[i], ranks[j]+1)
			}
		}
	}
	return ranks
}
