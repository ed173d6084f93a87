package prop

import (
	"cmp"
	"errors"
	"math/bits"
)

// maxInteger limits every step of an expression. The sum of two such numbers still fits an int64.
const maxInteger = 1_000_000_000_000_000_000

var (
	errOverflow = errors.New("the number is beyond the limit of 10^18")
	errByZero   = errors.New("division by zero")
)

// fraction is the value of an expression, in lowest terms with a positive denominator.
// Only inside ceil and floor can that be other than 1.
type fraction struct{ numerator, denominator int64 }

func whole(n int64) fraction { return fraction{n, 1} }

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// arithmetic keeps the first fault of its operations, whose results then mean nothing.
type arithmetic struct{ err error }

func (a *arithmetic) product(x, y int64) int64 {
	if high, low := bits.Mul64(magnitude(x), magnitude(y)); high != 0 || low > maxInteger {
		a.err = cmp.Or(a.err, errOverflow)
		return 1
	}
	return x * y
}

func (a *arithmetic) fraction(numerator, denominator int64) fraction {
	if denominator == 0 {
		a.err = cmp.Or(a.err, errByZero)
		return whole(1)
	}
	if magnitude(numerator) > maxInteger {
		a.err = cmp.Or(a.err, errOverflow)
		return whole(1)
	}
	divisor := magnitude(denominator)
	for rest := magnitude(numerator); rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	signed := int64(divisor) * int64(cmp.Compare(denominator, 0))
	return fraction{numerator / signed, denominator / signed}
}

func (x fraction) negated() fraction { return fraction{-x.numerator, x.denominator} }

func (x fraction) floor() fraction {
	quotient := x.numerator / x.denominator
	if x.numerator%x.denominator < 0 {
		quotient--
	}
	return whole(quotient)
}

func (x fraction) ceil() fraction { return x.negated().floor().negated() }

func (a *arithmetic) add(x, y fraction) fraction {
	return a.fraction(a.product(x.numerator, y.denominator)+a.product(y.numerator, x.denominator), a.product(x.denominator, y.denominator))
}

func (a *arithmetic) subtract(x, y fraction) fraction { return a.add(x, y.negated()) }

func (a *arithmetic) multiply(x, y fraction) fraction {
	return a.fraction(a.product(x.numerator, y.numerator), a.product(x.denominator, y.denominator))
}

func (a *arithmetic) divide(x, y fraction) fraction {
	return a.multiply(x, fraction{y.denominator, y.numerator})
}

func (a *arithmetic) divideDown(x, y fraction) fraction { return a.divide(x, y).floor() }

// remainder has the sign of y, so that (i-1) % n wraps around.
func (a *arithmetic) remainder(x, y fraction) fraction {
	return a.subtract(x, a.multiply(y, a.divideDown(x, y)))
}

func (a *arithmetic) power(x, y fraction) fraction {
	if y.numerator < 0 || y.denominator != 1 {
		a.err = cmp.Or(a.err, errors.New("an exponent is a whole number, and not negative"))
		return whole(1)
	}
	result := whole(1)
	for bit := bits.Len64(uint64(y.numerator)) - 1; bit >= 0; bit-- {
		result = a.multiply(result, result)
		if y.numerator>>bit&1 == 1 {
			result = a.multiply(result, x)
		}
	}
	return result
}

func (a *arithmetic) min(x, y fraction) fraction {
	if a.product(x.numerator, y.denominator) < a.product(y.numerator, x.denominator) {
		return x
	}
	return y
}

func (a *arithmetic) max(x, y fraction) fraction { return a.min(x.negated(), y.negated()).negated() }
