package prop

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/source"
)

// parseFormula reads the two loosest operators, which may not be mixed.
func (p *parser) parseFormula() Formula {
	g, base, at := p.query.Graph, len(p.operands), p.here()
	f := p.parseRow(orToken)
	if operator := p.token; operator <= impliesToken {
		for p.token == operator {
			p.operands = append(p.operands, f.Not())
			p.next()
			f = p.parseRow(orToken)
		}
		if p.token <= impliesToken {
			p.fail(p.here(), "tools disagree on whether -> or <-> binds tighter; add parentheses")
		}
		// a -> b -> c is !a | !b | c, and a <-> b <-> c is !a ^ !b ^ c.
		p.operands = append(p.operands, f)
		if operator == impliesToken {
			f = g.Or(p.operands[base:]...)
		} else {
			f = g.Xor(p.operands[base:]...)
		}
		p.operands = p.operands[:base]
	}
	p.checkDepth(f, at)
	return f
}

// parseRow reads operands that are joined by one of |, ^ and &.
func (p *parser) parseRow(operator token) Formula {
	base := len(p.operands)
	for {
		var f Formula
		if operator == andToken {
			f = p.parseOperand()
		} else {
			f = p.parseRow(operator + 1)
		}
		if p.token != operator && len(p.operands) == base {
			return f
		}
		p.operands = append(p.operands, f)
		if p.token != operator {
			break
		}
		p.next()
	}
	return p.query.Graph.join(operator, p.popRow(base))
}

// popRow takes the operands from base on off the stack. They are valid until the next one is read.
func (p *parser) popRow(base int) []Formula {
	row := p.operands[base:]
	p.operands = p.operands[:base]
	return row
}

func (g *Graph) join(operator token, row []Formula) Formula {
	switch operator {
	case orToken:
		return g.Or(row...)
	case xorToken:
		return g.Xor(row...)
	}
	return g.And(row...)
}

func (p *parser) parseOperand() Formula {
	first, at := p.token, p.here()
	switch first {
	case trueToken, falseToken:
		p.next()
		return True.NotIf(first == falseToken)
	case nameToken:
		return p.parseNamed()
	case notToken, openToken, openMarkToken:
		p.enter(at)
		p.next()
		f := p.parseNested(first, at)
		p.leave()
		return f
	case andToken, orToken, xorToken:
		if p.accept("(") {
			p.next()
			return p.query.Graph.join(first, p.parseList(at))
		}
		if ahead := p.peek(); ahead.atIndex() {
			p.fail(at, "indices go in parentheses, as in %s(i in 1..n: x[i])", p.text)
		}
		p.start = at.Offset
	}
	p.expected("a predicate or a formula")
	return False
}

// parseNamed reads an operand that begins with a name.
func (p *parser) parseNamed() Formula {
	q, at := p.query, p.here()
	name := p.parseName("a name")
	if p.token == nameToken && p.text == "in" {
		p.fail(at, "an index needs an operator around it, as in and(%s in 1..n: x[%[1]s])", name)
	}
	if p.token == openToken {
		return p.parseCall(name, at)
	}
	if p.idle {
		return False
	}
	if f, defined := q.lets[name]; defined {
		return f
	}
	return q.Graph.Var(p.intern(name, Predicate{Name: name, Place: at}))
}

// parseCount reads the arguments of at_least, at_most or exactly. The current token is the opening parenthesis.
func (p *parser) parseCount(name string, at source.Position) Formula {
	usage := fmt.Sprintf("as in %s(2, a, b, c) or %[1]s(k, i in 1..n: x[i])", name)
	if ahead := p.peek(); ahead.token == nameToken && !p.atExpression() {
		p.next()
		p.failUnset(p.here(), p.text, p.text+" has no value here; a number comes first, "+usage)
	}
	k := p.parseInteger()
	p.require(",", "a comma, "+usage)
	p.next()
	if p.text == "{" {
		p.fail(p.here(), "the formulas are listed without braces, %s", usage)
	}
	operands := p.parseList(at)
	if p.idle {
		return False
	}
	return p.count(cardinality(slices.Index(cardinalityNames, name)), k, operands, at)
}

// parseList reads formulas up to a closing parenthesis, each perhaps with indices. It returns them as popRow does.
func (p *parser) parseList(at source.Position) []Formula {
	p.enter(at)
	defer p.leave()
	base := len(p.operands)
	for {
		p.each(func() {
			f := p.parseFormula()
			if !p.idle {
				p.operands = append(p.operands, f)
			}
		})
		if p.token != commaToken {
			break
		}
		p.next()
	}
	if p.token >= endToken {
		p.fail(at, "this bracket is never closed")
	}
	p.expect(closeToken, "an operator, a comma or )")
	return p.popRow(base)
}

func (p *parser) parseNested(opener token, at source.Position) Formula {
	if opener == notToken {
		return p.parseOperand().Not()
	}
	f := p.parseFormula()
	if p.token >= endToken {
		p.fail(at, "this bracket is never closed")
	}
	if opener == openToken {
		p.expect(closeToken, "an operator or )")
		return f
	}
	p.expect(closeMarkToken, "an operator or ]")
	if p.idle {
		return False
	}
	f = p.query.Graph.Mark(f)
	if _, seen := p.query.Marks[f]; !seen {
		p.query.Marks[f] = at
	}
	return f
}
