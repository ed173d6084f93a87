package clauses

import "github.com/thetakit/thetakit/clauses/syntax"

// follow returns what c stands for, and the variable itself if that is unbound.
func follow(c cell) (value cell, unbound *cell) {
	for c.term.variable >= 0 {
		v := &c.variables[c.term.variable]
		if v.term == nil {
			return c, v
		}
		c = *v
	}
	return c, nil
}

func (c cell) arg(i int) cell { return cell{c.term.args[i], c.variables} }

// pairwise reports whether a and b have the same symbol and each pair of their arguments is related.
// Terms share structure and can be exponentially large, so it counts its steps.
func (t *tableau) pairwise(a, b cell, related func(a, b cell) bool) bool {
	if t.spent() || a.term.name != b.term.name || a.term.kind != b.term.kind || len(a.term.args) != len(b.term.args) {
		return false
	}
	for i := range a.term.args {
		if !related(a.arg(i), b.arg(i)) {
			return false
		}
	}
	return true
}

func (t *tableau) unify(a, b cell) bool {
	a, x := follow(a)
	b, y := follow(b)
	switch {
	case x == nil && y == nil:
		return t.pairwise(a, b, t.unify)
	case x == y:
		return true
	case y == nil:
		y, a = x, b
	}
	if t.occurs(y, a) {
		return false
	}
	*y = a
	t.trail = append(t.trail, y)
	return true
}

func (t *tableau) equal(a, b cell) bool {
	a, x := follow(a)
	b, y := follow(b)
	return x == y && (x != nil || t.pairwise(a, b, t.equal))
}

func (t *tableau) occurs(v *cell, in cell) bool {
	in, unbound := follow(in)
	if unbound != nil {
		return unbound == v
	}
	for i := range in.term.args {
		if t.spent() || t.occurs(v, in.arg(i)) {
			return true
		}
	}
	return false
}

func (t *tableau) undo(mark int) {
	for _, v := range t.trail[mark:] {
		*v = cell{}
	}
	t.trail = t.trail[:mark]
}

// resolved returns the term that c stands for. A variable that is still unbound may be anything, so all become one constant.
func (t *tableau) resolved(c cell) syntax.Term {
	c, unbound := follow(c)
	if unbound != nil || t.spent() {
		return syntax.Compound("anything")
	}
	term := syntax.Term{Kind: c.term.kind, Name: c.term.name}
	for i := range c.term.args {
		term.Args = append(term.Args, t.resolved(c.arg(i)))
	}
	return term
}
