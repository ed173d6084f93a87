package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/entail"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

// searchClausal finds the least generalization over the input's constants, and then again with one more constant.
// A least generalization among all clauses would be equivalent to its renamings, and so would need no constant
// but the input's. If the second clause is strictly less general than the first, there is therefore none.
func (l *learner) searchClausal() answer {
	if dominant := l.dominantExample(); dominant != nil {
		// Every generalization implies this example, whatever constants it has.
		found := answer{status: Least, clause: l.simplify(dominant), sound: true, tree: l.newTree()}
		found.tree.impliedByAll(l.exampleRules(), found.clause)
		return found
	}
	relations := l.relations()
	first, firstTree := l.ascend(relations)
	if l.Meter.Err() != nil {
		return answer{}
	}
	found := answer{status: Least, clause: l.simplify(first), sound: true}

	mark, base := l.Mark(), l.base
	defer func() {
		l.Undo(mark)
		l.base = base
	}()
	l.Admit(l.Symbols.Constant(l.FreshConstant()))
	l.Close()
	l.base = newGraph(l.Meter, nil, l.Since(datalog.Mark{}))
	second, secondTree := l.ascend(relations)
	if l.Meter.Err() != nil {
		return found
	}
	if l.implies(second, found.clause.Clause) {
		found.tree = secondTree
		found.tree.impliedBy(second, found.clause)
		return found
	}
	second = l.simplify(second)
	found.status, found.witnesses, found.tree = None, []*candidate{found.clause, second}, firstTree
	if found.tree != nil {
		q := l.Ask(first.Clause, l.ruleOf(second))
		model, _ := q.Countermodel(flat.Clause{})
		q.End()
		found.tree.escape(1, model)
	}
	return found
}

func (l *learner) relations() []flat.Relation {
	var relations []flat.Relation
	for _, p := range theory.PredicatesOf(l.Atoms()) {
		relations = append(relations, l.Symbols.Relation(p))
	}
	return relations
}

// ascend merges the clauses that describe countermodels until there is none left. Taking maximal and minimal
// models in turn removes positive and negative literals in bulk, which keeps the clause small.
func (l *learner) ascend(relations []flat.Relation) (c *candidate, t *tree) {
	t = l.newTree()
	maximal := true
	for from := l.firstUncovered(c, 0); from < len(l.open) && l.Meter.Err() == nil; from = l.firstUncovered(c, from) {
		e := l.open[from]
		falsified := l.extremeCountermodel(c, e, relations, maximal)
		step, ok := l.merge(c, falsified)
		if !ok {
			break
		}
		t.branch(t.split(e, falsified.Body), e, nil, step)
		c, maximal = step.result(), !maximal
		limits.Report(l.Meter.Context(), "merged %d of %d examples into %d literals", from, len(l.open), len(c.Head)+len(c.Body))
	}
	return c, t
}

// extremeCountermodel returns the false atoms and the true ones, other than the background's, of a model of c in which
// the example is false. Each atom in turn gets the preferred value if it still can, so the model is the same whichever
// solver is used.
func (l *learner) extremeCountermodel(c *candidate, e example, relations []flat.Relation, maximal bool) flat.Clause {
	var q *entail.Question
	if c == nil {
		q = l.Ask(e.Clause)
	} else {
		q = l.Ask(e.Clause, l.ruleOf(c))
	}
	defer q.End()
	var undecided []flat.Atom
	for _, r := range relations {
		atoms, ok := l.Complement(r)
		undecided = append(undecided, atoms...)
		if !ok || len(undecided) > l.options.MaxLiterals {
			l.Meter.Stop(l.tooLarge)
			return flat.Clause{}
		}
	}
	var decided flat.Clause
	witness := keysOf(q.Countermodel(decided))
	for _, a := range undecided {
		if l.Meter.Check() != nil {
			break
		}
		if witness[a.Key()] != maximal {
			if better := keysOf(q.Countermodel(withValue(decided, a, maximal))); better != nil {
				witness = better
			}
		}
		decided = withValue(decided, a, witness[a.Key()])
	}
	decided.Body = slices.Concat(l.Since(q.Start), decided.Body)
	return decided
}

// withValue extends a clause so that it is false only where the atom has this value.
func withValue(c flat.Clause, a flat.Atom, value bool) flat.Clause {
	if value {
		c.Body = append(c.Body, a)
	} else {
		c.Head = append(c.Head, a)
	}
	return c
}

// keysOf returns nil if there is no model.
func keysOf(model []flat.Atom, found bool) map[string]bool {
	if !found {
		return nil
	}
	keys := make(map[string]bool, len(model))
	for _, a := range model {
		keys[a.Key()] = true
	}
	return keys
}
