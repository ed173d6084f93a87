package draw

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// Patterns that are in no component have one of these in place of its index.
const (
	noSolution    = -1
	notAdmissible = -2
)

func (p *Picture) addLattice(ctx context.Context, d *theta.Decomposition) error {
	q, subqueries := d.Query, d.Subqueries()
	everything := theta.NewGVS(q.With(prop.True))
	components := make([]int, 1<<len(q.Predicates))
	for mask := range components {
		pattern := make([]bool, len(q.Predicates))
		for v := range pattern {
			pattern[v] = mask>>v&1 == 1 != q.Predicates[v].Antimonotone
		}
		admissible, err := everything.Contains(ctx, pattern, theta.Options{Scope: d.Scope})
		if err != nil {
			return err
		}
		components[mask] = notAdmissible
		if admissible {
			components[mask] = slices.IndexFunc(subqueries, func(f prop.Formula) bool { return formula.Holds(q.Graph, f, pattern) })
		}
	}

	keys, meanings := shortNames(q)
	for mask, component := range components {
		var holding []string
		for v, key := range keys {
			if mask>>v&1 == 1 {
				holding = append(holding, key)
			}
		}
		b := box{"{" + strings.Join(holding, ", ") + "}", plain()}
		if component >= 0 {
			b.style = member(component)
		} else if component == notAdmissible {
			b.style = inadmissible()
		}
		p.patterns = append(p.patterns, b)
	}
	chain := longestChain(components)
	for _, mask := range chain {
		p.patterns[mask].style = p.patterns[mask].onChain()
	}
	p.addEdges(components, chain)

	lets, formulas := printWith(q, keys, append(subqueries, q.Formula))
	p.title = formulas[len(subqueries)] + ": " + p.title
	for i := range subqueries {
		p.explain(member(i), fmt.Sprintf("component %d: %s", i+1, formulas[i]))
	}
	if slices.Contains(components, noSolution) {
		p.explain(plain(), "not a solution")
	}
	if slices.Contains(components, notAdmissible) {
		p.explain(inadmissible(), "not admissible")
	}
	if len(chain) > 0 {
		p.explain(plain().onChain(), "a longest alternating chain")
	}
	p.define(slices.Concat(meanings, lets))
	return nil
}

// shortNames names the monotone form of each predicate. They keep their own names if all are short,
// and are otherwise m1, m2, …, as in the paper.
func shortNames(q *prop.Query) (names []string, meanings []prop.Let) {
	const longest = 8 // a box lists up to six names, and a row has up to 20 boxes
	own := !slices.ContainsFunc(q.Predicates, func(p prop.Predicate) bool { return utf8.RuneCountInString(p.Name) > longest })
	for v, p := range q.Predicates {
		sign := ""
		if p.Antimonotone {
			sign = "!"
		}
		meaning := cmp.Or(p.Label, p.Name)
		if p.Call != nil {
			meaning = p.Call.Text
		}
		if !own {
			names = append(names, fmt.Sprint("m", v+1))
			meanings = append(meanings, prop.Let{Name: names[v], Formula: sign + meaning})
			continue
		}
		names = append(names, sign+p.Name)
		if meaning != p.Name {
			meanings = append(meanings, prop.Let{Name: p.Name, Formula: meaning})
		}
	}
	return names, meanings
}

// printWith writes formulas with the given names for the monotone forms of the predicates.
func printWith(q *prop.Query, names []string, formulas []prop.Formula) ([]prop.Let, []string) {
	renamed := q.Clone()
	formulas = renamed.Graph.Copy(q.Graph, func(v int) prop.Formula {
		name, negated := strings.CutPrefix(names[v], "!")
		renamed.Predicates[v].Name = name
		return renamed.Graph.Var(v).NotIf(negated != q.Predicates[v].Antimonotone)
	}, formulas...)
	return renamed.Print(formulas...)
}

// longestChain returns an alternating chain from specific to general. Unlike that of the search,
// it is the same on every run. A member of component h lies below a non-solution that lies below a
// member of component h-1, so any member of the last component starts one.
func longestChain(components []int) []int {
	last := slices.Max(components)
	if last < 0 {
		return nil
	}
	chain := []int{slices.Index(components, last)}
	for h := last - 1; h >= 0; h-- {
		chain = append(chain, stepUp(components, chain[len(chain)-1], h)...)
	}
	return chain
}

// stepUp returns a non-solution above a pattern, and a member of a component above that.
func stepUp(components []int, from, component int) []int {
	for gap, kind := range components {
		for top := gap; kind == noSolution && gap&from == from && top < len(components); top++ {
			if components[top] == component && top&gap == gap {
				return []int{gap, top}
			}
		}
	}
	return nil
}

// addEdges joins the patterns that differ in one predicate. The chain is traced along such edges.
func (p *Picture) addEdges(components, chain []int) {
	traced := map[[2]int]bool{}
	for i := 1; i < len(chain); i++ {
		for at := chain[i-1]; at != chain[i]; {
			missing := chain[i] &^ at
			next := at | missing&-missing
			traced[[2]int{next, at}], at = true, next
		}
	}
	for general := range components {
		for rest := general; rest != 0; rest &= rest - 1 {
			e := edge{general, general &^ (rest & -rest), plain()}
			if traced[[2]int{e.general, e.specific}] {
				e.style = e.onChain()
			} else if components[e.general] == notAdmissible || components[e.specific] == notAdmissible {
				e.style = inadmissible()
			}
			p.edges = append(p.edges, e)
		}
	}
	slices.SortStableFunc(p.edges, func(a, b edge) int { return a.thickness - b.thickness }) // the chain on top
}

// levels groups the patterns by size, from the top, each level in dictionary order.
func (p *Picture) levels() [][]int {
	predicates := bits.Len(uint(len(p.patterns))) - 1
	levels := make([][]int, predicates+1)
	for mask := range p.patterns {
		level := predicates - bits.OnesCount(uint(mask))
		levels[level] = append(levels[level], mask)
	}
	for _, level := range levels {
		slices.SortFunc(level, func(a, b int) int { return cmp.Compare(bits.Reverse(uint(b)), bits.Reverse(uint(a))) })
	}
	return levels
}
