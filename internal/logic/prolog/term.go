package prolog

import (
	"math"
	"math/big"
)

// term is a Prolog term while a program runs.
type term interface {
	// key is a hash of the constant or the principal functor. It is 0 for a variable, and only then.
	key() uint64
}

type (
	variable struct {
		value term // nil while unbound
		age   int64
	}
	// atom is not interned, so machines share no table. Atoms are equal if their names are.
	atom struct {
		name string
		hash uint64
	}
	compound struct {
		functor *atom
		args    []term
		// digest is a hash of the whole term if that is known to have no variable in it, bound or not. Else it is 0.
		digest uint64
	}
	emptyList struct{}
	integer   int64
	// float holds the bits, so that == tells 0.0 from -0.0 as unification does.
	float uint64
	// text is a string in SWI-Prolog's sense.
	text string
	// ratio is a fraction, or an integer outside 64 bits. It holds the bytes of the magnitudes, so that == compares values.
	ratio struct {
		negative               bool
		numerator, denominator string
	}
)

// mix spreads every bit of x over the upper bits of a hash that is never 0.
func mix(x uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return (x^x>>32)*goldenRatio | 1
}

// hashOf is FNV-1a. It has no seed, so that a run takes the same number of steps every time.
func hashOf(s string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return mix(hash)
}

func (*variable) key() uint64   { return 0 }
func (a *atom) key() uint64     { return a.hash }
func (c *compound) key() uint64 { return mix(c.functor.hash + uint64(len(c.args))) }
func (emptyList) key() uint64   { return 1 }
func (i integer) key() uint64   { return mix(uint64(i)) }
func (f float) key() uint64     { return mix(uint64(f)) }
func (t text) key() uint64      { return hashOf(string(t)) }
func (r ratio) key() uint64     { return hashOf(r.numerator) }

func newAtom(name string) *atom { return &atom{name, hashOf(name)} }

func (a *atom) equals(b *atom) bool { return a == b || a.hash == b.hash && a.name == b.name }

func newFloat(value float64) float { return float(math.Float64bits(value)) }

func (f float) value() float64 { return math.Float64frombits(uint64(f)) }

func (r ratio) isInteger() bool { return r.denominator == "\x01" }

func (r ratio) value() *big.Rat {
	value := new(big.Rat).SetInt64(1)
	value.Num().SetBytes([]byte(r.numerator))
	value.Denom().SetBytes([]byte(r.denominator))
	if r.negative {
		value.Neg(value)
	}
	return value
}

// newCompound leaves the arguments to be filled in. The common sizes take one allocation.
func newCompound(functor *atom, arity int) *compound {
	switch arity {
	case 1, 2:
		block := &struct {
			compound
			room [2]term
		}{}
		block.functor, block.args = functor, block.room[:arity]
		return &block.compound
	default:
		return &compound{functor: functor, args: make([]term, arity)}
	}
}

// structure returns name(args...).
func structure(name string, args ...term) *compound {
	return &compound{functor: newAtom(name), args: args}
}

func (c *compound) is(name string, arity int) bool {
	return len(c.args) == arity && c.functor.name == name
}

func (c *compound) sameFunctor(d *compound) bool {
	return len(c.args) == len(d.args) && c.functor.equals(d.functor)
}

// deref follows bindings to a term that is no bound variable.
func deref(t term) term {
	for {
		v, ok := t.(*variable)
		if !ok || v.value == nil {
			return t
		}
		t = v.value
	}
}

// isA reports whether t, which is no bound variable, has the type T.
func isA[T term](t term) bool {
	_, ok := t.(T)
	return ok
}

// callable splits an atom or a compound term. The functor is nil for any other term.
func callable(t term) (functor *atom, args []term) {
	switch t := t.(type) {
	case *atom:
		return t, nil
	case *compound:
		return t.functor, t.args
	}
	return nil, nil
}

// operands returns the two arguments of t if it has this binary functor, and else nil.
func operands(t term, name string) []term {
	c, ok := deref(t).(*compound)
	if !ok || !c.is(name, 2) {
		return nil
	}
	return c.args
}

const listCell = "[|]"

var listFunctor = newAtom(listCell)

func listOf(members []term) term {
	list := term(emptyList{})
	for i := len(members) - 1; i >= 0; i-- {
		cell := newCompound(listFunctor, 2)
		cell.args[0], cell.args[1] = members[i], list
		list = cell
	}
	return list
}
