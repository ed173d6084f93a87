package theory

import (
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/jobs"
)

// MostNamed is how many things of one kind are named before the rest are counted.
const MostNamed = 8

// Undefined returns a notice for each predicate that the clauses call, and that neither they nor the examples
// have anywhere else. It counts as false, and is often a misspelling.
func Undefined(clauses, examples []syntax.Clause) (notices []string) {
	var heads []syntax.Term
	for i, c := range clauses {
		if i == 0 || len(c.Head) != 1 || len(heads) == 0 || c.Head[0].Predicate() != heads[len(heads)-1].Predicate() {
			heads = append(heads, c.Head...)
		}
	}
	for _, e := range examples {
		heads = append(heads, e.Atoms()...)
	}
	defined := PredicatesOf(heads)
	known, count := setOf(defined), 0
	for _, c := range clauses {
		for _, goal := range c.Calls() {
			p := goal.Predicate()
			if goal.Kind != syntax.Symbol || known[p] || p.BelongsToProlog() {
				continue
			}
			known[p], count = true, count+1
			if count <= MostNamed {
				notices = append(notices, fmt.Sprintf("%s: %s is called but has no clauses, so it is false%s", c.At, p, Suggest(p, defined)))
			}
		}
	}
	if count > MostNamed {
		notices = append(notices, fmt.Sprintf("%d more predicates are called but have no clauses", count-MostNamed))
	}
	return notices
}

// Suggest names the known predicate that is most like p, as the end of a message.
func Suggest(p syntax.Predicate, known []syntax.Predicate) string {
	nearest, _ := input.Nearest(p.String(), Names(known))
	if nearest == "" {
		return ""
	}
	return "; the nearest is " + nearest
}

// Names writes each predicate as syntax.ParsePredicate reads it.
func Names(predicates []syntax.Predicate) []string {
	var names []string
	for _, p := range predicates {
		names = append(names, p.String())
	}
	return names
}

// FormatFacts writes the atoms as facts, one to a line.
func FormatFacts(atoms []syntax.Term) string {
	facts := make([]syntax.Clause, len(atoms))
	for i := range atoms {
		facts[i].Head = atoms[i : i+1]
	}
	return syntax.Format(facts)
}

// Ignoring writes the advice to leave these predicates out.
func Ignoring(predicates ...string) string {
	return jobs.Option("Task.Ignore", strings.Join(predicates, ","))
}

// Normalize applies syntax.Normalize to each list in place.
func Normalize(lists ...*[]syntax.Clause) (err error) {
	for i := 0; i < len(lists) && err == nil; i++ {
		*lists[i], err = syntax.Normalize(*lists[i])
	}
	return err
}
