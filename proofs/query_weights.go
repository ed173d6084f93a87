package proofs

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

func isOnWeights(kind prop.Kind) bool {
	switch kind {
	case prop.SumAtMost, prop.SumAtLeast, prop.MaxAtMost, prop.MaxAtLeast, prop.MinAtLeast, prop.MinAtMost:
		return true
	}
	return false
}

// hasWeights checks that a table gives each item of an instance a weight.
func hasWeights(instance prop.Instance, table string) error {
	if instance.Pattern.Others > 0 {
		return errors.New("it has unnamed items, which have no weights")
	}
	for _, item := range instance.Pattern.Items {
		if weight := instance.Weights[table][item]; weight == nil || weight.Sign() < 0 {
			return fmt.Errorf("the weight of %.40q in %.40q is missing or negative", item, table)
		}
	}
	return nil
}

// satisfiesWeights evaluates a threshold on an instance that has its weights.
func (at *concrete) satisfiesWeights(c *prop.Call) bool {
	sum := new(big.Rat)
	var below, equal, above bool
	for _, item := range at.Pattern.Items {
		weight := at.Weights[c.Weights][item]
		order := weight.Cmp(c.Limit)
		below, equal, above = below || order < 0, equal || order == 0, above || order > 0
		sum.Add(sum, weight)
	}
	switch c.Kind {
	case prop.SumAtMost:
		return sum.Cmp(c.Limit) <= 0
	case prop.SumAtLeast:
		return sum.Cmp(c.Limit) >= 0
	case prop.MaxAtMost:
		return !above
	case prop.MaxAtLeast:
		return above || equal
	case prop.MinAtLeast:
		return !below
	}
	return below || equal
}

// amount is a number, nudged so many times by an infinitesimal. That turns "above n" into "at least n, nudged once".
type amount struct {
	*big.Rat
	nudges int64
}

var (
	noWeight = amount{Rat: new(big.Rat)}
	// anyWeight stands for no bound. Thresholds have 30 digits, so no sum of manyItems of them comes near it.
	anyWeight = amount{Rat: new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 256))}
)

func (a amount) compare(b amount) int { return cmp.Or(a.Cmp(b.Rat), cmp.Compare(a.nudges, b.nudges)) }

// plus adds n times b.
func (a amount) plus(n int64, b amount) amount {
	sum := new(big.Rat).SetInt64(n)
	return amount{sum.Add(sum.Mul(sum, b.Rat), a.Rat), a.nudges + n*b.nudges}
}

// amounts is those from least to most.
type amounts struct{ least, most amount }

func (r *amounts) atLeast(a amount) {
	if a.compare(r.least) > 0 {
		r.least = a
	}
}

func (r *amounts) atMost(a amount) {
	if a.compare(r.most) < 0 {
		r.most = a
	}
}

func (r *amounts) isEmpty() bool { return r.least.compare(r.most) > 0 }

// load is the ranges of the sum, the maximum and the minimum of a set that is not empty.
type load struct{ sum, max, min amounts }

func (ws wants) load(table string) load {
	free := amounts{noWeight, anyWeight}
	l := load{free, free, free}
	for _, w := range ws {
		if !isOnWeights(w.Kind) || w.Weights != table {
			continue
		}
		r := &l.sum
		switch w.Kind {
		case prop.MaxAtMost, prop.MaxAtLeast:
			r = &l.max
		case prop.MinAtMost, prop.MinAtLeast:
			r = &l.min
		}
		switch upper := w.Kind == prop.SumAtMost || w.Kind == prop.MaxAtMost || w.Kind == prop.MinAtMost; {
		case upper && w.value:
			r.atMost(amount{w.Limit, 0})
		case upper:
			r.atLeast(amount{w.Limit, 1})
		case w.value:
			r.atLeast(amount{w.Limit, 0})
		default:
			r.atMost(amount{w.Limit, -1})
		}
	}
	l.max.atLeast(l.min.least)
	l.min.atMost(l.max.most)
	return l
}

// manyItems stands for that many items or more.
const manyItems = 1 << 45

// sizes is the numbers of items from least to most.
type sizes struct{ least, most int64 }

// lightest and heaviest bound the sum of n items: one has the maximum, or the minimum, and the rest are at the other extreme.
func (l load) lightest(n int64) amount { return l.max.least.plus(n-1, l.min.least) }

