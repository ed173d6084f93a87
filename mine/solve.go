package mine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// solver evaluates formulas to sets of patterns.
//
// Every formula is evaluated among the patterns that can still matter: a
// conjunct among the solutions of those before it. That is how both factors of a
// version space are pushed into the search. "Rare in E" has astronomically many
// solutions, but after "frequent in D" only D's frequent patterns are counted in E.
type solver[S comparable] struct {
	space[S]
	ctx   context.Context
	query *prop.Query
	data  []*DataSet
	err   error

	// scope has every pattern that any formula will be asked about.
	scope     S
	formulas  map[prop.Formula]*knowledge[S]
	counts    map[count]*knowledge[S]
	functions map[*prop.Call]*knowledge[S]
	orders    map[prop.Formula]order
}

// count is a question to the data. Several predicates may ask the same one.
type count struct {
	rows
	threshold int
}

// knowledge is what has been found out about a condition.
type knowledge[S comparable] struct {
	asked, holds S
	evaluations  int
}

// maxEvaluations is how often a shared formula is evaluated among new patterns
// before it is evaluated on the whole scope. Without such a bound, nested sharing
// would take exponential time.
const maxEvaluations = 4

// unlimited takes its place where the whole scope may be far too much to go through.
const unlimited = math.MaxInt

func newSolver[S comparable](ctx context.Context, sp space[S], q *prop.Query, data []*DataSet) *solver[S] {
	return &solver[S]{
		space: sp, ctx: ctx, query: q, data: data, scope: sp.all(),
		formulas: map[prop.Formula]*knowledge[S]{}, counts: map[count]*knowledge[S]{}, orders: map[prop.Formula]order{},
		functions: map[*prop.Call]*knowledge[S]{},
	}
}

// stopped returns the reason why results can no longer be trusted, or nil.
func (s *solver[S]) stopped() error {
	if s.err == nil {
		s.err = s.Err()
	}
	if s.err == nil {
		s.err = limits.Err(s.ctx)
	}
	return s.err
}

func (s *solver[S]) none() S { return s.Difference(s.scope, s.scope) }

// solve returns the patterns among the given ones that satisfy f.
func (s *solver[S]) solve(f prop.Formula, among S) S {
	g := s.query.Graph
	switch {
	case f == prop.True || s.isEmpty(among):
		return among
	case f == prop.False || s.stopped() != nil:
		return s.none()
	case g.Op(f) == prop.OpVar:
		return s.literal(s.query.Predicates[g.Variable(f)].Call, !f.Negated(), among)
	}
	return recall(s, s.formulas, f, among, maxEvaluations, func(among S) S {
		switch {
		case g.Op(f) == prop.OpXor:
			return s.exclusiveOr(f, among)
		case f.Negated():
			solutions := s.none()
			for _, operand := range g.Operands(f) {
				solutions = s.Union(solutions, s.solve(operand.Not(), among))
			}
			return solutions
		}
		conjuncts := formula.Conjuncts(g, f)
		slices.SortStableFunc(conjuncts, func(a, b prop.Formula) int { return s.order(a).compare(s.order(b)) })
		among = s.boundRoughly(conjuncts, among)
		for _, conjunct := range conjuncts {
			among = s.solve(conjunct, among)
		}
		return among
	})
}

// recall answers from what is known about a condition if it can, and otherwise evaluates it.
func recall[S, K comparable](s *solver[S], known map[K]*knowledge[S], key K, among S, evaluations int, evaluate func(S) S) S {
	k := known[key]
	switch {
	case k == nil:
		k = &knowledge[S]{among, evaluate(among), 1}
		known[key] = k
		return k.holds
	case k.asked == among:
		return k.holds
	case s.includes(k.asked, among):
	case k.evaluations >= evaluations:
		k.asked, k.holds = s.scope, evaluate(s.scope)
	default:
		holds := evaluate(among)
		*k = knowledge[S]{s.Union(k.asked, among), s.Union(k.holds, holds), k.evaluations + 1}
		return holds
	}
	return s.Intersect(among, k.holds)
}

// exclusiveOr solves each operand in whichever sign has the fewer solutions.
func (s *solver[S]) exclusiveOr(f prop.Formula, among S) S {
	a, b, negated := s.summands(f)
	first, second := s.solve(a, among), s.solve(b, among)
	odd := s.Union(s.Difference(first, second), s.Difference(second, first))
	if negated {
		return s.Difference(among, odd)
	}
	return odd
}

// literal returns the patterns on which a predicate has the given value.
func (s *solver[S]) literal(call *prop.Call, value bool, among S) S {
	var found S // those on which the monotone form holds, or is_more_specific or disjoint itself
	switch call.Kind {
	case prop.IsMoreSpecific:
		found, value = s.specializing(among, call.Constant), !value
	case prop.Disjoint:
		found, value = s.disjoint(among, call.Constant), !value
	case prop.Exhausts:
		found = s.exhausting(among, call.Constant)
	case prop.Covers, prop.IsMoreGeneral:
		found = s.generalizing(among, call.Constant)
	case prop.LengthAtMost:
		found = s.AtMost(among, int(min(call.N, math.MaxInt32)))
	case prop.LengthAtLeast:
		found = s.AtMost(among, int(min(call.N-1, math.MaxInt32)))
	case prop.SumAtMost, prop.SumAtLeast, prop.MaxAtMost, prop.MaxAtLeast, prop.MinAtLeast, prop.MinAtMost:
		var err error
		found, err = s.weigher().weigh(among, call)
		s.err = cmp.Or(s.err, err)
	case prop.Registered:
		found = s.registered(call, among)
	default:
		found = s.count(s.question(call), among)
	}
	if value == isMonotone(call) {
		return found
	}
	return s.Difference(among, found)
}

func isMonotone(call *prop.Call) bool {
	switch call.Kind {
	case prop.MinimumFrequency, prop.Exhausts, prop.Covers, prop.IsMoreGeneral, prop.LengthAtMost, prop.SumAtMost, prop.MaxAtMost, prop.MinAtLeast:
		return true
	case prop.Registered:
		return !call.Definition.Antimonotone
	}
	return false
}

// question returns the count that decides a predicate on data: it is reached
// exactly if minimum_frequency holds, or if one of the other two fails.
func (s *solver[S]) question(call *prop.Call) count {
	c := count{rows: rows{data: indexOf(s.data, call.Data)}}
	size := int64(s.data[c.data].Rows())
	switch call.Kind {
	case prop.MinimumFrequency:
		c.threshold = int(min(meaning.Ceil(call.Threshold, size), size+1))
	case prop.MaximumFrequency:
		c.threshold = int(min(meaning.Floor(call.Threshold, size), size) + 1)
	default: // an association fails if the pattern covers a row without the item
		c.lacking, c.item, c.threshold = true, call.Item, 1
	}
	return c
}

func (s *solver[S]) count(c count, among S) S {
	if c.threshold <= 0 {
		return among
	}
	return recall(s, s.counts, c, among, unlimited, func(among S) S {
		limits.Report(s.ctx, "finding the patterns that cover at least %d rows of %s", c.threshold, s.data[c.data].Name)
		found, err := s.frequent(among, c.rows, c.threshold)
		if s.err == nil {
			s.err = err
		}
		return found
	})
}
