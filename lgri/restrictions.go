package lgri

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
)

// Restriction is one of the conditions that the paper puts on the background and the examples.
// None is needed for Generalize to be right, and all together do not ensure that there is a least generalization.
type Restriction struct {
	Name string
	// Source is where the paper states it. Strict enforces those of "Theorem 2".
	Source string
	// Holds is Undecided if checking would have cost too much.
	Holds clauses.Answer
	// Clause is one that breaks the condition, and Reason says how.
	Clause *syntax.Clause
	Reason string
}

// MarshalJSON adds the place of the clause.
func (r Restriction) MarshalJSON() ([]byte, error) {
	var at string
	if r.Clause != nil {
		at = r.Clause.At.String()
	}
	return jobs.Marshal(struct {
		Name   string         `json:"name"`
		Source string         `json:"source"`
		Holds  job.Answer     `json:"holds"`
		Clause *syntax.Clause `json:"clause,omitempty"`
		At     string         `json:"at,omitempty"`
		Reason string         `json:"reason,omitempty"`
	}{r.Name, r.Source, r.Holds, r.Clause, at, r.Reason})
}

const theorem2 = "Theorem 2"

// finding is a clause that breaks a condition, or the zero value.
type finding struct {
	clause *syntax.Clause
	reason string
}

func firstThat(breaks func(syntax.Clause) bool, reason string, groups ...[]syntax.Clause) finding {
	for _, group := range groups {
		if i := slices.IndexFunc(group, breaks); i >= 0 {
			c := group[i]
			return finding{&c, reason}
		}
	}
	return finding{}
}

func (l *learner) restrictions(task syntax.Task) []Restriction {
	// The report only informs, so no condition may hold up the answer for more than a moment.
	const allowance = 20_000_000
	b, s := task.Background, task.Examples
	conditions := []struct {
		name, source string
		check        func() finding
	}{
		{"function-free", theorem2, func() finding { return firstThat(hasCompoundTerm, "it has a compound term", b, s) }},
		{"definite", theorem2, func() finding {
			return firstThat(func(c syntax.Clause) bool { return !c.IsDefinite() || c.CheckLiterals() != nil }, "it is not a definite clause", b, s)
		}},
		{"one head predicate", theorem2, func() finding {
			return firstThat(l.hasOtherHead, "its head is not one atom of the same predicate as the others", s)
		}},
		{"non-tautologous", theorem2, func() finding {
			return unless(slices.ContainsFunc(s, func(e syntax.Clause) bool { return !isTautology(e) }), s[0], "every example is a tautology")
		}},
		{"generative", theorem2, func() finding {
			return firstThat(func(e syntax.Clause) bool { return !e.IsGenerative() }, "a variable of its head is not in its body (Definition 15)", s)
		}},
		{"absolute model", theorem2, func() finding { return l.absoluteModel(b, s) }},
		{"not implied by the background", theorem2, func() finding { return unless(len(l.open) > 0, s[0], "the background implies every example") }},
		{"determined", "Definition 16", l.determined},
		{"no body is an instance of another", "section 3.2", func() finding { return l.distinctBodies(b) }},
		{"one ground head for each predicate", "section 3.2", func() finding { return distinctGroundHeads(b) }},
	}
	report := make([]Restriction, len(conditions))
	for i, condition := range conditions {
		report[i] = Restriction{Name: condition.name, Source: condition.source}
		var found finding
		if l.Meter.Err() != nil || !l.Meter.Within(allowance, func() { found = condition.check() }) {
			continue
		}
		report[i].Holds = clauses.Yes
		if found.clause != nil {
			report[i].Holds, report[i].Clause, report[i].Reason = clauses.No, found.clause, found.reason
		}
	}
	return report
}

func unless(holds bool, c syntax.Clause, reason string) finding {
	if holds {
		return finding{}
	}
	return finding{&c, reason}
}

func firstBroken(report []Restriction) error {
	for _, r := range report {
		if r.Source == theorem2 && r.Holds == clauses.No {
			return r.Clause.At.Errorf("this clause breaks the condition %q of Theorem 2, which %s enforces: %s", r.Name, jobs.Option("Options.Strict", ""), r.Reason)
		}
	}
	return nil
}

func (l *learner) hasOtherHead(e syntax.Clause) bool {
	return !e.IsDefinite() || e.Head[0].Predicate() != l.Target
}

