// Package formula reads how the formulas of a query are written: their parts, their polarities and their normal form.
package formula

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Walk goes through a formula depth first and from left to right, however deep it is. It goes on
// to the operands of each occurrence for which enter is true.
func Walk(g *prop.Graph, f prop.Formula, enter func(prop.Formula) bool) {
	for pending := []prop.Formula{f}; len(pending) > 0; {
		f, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if enter(f) {
			for _, operand := range slices.Backward(g.Operands(f)) {
				pending = append(pending, operand)
			}
		}
	}
}

// Conjuncts returns the distinct operands of f as a conjunction, from left to right, with nested
// conjunctions opened. True has none.
func Conjuncts(g *prop.Graph, f prop.Formula) []prop.Formula {
	var conjuncts []prop.Formula
	seen := map[prop.Formula]bool{prop.True: true}
	Walk(g, f, func(f prop.Formula) bool {
		if seen[f] {
			return false
		}
		seen[f] = true
		opens := !f.Negated() && g.Op(f) == prop.OpAnd
		if !opens {
			conjuncts = append(conjuncts, f)
		}
		return opens
	})
	return conjuncts
}

// Disjuncts is Conjuncts for disjunctions. False has none.
func Disjuncts(g *prop.Graph, f prop.Formula) []prop.Formula {
	disjuncts := Conjuncts(g, f.Not())
	for i := range disjuncts {
		disjuncts[i] ^= 1
	}
	return disjuncts
}

// Summands returns formulas whose exclusive or is the node of f, from left to right. A nested
// exclusive or is opened where it first occurs, and is a summand where it occurs again.
func Summands(g *prop.Graph, f prop.Formula) []prop.Formula {
	var summands []prop.Formula
	opened := map[prop.Formula]bool{}
	Walk(g, f&^1, func(f prop.Formula) bool {
		if g.Op(f) != prop.OpXor || opened[f] {
			summands = append(summands, f)
			return false
		}
		opened[f] = true
		return true
	})
	return summands
}

// Restrict returns a formula that is equivalent to f wherever the literals hold, and has none of
// their variables. The literals must not contradict each other.
func Restrict(g *prop.Graph, f prop.Formula, literals []prop.Formula) prop.Formula {
	values := make(map[int]prop.Formula, len(literals))
	for _, l := range literals {
		values[g.Variable(l)] = prop.True.NotIf(l.Negated())
	}
	return g.Copy(g, func(v int) prop.Formula {
		if value, fixed := values[v]; fixed {
			return value
		}
		return g.Var(v)
	}, f)[0]
}
