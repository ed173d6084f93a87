package lgri

import (
	"math"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// reduction is a reduced lgg, with the substitution that reduces it, which is what a certificate needs.
type reduction struct {
	*candidate
	pairs  []flat.Pair
	images []flat.Term
}

// merger is one step towards the least generalization.
type merger struct {
	saturation *reduction
	merged     *reduction // nil in the first step, which has no clause to merge with
}

func (m merger) result() *candidate {
	if m.merged != nil {
		return m.merged.candidate
	}
	return m.saturation.candidate
}

// merge returns the least clause of the language that subsumes both c, if it is not nil, and the clause that
// describes a countermodel. That has the model's false atoms that matter as its head, and its own true atoms
// as its body. Reducing it first shrinks the lgg by as much as it shrinks itself.
func (l *learner) merge(c *candidate, countermodel flat.Clause) (m merger, ok bool) {
	base := l.base
	if l.anyHead() {
		countermodel.Body, base = slices.Concat(base.atoms, countermodel.Body), nil
	}
	m.saturation = l.reduce(l.product(newGraph(l.Meter, base, countermodel.Literals()), nil))
	return l.mergeWith(c, m)
}

// mergeWith completes a step that has only its saturation.
func (l *learner) mergeWith(c *candidate, m merger) (_ merger, ok bool) {
	if c == nil {
		m.saturation = l.cut(m.saturation)
	} else if m.saturation != nil {
		m.merged = l.cut(l.reduce(l.product(l.side(c), l.side(m.saturation.candidate))))
	}
	return m, l.Meter.Err() == nil
}

// carriesBase reports whether a candidate stands for itself with the background's model in its body.
func (l *learner) carriesBase() bool {
	return l.modes == nil && !l.anyHead()
}

func (l *learner) side(c *candidate) *graph {
	if l.carriesBase() {
		return newGraph(l.Meter, l.base, c.Literals())
	}
	return newGraph(l.Meter, nil, c.Literals())
}

// reduce returns nil if the meter stops.
func (l *learner) reduce(p *product) *reduction {
	return l.reduceLiterals(p.atoms, p.types(), p.Pairs)
}

func (l *learner) reduceLiterals(atoms []flat.Atom, types []int32, pairs []flat.Pair) *reduction {
	if l.Meter.Err() != nil {
		return nil
	}
	for n, sort := range types {
		atoms = append(atoms, flat.Atom{Relation: l.tags[sort], Args: []flat.Term{flat.Variable(n)}})
	}
	var context []flat.Atom
	if l.carriesBase() {
		context = l.context(atoms)
	}
	kept, images := match.Core(l.Meter, atoms, context)
	if l.Meter.Err() != nil {
		return nil
	}
	kept = slices.DeleteFunc(kept, func(a flat.Atom) bool {
		return l.modes != nil && a.Relation >= 0 && theory.IsAuxiliary(l.Symbols.Predicates()[a.Relation])
	})
	c, renaming := l.arrange(&candidate{Clause: flat.FromLiterals(kept), types: types, mode: l.head})
	if !l.options.Certify || pairs == nil && len(images) > 0 {
		return &reduction{candidate: c}
	}
	return &reduction{c, pairs, flat.Atom{Args: images}.Apply(renaming).Args}
}

// context returns the atoms of the background's model that the literals could be mapped to. The head's variables
// cannot move, so only a literal without them can go there. It then hangs on a constant, or its whole part goes.
func (l *learner) context(literals []flat.Atom) []flat.Atom {
	c := flat.FromLiterals(literals)
	inHead := func(t flat.Term) bool { return t.IsVariable() && slices.Contains(c.Head[0].Args, t) }
	reach := datalog.ReachOf(c.Body, c.Head[0].Args)
	reach.Entries, reach.Radius = nil, math.MaxInt
	var constants []flat.Term
	entered := map[datalog.Column]bool{}
	for _, a := range c.Body {
		for i, t := range a.Args {
			if !t.IsVariable() {
				constants = append(constants, t)
			}
			if column := (datalog.Column{Relation: a.Relation, Index: i}); !slices.ContainsFunc(a.Args, inHead) && !entered[column] {
				reach.Entries, entered[column] = append(reach.Entries, column), true
			}
		}
	}
	return l.Around(constants, reach)
}

// arrange puts a clause in the form in which it is printed. It also returns how its variables were renamed.
func (l *learner) arrange(c *candidate) (*candidate, []flat.Term) {
	if l.modes == nil {
		arranged, renaming := flat.Arrange(c.Clause, nil)
		return &candidate{Clause: arranged}, renaming
	}
	arranged, renaming := flat.Arrange(c.Clause, l.modes.IsReady)
	result := &candidate{Clause: arranged, mode: c.mode, types: make([]int32, flat.VariableCount(arranged.Head, arranged.Body))}
	for n, v := range renaming {
		if v.IsVariable() {
			result.types[v.Number()] = c.types[n]
		}
	}
	return result, renaming
}
