package theory

import (
	"math"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// maxTableRows bounds the tables that Collapse builds, for all function symbols together.
const maxTableRows = 250_000

// Collapse turns "does t imply goal?" into a function-free question whose countermodels are countermodels
// of the first one. It fixes a finite interpretation of the function symbols: the ground subterms of t and
// the subterms of the goal denote themselves, and every other term denotes one extra element, Other. The
// rules look values up in tables, which are added to the goal's body. If those are too large, ok is false.
func (t *Theory) Collapse(goal syntax.Clause) (collapsed *Theory, extended syntax.Clause, ok bool) {
	c := collapser{known: map[string]bool{}, universe: []syntax.Term{Other()}}
	for _, atom := range slices.Concat(t.Facts, goal.Atoms()) {
		c.addElements(atom.Args...)
	}
	collapsed = &Theory{Facts: t.Facts}
	for _, r := range t.Rules {
		c.lookups = nil
		head, body := c.flattenAll(r.Head), c.flattenAll(r.Body)
		collapsed.Rules = append(collapsed.Rules, Rule{Clause: syntax.Clause{Head: head, Body: append(body, c.lookups...), At: r.At}})
	}
	collapsed.Strata = [][]Rule{collapsed.Rules}
	for _, f := range c.functions {
		if math.Pow(float64(len(c.universe)), float64(f.Arity)) > maxTableRows {
			return nil, goal, false
		}
		c.tabulate(f, nil)
	}
	goal.Body = slices.Concat(goal.Body, c.tables)
	return collapsed, goal, c.spent <= maxTableRows
}

// Other is the element that Collapse adds.
func Other() syntax.Term {
	return syntax.Compound(auxiliaryPrefix + "other")
}

type collapser struct {
	universe  []syntax.Term
	known     map[string]bool
	functions []syntax.Predicate
	lookups   []syntax.Term // what the current rule needs from the tables
	tables    []syntax.Term
	spent     int // rows, and the text of the elements, which is quadratic in a long list
}

func (c *collapser) addElements(terms ...syntax.Term) {
	const bytesPerRow = 64
	for _, t := range terms {
		for sub := range t.Subterms() {
			if c.spent > maxTableRows {
				return
			}
			text := sub.String()
			c.spent += len(text) / bytesPerRow
			if !c.known[text] {
				c.known[text] = true
				c.universe = append(c.universe, sub)
			}
		}
	}
}

// flattenAll rewrites the arguments of each of the terms.
func (c *collapser) flattenAll(terms []syntax.Term) []syntax.Term {
	result := slices.Clone(terms)
	for i, t := range terms {
		result[i].Args = make([]syntax.Term, len(t.Args))
		for j, arg := range t.Args {
			result[i].Args[j] = c.flatten(arg)
		}
	}
	return result
}

// flatten puts a variable for each subterm that is compound and not ground, and looks its value up.
func (c *collapser) flatten(t syntax.Term) syntax.Term {
	isVariable := func(t syntax.Term) bool { return t.Kind == syntax.Variable }
	flattened := syntax.Fold(t, func(sub syntax.Term, args []syntax.Term) syntax.Term {
		if !slices.ContainsFunc(args, isVariable) {
			return sub
		}
		if !slices.Contains(c.functions, sub.Predicate()) {
			c.functions = append(c.functions, sub.Predicate())
		}
		c.addElements(slices.DeleteFunc(slices.Clone(args), isVariable)...)
		value := syntax.Var(auxiliaryPrefix + strconv.Itoa(len(c.lookups)))
		c.lookups = append(c.lookups, tableRow(syntax.Compound(sub.Name, args...), value))
		return value
	})
	if !isVariable(flattened) {
		c.addElements(flattened)
	}
	return flattened
}

func tableRow(application, value syntax.Term) syntax.Term {
	return syntax.Compound(auxiliaryPrefix+"value of "+application.Name, append(slices.Clone(application.Args), value)...)
}

func (c *collapser) tabulate(f syntax.Predicate, args []syntax.Term) {
	if len(args) < f.Arity {
		for i := 0; i < len(c.universe) && c.spent <= maxTableRows; i++ {
			c.tabulate(f, append(slices.Clip(args), c.universe[i]))
		}
		return
	}
	application, value := syntax.Compound(f.Name, args...), Other()
	if c.known[application.String()] {
		value = application
	}
	c.tables = append(c.tables, tableRow(application, value))
	c.spent++
}
