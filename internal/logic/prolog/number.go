package prolog

import (
	"cmp"
	"math"
	"math/big"
)

// number is a value in arithmetic: a float, else big if that is set, else small.
type number struct {
	isFloat bool
	real    float64
	small   int64
	// big is never an integer that fits small.
	big *big.Rat
}

func whole(value int64) number { return number{small: value} }

func inexact(value float64) number { return number{isFloat: true, real: value} }

func exact(value *big.Rat) number {
	if value.IsInt() && value.Num().IsInt64() {
		return whole(value.Num().Int64())
	}
	return number{big: value}
}

func exactInt(value *big.Int) number { return exact(new(big.Rat).SetInt(value)) }

func numberOf(t term) (n number, ok bool) {
	switch t := t.(type) {
	case integer:
		return whole(int64(t)), true
	case float:
		return inexact(t.value()), true
	case ratio:
		return number{big: t.value()}, true
	}
	return n, false
}

func (n number) term() term {
	switch {
	case n.isFloat:
		return newFloat(n.real)
	case n.big != nil:
		return ratio{n.big.Sign() < 0, string(n.big.Num().Bytes()), string(n.big.Denom().Bytes())}
	}
	return integer(n.small)
}

func (n number) isSmall() bool { return !n.isFloat && n.big == nil }

func (n number) isInteger() bool { return !n.isFloat && (n.big == nil || n.big.IsInt()) }

func (n number) isFraction() bool { return n.big != nil && !n.big.IsInt() }

func (n number) isNaN() bool { return n.isFloat && math.IsNaN(n.real) }

// rat takes a number that is no float. The result must not be changed.
func (n number) rat() *big.Rat {
	if n.big != nil {
		return n.big
	}
	return new(big.Rat).SetInt64(n.small)
}

func (n number) float() float64 {
	switch {
	case n.isFloat:
		return n.real
	case n.big != nil:
		value, _ := n.big.Float64()
		return value
	}
	return float64(n.small)
}

func (n number) sign() int { return n.compare(whole(0)) }

// words is the size of the number in machine words.
func (n number) words() int {
	if n.big == nil {
		return 1
	}
	return len(n.big.Num().Bits()) + len(n.big.Denom().Bits())
}

// compare puts NaN first. As in SWI-Prolog 9.0, an integer becomes a float to be compared with one.
func (n number) compare(other number) int {
	switch {
	case n.isFloat || other.isFloat:
		return cmp.Compare(n.float(), other.float())
	case n.big == nil && other.big == nil:
		return cmp.Compare(n.small, other.small)
	}
	return n.rat().Cmp(other.rat())
}
