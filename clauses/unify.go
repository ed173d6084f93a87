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

// deepestTerm keeps the functions below, which recurse, far from the end of Go's stack. Bindings can make a term deeper than any input.
const deepestTerm = 200_000

// descend reports whether the search may go one level further into a term. If so, the caller must lower t.depth afterwards.
func (t *tableau) descend() bool {
	if t.depth == deepestTerm {
		t.limit = 0
	}
	if t.spent() {
		return false
	}
	t.depth++
	return true
}

// pairwise reports whether a and b have the same symbol and each pair of their arguments is related.
// Terms share structure and can be exponentially large, so it counts its steps.
func (t *tableau) pairwise(a, b cell, related func(a, b cell) bool) bool {
	if a.term.name != b.term.name || a.term.kind != b.term.kind || len(a.term.args) != len(b.term.args) || !t.descend() {
		t.meter.Add(1)
		return false
	}
	all := true
	for i := 0; all && i < len(a.term.args); i++ {
		all = related(a.arg(i), b.arg(i))
	}
	t.depth--
	return all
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
	if !t.descend() {
		return true
	}
	found := false
	for i := 0; !found && i < len(in.term.args); i++ {
		found = t.occurs(v, in.arg(i))
	}
	t.depth--
	return found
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
	if unbound != nil || !t.descend() {
		return syntax.Compound("anything")
	}
	term := syntax.Term{Kind: c.term.kind, Name: c.term.name}
	for i := range c.term.args {
		term.Args = append(term.Args, t.resolved(c.arg(i)))
	}
	t.depth--
	return term
}
