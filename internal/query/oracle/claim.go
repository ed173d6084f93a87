package oracle

import (
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Claim has the fields of the claim of any certificate about queries.
type Claim struct {
	Query, Scope     string
	Other, Form      *string
	Theta, Dimension *int
	AtLeast          *int `json:"at_least"`
	AtMost           *int `json:"at_most"`
	Literal, Holds   bool
}

// Judge says whether a claim of a kind is true, as docs/certificates.md words it. It shares only the
// reader with the checker. Known is false if the claim is too large to try every pattern.
func Judge(kind string, c Claim) (truth, known bool) {
	second := c.Form
	if kind == "equiv" {
		second = c.Other
	}
	own, err := prop.ParseQuery("claim", c.Query)
	if err != nil || !slices.Contains([]string{"structural", "admissible", "concrete"}, c.Scope) {
		return false, true
	}
	q, other := own, prop.False
	if second != nil {
		b, err := prop.ParseQuery("second", *second)
		if err != nil {
			return false, true
		}
		q, other = pool(c.Query, own, b)
	}
	if q == nil || !isSmall(q) || c.Scope != "structural" && !hasSmallConstants(q) {
		return false, false
	}
	if c.Scope == "concrete" && (kind == "decompose" || c.Theta != nil) {
		return false, true
	}
	known = true
	dimension := func(q *prop.Query, f prop.Formula) (k int) {
		if c.Scope == "concrete" && q.HasCalls() {
			k, known = Concrete(q.With(f))
			return k
		}
		admissible := func([]bool) bool { return true }
		if c.Scope != "structural" {
			obeys, possible := ObeysRules(q), Admissible(q)
			admissible = func(pattern []bool) bool { return obeys(pattern) && possible(pattern) }
		}
		k, _ = Components(q.With(f), admissible)
		return k
	}
	agree := func() bool { return dimension(q, q.Graph.Xor(q.Formula, other)) == 0 }
	switch {
	case kind == "equiv":
		truth = c.Holds == agree()
	case kind == "check" && c.Form != nil:
		truth = c.Holds == (isForm(q, other, *c.Theta, c.Literal) && agree())
	case kind == "check" && c.Theta != nil:
		truth = c.Holds == (dimension(q, q.Formula) <= *c.Theta)
	case kind == "check":
		truth = c.Holds == (dimension(q, q.Formula) == *c.Dimension)
	}
	if kind == "equiv" || kind == "check" {
		return truth, known
	}
	k := dimension(own, own.Formula)
	truth = (c.Dimension == nil || *c.Dimension == k) && (c.AtLeast == nil || *c.AtLeast <= k) && (c.AtMost == nil || k <= *c.AtMost)
	if kind == "decompose" {
		q.Rules = q.Rules[:len(own.Rules)] // the form may not help itself with rules
		tooFew := func(disjuncts *int) bool { return disjuncts != nil && !isForm(q, other, *disjuncts, false) }
		truth = truth && agree() && !tooFew(c.Dimension) && !tooFew(c.AtMost)
	}
	return truth, known
}

// pool has the reader join two queries: each predicate of b is written after the text of a, as a rule
// that is then taken back. It returns nil if that is no query, as with two names for the pattern variable.
func pool(text string, a, b *prop.Query) (pooled *prop.Query, second prop.Formula) {
	if a.Alphabet == nil && b.Alphabet != nil || a.Language != b.Language && b.Language != prop.AnyLanguage {
		return nil, prop.False
	}
	for _, p := range b.Predicates {
		switch {
		case p.Call != nil:
			text += "\nrule " + p.Call.Text
		case p.Antimonotone:
			text += "\nantimonotone " + p.Name + "\nrule " + p.Name
		default:
			text += "\nrule " + p.Name
		}
	}
	q, err := prop.ParseQuery("pooled", text)
	if err != nil {
		return nil, prop.False
	}
	images := q.Graph.Copy(q.Graph, q.Graph.Var, q.RuleFormulas()[len(a.Rules):]...)
	copies := q.Graph.Copy(b.Graph, func(v int) prop.Formula { return images[v] }, append(b.RuleFormulas(), b.Formula)...)
	q.Rules = q.Rules[:len(a.Rules)]
	for _, rule := range copies[:len(b.Rules)] {
		q.Rules = append(q.Rules, prop.Rule{Formula: rule})
	}
	return q, copies[len(b.Rules)]
}

// isSmall reports whether all patterns can be tried, and all formulas be gone through as trees.
func isSmall(q *prop.Query) bool {
	const mostPredicates, mostNodes = 12, 5000
	sizes := make([]int, q.Graph.Len())
	for node := range sizes {
		sizes[node] = 1
		for _, operand := range q.Graph.Operands(prop.NodeFormula(node)) {
			sizes[node] = min(sizes[node]+sizes[operand.Node()], mostNodes)
		}
	}
	return len(q.Predicates) <= mostPredicates && len(sizes) < mostNodes && slices.Max(sizes) < mostNodes
}
