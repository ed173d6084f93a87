package prolog

import (
	"math"
	"math/big"
)

// A function that raises an error returns some number, which is not used.

var realFunctions = map[string]func(float64) float64{
	"sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log, "log10": log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"erf": math.Erf, "erfc": math.Erfc,
	"lgamma": func(x float64) float64 {
		value, _ := math.Lgamma(x)
		return value
	},
	"float": func(x float64) float64 { return x },
}

// log10 is exact for powers of ten, as C's is and Go's is not.
func log10(x float64) float64 {
	value := math.Log10(x)
	if math.Pow(10, math.Round(value)) == x {
		return math.Round(value)
	}
	return value
}

// checked raises the error that SWI-Prolog has for a result that is no finite float.
func (m *Machine) checked(value float64) number {
	switch {
	case math.IsNaN(value):
		m.evaluationError("undefined")
	case math.IsInf(value, 0):
		m.evaluationError("float_overflow")
	}
	return inexact(value)
}

func (m *Machine) unary(name string, x number) (result number, known bool) {
	switch name {
	case "+", "eval":
		return x, true
	case "-":
		return m.negate(x), true
	case "abs":
		if x.sign() < 0 || x.isFloat && math.Signbit(x.real) {
			return m.negate(x), true
		}
		return x, true
	case "sign":
		if x.isFloat {
			return inexact(float64(x.sign())), true
		}
		return whole(int64(x.sign())), true
	case "integer", "round", "truncate", "floor", "ceiling", "ceil":
		return rounded(name, x), true
	case "float_integer_part":
		if x.isFloat {
			return inexact(math.Trunc(x.real)), true
		}
		return rounded("truncate", x), true
	case "float_fractional_part":
		if x.isFloat {
			return m.checked(math.Copysign(x.real-math.Trunc(x.real), x.real)), true
		}
		return m.combine("-", x, rounded("truncate", x)), true
	case "rational", "numerator", "denominator":
		return m.rationalPart(name, x), true
	case `\`:
		m.needIntegers(x)
		return m.combine("-", whole(-1), x), true
	case "msb":
		if !m.needIntegers(x) || x.sign() <= 0 {
			m.domainError("not_less_than_one", x.term())
			return x, true
		}
		return whole(int64(x.rat().Num().BitLen() - 1)), true
	}
	function := realFunctions[name]
	if function == nil {
		return x, false
	}
	return m.checked(function(x.float())), true
}

func (m *Machine) negate(x number) number {
	if x.isFloat {
		return inexact(-x.real)
	}
	return m.combine("-", whole(0), x)
}

func (m *Machine) rationalPart(name string, x number) number {
	switch {
	case x.isFloat && name != "rational":
		m.typeError("rational", x.term())
	case x.isFloat:
		m.checked(x.real)
		if m.isRunning() {
			return exact(new(big.Rat).SetFloat64(x.real))
		}
	case name == "numerator":
		return exactInt(x.rat().Num())
	case name == "denominator":
		return exactInt(x.rat().Denom())
	}
	return x
}

func rounded(how string, x number) number {
	if x.isInteger() || x.isNaN() || x.isFloat && math.IsInf(x.real, 0) {
		return x
	}
	value := x.big
	if x.isFloat {
		value = new(big.Rat).SetFloat64(x.real)
	}
	if how == "integer" || how == "round" {
		value = new(big.Rat).Add(value, big.NewRat(int64(value.Sign()), 2))
	}
	quotient, remainder := new(big.Int).QuoRem(value.Num(), value.Denom(), new(big.Int))
	if how == "floor" && remainder.Sign() < 0 || (how == "ceiling" || how == "ceil") && remainder.Sign() > 0 {
		quotient.Add(quotient, big.NewInt(int64(remainder.Sign())))
	}
	return exactInt(quotient)
}

func (m *Machine) needIntegers(values ...number) bool {
	for _, value := range values {
		if !value.isInteger() {
			return m.typeError("integer", value.term())
		}
	}
	return true
}

func (m *Machine) binary(name string, x, y number) (result number, known bool) {
	if !m.spend(stepsFor(x, y)) {
		return x, true
	}
	switch name {
	case "+", "-", "*":
		return m.combine(name, x, y), true
	case "/", "rdiv":
		return m.divide(name, x, y), true
	case "**", "^":
		return m.power(x, y), true
	case "min", "max":
		// The standard order decides between equal values, except that a float always wins.
		order := x.compare(y)
		if x.isNaN() || !y.isNaN() && (order == 0 && x.isFloat || order != 0 && (order < 0) == (name == "min")) {
			return x, true
		}
		return y, true
	case "atan2", "atan":
		return m.checked(math.Atan2(x.float(), y.float())), true
	case "copysign":
		if math.Signbit(x.float()) != math.Signbit(y.float()) {
			return m.negate(x), true
		}
		return x, true
	case "//", "mod", "rem", "div":
		return m.divideIntegers(name, x, y), true
	case "gcd", "lcm", `/\`, `\/`, "xor", "<<", ">>":
		if !m.needIntegers(x, y) {
			return x, true
		}
		return m.onIntegers(name, x.rat().Num(), y.rat().Num()), true
	}
	return x, false
}

// stepsFor bounds the cost of an operation on big numbers, which is at most quadratic.
func stepsFor(x, y number) int {
	if x.isFraction() || y.isFraction() {
		return (x.words() + y.words()) * (x.words() + y.words() + stepsPerCell)
	}
	return x.words() + y.words() + x.words()*y.words()/4
}

// combine adds, subtracts or multiplies.
func (m *Machine) combine(name string, x, y number) number {
	switch {
	case x.isFloat || y.isFloat:
		return m.checked(combined(name, x.float(), y.float()))
	case x.isSmall() && y.isSmall() && math.Abs(combined(name, x.float(), y.float())) < 1<<62:
		return whole(combined(name, x.small, y.small))
	case name == "+":
		return exact(new(big.Rat).Add(x.rat(), y.rat()))
	case name == "-":
		return exact(new(big.Rat).Sub(x.rat(), y.rat()))
	}
	return exact(new(big.Rat).Mul(x.rat(), y.rat()))
}

func combined[T int64 | float64](name string, x, y T) T {
	switch name {
	case "+":
		return x + y
	case "-":
		return x - y
	}
	return x * y
}

func (m *Machine) divide(name string, x, y number) number {
	isReal := x.isFloat || y.isFloat
	switch {
	case name == "rdiv" && x.isFloat:
		m.typeError("rational", x.term())
	case name == "rdiv" && y.isFloat:
		m.typeError("rational", y.term())
	case y.sign() == 0 && (!isReal || x.sign() != 0):
		m.evaluationError("zero_divisor")
	case isReal:
		return m.checked(x.float() / y.float())
	case name == "/" && x.isInteger() && y.isInteger():
		if m.divideIntegers("rem", x, y).sign() == 0 {
			return m.divideIntegers("//", x, y)
		}
		return m.checked(x.float() / y.float())
	default:
		return exact(new(big.Rat).Quo(x.rat(), y.rat()))
	}
	return x
}

// divideIntegers rounds toward zero for // and rem, and down for div and mod.
func (m *Machine) divideIntegers(name string, x, y number) number {
	if !m.needIntegers(x, y) || y.sign() == 0 {
		m.evaluationError("zero_divisor")
		return x
	}
	var quotient, remainder number
	if x.isSmall() && y.isSmall() && x.small != math.MinInt64 {
		quotient, remainder = whole(x.small/y.small), whole(x.small%y.small)
	} else {
		q, r := new(big.Int).QuoRem(x.rat().Num(), y.rat().Num(), new(big.Int))
		quotient, remainder = exactInt(q), exactInt(r)
	}
	if (name == "div" || name == "mod") && remainder.sign() == -y.sign() {
		quotient, remainder = m.combine("-", quotient, whole(1)), m.combine("+", remainder, y)
	}
	if name == "//" || name == "div" {
		return quotient
	}
	return remainder
}

func (m *Machine) onIntegers(name string, x, y *big.Int) number {
	result := new(big.Int)
	switch name {
	case "gcd":
		result.GCD(nil, nil, x, y)
	case "lcm":
		if x.Sign() != 0 && y.Sign() != 0 {
			result.Abs(result.Mul(x, result.Quo(y, result.GCD(nil, nil, x, y))))
		}
	case `/\`:
		result.And(x, y)
	case `\/`:
		result.Or(x, y)
	case "xor":
		result.Xor(x, y)
	default:
		distance := math.Abs(exactInt(y).float())
		if (name == ">>") == (y.Sign() >= 0) {
			result.Rsh(x, uint(min(distance, float64(x.BitLen()))))
		} else if x.Sign() != 0 && m.affords(distance) {
			result.Lsh(x, uint(distance))
		}
	}
	return exactInt(result)
}

// affords pays beforehand for a number of so many bits, enough to print it too.
func (m *Machine) affords(bits float64) bool {
	words := bits / 64
	return m.spend(int(min(words*words/4, 1<<60)))
}

func (m *Machine) power(x, y number) number {
	switch {
	case y.sign() == 0 || x.isSmall() && x.small == 1:
		return whole(1)
	case x.sign() == 0 && y.sign() < 0:
		m.evaluationError("zero_divisor")
		return x
	case x.isSmall() && x.small == 0:
		return x
	case x.isSmall() && x.small == -1 && y.isInteger():
		return whole(1 - 2*int64(y.rat().Num().Bit(0)))
	case !x.isFloat && y.isFraction():
		m.unsupported("a power with a fraction for its exponent")
		return x
	case x.isFloat || y.isFloat || x.isInteger() && y.sign() < 0:
		return m.checked(math.Pow(x.float(), y.float()))
	}
	numerator, denominator, exponent := x.rat().Num(), x.rat().Denom(), new(big.Int).Abs(y.rat().Num())
	if !m.affords(math.Abs(y.float()) * float64(numerator.BitLen()+denominator.BitLen()-1)) {
		return x
	}
	if y.sign() < 0 {
		numerator, denominator = denominator, numerator
	}
	return exact(new(big.Rat).SetFrac(new(big.Int).Exp(numerator, exponent, nil), new(big.Int).Exp(denominator, exponent, nil)))
}
