// Package weighing finds the weights that give nested itemsets wanted values of the predicates on weights.
//
// The table is as free as the data, so all that matters of an itemset is its length. If each weight is between lo and hi,
// one is at least a and one at most b, then n weights have just the sums from a + (n−1)·lo to b + (n−1)·hi.
// So the possible lengths are an interval, and so are the sums along a chain of given lengths.
package weighing

import (
	"math/big"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// Literal is a predicate on weights with the value that it must have.
type Literal struct {
	Call  *prop.Call
	Holds bool
}

// Far is above every length that a query names. As an upper bound it means that there is none.
const Far = 1 << 45

// Lengths is the numbers of items from Least to Most. Neither is above Far.
type Lengths struct{ Least, Most int64 }

func (l Lengths) within(other Lengths) Lengths {
	return Lengths{max(l.Least, other.Least), min(l.Most, other.Most)}
}

func (l Lengths) empty() bool { return l.Least > l.Most }

// Weights are whole numbers of units, so that "above n" is "at least n + 1". A threshold has at most 30 digits,
// and Far of the finest units are less than its last one, so on that scale no solution is lost.
var (
	finest   = power(100)
	infinite = power(200)
	zero     = new(big.Int)
	one      = big.NewInt(1)
)

func power(digits int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil)
}

func plus(a, b *big.Int) *big.Int  { return new(big.Int).Add(a, b) }
func minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

func larger(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

func smaller(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

// span is the numbers of units from low to high.
type span struct{ low, high *big.Int }

func (s span) within(other span) span {
	return span{larger(s.low, other.low), smaller(s.high, other.high)}
}

func (s span) empty() bool { return s.low.Cmp(s.high) > 0 }

// demand is what is wanted of the weights of some items in one table.
type demand struct {
	each, sum span
	// Some item weighs at least heavy, and some item at most light.
	heavy, light *big.Int
	// ofNone says whether the empty set meets it.
	ofNone bool
}

// newDemand takes a scale, the units in 1, on which each threshold is whole.
func newDemand(literals []Literal, table string, scale *big.Int) demand {
	d := demand{each: span{zero, infinite}, sum: span{zero, infinite}, heavy: zero, light: infinite, ofNone: true}
	for _, l := range literals {
		if l.Call.Weights != table {
			continue
		}
		d.ofNone = d.ofNone && meaning.Holds(l.Call, prop.Instance{}) == l.Holds
		kind, n := l.Call.Kind, new(big.Int).Mul(l.Call.Limit.Num(), scale)
		n.Quo(n, l.Call.Limit.Denom())
		atMost := l.Holds == (kind == prop.SumAtMost || kind == prop.MaxAtMost || kind == prop.MinAtMost)
		if !l.Holds && atMost {
			n.Sub(n, one)
		} else if !l.Holds {
			n.Add(n, one)
		}
		switch isSum, isMax := kind == prop.SumAtMost || kind == prop.SumAtLeast, kind == prop.MaxAtMost || kind == prop.MaxAtLeast; {
		case isSum && atMost:
			d.sum.high = smaller(d.sum.high, n)
		case isSum:
			d.sum.low = larger(d.sum.low, n)
		case isMax && atMost:
			d.each.high = smaller(d.each.high, n)
		case isMax:
			d.heavy = larger(d.heavy, n)
		case atMost:
			d.light = smaller(d.light, n)
		default:
			d.each.low = larger(d.each.low, n)
		}
	}
	d.heavy, d.light = larger(d.heavy, d.each.low), smaller(d.light, d.each.high)
	return d
}

// after returns the demand on the items that are added to a set whose sum is in a span. It asks for a
// heavy or a light item only if the set cannot have had one.
func (d demand) after(before demand, sum span) demand {
	d.sum = span{minus(d.sum.low, sum.high), minus(d.sum.high, sum.low)}
	if before.each.high.Cmp(d.heavy) >= 0 {
		d.heavy = d.each.low
	}
	if before.each.low.Cmp(d.light) <= 0 {
		d.light = d.each.high
	}
	return d
}

// lengths returns the numbers of items, from 1, that can meet the demand.
func (d demand) lengths() Lengths {
	room, lack := minus(d.sum.high, d.heavy), minus(d.sum.low, d.light)
	if d.sum.empty() || d.heavy.Cmp(d.each.high) > 0 || d.light.Cmp(d.each.low) < 0 || room.Sign() < 0 || lack.Sign() > 0 && d.each.high.Sign() == 0 {
		return Lengths{1, 0}
	}
	oneMore := func(n *big.Int) int64 { return smaller(n, big.NewInt(Far-1)).Int64() + 1 }
	l := Lengths{1, Far}
	if lack.Sign() > 0 {
		l.Least = oneMore(plus(lack.Quo(minus(lack, one), d.each.high), one))
	}
	if d.heavy.Cmp(d.light) > 0 {
		l.Least = max(l.Least, 2)
	}
	if d.each.low.Sign() > 0 {
		l.Most = oneMore(room.Quo(room, d.each.low))
	}
	return l
}

// sums returns the sums that so many items can have, whatever sum is demanded.
func (d demand) sums(l Lengths) span {
	rest := func(n int64, weight *big.Int) *big.Int { return new(big.Int).Mul(big.NewInt(n-1), weight) }
	s := span{plus(d.heavy, rest(l.Least, d.each.low)), plus(d.light, rest(l.Most, d.each.high))}
	if l.Most == Far && d.each.high.Sign() > 0 {
		s.high = infinite
	}
	return s
}

// share returns n weights with a sum that they can have. The first is the heavy one, and the last the light one.
func (d demand) share(n int64, sum *big.Int) []*big.Int {
	weights, left := make([]*big.Int, n), minus(sum, d.sums(Lengths{n, n}).low)
	for i := range weights {
		own := d.each
		if i == 0 {
			own.low = d.heavy
		}
		if i == len(weights)-1 {
			own.high = d.light
		}
		weights[i] = smaller(plus(own.low, left), own.high)
		left.Sub(left, minus(weights[i], own.low))
	}
	return weights
}
