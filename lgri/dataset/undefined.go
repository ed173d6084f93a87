package dataset

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// mostNotices is how many things of one kind are named before the rest are counted.
const mostNotices = 8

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
	defined := theory.PredicatesOf(heads)
	known, count := setOf(defined), 0
	for _, c := range clauses {
		for _, goal := range c.Calls() {
			p := goal.Predicate()
			if goal.Kind != syntax.Symbol || known[p] || p.BelongsToProlog() {
				continue
			}
			known[p], count = true, count+1
			if count <= mostNotices {
				notices = append(notices, fmt.Sprintf("%s: %s is called but has no clauses, so it is false%s", c.At, p, suggest(p, defined)))
			}
		}
	}
	if count > mostNotices {
		notices = append(notices, fmt.Sprintf("%d more predicates are called but have no clauses", count-mostNotices))
	}
	return notices
}

func suggest(p syntax.Predicate, known []syntax.Predicate) string {
	nearest, _ := input.Nearest(p.String(), syntax.PredicateNames(known))
	if nearest == "" {
		return ""
	}
	return "; the nearest is " + nearest
}

// withDeclared adds a clause that fails for each predicate that a directive declares and no clause defines.
// The predicate is then false on purpose, even if Prolog has one of that name.
func withDeclared(program syntax.Program) []syntax.Clause {
	const highestArity = 1000
	var defined map[syntax.Predicate]bool
	clauses := program.Clauses
	for _, d := range program.Directives {
		for _, p := range d.Declares() {
			if defined == nil {
				defined = map[syntax.Predicate]bool{}
				for _, c := range clauses {
					for _, head := range c.Head {
						defined[head.Predicate()] = true
					}
				}
			}
			if !defined[p] && p.Arity <= highestArity && !theory.IsComparison(p) {
				head := syntax.Compound(p.Name, slices.Repeat([]syntax.Term{syntax.NthVariable(0)}, p.Arity)...)
				stub, err := syntax.NewClause(syntax.Compound(":-", head, syntax.Compound("fail")), d.At)
				if err == nil {
					clauses, defined[p] = append(clauses, stub), true
				}
			}
		}
	}
	return clauses
}

func setOf[T comparable](members []T) map[T]bool {
	set := make(map[T]bool, len(members))
	for _, member := range members {
		set[member] = true
	}
	return set
}
