package proofs

import (
	"encoding/binary"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// term numbers an individual. It is negative for a variable, which in a model or a goal stands for itself. Zero is no term.
type term int32

func (t term) isVariable() bool { return t < 0 }

// relation numbers a predicate in one of its uses.
type relation int32

// use keeps apart relations of one name, so that nothing a claim can write clashes with the checker's own.
type use uint8

const (
	inBody    use = iota // the atoms of bodies and of models
	inHead               // positive literals, where a clause is taken as a set
	ofChecker            // the domain, negated goals, types and the tables of function symbols
)

type predicate struct {
	syntax.Predicate
	use use
}

// domain is the relation whose atoms list the individuals of a world. Every vocabulary starts with it.
const domain relation = 0

// madeUp returns an atom of one of the checker's own predicates. The reader gives no string any arguments, and no literal is a string.
func madeUp(name string, args ...syntax.Term) syntax.Term {
	return syntax.Term{Kind: syntax.String, Name: name, Args: args}
}

type literal struct {
	relation relation
	args     []term
}

func member(t term) literal { return literal{domain, []term{t}} }

func (l literal) appendKey(key []byte) []byte {
	key = binary.LittleEndian.AppendUint32(key, uint32(l.relation))
	for _, t := range l.args {
		key = binary.LittleEndian.AppendUint32(key, uint32(t))
	}
	return key
}

// vocabulary numbers the terms and the predicates of one certificate.
type vocabulary struct {
	numbers    map[termKey]term
	terms      []syntax.Term // by the absolute value of a number, less 1
	relations  map[predicate]relation
	predicates []predicate
}

type termKey struct {
	kind     syntax.Kind
	compound bool
	text     string
}

func newVocabulary() *vocabulary {
	v := &vocabulary{numbers: map[termKey]term{}, relations: map[predicate]relation{}}
	v.relationOf(madeUp("domain", syntax.Term{}))
	return v
}

// term numbers t. A compound term is one individual, even if it has variables.
func (v *vocabulary) term(t syntax.Term) term {
	key := termKey{t.Kind, len(t.Args) > 0, t.Name}
	if key.compound {
		key.text = t.String()
	}
	n, known := v.numbers[key]
	if !known {
		v.terms = append(v.terms, t)
		n = term(len(v.terms))
		if t.Kind == syntax.Variable {
			n = -n
		}
		v.numbers[key] = n
	}
	return n
}

func (v *vocabulary) written(t term) syntax.Term { return v.terms[max(t, -t)-1] }

func (v *vocabulary) relation(p syntax.Predicate, u use) relation {
	r, known := v.relations[predicate{p, u}]
	if !known {
		r = relation(len(v.predicates))
		v.relations[predicate{p, u}] = r
		v.predicates = append(v.predicates, predicate{p, u})
	}
	return r
}

func (v *vocabulary) relationOf(atom syntax.Term) relation {
	if atom.Kind == syntax.String {
		return v.relation(atom.Predicate(), ofChecker)
	}
	return v.relation(atom.Predicate(), inBody)
}

func (v *vocabulary) literal(atom syntax.Term) literal {
	l := literal{v.relationOf(atom), make([]term, len(atom.Args))}
	for i, arg := range atom.Args {
		l.args[i] = v.term(arg)
	}
	return l
}

func (v *vocabulary) literals(atoms []syntax.Term) []literal {
	literals := make([]literal, len(atoms))
	for i, atom := range atoms {
		literals[i] = v.literal(atom)
	}
	return literals
}

func (v *vocabulary) positive(l literal) literal {
	return literal{v.relation(v.predicates[l.relation].Predicate, inHead), l.args}
}

// signed returns a clause as one set of literals.
func (v *vocabulary) signed(c syntax.Clause) []literal {
	heads := v.literals(c.Head)
	for i, l := range heads {
		heads[i] = v.positive(l)
	}
	return slices.Concat(heads, v.literals(c.Body))
}

func (v *vocabulary) atom(l literal) syntax.Term {
	atom := syntax.Compound(v.predicates[l.relation].Name)
	for _, t := range l.args {
		atom.Args = append(atom.Args, v.written(t))
	}
	return atom
}
