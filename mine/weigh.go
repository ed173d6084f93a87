package mine

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/mining/zdd"
	"github.com/thetakit/thetakit/prop"
)

// weigher is a space whose patterns have weights. Its methods are about the monotone form of a call.
type weigher[S comparable] interface {
	// weigh returns the patterns on which that form holds. It is an error if one of them has an item without a weight.
	weigh(among S, call *prop.Call) (S, error)
	// weighRoughly returns those and some more, at a cost that does not depend on the digits of the weights.
	weighRoughly(among S, call *prop.Call) S
	weighingOrder(call *prop.Call) order
}

// column is a table of weights, by rank.
type column struct {
	*WeightTable
	unit *big.Rat
	// units has each weight as a multiple of unit, or nil if it is missing.
	units    []*big.Int
	complete bool
}

func (s *itemsetSpace) useWeights(tables map[string]*WeightTable) {
	s.columns = map[string]*column{}
	for name, t := range tables {
		c := &column{WeightTable: t, unit: t.unit(), units: make([]*big.Int, len(s.names)), complete: true}
		for rank, index := range s.indexes {
			if weight := t.Weights[s.names[index]]; weight != nil {
				c.units[rank], _ = c.inUnits(weight)
			} else if s.allowed[rank] {
				c.complete = false
			}
		}
		s.columns[name] = c
	}
}

// rankForSums puts heavy items first, unless a minimum frequency bounds the query, whose search wants rare ones first.
// A border of a sum depends on the lightest item that a set has or lacks. In any other order each node must remember that item.
func (s *itemsetSpace) rankForSums(q *prop.Query, data []*DataSet) {
	first := slices.IndexFunc(q.Predicates, func(p prop.Predicate) bool { return isSum(p.Call) })
	if first < 0 || newSolver(s.ctx, s, q, data).order(q.Formula).stage == counting {
		return
	}
	c, _ := s.limit(q.Predicates[first].Call)
	ranks, none := slices.Clone(s.ranks), new(big.Int)
	slices.SortFunc(ranks, func(a, b int32) int {
		return cmp.Or(cmp.Or(c.units[b], none).Cmp(cmp.Or(c.units[a], none)), cmp.Compare(a, b))
	})
	usages, tables := make([]usage, len(ranks)), map[string]*WeightTable{}
	for place, rank := range ranks {
		usages[s.indexes[rank]].total = uint64(place)
	}
	for name, c := range s.columns {
		tables[name] = c.WeightTable
	}
	s.rank(usages, q.Alphabet)
	s.useWeights(tables)
	c, _ = s.limit(q.Predicates[first].Call)
	s.descending = make([]zdd.Weight, len(ranks))
	for rank, units := range c.units {
		if units != nil && units.BitLen() <= zdd.WeightBits {
			s.descending[rank] = zdd.NewWeight(units)
		}
	}
}

func (s *itemsetSpace) Minimal(convex zdd.Family) zdd.Family {
	if s.descending == nil {
		return s.Store.Minimal(convex)
	}
	return s.MinimalByWeight(convex, s.descending)
}

func (s *itemsetSpace) Maximal(convex zdd.Family) zdd.Family {
	const mostItems = 1024 // beyond which time that is quadratic in them would show
	if s.descending == nil || len(s.names) > mostItems {
		return s.Store.Maximal(convex)
	}
	return s.MaximalByWeight(convex, s.descending)
}

// inUnits rounds down.
func (c *column) inUnits(n *big.Rat) (units *big.Int, exact bool) {
	units = new(big.Int).Mul(n.Num(), c.unit.Denom())
	units, rest := units.QuoRem(units, new(big.Int).Mul(n.Denom(), c.unit.Num()), new(big.Int))
	return units, rest.Sign() == 0
}

// limit returns the column of a call, and the most units that are below the place where its threshold cuts.
func (s *itemsetSpace) limit(call *prop.Call) (*column, *big.Int) {
	c := s.columns[input.Normal(call.Weights)]
	limit, exact := c.inUnits(call.Limit)
	if exact && (call.Kind == prop.SumAtLeast || call.Kind == prop.MaxAtLeast || call.Kind == prop.MinAtLeast) {
		limit.Sub(limit, big.NewInt(1))
	}
	return c, limit
}

