package mine

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// isConvex reports whether the query is written as a conjunction of monotone and anti-monotone factors.
func isConvex(q *prop.Query) bool { return formula.FormFault(q, q.Formula, 1, false) == "" }

// The canonical decomposition of a query has mostly empty components on any one data set, and takes time and text
// that are exponential in the predicates. So it is used only for so many predicates, and formulas of so many bytes.
const mostDecomposed, longestFormula = 8, 400

// quickComponents prefers the components of the query itself, since each has a formula that holds on any data.
func (s *solver[S]) quickComponents(result *Result, options Options) error {
	if isConvex(s.query) {
		return s.cut(result, options, s.query.Formula)
	}
	if len(s.query.Predicates) <= mostDecomposed {
		d, err := theta.Decompose(s.ctx, s.query, theta.WithBorders(0), rulesFor(s.data))
		if err != nil {
			return err
		}
		subqueries := d.Subqueries()
		lets, formulas := d.Query.Print(subqueries...)
		for _, let := range lets {
			formulas = append(formulas, let.Formula)
		}
		if len(strings.Join(formulas, "")) <= longestFormula*len(subqueries) {
			s.query = d.Query
			return s.cut(result, options, subqueries...)
		}
	}
	_, err := s.minimalComponents(result, options)
	return err
}

// cut cuts the solution set along the components of the query (Theorem 1.4.6), and drops those that are empty on this data.
func (s *solver[S]) cut(result *Result, options Options, subqueries ...prop.Formula) error {
	formulas := s.print(result, options, subqueries...)
	rest := s.scope
	for i, subquery := range subqueries {
		members := rest // the last component is what the others leave
		if i < len(subqueries)-1 {
			s.countInScope(subquery)
			members = s.solve(subquery, s.scope)
			rest = s.Difference(rest, members)
		}
		if s.isEmpty(members) {
			continue
		}
		if err := s.component(result, members, formulas[i], options); err != nil {
			return err
		}
	}
	return s.stopped()
}

// countInScope does each count of a formula on the whole scope, so that all
// components share it, in place of repeating it among the parts that each asks about.
func (s *solver[S]) countInScope(f prop.Formula) {
	for _, v := range circuit.Extract(s.query.Graph, f).Inputs {
		if call := s.query.Predicates[v].Call; usesData(call) && s.stopped() == nil {
			s.count(s.question(call), s.scope)
		}
	}
}

// minimalComponents applies equation (1.5) to the solution set. It returns the sets that it passes through:
// the solutions, the non-solutions below them, the solutions below those, and so on to the last component.
func (s *solver[S]) minimalComponents(result *Result, options Options) (descent []S, err error) {
	descent = []S{s.scope}
	if isConvex(s.query) {
		return descent, s.cut(result, options, s.query.Formula)
	}
	whole := s.print(result, options, s.query.Formula)[0]
	defer s.describeLayers(result, whole)
	for rest := s.scope; !s.isEmpty(rest); {
		limits.Report(s.ctx, "separating component %d", len(result.Components)+1)
		// What remains has a more general non-member, which has a more general member in turn.
		gaps := s.Difference(s.below(s.hull(rest), rest), rest)
		remainder := s.below(rest, gaps)
		members, formula := rest, ""
		if !s.isEmpty(remainder) {
			members, descent = s.Difference(rest, remainder), append(descent, gaps, remainder)
		} else if rest == s.scope {
			formula = whole
		}
		if err := s.component(result, members, formula, options); err != nil {
			return nil, err
		}
		rest = remainder
	}
	return descent, s.stopped()
}

// describeLayers gives queries to the components of equation (1.5). Each is the
// part of the solution set that is below its own G, but not below the next one's.
func (s *solver[S]) describeLayers(result *Result, whole string) {
	if len(result.Components) == 1 && result.Components[0].Formula != "" {
		return
	}
	variable, components := patternVariable(s.query), result.Components
	below := func(border *Set) string {
		var calls []string
		for p := range border.All() {
			calls = append(calls, fmt.Sprintf("is_more_specific(%s, %s)", variable, p.Format(result.Language)))
		}
		return "(" + strings.Join(calls, " | ") + ")"
	}
	for i := range components {
		last := i == len(components)-1
		if last && s.stopped() != nil || i > 0 && !writable(components[i].G) || !last && !writable(components[i+1].G) {
			continue
		}
		components[i].query = func() string {
			query := "(" + whole + ")"
			if i > 0 {
				query += " & " + below(components[i].G)
			}
			if !last {
				query += " & !" + below(components[i+1].G)
			}
			return query
		}
	}
}

// writable reports whether a border is small enough to be written into a query.
func writable(border *Set) bool {
	const most = 100_000 // as many operands as a query is promised to take
	return border != nil && border.size.Cmp(big.NewInt(most)) <= 0
}

// print writes formulas, with the bound on length if there is one, and adds the names that they use to the result.
func (s *solver[S]) print(result *Result, options Options, roots ...prop.Formula) []string {
	q := s.query.Clone()
	for _, p := range q.Predicates {
		if p.Name != p.Call.Text {
			result.Definitions = append(result.Definitions, prop.Let{Name: p.Name, Formula: p.Call.Text})
		}
	}
	if options.MaxLength != nil {
		short := q.Graph.Var(len(q.Predicates))
		q.Predicates = append(q.Predicates, prop.Predicate{Name: fmt.Sprintf("length_at_most(%s, %d)", patternVariable(q), *options.MaxLength)})
		roots = slices.Clone(roots)
		for i, root := range roots {
			roots[i] = q.Graph.And(root, short)
		}
	}
	lets, formulas := q.Print(roots...)
	result.Definitions = append(result.Definitions, lets...)
	return formulas
}

// patternVariable returns the name that the query's calls use for the pattern.
func patternVariable(q *prop.Query) string {
	for _, p := range q.Predicates {
		if p.Call != nil {
			_, arguments, _ := strings.Cut(p.Call.Text, "(")
			variable, _, _ := strings.Cut(arguments, ",")
			return strings.TrimSpace(strings.TrimSuffix(variable, ")"))
		}
	}
	return "p"
}
