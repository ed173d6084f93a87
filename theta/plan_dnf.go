package theta

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// A DNF is written out only up to these sizes. Beyond them its disjuncts are just counted.
// Dropping the absorbed disjuncts compares all pairs, which for 2,048 takes a fraction of a second,
// and a million literals are some megabytes of text.
const (
	mostDisjuncts = 2048
	mostLiterals  = 1 << 20
)

// dnfSize bounds the result of multiplying a formula out.
type dnfSize struct{ disjuncts, longest int64 }

// foldDNF computes a value for the disjunctive normal form of f, given how to do
// so for a literal, a disjunction and a conjunction.
func foldDNF[T any](g *prop.Graph, f prop.Formula, literal func(prop.Formula) T, or, and func(...T) T) T {
	isDisjunction := func(f prop.Formula) bool { return f == prop.False || f != prop.True && f.Negated() }
	return formula.Fold(f, func(f prop.Formula) []prop.Formula {
		switch {
		case g.Op(f) == prop.OpVar:
			return nil
		case g.Op(f) == prop.OpXor:
			return xorCases(g, f)
		case isDisjunction(f):
			return formula.Disjuncts(g, f)
		}
		return formula.Conjuncts(g, f)
	}, func(f prop.Formula, parts []T) T {
		switch {
		case g.Op(f) == prop.OpVar:
			return literal(f)
		case g.Op(f) == prop.OpXor:
			return or(and(parts[:2]...), and(parts[2:]...))
		case isDisjunction(f):
			return or(parts...)
		}
		return and(parts...)
	})
}

func sizeOfDNF(g *prop.Graph, f prop.Formula) dnfSize {
	return foldDNF(g, f,
		func(prop.Formula) dnfSize { return dnfSize{1, 1} },
		func(parts ...dnfSize) (sum dnfSize) {
			for _, part := range parts {
				sum = dnfSize{min(sum.disjuncts+part.disjuncts, Many), max(sum.longest, part.longest)}
			}
			return sum
		},
		func(parts ...dnfSize) dnfSize {
			product := dnfSize{1, 0}
			for _, part := range parts {
				if part.disjuncts > 0 && product.disjuncts > Many/part.disjuncts {
					product.disjuncts = Many
				} else {
					product.disjuncts *= part.disjuncts
				}
				product.longest = min(product.longest+part.longest, int64(g.Len()))
			}
			return product
		})
}

// term is a conjunction of literals, in order.
type term = []prop.Formula

// multiplyOut returns the disjuncts of f, without those that contradict themselves or imply another.
func multiplyOut(ctx context.Context, g *prop.Graph, f prop.Formula) ([]term, error) {
	terms := foldDNF(g, f,
		func(literal prop.Formula) []term { return []term{{literal}} },
		slices.Concat[[]term],
		func(factors ...[]term) []term {
			if ctx.Err() != nil {
				return nil
			}
			return products(factors)
		})
	var kept []term
	for i, t := range terms {
		if err := limits.Err(ctx); err != nil {
			return nil, err
		}
		absorbs := func(other term) bool { return len(other) <= len(t) && isSubterm(other, t) }
		if !slices.ContainsFunc(kept, absorbs) &&
			!slices.ContainsFunc(terms[i+1:], func(other term) bool { return len(other) < len(t) && absorbs(other) }) {
			kept = append(kept, t)
		}
	}
	return kept, limits.Err(ctx)
}

// products returns each consistent way to take one term of every factor.
func products(factors [][]term) []term {
	if slices.ContainsFunc(factors, func(factor []term) bool { return len(factor) == 0 }) {
		return nil
	}
	var terms []term
	for choices := make([]int, len(factors)); ; {
		var t term
		for i, choice := range choices {
			t = append(t, factors[i][choice]...)
		}
		slices.Sort(t)
		t = slices.Compact(t)
		// A literal and its negation are neighbours.
		if len(slices.CompactFunc(slices.Clone(t), func(a, b prop.Formula) bool { return a == b.Not() })) == len(t) {
			terms = append(terms, t)
		}
		i := len(choices) - 1
		for ; i >= 0 && choices[i] == len(factors[i])-1; i-- {
			choices[i] = 0
		}
		if i < 0 {
			return terms
		}
		choices[i]++
	}
}

func isSubterm(part, whole term) bool {
	for _, literal := range part {
		at, found := slices.BinarySearch(whole, literal)
		if !found {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}
