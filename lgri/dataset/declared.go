package dataset

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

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
