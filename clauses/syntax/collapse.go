package syntax

import (
	"slices"
	"strconv"
)

// maxTableRows bounds the tables that Collapse builds, for all function symbols together.
const maxTableRows = 250_000

// Collapse turns "does t imply goal?" into a function-free question whose countermodels are countermodels
// of the first one. It fixes a finite interpretation of the function symbols: the ground subterms of t and
// the subterms of the goal denote themselves, and every other term denotes one extra element, Other. The
// rules look values up in tables, which are added to the goal's body. If those are too large, ok is false.
func (t *Theory) Collapse(goal Clause) (collapsed *Theory, extended Clause, ok bool) {
	c := collapser{known: map[string]bool{}, universe: []Term{Other()}}
	for _, atom := range slices.Concat(t.Facts, goal.Atoms()) {
		c.addElements(atom.Args...)
	}
	collapsed = &Theory{Facts: t.Facts}
	for _, r := range t.Rules {
		c.lookups = nil
		head, body := c.flattenAll(r.Head), c.flattenAll(r.Body)
		collapsed.Rules = append(collapsed.Rules, Rule{Clause: Clause{Head: head, Body: append(body, c.lookups...), At: r.At}})
	}
	collapsed.Strata = [][]Rule{collapsed.Rules}
	for _, f := range c.functions {
		c.tabulate(f, nil)
	}
	goal.Body = slices.Concat(goal.Body, c.tables)
	return collapsed, goal, c.spent <= maxTableRows
}

// Other is the element that Collapse adds.
func Other() Term {
	return Compound(auxiliaryPrefix + "other")
}

type collapser struct {
	universe  []Term
	known     map[string]bool
	functions []Predicate
	lookups   []Term // what the current rule needs from the tables
	tables    []Term
	spent     int // rows, and the text of the elements, which is quadratic in a long list
}

func (c *collapser) addElements(terms ...Term) {
	const bytesPerRow = 64
	for _, t := range terms {
		if c.spent > maxTableRows {
			return
		}
		if text := t.String(); !c.known[text] {
			c.known[text] = true
			c.spent += len(text) / bytesPerRow
			c.universe = append(c.universe, t)
			c.addElements(t.Args...)
		}
	}
}

// flattenAll rewrites the arguments of each of the terms.
func (c *collapser) flattenAll(terms []Term) []Term {
	result := slices.Clone(terms)
	for i, t := range terms {
		result[i].Args = make([]Term, len(t.Args))
		for j, arg := range t.Args {
			result[i].Args[j] = c.flatten(arg)
		}
	}
	return result
}

func (c *collapser) flatten(t Term) Term {
	switch {
	case t.Kind == Variable:
		return t
	case t.IsGround():
		c.addElements(t)
		return t
	}
	if !slices.Contains(c.functions, t.Predicate()) {
		c.functions = append(c.functions, t.Predicate())
	}
	t = c.flattenAll([]Term{t})[0]
	value := Term{Kind: Variable, Name: auxiliaryPrefix + strconv.Itoa(len(c.lookups))}
	c.lookups = append(c.lookups, tableRow(t, value))
	return value
}

func tableRow(application, value Term) Term {
	return Compound(auxiliaryPrefix+"value of "+application.Name, append(slices.Clone(application.Args), value)...)
}

func (c *collapser) tabulate(f Predicate, args []Term) {
	if len(args) < f.Arity {
		for i := 0; i < len(c.universe) && c.spent <= maxTableRows; i++ {
			c.tabulate(f, append(slices.Clip(args), c.universe[i]))
		}
		return
	}
	application, value := Compound(f.Name, args...), Other()
	if c.known[application.String()] {
		value = application
	}
	c.tables = append(c.tables, tableRow(application, value))
	c.spent++
}
