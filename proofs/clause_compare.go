package proofs

import (
	"cmp"
	"math"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// comparison says for which outcomes a built-in comparison holds.
type comparison struct {
	arithmetic, less, equal, greater bool
}

var comparisons = map[string]comparison{
	"=": {equal: true}, "==": {equal: true}, "@<": {less: true}, "@>": {greater: true},
	"@=<": {less: true, equal: true}, "@>=": {greater: true, equal: true},
	`\=`: {less: true, greater: true}, `\==`: {less: true, greater: true}, "dif": {less: true, greater: true},

	"=:=": {arithmetic: true, equal: true}, `=\=`: {arithmetic: true, less: true, greater: true},
	"<": {arithmetic: true, less: true}, "=<": {arithmetic: true, less: true, equal: true},
	">": {arithmetic: true, greater: true}, ">=": {arithmetic: true, greater: true, equal: true},
}

func isComparison(goal syntax.Term) bool {
	_, listed := comparisons[goal.Name]
	return listed && goal.Is(goal.Name, 2)
}

// compare evaluates a comparison on two ground terms. Arithmetic on anything but numbers is false.
func compare(name string, a, b syntax.Term) bool {
	c := comparisons[name]
	var order int
	switch {
	case !c.arithmetic:
		order = standardOrder(a, b)
	case !a.IsNumber() || !b.IsNumber():
		return false
	case math.IsNaN(a.Float64()) || math.IsNaN(b.Float64()):
		return c.less && c.greater
	default:
		order = numericOrder(a, b)
	}
	return order < 0 && c.less || order == 0 && c.equal || order > 0 && c.greater
}

// numericOrder compares as floats if either number is one, as SWI-Prolog does.
func numericOrder(a, b syntax.Term) int {
	if order := cmp.Compare(a.Float64(), b.Float64()); order != 0 || a.Kind == syntax.Float || b.Kind == syntax.Float {
		return order
	}
	return a.Rat().Cmp(b.Rat())
}

// standardOrder goes by the first symbols at which the terms differ, read from left to right.
func standardOrder(a, b syntax.Term) int {
	kinds := []syntax.Kind{syntax.Float, syntax.Integer, syntax.Rational, syntax.String, syntax.EmptyList, syntax.Symbol}
	return slices.CompareFunc(slices.Collect(a.Subterms()), slices.Collect(b.Subterms()), func(a, b syntax.Term) int {
		if a.IsNumber() && b.IsNumber() && numericOrder(a, b) != 0 {
			return numericOrder(a, b)
		}
		return cmp.Or(cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)), cmp.Compare(len(a.Args), len(b.Args)), cmp.Compare(a.Name, b.Name))
	})
}
