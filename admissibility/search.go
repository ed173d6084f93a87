package admissibility

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Finding says whether a wanted pattern is admissible.
type Finding struct {
	// Outcome has Undecided after a stop, and if no rule forbids Pattern and yet no concrete one was found.
	job.Outcome
	// Query has the predicates that Pattern and Fixed are over.
	Query *prop.Query
	// Pattern has a value for each predicate, less those that only spell out a concrete pattern. It is nil if none was found.
	Pattern []bool
	// Instance is a concrete pattern for it, if the query has built-in predicates or a concrete pattern was wanted.
	Instance *prop.Instance
	// Rules forbid what was wanted, if the answer is No. None of them can be left out.
	Rules []Statement
	// Fixed is nil unless a concrete pattern was wanted. It has the values that this pattern has on any data that
	// obeys the rules, or unless the answer is Yes, those that need no data.
	Fixed []prop.Literal
	// Doubt, if not "", says why Pattern may not be admissible.
	Doubt string
}

// Search looks for an admissible pattern among those that are wanted, which [prop.Query.ReadWanted] reads from text.
func Search(ctx context.Context, wanted *prop.Wanted) (*Finding, error) {
	f := &Finding{Outcome: undecided(slices.Concat(wanted.Query.Warnings, wanted.Warnings)), Query: wanted.Query.Clone()}
	err := f.search(ctx, wanted)
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	return f, err
}

func (f *Finding) search(ctx context.Context, wanted *prop.Wanted) error {
	q := f.Query
	model, err := Derive(ctx, q)
	if err != nil {
		return err
	}
	// Stating the values that need no data lets a refusal cite the rules that they break, and no rule that derives them.
	goal := []prop.Formula{wanted.Formula}
	if wanted.Concrete != nil {
		f.Fixed = valuesWithoutData(q.Predicates[:wanted.Own], *wanted.Concrete)
	}
	for _, l := range f.Fixed {
		goal = append(goal, formulaOf(q, l))
	}
	formula := q.Graph.And(goal...)
	found, err := model.Find(ctx, formula)
	if err != nil {
		return err
	}
	f.Rules = State(q, found.Written, found.Derived)
	if found.Pattern == nil {
		f.Answer = job.No
		return nil
	}
	f.Pattern = found.Pattern[:wanted.Own]
	if found.Instance == nil {
		f.Doubt = model.Doubt()
		return limits.Exceeded("%s", f.Doubt)
	}
	if wanted.Concrete != nil {
		found.Instance.Pattern = *wanted.Concrete
		if err := f.fixForced(ctx, model, formula); err != nil {
			return err
		}
	}
	f.Answer = job.Yes
	if q.HasCalls() {
		f.Instance = found.Instance
	}
	return nil
}

func formulaOf(q *prop.Query, l prop.Literal) prop.Formula {
	return q.Graph.Var(l.Predicate).NotIf(!l.Holds)
}

func valuesWithoutData(predicates []prop.Predicate, pattern prop.Pattern) []prop.Literal {
	values := []prop.Literal{}
	for v, p := range predicates {
		if p.Call != nil && p.Call.Kind != prop.Registered && p.Call.Data == "" && !p.Call.Kind.Weighs() {
			values = append(values, prop.Literal{Predicate: v, Holds: meaning.Holds(p.Call, prop.Instance{Pattern: pattern})})
		}
	}
	return values
}

// fixForced sets Fixed to the values that all admissible models of the formula share with Pattern.
// Each further model differs in at least one of those that remain.
func (f *Finding) fixForced(ctx context.Context, model *Model, formula prop.Formula) error {
	q, shared := f.Query, make([]prop.Literal, len(f.Pattern))
	for v, holds := range f.Pattern {
		shared[v] = prop.Literal{Predicate: v, Holds: holds}
	}
	for {
		var changes []prop.Formula
		for _, l := range shared {
			changes = append(changes, formulaOf(q, l.Not()))
		}
		other, err := model.Find(ctx, q.Graph.And(formula, q.Graph.Or(changes...)))
		if err != nil {
			return err
		}
		if other.Pattern == nil {
			f.Fixed = shared
			return nil
		}
		shared = slices.DeleteFunc(shared, func(l prop.Literal) bool { return other.Pattern[l.Predicate] != l.Holds })
	}
}

// MarshalJSON writes what theta admissible prints for a pattern.
func (f *Finding) MarshalJSON() ([]byte, error) {
	out := struct {
		Holds job.Answer `json:"holds"`
		answers.Scope
		Pattern  []string        `json:"pattern"`
		Instance *prop.Instance  `json:"instance,omitempty"`
		Fixed    map[string]bool `json:"fixed,omitzero"`
		Rules    []Statement     `json:"rules"`
	}{Holds: f.Answer, Scope: answers.Scope{Scope: f.Scope, Incomplete: f.Doubt}, Instance: f.Instance, Rules: f.Rules}
	if f.Pattern != nil {
		out.Pattern = f.Query.Names(f.Pattern)
	}
	if f.Fixed != nil {
		out.Fixed = map[string]bool{}
	}
	for _, l := range f.Fixed {
		out.Fixed[f.Query.Predicates[l.Predicate].Name] = l.Holds
	}
	return jobs.Marshal(out)
}
