package prop

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Like arguments, integer expressions are read from the input directly, after the current token.
// They are evaluated as they are read, and leave the scanner right behind their last character.

type operation func(a *arithmetic, x, y fraction) fraction

// parseInteger reads an expression. A division rounds down, except inside ceil and floor, where it is exact.
func (p *parser) parseInteger() int64 { return p.parseSum(false).numerator }

// acceptOneOf consumes one of some characters if it comes next. If not, it returns 0 and does not move.
func (p *parser) acceptOneOf(characters string) byte {
	ahead := p.scanner
	rest := ahead.skipBlanks()
	if rest == "" || strings.IndexByte(characters, rest[0]) < 0 {
		return 0
	}
	ahead.end++
	// A % at the end of an argument is that of a percentage.
	if after := ahead; rest[0] == '%' && after.atEndOfItem() {
		return 0
	}
	p.scanner = ahead
	return rest[0]
}

// atEndOfItem reports whether what follows ends an argument or a member of a list.
func (s *scanner) atEndOfItem() bool {
	rest := s.skipBlanks()
	return rest == "" || strings.IndexByte(",)}", rest[0]) >= 0
}

func (p *parser) apply(op operation, x, y fraction, at source.Position) fraction {
	var a arithmetic
	result := op(&a, x, y)
	if a.err != nil {
		p.failOnValue(at, "%v", a.err)
		return whole(0)
	}
	return result
}

func (p *parser) parseSum(exact bool) fraction {
	x := p.parseProduct(exact)
	for sign := p.acceptOneOf("+-"); sign != 0; sign = p.acceptOneOf("+-") {
		op, at := (*arithmetic).add, p.here()
		if sign == '-' {
			op = (*arithmetic).subtract
		}
		x = p.apply(op, x, p.parseProduct(exact), at)
	}
	return x
}

func (p *parser) parseProduct(exact bool) fraction {
	x := p.parsePower(exact)
	for sign := p.acceptOneOf("*/%"); sign != 0; sign = p.acceptOneOf("*/%") {
		op, at := (*arithmetic).multiply, p.here()
		switch {
		case sign == '%':
			op = (*arithmetic).remainder
		case sign == '/' && exact:
			op = (*arithmetic).divide
		case sign == '/':
			op = (*arithmetic).divideDown
		}
		x = p.apply(op, x, p.parsePower(exact), at)
	}
	return x
}

// parsePower also reads signs: -2^2 is -4, and 2^3^2 is 2^9.
func (p *parser) parsePower(exact bool) fraction {
	p.enter(p.here())
	defer p.leave()
	switch p.acceptOneOf("+-") {
	case '+':
		return p.parsePower(exact)
	case '-':
		return p.parsePower(exact).negated()
	}
	x := p.parseFactor(exact)
	if p.acceptOneOf("^") == 0 {
		return x
	}
	at := p.here()
	return p.apply((*arithmetic).power, x, p.parsePower(exact), at)
}

func (p *parser) parseFactor(exact bool) fraction {
	ahead := p.peek()
	at := source.Position{File: p.file, Offset: ahead.start}
	switch {
	case ahead.token == openToken:
		p.scanner = ahead
		x := p.parseSum(exact)
		p.require(")", "an operator or )")
		return x
	case ahead.token == nameToken:
		p.scanner = ahead
		if isFunction(ahead.text) && p.acceptOneOf("(") != 0 {
			return p.parseFunction(ahead.text, exact, at)
		}
		return p.valueOf(ahead.text, at)
	case ahead.text == "" || strings.ContainsFunc(ahead.text, func(r rune) bool { return r < '0' || r > '9' }):
		p.expectedNext("a whole number, a parameter or an index")
		return whole(0)
	}
	p.scanner = ahead
	n, err := strconv.ParseInt(ahead.text, 10, 64)
	if err != nil || n > maxInteger {
		p.fail(at, "%v", errOverflow)
		return whole(0)
	}
	return whole(n)
}

func (p *parser) valueOf(name string, at source.Position) fraction {
	v, found := p.lookUp(name, at)
	switch {
	case !found && strings.HasPrefix(p.input[p.end:], "("):
		p.fail(at, "unknown function %s; there are min, max, ceil and floor", name)
	case !found:
		p.failUnset(at, name, name+" has no value here: it is not a parameter that is set, nor an index that stands before it, as in and("+name+" in 1..5: x["+name+"])")
	case v.isWord:
		p.failOnValue(at, "%s is %q here, which is not a whole number", name, v.word)
	}
	return p.apply((*arithmetic).add, whole(v.integer), whole(0), at) // a given value may be beyond the limit
}

func isFunction(name string) bool {
	return name == "min" || name == "max" || name == "ceil" || name == "floor"
}

func (p *parser) parseFunction(name string, exact bool, at source.Position) (x fraction) {
	switch name {
	case "ceil":
		x = p.parseSum(true).ceil()
	case "floor":
		x = p.parseSum(true).floor()
	default:
		op := (*arithmetic).min
		if name == "max" {
			op = (*arithmetic).max
		}
		for x = p.parseSum(exact); p.accept(","); {
			x = p.apply(op, x, p.parseSum(exact), at)
		}
	}
	p.require(")", "an operator or )")
	return x
}

// comparisons lists longer spellings before their prefixes, each with whether it holds for less, equal and greater.
var comparisons = []struct {
	text  string
	holds [3]bool
}{
	{"<=", [3]bool{true, true, false}}, {">=", [3]bool{false, true, true}}, {"!=", [3]bool{true, false, true}},
	{"==", [3]bool{false, true, false}}, {"=", [3]bool{false, true, false}},
	{"<", [3]bool{true, false, false}}, {">", [3]bool{false, false, true}},
}

func (p *parser) parseComparison() bool {
	left := p.parseInteger()
	for _, c := range comparisons {
		if p.accept(c.text) {
			return c.holds[1+cmp.Compare(left, p.parseInteger())]
		}
	}
	p.expectedNext("a comparison such as < or !=")
	return false
}
