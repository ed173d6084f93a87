package mine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Ranked is a solution with its score.
type Ranked struct {
	Pattern prop.Pattern
	Score   float64
	// Frequencies has the number of rows that the pattern covers in each data set.
	Frequencies []int
}

// mostRanked limits Options.Top. A longer ranking is better made from the list of all solutions.
const mostRanked = 1_000_000

// checkRanking makes sure that the options for a ranking are whole, and fit the data.
func checkRanking(o Options, language prop.Language, data []*DataSet) error {
	switch {
	case o.Top == 0 && o.By == (Score{}):
		return nil
	case o.Top < 1 || o.Top > mostRanked:
		return fmt.Errorf("%s needs a number of patterns from 1 to the limit of %d", jobs.Option("Options.Top", "K"), mostRanked)
	case !o.By.wellFormed():
		return fmt.Errorf("a ranking needs %s, which is %s", jobs.Option("Options.By", "SCORE"), scoreForms)
	case o.By.A == o.By.B:
		return fmt.Errorf("the score %s compares a data set with itself", o.By)
	case o.By.Item != "" && language != prop.Itemsets:
		return errors.New("the confidence of a rule is for itemsets; confidence:A,B is for any patterns")
	}
	for _, name := range o.By.DataSets() {
		if indexOf(data, name) < 0 {
			return fmt.Errorf("the score %s has no data set %s; give it with [Mine.Data = %[2]s=FILE]%s", o.By, name, available(data))
		}
	}
	if item := input.Normal(o.By.Item); item != "" && !slices.Contains(data[indexOf(data, o.By.DataSets()[0])].items, item) {
		nearest, _ := input.Nearest(item, symbolsOf(data))
		return fmt.Errorf("the item %q of the rule is not in %s; the nearest is %q", item, o.By.A, nearest)
	}
	return nil
}

// ranking keeps the best patterns so far.
type ranking struct {
	scale
	size int
	// classes are the rows of A and of B. For a rule, A includes B.
	classes []rows
	best    []entry
	// bar is what a pattern must beat, once there are enough.
	bar *rank
}

type entry struct {
	rank
	pattern prop.Pattern
}

func (r *ranking) split(frequencies []int) (a, b int) {
	switch {
	case len(r.classes) == 1:
		return frequencies[0], 0
	case r.classes[1].lacking:
		return frequencies[0] - frequencies[1], frequencies[1]
	}
	return frequencies[0], frequencies[1]
}

func (r *ranking) beaten(by rank) bool { return r.bar == nil || by.compare(*r.bar) < 0 }

func (r *ranking) visitor(closed bool) *visitor {
	return &visitor{
		counted: r.classes, closed: closed,
		promising: func(frequencies []int, length int) bool {
			a, b := r.split(frequencies)
			return r.beaten(r.scale.best(a, b, length))
		},
		take: func(pattern func() prop.Pattern, frequencies []int, length int) {
			a, b := r.split(frequencies)
			if own := r.rank(a, b, length); r.beaten(own) {
				r.best = append(r.best, entry{own, pattern()})
			}
			// Sorting in batches keeps a long ranking linear, apart from a logarithm.
			if len(r.best) >= r.size+r.size/4 {
				r.settle()
			}
		},
	}
}

func (r *ranking) settle() {
	if r.bar != nil && len(r.best) == r.size {
		return
	}
	slices.SortFunc(r.best, func(a, b entry) int { return cmp.Or(a.compare(b.rank), shorter(a.pattern, b.pattern)) })
	if len(r.best) >= r.size {
		r.best, r.bar = r.best[:r.size], new(r.best[r.size-1].rank)
	}
}

// needed returns the fewest rows of each class with which a pattern could still enter. Only χ² has a use for rows of B.
func (r *ranking) needed() (a, b int) {
	a, b = sort.Search(r.rowsA+1, func(a int) bool { return r.beaten(r.rank(a, 0, 0)) }), r.rowsB+1
	if r.Measure == ChiSquare {
		reaches := func(own rank) bool { return r.bar == nil || own.score >= r.bar.score }
		a = sort.Search(r.rowsA+1, func(a int) bool { return reaches(r.rank(a, 0, 0)) })
		b = sort.Search(r.rowsB+1, func(b int) bool { return reaches(r.rank(0, b, 0)) })
	}
	return a, b
}

