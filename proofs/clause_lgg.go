package proofs

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// pair is a variable of an lgg: a term of each side, in places of one type. Without modes the type is empty.
type pair struct {
	sort, left, right string
}

// lggWalk goes through the part of the lgg of two clauses that a generalization in the language can map to,
// and checks that a substitution takes each literal into a third clause. It never stores the lgg.
type lggWalk struct {
	left, right *world // without a right side, each literal is paired only with itself
	into        *world
	images      map[pair]string
	linked      map[pair]bool
	reached     []pair // the variables whose literals have not been visited yet
	err         error
}

// image checks that whatever subsumes both sides subsumes the given clause too, and returns that.
func (k *lgriChecker) image(ctx context.Context, left, right *world, given Image) (syntax.Clause, error) {
	c, err := parseClause(ctx, given.Clause)
	if err != nil {
		return c, err
	}
	w := &lggWalk{left: left, right: right, into: k.side(c), images: map[pair]string{}, linked: map[pair]bool{}}
	for _, entry := range given.Map {
		w.images[pair{entry[0], entry[1], entry[2]}] = entry[3]
	}
	if k.Bias != nil {
		w.followModes(ctx, *k.Bias)
	} else {
		w.followVariables(ctx)
	}
	if w.err != nil {
		return c, w.err
	}
	return c, limits.Err(ctx)
}

// each visits the pairs of literals of one relation, that have the variable in the column if it is given.
func (w *lggWalk) each(ctx context.Context, r relation, column int, v pair, visit func(l, r literal)) {
	for _, l := range w.left.at(position{r, column, v.left}) {
		partners := []literal{l}
		if w.right != nil {
			partners = w.right.at(position{r, column, v.right})
		}
		for i := 0; i < len(partners) && w.err == nil && ctx.Err() == nil; i++ {
			visit(l, partners[i])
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
	if !w.into.has(image) {
		w.err = fmt.Errorf("the lgg has a literal from %.200s that is not mapped into the next clause", l)
	}
}

func (w *lggWalk) link(v pair) {
	if !w.linked[v] {
		w.linked[v] = true
		w.reached = append(w.reached, v)
	}
}

// followVariables visits each connected part of the lgg that uses one of the right side's own literals.
// Any other part maps into the background's model, by taking the right term of each pair.
func (w *lggWalk) followVariables(ctx context.Context) {
	visit := func(l, r literal) {
		w.visit(l, func(i int) (pair, bool) {
			v := pair{left: l.args[i], right: r.args[i]}
			if v.left == v.right && !isVariable(v.left) {
				return v, false
			}
			w.link(v)
			return v, true
		})
	}
	if w.right == nil {
		for _, l := range w.left.own {
			if l.relation != domain() {
				visit(l, l)
			}
		}
		return
	}
	for _, r := range w.right.own {
		for _, l := range w.left.at(position{relation: r.relation}) {
			if w.err == nil && ctx.Err() == nil {
				visit(l, r)
			}
		}
	}
	for ; len(w.reached) > 0 && w.right.base != nil; w.reached = w.reached[1:] {
		for _, r := range w.right.base.relations {
			for column := range r.Arity {
				w.each(ctx, r, column, w.reached[0], visit)
			}
		}
	}
}

// agrees reports whether two atoms have the constants that a mode asks for.
func agrees(m syntax.Mode, l, r literal) bool {
	for i, place := range m.Places {
		if !place.IsVariable() && (l.args[i] != r.args[i] || isVariable(l.args[i]) || place.Role == syntax.Exact && l.args[i] != place.Type.String()) {
			return false
		}
	}
	return true
}

// followModes visits the head, and then layer by layer the literals whose inputs are linked.
func (w *lggWalk) followModes(ctx context.Context, bias syntax.Bias) {
	var outputs []pair // linked only once the layer is complete
	under := func(m syntax.Mode, isHead bool) func(l, r literal) {
		return func(l, r literal) {
			at := func(i int) (pair, bool) {
				return pair{m.Places[i].Type.String(), l.args[i], r.args[i]}, m.Places[i].IsVariable()
			}
			var links []pair
			for i, place := range m.Places {
				switch v, _ := at(i); {
				case place.Role == syntax.Input && isHead, place.Role == syntax.Output && !isHead:
					links = append(links, v)
				case place.Role == syntax.Input && !w.linked[v]:
					return
				}
			}
			if agrees(m, l, r) {
				w.visit(l, at)
				outputs = append(outputs, links...)
			}
		}
	}
	nextLayer := func() {
		w.reached = nil
		for _, v := range outputs {
			w.link(v)
		}
		outputs = nil
	}
	w.each(ctx, relation{bias.Head[0].Predicate(), true}, 0, pair{}, under(bias.Head[0], true))
	nextLayer()
	for layer := 1; (layer == 1 || len(w.reached) > 0) && (bias.Depth == 0 || layer <= bias.Depth); layer++ {
		for _, m := range bias.Body {
			r := relation{Predicate: m.Predicate()}
			if layer == 1 && !slices.ContainsFunc(m.Places, func(p syntax.Place) bool { return p.Role == syntax.Input }) {
				w.each(ctx, r, 0, pair{}, under(m, false))
			}
			for column, place := range m.Places {
				for _, v := range w.reached {
					if place.Role == syntax.Input && v.sort == place.Type.String() {
						w.each(ctx, r, column, v, under(m, false))
					}
				}
			}
		}
		nextLayer()
	}
}
