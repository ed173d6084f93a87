package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// product is the part of the lgg of two clauses that a generalization in the language can map to. It is
// grown from the head along shared variables, because the whole lgg of two saturations is quadratic in
// the background. Without a right side each literal is paired only with itself, which gives the left
// side as far as the language can express it.
type product struct {
	*learner
	flat.Pairing
	left, right *graph
	atoms       []flat.Atom

	// What follows is for modes only.
	mode    *bias.Mode // of the head
	seen    map[string]bool
	linked  []int // by variable, the layer that linked it, counting the head as 1, or 0
	layer   int
	deepest int         // the last layer of the body that has a literal
	yields  []int       // by body mode, how many literals it was the first to give
	next    []flat.Term // the variables that the current layer links

	lefts, rights []flat.Atom
}

func (l *learner) product(left, right *graph) *product {
	p := &product{learner: l, left: left, right: right, mode: l.head}
	l.latest = p
	if l.modes != nil {
		p.followModes()
	} else {
		p.followVariables()
	}
	return p
}

func (p *product) add(a flat.Atom) {
	p.Meter.Add(32)
	p.atoms = append(p.atoms, a)
	if len(p.atoms) > p.options.MaxLiterals {
		p.Meter.Stop(p.tooLarge)
	}
}

// types returns the type of each variable, or nil without modes.
func (p *product) types() []int32 {
	if p.modes == nil {
		return nil
	}
	types := make([]int32, len(p.Pairs))
	for n, pair := range p.Pairs {
		types[n] = pair.Type
	}
	return types
}

func (p *product) candidate() *candidate {
	return &candidate{Clause: flat.FromLiterals(p.atoms), types: p.types(), mode: p.mode}
}

func (p *product) eachPair(lefts, rights []flat.Atom, visit func(left, right flat.Atom)) {
	for i, left := range lefts {
		if p.right == nil {
			rights = lefts[i : i+1]
		}
		for _, right := range rights {
			if p.Meter.Check() != nil {
				return
			}
			visit(left, right)
		}
	}
}

// eachPairAt visits the pairs of literals whose lgg has the variable in this place.
func (p *product) eachPairAt(v flat.Pair, at place, right *graph, visit func(left, right flat.Atom)) {
	p.lefts = p.left.with(p.lefts[:0], v.Left, at)
	if len(p.lefts) > 0 {
		p.rights = right.with(p.rights[:0], v.Right, at)
		p.eachPair(p.lefts, p.rights, visit)
	}
}

// followVariables takes each connected part of the lgg that uses one of the right side's own literals.
// The background implies any other part: the right term of each pair maps it into the model.
func (p *product) followVariables() {
	take := func(left, right flat.Atom) { p.add(p.Atom(left, right)) }
	if p.right == nil {
		p.eachPair(p.left.atoms, nil, take)
		return
	}
	lefts := map[flat.Relation][]flat.Atom{}
	for i, right := range p.right.atoms {
		if _, ok := lefts[right.Relation]; !ok {
			lefts[right.Relation] = p.left.of(right.Relation)
		}
		p.eachPair(lefts[right.Relation], p.right.atoms[i:i+1], take)
	}
	base := p.right.base
	for n := 0; base != nil && n < len(p.Pairs) && p.Meter.Err() == nil; n++ {
		places := base.places(p.Pairs[n].Right)
		for i, at := range places {
			if i > 0 && at.compare(places[i-1]) == 0 {
				continue
			}
			p.eachPairAt(p.Pairs[n], at, base, func(left, right flat.Atom) {
				if p.isFirstVisit(n, int(at.column), left, right) {
					take(left, right)
				}
			})
		}
	}
}

// isFirstVisit spares a set of visited pairs: variables are visited in order, so a
// pair of literals is first met at the first place of its lowest variable.
func (p *product) isFirstVisit(n, column int, left, right flat.Atom) bool {
	for i, t := range left.Args {
		if v, ok := p.Find(flat.Pair{Left: t, Right: right.Args[i]}); ok && (v.Number() < n || v.Number() == n && i < column) {
			return false
		}
	}
	return true
}

// followModes takes the head, and then layer by layer the literals whose inputs are linked.
func (p *product) followModes() {
	p.seen, p.layer, p.yields = map[string]bool{}, 1, make([]int, len(p.Bias.Body))
	p.eachOf(p.head)
	for depth := 1; (depth == 1 || len(p.next) > 0) && (p.modes.Depth == 0 || depth <= p.modes.Depth); depth++ {
		frontier := p.next
		p.next, p.layer = nil, depth+1
		for i := 0; depth == 1 && i < len(p.modes.Body); i++ {
			if m := p.modes.Body[i]; !m.Has(syntax.Input) {
				p.eachOf(m)
			}
		}
		for _, v := range frontier {
			pair := p.Pairs[v.Number()]
			for _, e := range p.modes.Entries[pair.Type] {
				at := place{relation: e.Mode.Relation, column: int32(e.Column)}
				p.eachPairAt(pair, at, p.right, func(left, right flat.Atom) { p.take(e.Mode, left, right) })
			}
		}
	}
}

func (p *product) eachOf(m *bias.Mode) {
	p.eachPair(p.left.of(m.Relation), p.right.of(m.Relation), func(left, right flat.Atom) { p.take(m, left, right) })
}

func (p *product) take(m *bias.Mode, left, right flat.Atom) {
	isHead := m == p.head
	pairAt := func(i int) flat.Pair {
		return flat.Pair{Type: m.Places[i].Sort, Left: left.Args[i], Right: right.Args[i]}
	}
	if !m.Agrees(left, right) {
		return
	}
	for i, place := range m.Places {
		if place.Role != syntax.Input || isHead {
			continue
		}
		if v, ok := p.Find(pairAt(i)); !ok || p.linked[v.Number()] == 0 || p.linked[v.Number()] == p.layer {
			return
		}
	}
	a := flat.Atom{Relation: m.Relation, Args: slices.Clone(left.Args)}
	for i, place := range m.Places {
		if !place.IsVariable() {
			continue
		}
		v := p.Variable(pairAt(i))
		a.Args[i] = v
		if v.Number() == len(p.linked) {
			p.linked = append(p.linked, 0)
		}
		// An output of the head is not linked until a literal of the body has it.
		if p.linked[v.Number()] == 0 && (!isHead || place.Role == syntax.Input) {
			p.linked[v.Number()] = p.layer
			p.next = append(p.next, v)
		}
	}
	if key := a.Key(); !p.seen[key] {
		p.seen[key], p.deepest = true, p.layer-1
		p.add(a)
		if !isHead {
			p.yields[m.Number]++
		}
	}
}