func (l load) heaviest(n int64) amount {
	if n >= manyItems && l.max.most.compare(noWeight) > 0 {
		return anyWeight
	}
	return l.min.most.plus(n-1, l.max.most)
}

// narrow keeps the sizes, from 1, at which a set can have the load.
func (l load) narrow(s sizes) sizes {
	if l.sum.isEmpty() || l.max.isEmpty() || l.min.isEmpty() {
		return sizes{1, 0}
	}
	// first returns the first size that passes a test which larger ones pass too, or one more than manyItems.
	first := func(passes func(n int64) bool) int64 {
		low, high := int64(1), int64(manyItems+1)
		if passes(low) {
			return low
		}
		if !passes(manyItems) {
			return high
		}
		for low < high {
			if middle := (low + high) / 2; passes(middle) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		return low
	}
	s.least = max(s.least, first(func(n int64) bool { return l.heaviest(n).compare(l.sum.least) >= 0 }))
	s.most = min(s.most, first(func(n int64) bool { return l.lightest(n).compare(l.sum.most) > 0 })-1)
	if l.max.least.compare(l.min.most) > 0 {
		s.least = max(s.least, 2)
	}
	return s
}

func (ws wants) tables() (names []string) {
	for _, w := range ws {
		if isOnWeights(w.Kind) {
			names = append(names, w.Weights)
		}
	}
	return distinct(names)
}

// withoutWeights is for sets that are not empty. The table is free, so the wants about it only bound the length.
func (ws wants) withoutWeights() wants {
	rest := slices.DeleteFunc(slices.Clone(ws), func(w wanted) bool { return isOnWeights(w.Kind) })
	for _, table := range ws.tables() {
		s := ws.load(table).narrow(sizes{1, manyItems})
		rest = append(rest, wanted{&prop.Call{Kind: prop.LengthAtLeast, N: s.least}, true, false})
		if s.most < manyItems || s.least > s.most {
			rest = append(rest, wanted{&prop.Call{Kind: prop.LengthAtMost, N: s.most}, true, true})
		}
	}
	return rest
}

// haveWeights carries the possible lengths, which it narrows, and the possible sums from each stage to the next.
// A stage has at least the added items beyond the one before.
func (ss stages) haveWeights(tables []string, lengths []sizes, added [][]string) bool {
	before := make([]load, len(tables))
	for i, ws := range ss {
		for t, table := range tables {
			l, length := ws.load(table), &lengths[i]
			if i == 0 && length.least == 0 && ws.metBy(prop.Instance{}, func(w wanted) bool { return w.Weights == table }) {
				if length.most == 0 {
					l.sum.atMost(noWeight)
				}
				before[t] = l
				continue
			}
			*length = l.narrow(*length)
			if i > 0 && !l.follows(before[t], lengths[i-1], length, int64(len(added[i]))) || length.least > length.most {
				return false
			}
			l.sum.atLeast(l.lightest(length.least))
			l.sum.atMost(l.heaviest(length.most))
			if l.sum.isEmpty() {
				return false
			}
			before[t] = l
		}
	}
	return true
}

// follows narrows a load and its length by what the items that are added to a set can be.
func (l *load) follows(before load, earlier sizes, length *sizes, added int64) bool {
	step := *l
	step.sum = amounts{l.sum.least.plus(-1, before.sum.most), l.sum.most.plus(-1, before.sum.least)}
	// An extreme that the earlier set may have had says nothing about the new items.
	if before.max.most.compare(l.max.least) >= 0 {
		step.max.least = l.min.least
	}
	if before.min.least.compare(l.min.most) <= 0 {
		step.min.most = l.max.most
	}
	n := sizes{max(added, length.least-earlier.most), manyItems}
	if length.most < manyItems {
		n.most = length.most - earlier.least
	}
	n = step.narrow(n)
	if n.least > n.most {
		return false
	}
	*length = sizes{max(length.least, min(earlier.least+n.least, manyItems)), min(length.most, earlier.most+n.most)}
	l.sum.atLeast(before.sum.least.plus(1, step.lightest(n.least)))
	l.sum.atMost(before.sum.most.plus(1, step.heaviest(n.most)))
	return true
}
