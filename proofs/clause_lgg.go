package proofs

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// pair is a variable of an lgg: a term of each side, in places of one type. Without modes the type is zero.
type pair struct {
	sort, left, right term
}

// lggWalk goes through the part of the lgg of two clauses that a generalization in the language can map to,
// and checks that a substitution takes each literal into a third clause. It never stores the lgg.
type lggWalk struct {
	*lgriChecker
	ctx         context.Context
	left, right *world // without a right side, each literal is paired only with itself
	into        *world
	images      map[pair]term
	linked      map[pair]bool
	reached     []pair // the variables whose literals have not been visited yet
	err         error
}

// image checks that whatever subsumes both sides subsumes the given clause too, and returns that.
func (k *lgriChecker) image(ctx context.Context, left, right *world, given Image) (syntax.Clause, error) {
	c, err := k.parseClause(ctx, given.Clause)
	if err != nil {
		return c, err
	}
	w := &lggWalk{lgriChecker: k, ctx: ctx, left: left, right: right, into: k.side(c), images: map[pair]term{}, linked: map[pair]bool{}}
	for _, texts := range given.Map {
		entry, err := k.parseTerms(texts[:]...)
		if err != nil {
			return c, err
		}
		w.images[pair{entry[0], entry[1], entry[2]}] = entry[3]
	}
	switch {
	case k.bias != nil:
		w.followModes()
	case right == nil:
		w.visitLeft()
	default:
		w.followVariables()
	}
	return c, cmp.Or(w.err, limits.Err(ctx))
}

// each visits the pairs of literals of one relation, that have the variable in the column if it is given.
func (w *lggWalk) each(r relation, column int, v pair, right *world, visit func(l, r literal)) {
	for l := range w.left.at(position{r, column, v.left}) {
		if right == nil {
			visit(l, l)
		}
		for partner := range right.at(position{r, column, v.right}) {
			visit(l, partner)
		}
		if w.err != nil || w.ctx.Err() != nil {
			return
		}
	}
}

// visit checks the image of one literal of the lgg, whose argument i is the variable that at returns, or else a constant.
func (w *lggWalk) visit(l literal, at func(i int) (pair, bool)) {
	image := literal{l.relation, slices.Clone(l.args)}
	for i := range l.args {
		if v, ok := at(i); ok {
			image.args[i] = w.images[v]
		}
	}
	if !w.into.has(image) && w.err == nil {
		w.err = fmt.Errorf("the lgg has a literal from %.200s that is not mapped into the next clause", w.atom(l))
	}
}

func (w *lggWalk) link(v pair) {
	if !w.linked[v] {
		w.linked[v] = true
		w.reached = append(w.reached, v)
	}
}

// visitUntyped visits the lgg of two literals without modes, in which equal constants stay.
func (w *lggWalk) visitUntyped(l, r literal) {
	if w.predicates[l.relation].use == ofChecker {
		return
	}
	w.visit(l, func(i int) (pair, bool) {
		v := pair{left: l.args[i], right: r.args[i]}
		if v.left == v.right && !v.left.isVariable() {
			return v, false
		}
		w.link(v)
		return v, true
	})
}

// visitLeft visits the literals of the left side, other than those that the next clause stands for anyway.
func (w *lggWalk) visitLeft() {
	for layer := w.left; layer != nil && layer != w.into.base; layer = layer.base {
		for _, l := range layer.own {
			w.visitUntyped(l, l)
		}
	}
}

// followVariables visits each connected part of the lgg that uses one of the right side's own literals.
// Any other part maps into the background's model, by taking the right term of each pair.
func (w *lggWalk) followVariables() {
	for i := 0; i < len(w.right.own) && w.err == nil && w.ctx.Err() == nil; i++ {
		for l := range w.left.at(position{relation: w.right.own[i].relation}) {
			w.visitUntyped(l, w.right.own[i])
		}
	}
	if w.right.base == nil {
		return
	}
	for ; len(w.reached) > 0 && w.err == nil && w.ctx.Err() == nil; w.reached = w.reached[1:] {
		for _, at := range w.placesInBase(w.reached[0].right) {
			w.each(at.relation, at.column, w.reached[0], w.right.base, w.visitUntyped)
		}
	}
}

// placesInBase returns the columns of the background's model that have the term.
func (k *lgriChecker) placesInBase(t term) []position {
	if k.places == nil {
		k.places = map[term][]position{}
		for r, table := range k.base.tables {
			for column := range k.predicates[r].Arity {
				for _, row := range table.rows {
					at := position{r, column, row[column]}
					if known := k.places[at.value]; r != domain && (len(known) == 0 || known[len(known)-1] != at) {
						k.places[at.value] = append(known, at)
					}
				}
			}
		}
	}
	return k.places[t]
}

// followModes visits the head, and then layer by layer the literals whose inputs are linked.
func (w *lggWalk) followModes() {
	var outputs []pair // linked only once the layer is complete
	under := func(m mode, isHead bool) func(l, r literal) {
		return func(l, r literal) {
			at := func(i int) (pair, bool) {
				return pair{m.places[i].sort, l.args[i], r.args[i]}, m.places[i].isVariable()
			}
			var links []pair
			for i, p := range m.places {
				switch v, _ := at(i); {
				case p.isInput() && isHead, p.role == syntax.Output && !isHead:
					links = append(links, v)
				case p.isInput() && !w.linked[v]:
					return
				}
			}
			if m.agrees(l, r) {
				w.visit(l, at)
				outputs = append(outputs, links...)
			}
		}
	}
	w.each(w.head.relation, 0, pair{}, w.right, under(w.head, true))
	for layer := 1; (layer == 1 || len(outputs) > 0) && (w.bias.depth == 0 || layer <= w.bias.depth); layer++ {
		w.reached = nil
		for _, v := range outputs {
			w.link(v)
		}
		outputs = nil
		for i := 0; layer == 1 && i < len(w.bias.byInput[0]); i++ {
			m := w.bias.byInput[0][i]
			w.each(m.relation, 0, pair{}, w.right, under(m, false))
		}
		for _, v := range w.reached {
			for _, m := range w.bias.byInput[v.sort] {
				for column, p := range m.places {
					if p.isInput() && p.sort == v.sort {
						w.each(m.relation, column, v, w.right, under(m, false))
					}
				}
			}
		}
	}
}