// absoluteModel checks Definition 17 as corrected: an instance of each body atom of an example
// occurs, with either sign, in another clause. As printed it always holds, through the example itself.
func (l *learner) absoluteModel(background, examples []syntax.Clause) finding {
	type occurrence struct {
		atom   syntax.Term
		clause int
	}
	occurrences := map[syntax.Predicate][]occurrence{}
	for _, e := range examples {
		for _, atom := range e.Body {
			occurrences[atom.Predicate()] = nil
		}
	}
	if len(occurrences) == 0 {
		return finding{}
	}
	for i, c := range slices.Concat(examples, background) {
		for _, atom := range c.Atoms() {
			if list, wanted := occurrences[atom.Predicate()]; wanted {
				occurrences[atom.Predicate()] = append(list, occurrence{atom, i})
			}
		}
	}
	for i, e := range examples {
		for _, atom := range e.Body {
			isInstance := func(o occurrence) bool {
				return l.Meter.Check() != nil || o.clause != i && (syntax.Substitution{}).Match(atom, o.atom)
			}
			if !slices.ContainsFunc(occurrences[atom.Predicate()], isInstance) {
				return finding{&e, fmt.Sprintf("no other clause has an instance of %s (Definition 17)", atom)}
			}
		}
	}
	return finding{}
}

// determined checks Definition 16 as it can be decided: in the least model of the background and
// an example's body, each variable of the body has at most one value, given values for the others.
func (l *learner) determined() finding {
	for i, e := range l.Examples {
		if name := l.undeterminedVariable(e, l.examples[i]); name != "" {
			return finding{&e, fmt.Sprintf("%s can have two values while the other variables keep theirs", name)}
		}
	}
	return finding{}
}

func (l *learner) undeterminedVariable(c syntax.Clause, e example) (undetermined string) {
	if len(e.names) == 0 || l.Meter.Err() != nil {
		return ""
	}
	defer l.Undo(l.Suppose(e.Clause))
	l.Close()
	for _, name := range e.names {
		v, twin := syntax.Var(name), syntax.Var(name+"'")
		rule := theory.Rule{Comparisons: []syntax.Term{syntax.Compound(`\==`, v, twin)}}
		for _, atom := range c.Body {
			rule.Body = append(rule.Body, atom)
			if slices.ContainsFunc(atom.Args, v.Equal) {
				rule.Body = append(rule.Body, syntax.Substitution{name: twin}.Apply(atom))
			}
		}
		l.Meter.Add(256 * len(rule.Body))
		l.Violations(l.Compile(rule), func([]flat.Term) bool {
			undetermined = name
			return false
		})
		if undetermined != "" || l.Meter.Check() != nil {
			break
		}
	}
	return undetermined
}

// distinctBodies checks the first side condition of section 3.2, on the clauses that have a body.
func (l *learner) distinctBodies(background []syntax.Clause) finding {
	groups := map[string][]syntax.Clause{}
	for _, c := range background {
		if len(c.Body) == 0 || c.CheckLiterals() != nil {
			continue
		}
		predicates := theory.PredicatesOf(c.Body)
		slices.SortFunc(predicates, syntax.Predicate.Compare)
		key := fmt.Sprint(predicates)
		for _, other := range groups[key] {
			if l.Meter.Check() != nil {
				return finding{}
			}
			if l.mapsOnto(other.Body, c.Body) {
				return finding{&c, fmt.Sprintf("its body is an instance of that of %s", other)}
			}
			if l.mapsOnto(c.Body, other.Body) {
				return finding{&other, fmt.Sprintf("its body is an instance of that of %s", c)}
			}
		}
		groups[key] = append(groups[key], c)
	}
	return finding{}
}

// mapsOnto reports whether some substitution turns one set of atoms into exactly the other.
func (l *learner) mapsOnto(general, specific []syntax.Term) (onto bool) {
	const stepsPerCall = 2000 // about what it costs to set a match up
	l.Meter.Add(stepsPerCall)
	check := func(theta syntax.Substitution) bool {
		image := theta.ApplyAll(general)
		onto = !slices.ContainsFunc(specific, func(atom syntax.Term) bool { return !slices.ContainsFunc(image, atom.Equal) })
		l.Meter.Add(stepsPerCall)
		return !onto && l.Meter.Check() == nil
	}
	l.Meter.Stop(clauses.Substitutions(l.Meter.Context(), syntax.Clause{Body: general}, syntax.Clause{Body: specific}, syntax.Variables(general...), check))
	return onto
}

// distinctGroundHeads checks the second side condition of section 3.2: no two clauses have ground heads of one predicate.
func distinctGroundHeads(background []syntax.Clause) finding {
	first := map[syntax.Predicate]syntax.Clause{}
	for _, c := range background {
		if !c.IsDefinite() || !c.Head[0].IsGround() {
			continue
		}
		if other, ok := first[c.Head[0].Predicate()]; ok {
			return finding{&c, fmt.Sprintf("it has a ground head of the same predicate as %s", other)}
		}
		first[c.Head[0].Predicate()] = c
	}
	return finding{}
}

func isTautology(c syntax.Clause) bool {
	return slices.ContainsFunc(c.Head, func(atom syntax.Term) bool { return slices.ContainsFunc(c.Body, atom.Equal) })
}
