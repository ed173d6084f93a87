package prop

import "github.com/thetakit/thetakit/source"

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
	g, row := p.query.Graph, p.operands[base:]
	p.operands = p.operands[:base]
	switch operator {
	case orToken:
		return g.Or(row...)
	case xorToken:
		return g.Xor(row...)
	}
	return g.And(row...)
}

func (p *parser) parseOperand() Formula {
	q, first, name, at := p.query, p.token, p.text, p.here()
	switch first {
	case trueToken, falseToken:
		p.next()
		return True.NotIf(first == falseToken)
	case nameToken:
		p.next()
		if p.token == openToken {
			return p.parseCall(name, at)
		}
		if f, defined := q.lets[name]; defined {
			return f
		}
		return q.Graph.Var(p.intern(name, Predicate{Name: name, Place: at}))
	case notToken, openToken, openMarkToken:
		p.nesting++
		if p.nesting > maxNesting {
			p.fail(at, "the formula is nested deeper than the limit of %d levels", maxNesting)
		}
		p.next()
		f := p.parseNested(first, at)
		p.nesting--
		return f
	}
	p.expected("a predicate or a formula")
	return False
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
	f = p.query.Graph.Mark(f)
	if _, seen := p.query.Marks[f]; !seen {
		p.query.Marks[f] = at
	}
	return f
}
