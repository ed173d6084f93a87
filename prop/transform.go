package prop

import "slices"

// Copy builds formulas of the graph from in g, with substitute(v) in place of each variable v.
// It works depth first, operands in order, and asks for each variable once. The graphs may be the same.
func (g *Graph) Copy(from *Graph, substitute func(v int) Formula, roots ...Formula) []Formula {
	copies := images{sparse: map[int]Formula{0: False}, nodes: from.Len()}
	// A formula may be deeper than the call stack. Each entry of path is a node whose operands are
	// being copied; the images of those that are done are in results, from base on.
	type entry struct {
		f    Formula
		base int
	}
	var path []entry
	results := make([]Formula, 0, len(roots))
	visit := func(f Formula) {
		image, done := copies.get(f.Node())
		if done {
			results = append(results, image.NotIf(f.Negated()))
		} else {
			path = append(path, entry{f, len(results)})
		}
	}
	for _, root := range roots {
		for visit(root); len(path) > 0; {
			top := path[len(path)-1]
			f, operands, copied := top.f, from.Operands(top.f), results[top.base:]
			if len(copied) < len(operands) {
				visit(operands[len(copied)])
				continue
			}
			var image Formula
			switch from.Op(f) {
			case OpVar:
				image = substitute(from.Variable(f))
			case OpAnd:
				image = g.And(copied...)
			default:
				image = g.Xor(copied...)
			}
			copies.set(f.Node(), image)
			path, results = path[:len(path)-1], append(results[:top.base], image.NotIf(f.Negated()))
		}
	}
	return slices.Clone(results) // without the room that the widest node needed
}

// Walk goes through a formula depth first and from left to right, however deep it is. It goes on
// to the operands of each occurrence for which enter is true.
func (g *Graph) Walk(f Formula, enter func(Formula) bool) {
	for pending := []Formula{f}; len(pending) > 0; {
		f, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if enter(f) {
			for _, operand := range slices.Backward(g.Operands(f)) {
				pending = append(pending, operand)
			}
		}
	}
}

// images maps nodes to formulas. It becomes a table once it has a fair share of the nodes, so that
// copying a small part of a large graph stays cheap, and copying all of it is fast.
type images struct {
	sparse map[int]Formula
	dense  []Formula // each formula plus 1
	nodes  int
}

func (m *images) get(node int) (f Formula, known bool) {
	if m.dense != nil {
		return m.dense[node] - 1, m.dense[node] != 0
	}
	f, known = m.sparse[node]
	return f, known
}

func (m *images) set(node int, f Formula) {
	if m.dense != nil {
		m.dense[node] = f + 1
		return
	}
	if m.sparse[node] = f; len(m.sparse) > m.nodes/128 {
		m.dense = make([]Formula, m.nodes)
		for node, f := range m.sparse {
			m.set(node, f)
		}
	}
}

// Restrict returns a formula that is equivalent to f wherever the literals hold, and has none of
// their variables. The literals must not contradict each other.
func (g *Graph) Restrict(f Formula, literals []Formula) Formula {
	values := make(map[int]Formula, len(literals))
	for _, l := range literals {
		values[g.Variable(l)] = True.NotIf(l.Negated())
	}
	return g.Copy(g, func(v int) Formula {
		if value, fixed := values[v]; fixed {
			return value
		}
		return g.Var(v)
	}, f)[0]
}

// Conjuncts returns the distinct operands of f as a conjunction, from left to right, with nested
// conjunctions opened. True has none.
func (g *Graph) Conjuncts(f Formula) []Formula {
	var conjuncts []Formula
	seen := map[Formula]bool{True: true}
	g.Walk(f, func(f Formula) bool {
		if seen[f] {
			return false
		}
		seen[f] = true
		opens := !f.Negated() && g.Op(f) == OpAnd
		if !opens {
			conjuncts = append(conjuncts, f)
		}
		return opens
	})
	return conjuncts
}

// Disjuncts is Conjuncts for disjunctions. False has none.
func (g *Graph) Disjuncts(f Formula) []Formula {
	disjuncts := g.Conjuncts(f.Not())
	for i := range disjuncts {
		disjuncts[i] ^= 1
	}
	return disjuncts
}

// Summands returns formulas whose exclusive or is the node of f, from left to right. A nested
// exclusive or is opened where it first occurs, and is a summand where it occurs again.
func (g *Graph) Summands(f Formula) []Formula {
	var summands []Formula
	opened := map[Formula]bool{}
	g.Walk(f&^1, func(f Formula) bool {
		if g.Op(f) != OpXor || opened[f] {
			summands = append(summands, f)
			return false
		}
		opened[f] = true
		return true
	})
	return summands
}

// Polarity says under which signs variables occur in a formula, once negations are pushed inward.
type Polarity uint8

// A formula is monotone in its variables if it has no Negative occurrence. Constants have neither sign.
const (
	Positive Polarity = 1 << iota
	Negative
	Mixed = Positive | Negative
)

// NotIf swaps the signs if negate is set.
func (p Polarity) NotIf(negate bool) Polarity {
	if negate {
		return (p<<1 | p>>1) & Mixed
	}
	return p
}

// Polarities returns the polarity of each node, where a variable itself has the polarity sign(v).
func (g *Graph) Polarities(sign func(v int) Polarity) []Polarity {
	polarities := make([]Polarity, g.Len())
	for i := range polarities {
		switch f := NodeFormula(i); g.Op(f) {
		case OpVar:
			polarities[i] = sign(g.Variable(f))
		case OpXor:
			polarities[i] = Mixed
		default:
			for _, operand := range g.Operands(f) {
				polarities[i] |= polarities[operand.Node()].NotIf(operand.Negated())
			}
		}
	}
	return polarities
}
