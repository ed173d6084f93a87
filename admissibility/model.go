package admissibility

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thetakit/thetakit/internal/query/conflict"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Model is what is known about the admissible patterns of one query. It is safe for concurrent use.
type Model struct {
	query *prop.Query
	// builtIn lists the predicates whose meaning is known.
	builtIn []int
	// dataSets and objects are those that the query names, sorted. No constant has freshLetter.
	dataSets, objects []string
	freshLetter       string
	// tables names the tables of weights, sorted.
	tables []string
	// nonEmpty has the data sets with a percentage threshold anywhere in the query.
	nonEmpty map[string]bool
	// undefined says why the meaning of some predicate is not known in full.
	undefined string
	// allPaired is set if every rule between two predicates was derived in advance.
	allPaired bool

	// effort counts the work of the larger searches: states for strings, and literals otherwise.
	effort atomic.Int64
	// decided counts the literals of all searches.
	decided atomic.Int64

	mu    sync.Mutex
	rules []Rule
	doubt string
}

// Derive returns the model of a query, with the rules that relate one or two of its predicates,
// or some of them if there are very many.
// It is an error if the written rules leave no pattern admissible.
func Derive(ctx context.Context, q *prop.Query) (*Model, error) {
	m := &Model{query: q, nonEmpty: map[string]bool{}}
	for i, p := range q.Predicates {
		switch {
		case p.Call == nil:
		case p.Call.Kind == prop.Registered:
			m.undefined = "only the registered rules of " + p.Call.Name + " are known"
		case p.Call.Data != "" && q.Language == prop.Clusterings:
			m.undefined = "frequencies are not related to links or clusters"
			fallthrough
		default:
			m.builtIn = append(m.builtIn, i)
		}
	}
	m.collectNames()
	m.addRegisteredRules(ctx)
	registered := len(m.rules)
	var pairs []Rule
	pairs, m.allPaired = m.allPairRules(ctx)
	if !m.allPaired {
		pairs = distinctRules(append(pairs, m.neighbourRules(ctx)...))
	}
	m.rules = append(m.rules, pairs...)
	if err := limits.Err(ctx); err != nil {
		return nil, err
	}
	if len(q.Rules)+registered == 0 {
		return m, nil
	}
	found, err := m.Find(ctx, prop.True)
	if err != nil || found.Pattern != nil {
		return m, err
	}
	return nil, m.contradiction(found)
}

func (m *Model) collectNames() {
	for _, i := range m.builtIn {
		c := m.query.Predicates[i].Call
		switch c.Kind {
		case prop.MinimumFrequency, prop.MaximumFrequency, prop.Association:
			m.dataSets = append(m.dataSets, c.Data)
			m.nonEmpty[c.Data] = m.nonEmpty[c.Data] || c.Threshold.Share != nil
		case prop.MustLink, prop.MustNotLink:
			m.objects = append(m.objects, c.Objects[:]...)
		}
	}
	slices.Sort(m.dataSets)
	slices.Sort(m.objects)
	m.dataSets, m.objects = slices.Compact(m.dataSets), slices.Compact(m.objects)
	m.freshLetter, m.tables = meaning.FreshLetter(m.query), meaning.Tables(m.query)
}

// Rules returns the derived rules so far. Later calls return longer lists with the same beginning.
func (m *Model) Rules() []Rule {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clip(m.rules)
}

// Doubt says why an inadmissible pattern may have been let through. It is "" if none has.
func (m *Model) Doubt() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return cmp.Or(m.doubt, m.undefined)
}

// Undefined is the part of Doubt that no search can lift: a predicate whose meaning is not known in full.
func (m *Model) Undefined() string { return m.undefined }

// Realization is the verdict on one pattern.
type Realization struct {
	// Steps is what the verdict cost, at about 250 to the microsecond. Searches that run at the same time add to it.
	Steps int64
	// Instance is a concrete pattern with data. It is nil if the pattern is inadmissible, or in doubt.
	Instance *prop.Instance
	// Broken is a derived rule that the pattern breaks, or nil if it is admissible.
	Broken *Rule
}

// Realize judges a pattern, which has a value for each predicate, by the meaning of the predicates.
// It does not look at the written rules.
func (m *Model) Realize(ctx context.Context, pattern []bool) (Realization, error) {
	for _, rule := range m.Rules() {
		if rule.excludes(pattern) {
			return Realization{Broken: &rule}, nil
		}
	}
	literals := make([]prop.Literal, len(m.builtIn))
	for i, p := range m.builtIn {
		literals[i] = prop.Literal{Predicate: p, Holds: pattern[p]}
	}
	spent := func() int64 { return 40*m.effort.Load() + 150*m.decided.Load() }
	before := spent()
	realization, err := m.realize(ctx, literals)
	realization.Steps = spent() - before
	return realization, err
}

// coreEffort limits the shortening of a rule, which takes quadratic time if the rule is long anyway.
const coreEffort = 500_000

func (m *Model) realize(ctx context.Context, literals []prop.Literal) (Realization, error) {
	instance, verdict := m.decide(ctx, literals)
	var core []prop.Literal
	if verdict == impossible {
		core = conflict.Minimal(literals, coreEffort+100*len(literals), func(some []prop.Literal) bool {
			const few = 20 // literals, whose cost Complete charges in advance
			m.effort.Add(int64(max(len(some)-few, 0)))
			_, verdict := m.decide(ctx, some)
			return verdict == impossible || ctx.Err() != nil // the core is then thrown away
		})
	}
	// A search that the context cut short must not pass for one that ran out of its budget.
	if err := limits.Err(ctx); err != nil {
		return Realization{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch verdict {
	case possible:
		return Realization{Instance: new(m.withOtherData(instance))}, nil
	case unknown:
		m.doubt = "the search for a concrete pattern ran out of its budget"
		return Realization{}, nil
	}
	rule := m.newRule(core)
	m.rules = append(m.rules, rule)
	return Realization{Broken: &rule}, nil
}
