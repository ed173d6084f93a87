package flat

import "iter"

// Pairing is the table of Plotkin's lgg: equal constants stay, and every other pair of terms becomes one variable.
// The zero value is ready for use.
type Pairing struct {
	variables map[Pair]Term
	// Pairs has what each variable stands for, by its number.
	Pairs []Pair
}

// Pair is two terms in places of one type. Without modes, the type is always 0.
type Pair struct {
	Type        int32
	Left, Right Term
}

// Find returns the variable for a pair, if it has one yet.
func (p *Pairing) Find(pair Pair) (Term, bool) {
	v, ok := p.variables[pair]
	return v, ok
}

// Variable returns the variable for a pair, even of equal constants.
func (p *Pairing) Variable(pair Pair) Term {
	v, ok := p.variables[pair]
	if !ok {
		if p.variables == nil {
			p.variables = map[Pair]Term{}
		}
		v = Variable(len(p.Pairs))
		p.variables[pair] = v
		p.Pairs = append(p.Pairs, pair)
	}
	return v
}

// Atom returns the lgg of two atoms of one relation.
func (p *Pairing) Atom(left, right Atom) Atom {
	args := make([]Term, len(left.Args))
	for i, t := range left.Args {
		args[i] = t
		if t != right.Args[i] || t.IsVariable() {
			args[i] = p.Variable(Pair{Left: t, Right: right.Args[i]})
		}
	}
	return Atom{left.Relation, args}
}

// ProductSize returns the number of atoms that Product would yield.
func ProductSize(left, right []Atom) int {
	counts := map[Relation]int{}
	for _, a := range right {
		counts[a.Relation]++
	}
	size := 0
	for _, a := range left {
		size += counts[a.Relation]
	}
	return size
}

// Product yields the lgg of each left atom with each right atom of the same relation.
func (p *Pairing) Product(left, right []Atom) iter.Seq[Atom] {
	return func(yield func(Atom) bool) {
		partners := map[Relation][]Atom{}
		for _, b := range right {
			partners[b.Relation] = append(partners[b.Relation], b)
		}
		for _, a := range left {
			for _, b := range partners[a.Relation] {
				if !yield(p.Atom(a, b)) {
					return
				}
			}
		}
	}
}