// top finds the best solutions by branch and bound. A good score takes many rows of one class. So each round ranks the
// solutions with a minimum frequency, which the solver can push into any query, and lowers that until no rarer pattern could enter.
func (s *solver[S]) top(options Options) ([]Ranked, error) {
	r := s.newRanking(options)
	a, b := r.rowsA+1, r.rowsB+1
	for needA, needB := r.needed(); needA < a || needB < b; needA, needB = r.needed() {
		// The frequent patterns can multiply with each step down, so the steps are short.
		nextA, nextB := min(a, max(a*7/10, needA, 1)), min(b, max(b*7/10, needB, 1))
		r.best, r.bar = nil, nil
		if nextA == a && nextB == b {
			if err := s.rankAll(r, options); err != nil {
				return nil, err
			}
			break
		}
		a, b = nextA, nextB
		limits.Report(s.ctx, "ranking the solutions that cover at least %d rows of %s", a, options.By.A)
		s.walk(s.solveWith(options.By, r.classes, a, b), r.visitor(options.Closed))
		r.settle()
		if err := s.stopped(); err != nil {
			return nil, err
		}
	}
	patterns := make([]prop.Pattern, len(r.best))
	for i, e := range r.best {
		patterns[i] = e.pattern
	}
	top := []Ranked{}
	for pattern, frequencies := range s.view(s.scope).these(patterns, true) {
		top = append(top, Ranked{pattern, r.best[len(top)].score, frequencies})
	}
	return top, s.stopped()
}

func (s *solver[S]) newRanking(options Options) *ranking {
	r := &ranking{scale: scale{Measure: options.By.Measure}, size: options.Top}
	for _, name := range options.By.DataSets() {
		r.classes = append(r.classes, rows{data: indexOf(s.data, name)})
	}
	r.rowsA = s.data[r.classes[0].data].Rows()
	if options.By.Item != "" {
		r.classes = append(r.classes, rows{data: r.classes[0].data, lacking: true, item: input.Normal(options.By.Item)})
	} else if len(r.classes) > 1 {
		r.rowsB = s.data[r.classes[1].data].Rows()
	}
	return r
}

// rankAll is the last round, for a query with too few solutions that score. Those that cover no
// row of either class tie, and there may be no end to them, so the first few stand for all.
func (s *solver[S]) rankAll(r *ranking, options Options) error {
	defer r.settle()
	all, v := s.solveWith(options.By, r.classes, 0, 0), r.visitor(options.Closed)
	if options.Closed {
		return s.walkClosed(all, v)
	}
	absent := all
	for _, class := range r.classes {
		absent = s.Difference(absent, s.count(count{rows{data: class.data}, 1}, absent))
	}
	s.walk(s.Difference(all, absent), v)
	for taken := 0; taken < r.size && !s.isEmpty(absent) && s.stopped() == nil; taken++ {
		p := s.first(absent)
		v.take(func() prop.Pattern { return p }, make([]int, len(r.classes)), int(min(p.Length(), maxItems)))
		absent = s.Difference(absent, s.generalizing(absent, p))
	}
	return s.stopped()
}

// solveWith returns the solutions that cover at least a rows of the first class, or b of the second.
// These go into the formula, so that they are evaluated when they prune most.
func (s *solver[S]) solveWith(by Score, classes []rows, a, b int) S {
	q := s.query.Clone()
	add := func(call prop.Call) prop.Formula {
		q.Predicates = append(q.Predicates, prop.Predicate{Call: &call})
		return q.Graph.Var(len(q.Predicates) - 1)
	}
	conjuncts, frequent := []prop.Formula{q.Formula}, []prop.Formula(nil)
	for i, name := range by.DataSets() {
		if least := []int{a, b}[i]; least <= s.data[classes[i].data].Rows() {
			frequent = append(frequent, add(prop.Call{Kind: prop.MinimumFrequency, Data: name, Threshold: prop.Threshold{Count: int64(least)}}))
		}
	}
	if a > 0 {
		conjuncts = append(conjuncts, q.Graph.Or(frequent...))
	}
	if by.Item != "" {
		conjuncts = append(conjuncts, add(prop.Call{Kind: prop.IsMoreSpecific, Constant: prop.Itemset(classes[1].item)}).Not())
	}
	// What is known of a formula must not carry over: after a few rounds it would be evaluated on all patterns.
	round := *s
	round.query, round.formulas, round.orders = q, map[prop.Formula]*knowledge[S]{}, map[prop.Formula]order{}
	solutions := round.solve(q.Graph.And(conjuncts...), s.scope)
	s.err = round.err
	return solutions
}
