package theory

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// IsComparison reports whether Compare evaluates the predicate.
func IsComparison(p syntax.Predicate) bool {
	switch p.Name {
	case "=", `\=`, "==", `\==`, "dif", "@<", "@>", "@=<", "@>=":
		return p.Arity == 2
	}
	return IsArithmetic(p)
}

// IsArithmetic reports whether the predicate is a comparison of numbers.
func IsArithmetic(p syntax.Predicate) bool {
	switch p.Name {
	case "<", ">", "=<", ">=", "=:=", `=\=`:
		return p.Arity == 2
	}
	return false
}

// Compare evaluates the comparison with this name on two ground terms.
// An arithmetic one is false unless both are numbers.
func Compare(name string, a, b syntax.Term) bool {
	var order int
	switch {
	case !IsArithmetic(syntax.Predicate{Name: name, Arity: 2}):
		order = standardOrder(a, b)
	case !a.IsNumber() || !b.IsNumber():
		return false
	case math.IsNaN(a.Float64()) || math.IsNaN(b.Float64()):
		return name == `=\=`
	default:
		order = CompareNumbers(a, b)
	}
	switch strings.TrimPrefix(name, "@") {
	case "<":
		return order < 0
	case ">":
		return order > 0
	case "=<":
		return order <= 0
	case ">=":
		return order >= 0
	case "=", "==", "=:=":
		return order == 0
	}
	return order != 0
}

// CompareNumbers is exact unless one of the numbers is a float. SWI-Prolog then makes the other a float too.
func CompareNumbers(a, b syntax.Term) int {
	order := cmp.Compare(a.Float64(), b.Float64())
	if order != 0 || a.Name == b.Name || a.Kind == syntax.Float || b.Kind == syntax.Float {
		return order
	}
	return a.Rat().Cmp(b.Rat())
}

// standardOrder is SWI-Prolog's: numbers, strings, [], atoms, and then compound terms by arity, name and arguments.
func standardOrder(a, b syntax.Term) int {
	for pending := [][2]syntax.Term{{a, b}}; len(pending) > 0; {
		a, b := pending[len(pending)-1][0], pending[len(pending)-1][1]
		pending = pending[:len(pending)-1]
		if order := functorOrder(a, b); order != 0 {
			return order
		}
		for i := range slices.Backward(a.Args) {
			pending = append(pending, [2]syntax.Term{a.Args[i], b.Args[i]})
		}
	}
	return 0
}

func functorOrder(a, b syntax.Term) int {
	rank := func(t syntax.Term) int {
		kinds := [...]int{syntax.Float: 0, syntax.Integer: 1, syntax.Rational: 1, syntax.String: 2, syntax.EmptyList: 3, syntax.Symbol: 4}
		return kinds[t.Kind] + len(t.Args)
	}
	byValue := 0
	if a.IsNumber() && b.IsNumber() {
		byValue = CompareNumbers(a, b)
	}
	return cmp.Or(byValue, cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name))
}
