package learn

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// grounded returns a task and negative examples that are ground facts: each example's variables become individuals of its own,
// and its body goes to the background. One example may then see the body of another, so if anything has changed,
// that task only guides the search, and the program must be measured on the examples as they were.
func grounded(task syntax.Task, negatives []syntax.Clause) (_ syntax.Task, _ []syntax.Clause, changed bool) {
	all := slices.Concat(task.Examples, negatives)
	task.Background = slices.Clip(task.Background)
	for i, e := range all {
		if e.IsGroundFact() {
			continue
		}
		individuals := syntax.Substitution{}
		for _, name := range syntax.Variables(e.Atoms()...) {
			individuals[name] = syntax.Compound(theory.Auxiliary(fmt.Sprintf("%s of example %d", name, i+1), 0).Name)
		}
		e = e.Apply(individuals)
		for _, atom := range e.Body {
			task.Background = append(task.Background, syntax.Clause{Head: []syntax.Term{atom}, At: e.At})
		}
		all[i], changed = syntax.Clause{Head: e.Head, At: e.At}, true
	}
	task.Examples, negatives = all[:len(task.Examples)], all[len(task.Examples):]
	return task, negatives, changed
}

// private returns the individuals that grounded has made.
func private(symbols *flat.Symbols) map[flat.Term]bool {
	found := map[flat.Term]bool{}
	for c := range flat.Term(symbols.ConstantCount()) {
		if theory.IsAuxiliary(symbols.Term(c, nil).Predicate()) {
			found[c] = true
		}
	}
	return found
}