func isSum(call *prop.Call) bool { return call.Kind == prop.SumAtMost || call.Kind == prop.SumAtLeast }

func (s *itemsetSpace) weigh(among zdd.Family, call *prop.Call) (zdd.Family, error) {
	c, limit := s.limit(call)
	var missing []string
	var fitting []int32
	fromBelow := call.Kind == prop.MinAtLeast || call.Kind == prop.MinAtMost
	for _, rank := range s.Items(among) {
		if c.units[rank] == nil {
			missing = append(missing, s.names[s.indexes[rank]])
		} else if c.units[rank].Cmp(limit) > 0 == fromBelow {
			fitting = append(fitting, rank)
		}
	}
	if len(missing) > 0 && s.Err() == nil {
		return zdd.Empty, c.errMissing(missing)
	}
	among = s.Intersect(among, s.PowerSet(fitting))
	switch {
	case !isSum(call):
		return among, nil
	case limit.Sign() < 0:
		return zdd.Empty, nil
	case limit.BitLen() > zdd.WeightBits:
		return zdd.Empty, fmt.Errorf("%s: the threshold and the weights span over 30 digits; round the weights", call.Text)
	}
	weights := make([]zdd.Weight, len(c.units))
	for _, rank := range fitting {
		weights[rank] = zdd.NewWeight(c.units[rank])
	}
	return s.SumAtMost(among, weights, zdd.NewWeight(limit)), nil
}

// A bound on a sum over all itemsets takes up to a node for each item and each value of the sum.
const (
	// cheapSum is how many such nodes cost about as much as a small search for frequent sets.
	cheapSum = 1 << 18
	// roughValues is the most values that a rough sum has. The exact one that follows may cost so many times more.
	roughValues = 16
)

func (s *itemsetSpace) weighRoughly(among zdd.Family, call *prop.Call) zdd.Family {
	c, limit := s.limit(call)
	if limit.Sign() < 0 {
		return zdd.Empty
	}
	// Weights are rounded down to shares of the least sum that is too much, so no solution reaches all the shares.
	shares, tooMuch := big.NewInt(int64(max(min(cheapSum/4/(len(c.units)+1), roughValues), 1))), limit.Add(limit, big.NewInt(1))
	weights, share := make([]zdd.Weight, len(c.units)), new(big.Int)
	for rank, units := range c.units {
		if units != nil && units.Cmp(tooMuch) >= 0 {
			weights[rank] = zdd.NewWeight(shares)
		} else if units != nil {
			weights[rank] = zdd.NewWeight(share.Quo(share.Mul(units, shares), tooMuch))
		}
	}
	return s.SumAtMost(among, weights, zdd.NewWeight(share.Sub(shares, big.NewInt(1))))
}

func (s *itemsetSpace) weighingOrder(call *prop.Call) order {
	c, limit := s.limit(call)
	switch {
	case !c.complete:
		return lastFilter // the others may rule out the items that have no weight
	case !isSum(call):
		return order{stage: pruning}
	case limit.Cmp(big.NewInt(int64(cheapSum/(len(c.units)+1)))) <= 0:
		return order{stage: bounding}
	}
	return lastFilter
}

// weigher is for calls on weights, which only queries about itemsets have.
func (s *solver[S]) weigher() weigher[S] {
	w, _ := s.space.(weigher[S])
	return w
}

// boundRoughly lets the sums that wait for a count shrink its search.
func (s *solver[S]) boundRoughly(conjuncts []prop.Formula, among S) S {
	if !slices.ContainsFunc(conjuncts, func(f prop.Formula) bool { return s.order(f).stage == counting }) {
		return among
	}
	g := s.query.Graph
	for _, f := range conjuncts {
		if g.Op(f) != prop.OpVar {
			continue
		}
		if call := s.query.Predicates[g.Variable(f)].Call; isSum(call) && f.Negated() != isMonotone(call) && s.order(f).stage > counting {
			among = s.weigher().weighRoughly(among, call)
		}
	}
	return among
}
