package theta

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// Many stands for a number of calls, or a bound, of 10^18 or more. The sum of two such numbers still fits an int64.
const Many int64 = 1e18

// Plan is a way to solve a query (Definition 1.4.1): its marked subqueries go to a solver for
// version spaces, and their solutions are combined by set operations.
type Plan struct {
	// Formula has the marks. It means nothing if Written is false.
	Formula prop.Formula
	// Written is false for a plan that was too long to write out. Its Calls and Bound are then upper bounds.
	Written bool
	// Calls is the number of different marked subqueries.
	Calls int64
	// Bound limits the number of version spaces in the result, by Theorems 1.3.7 and 1.3.8.
	Bound int64
	// UnionsOnly reports whether the plan needs no intersection and no complement.
	// Among such plans, the canonical one has the fewest calls.
	UnionsOnly bool
}

// PlanFault is a marked subquery that is not written as the conjunction of a monotone and an anti-monotone one.
type PlanFault struct {
	Place  source.Position
	Reason string
}

// Plans are three plans for one query.
type Plans struct {
	// Query is a copy of the query, whose graph also holds the plans.
	Query *prop.Query
	// Faults has what is wrong with the marks. If there are any, Given is nil.
	Faults []PlanFault
	// Given is the plan as written. Where it leaves predicates outside all marks, the largest
	// subqueries that can be marked are, and Completed is set.
	Given     *Plan
	Completed bool
	// DNF marks each disjunct of the disjunctive normal form. It is nil after an early stop.
	DNF *Plan
	// Canonical marks each component of the canonical decomposition. It is nil after a stop.
	Canonical *Plan
	// Result bounds the dimension. Its answer says whether the marks are right, which is known even after a stop.
	// Its certificate is that of the canonical decomposition.
	Result
}

// ComparePlans checks the plan that a query's marks [ … ] describe, and sets it beside the DNF plan
// and the canonical plan. The options are those of Decompose.
func ComparePlans(ctx context.Context, q *prop.Query, options ...Options) (*Plans, error) {
	// The DNF comes first: it is quick, and is then known even if the decomposition is stopped.
	q = q.Clone()
	dnf, stop := dnfPlan(ctx, q.Graph, q.Formula)
	d, err := decomposeCanonically(ctx, q, append(slices.Clone(options), WithBorders(0)))
	if d == nil {
		return nil, err
	}
	p := &Plans{Query: d.Query, DNF: dnf, Result: d.Result}
	g := p.Query.Graph
	if err == nil {
		p.Canonical, err = unionPlan(g, d.Subqueries()), stop
	}
	m := newMarker(p.Query)
	given := m.complete(markedFormula(q))
	p.Faults, p.Answer = m.faults, job.AnswerOf(len(m.faults) == 0)
	if p.Answer == job.Yes {
		p.Given, p.Completed = measurePlan(g, given), m.added
	}
	return p, err
}

// markedFormula returns q.Plan if that is the query's formula with marks. A program that builds or changes
// a query may leave it unset or out of date, and the formula is then its own plan.
func markedFormula(q *prop.Query) prop.Formula {
	if q.Plan == q.Formula || q.Plan == prop.False {
		return q.Formula
	}
	scratch := prop.NewGraph()
	unmarked := scratch.Copy(q.Graph, scratch.Var, q.Plan, q.Formula)
	if unmarked[0] != unmarked[1] {
		return q.Formula
	}
	return q.Plan
}

// Print writes the plans that are Written, as prop.Query.Print does.
func (p *Plans) Print() (definitions []prop.Let, texts map[*Plan]string) {
	plans := slices.DeleteFunc([]*Plan{p.Given, p.DNF, p.Canonical}, func(plan *Plan) bool { return plan == nil || !plan.Written })
	var formulas []prop.Formula
	for _, plan := range plans {
		formulas = append(formulas, plan.Formula)
	}
	definitions, printed := p.Query.Print(formulas...)
	texts = map[*Plan]string{}
	for i, plan := range plans {
		texts[plan] = printed[i]
	}
	return definitions, texts
}

func dnfPlan(ctx context.Context, g *prop.Graph, f prop.Formula) (*Plan, error) {
	size := sizeOfDNF(g, f)
	if size.disjuncts > mostDisjuncts || size.disjuncts*size.longest > mostLiterals {
		return &Plan{Calls: size.disjuncts, Bound: size.disjuncts, UnionsOnly: true}, nil
	}
	terms, err := multiplyOut(ctx, g, f)
	if err != nil {
		return nil, err
	}
	disjuncts := make([]prop.Formula, len(terms))
	for i, t := range terms {
		disjuncts[i] = g.And(t...)
	}
	return unionPlan(g, disjuncts), nil
}

func unionPlan(g *prop.Graph, subqueries []prop.Formula) *Plan {
	marks := make([]prop.Formula, len(subqueries))
	for i, f := range subqueries {
		marks[i] = g.Mark(f)
	}
	n := int64(len(marks))
	return &Plan{Formula: g.Or(marks...), Written: true, Calls: n, Bound: n, UnionsOnly: true}
}

// measurePlan counts the calls of a formula whose predicates are all under marks, and bounds its dimension.
func measurePlan(g *prop.Graph, f prop.Formula) *Plan {
	plan := &Plan{Formula: f, Written: true}
	type measure struct {
		bound      int64
		unionsOnly bool
	}
	whole := formula.Fold(f, func(f prop.Formula) []prop.Formula {
		switch {
		case g.Marked(f) && f.Negated():
			return []prop.Formula{f.Not()}
		case g.Marked(f):
			return nil
		case g.Op(f) == prop.OpXor:
			return xorCases(g, f)
		case f.Negated():
			return append(negations(g.Operands(f)), f.Not())
		}
		return g.Operands(f)
	}, func(f prop.Formula, parts []measure) (m measure) {
		switch {
		case f == prop.False:
			m.unionsOnly = true
		case g.Marked(f) && f.Negated():
			m.bound = parts[0].bound + 1
		case g.Marked(f):
			m = measure{1, true}
			plan.Calls++
		case g.Op(f) == prop.OpXor:
			m.bound = min(intersectionBound(parts[0].bound, parts[1].bound)+intersectionBound(parts[2].bound, parts[3].bound), Many)
		case f.Negated():
			// A union is also the complement of an intersection, and that reading may give the lower bound.
			m.unionsOnly = true
			for _, part := range parts[:len(parts)-1] {
				m = measure{min(m.bound+part.bound, Many), m.unionsOnly && part.unionsOnly}
			}
			m.bound = min(m.bound, parts[len(parts)-1].bound+1)
		default:
			m.bound = 1
			for _, part := range parts {
				m.bound = intersectionBound(m.bound, part.bound)
			}
		}
		return m
	})
	plan.Bound, plan.UnionsOnly = whole.bound, whole.unionsOnly
	return plan
}

// xorCases returns four formulas w, x, y and z for which an exclusive or, or its negation, is w ∧ x ∨ y ∧ z.
func xorCases(g *prop.Graph, f prop.Formula) []prop.Formula {
	a, b := g.Operands(f)[0], g.Operands(f)[1].NotIf(f.Negated())
	return []prop.Formula{a, b.Not(), a.Not(), b}
}

func negations(formulas []prop.Formula) []prop.Formula {
	negated := make([]prop.Formula, len(formulas), len(formulas)+1)
	for i, f := range formulas {
		negated[i] = f.Not()
	}
	return negated
}

// intersectionBound is Theorem 1.3.8, which needs both sets to have members.
func intersectionBound(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	return min(a+b-1, Many)
}
