package zdd

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"
	"sort"
	"unsafe"
)

// Weight is a whole number of 128 bits. Decimals as programs print them have 17 digits, so their sums pass 64.
type Weight struct {
	high int64
	low  uint64
}

// WeightBits limits each weight, so that the sum over all items cannot overflow.
const WeightBits = 100

// The ends of all ranges of limits.
var lightless, endless = Weight{high: -1 << 61}, Weight{high: 1 << 61}

// NewWeight takes a number that is not negative, and has at most WeightBits bits.
func NewWeight(n *big.Int) Weight {
	high := new(big.Int).Rsh(n, 64)
	return Weight{high.Int64(), new(big.Int).Sub(n, new(big.Int).Lsh(high, 64)).Uint64()}
}

func (a Weight) plus(b Weight) Weight {
	low, carry := bits.Add64(a.low, b.low, 0)
	return Weight{a.high + b.high + int64(carry), low}
}

func (a Weight) minus(b Weight) Weight {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return Weight{a.high - b.high - int64(borrow), low}
}

func (a Weight) less(b Weight) bool {
	return cmp.Or(cmp.Compare(a.high, b.high), cmp.Compare(a.low, b.low)) < 0
}

func lighter(a, b Weight) Weight {
	if b.less(a) {
		return b
	}
	return a
}

func heavier(a, b Weight) Weight {
	if a.less(b) {
		return b
	}
	return a
}

// cut is what is left of a family under each limit that is at least from, and less than to.
type cut struct {
	from, to Weight
	left     Family
}

// weighed is what is known of a family: the sums of its lightest and heaviest sets, and its cuts in order.
type weighed struct {
	least, most Weight
	cuts        []cut
}

type scale struct {
	*Store
	weights []Weight
	known   []*weighed
}

// SumAtMost returns the sets of f whose weights, given by item, add up to at most the limit.
//
// Each result is remembered with the whole range of limits that give it,
// so the work follows the size of the answer, however many digits the weights have.
func (s *Store) SumAtMost(f Family, weights []Weight, limit Weight) Family {
	return s.newScale(weights).cut(f, limit).left
}

// MaximalByWeight is Maximal, for any weights. It is fast under a bound on their sum if heavy items come first: a
// maximal set then weighs too much to take an earlier item, which shows without a look at the sets. It is quadratic in the length of a chain.
func (s *Store) MaximalByWeight(convex Family, weights []Weight) Family {
	c := s.newScale(weights)
	return s.memoized(func(maximal func(Family) Family, f Family) Family {
		n := s.nodes[f]
		low := maximal(n.low)
		if !c.weigh(n.high).most.less(c.weigh(low).least) {
			low = s.Difference(low, n.high)
		}
		return s.Node(n.item, low, maximal(n.high))
	})(convex)
}

// MinimalByWeight is Minimal, and is fast in the same way under a lower bound on the sum.
func (s *Store) MinimalByWeight(convex Family, weights []Weight) Family {
	c := s.newScale(weights)
	return s.memoized(func(minimal func(Family) Family, f Family) Family {
		n := s.nodes[f]
		high := minimal(n.high)
		if !c.weigh(high).most.less(c.weigh(n.low).least) {
			high = s.Difference(high, n.low)
		}
		return s.Node(n.item, minimal(n.low), high)
	})(convex)
}

func (s *Store) newScale(weights []Weight) *scale {
	return &scale{s, weights, []*weighed{Empty: {least: endless, most: lightless}, Unit: {}}}
}

func (s *scale) weigh(f Family) *weighed {
	s.known = append(s.known, make([]*weighed, max(int(f)+1-len(s.known), 0))...)
	if s.known[f] == nil {
		if !s.Step(1) {
			return s.known[Empty]
		}
		n := s.nodes[f]
		low, high, own := s.weigh(n.low), s.weigh(n.high), s.weights[n.item]
		s.known[f] = &weighed{least: lighter(low.least, high.least.plus(own)), most: heavier(low.most, high.most.plus(own))}
	}
	return s.known[f]
}

func (s *scale) cut(f Family, limit Weight) cut {
	w := s.weigh(f)
	switch {
	case limit.less(w.least) || !s.Step(1):
		return cut{lightless, w.least, Empty}
	case !limit.less(w.most):
		return cut{w.most, endless, f}
	}
	i := sort.Search(len(w.cuts), func(i int) bool { return limit.less(w.cuts[i].to) })
	if i < len(w.cuts) && !limit.less(w.cuts[i].from) {
		return w.cuts[i]
	}
	n := s.nodes[f]
	own := s.weights[n.item]
	low, high := s.cut(n.low, limit), s.cut(n.high, limit.minus(own))
	found := cut{heavier(low.from, high.from.plus(own)), lighter(low.to, high.to.plus(own)), s.Node(n.item, low.left, high.left)}
	if len(w.cuts) < cap(w.cuts) || s.Fits(2*len(w.cuts), unsafe.Sizeof(found)) {
		w.cuts = slices.Insert(w.cuts, i, found)
	}
	return found
}
