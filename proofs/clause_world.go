package proofs

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// literal has its arguments as Prolog text, which is equal iff the terms are.
type literal struct {
	relation
	args []string
}

// relation is a predicate with a sign. The atoms of models and of bodies have no sign.
type relation struct {
	syntax.Predicate
	positive bool
}

// domain is the relation whose atoms list the individuals of a world.
func domain() relation { return relation{Predicate: syntax.Auxiliary("domain", 1)} }

func literalsOf(atoms []syntax.Term, positive bool) []literal {
	literals := make([]literal, len(atoms))
	for i, atom := range atoms {
		literals[i].relation = relation{atom.Predicate(), positive}
		for _, arg := range atom.Args {
			literals[i].args = append(literals[i].args, arg.String())
		}
	}
	return literals
}

func signedLiterals(c syntax.Clause) []literal {
	return append(literalsOf(c.Head, true), literalsOf(c.Body, false)...)
}

func isVariable(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return first == '_' || unicode.IsUpper(first)
}

func (l literal) String() string {
	if len(l.args) == 0 {
		return syntax.Compound(l.Name).String()
	}
	return syntax.Compound(l.Name).String() + "(" + strings.Join(l.args, ",") + ")"
}

type literalKey struct {
	relation
	args string
}

// key joins the arguments with a byte that no printed term has, so that forged text cannot pass for other arguments.
func (l literal) key() literalKey { return literalKey{l.relation, strings.Join(l.args, "\x00")} }

// world is a set of literals, in which variables are individuals like any other. It may extend another world.
type world struct {
	base    *world
	own     []literal
	members map[literalKey]bool
	index   map[position][]literal
	// relations has those of the own literals, other than auxiliary ones, which no clause of a language has.
	relations []relation
}

// position selects the literals with a value in a column, or if the value is empty, all of a relation.
type position struct {
	relation
	column int
	value  string
}

func newWorld(base *world, literals ...literal) *world {
	w := &world{base: base, members: map[literalKey]bool{}, index: map[position][]literal{}}
	for _, l := range literals {
		w.add(l)
	}
	return w
}

func (w *world) has(l literal) bool {
	return w != nil && (w.members[l.key()] || w.base.has(l))
}

func (w *world) add(l literal) {
	if w.has(l) {
		return
	}
	w.members[l.key()] = true
	w.own = append(w.own, l)
	all := position{relation: l.relation}
	if w.index[all] = append(w.index[all], l); len(w.index[all]) == 1 && !l.IsAuxiliary() {
		w.relations = append(w.relations, l.relation)
	}
	for column, value := range l.args {
		at := position{l.relation, column, value}
		w.index[at] = append(w.index[at], l)
	}
}

// admit adds the arguments of the literals to the domain.
func (w *world) admit(ctx context.Context, literals ...literal) {
	for i := 0; i < len(literals) && ctx.Err() == nil; i++ {
		for _, value := range literals[i].args {
			w.add(literal{domain(), []string{value}})
		}
	}
}

// assume makes the atoms true.
func (w *world) assume(ctx context.Context, atoms ...literal) {
	w.admit(ctx, atoms...)
	for i := 0; i < len(atoms) && ctx.Err() == nil; i++ {
		w.add(atoms[i])
	}
}

func (w *world) at(p position) []literal {
	if w == nil {
		return nil
	}
	inherited := w.base.at(p)
	if len(w.index[p]) == 0 {
		return inherited
	}
	if len(inherited) == 0 {
		return w.index[p]
	}
	return slices.Concat(inherited, w.index[p])
}

func (w *world) count(p position) int {
	if w == nil {
		return 0
	}
	return len(w.index[p]) + w.base.count(p)
}

// falseAtoms yields each atom of the predicate over the domain that is not in the world, until yield returns false.
func (w *world) falseAtoms(p syntax.Predicate, yield func(literal) bool) {
	individuals := w.at(position{relation: domain()})
	var fill func(args []string) bool
	fill = func(args []string) bool {
		if atom := (literal{relation{Predicate: p}, args}); len(args) == p.Arity {
			return w.has(atom) || yield(atom)
		}
		return !slices.ContainsFunc(individuals, func(i literal) bool { return !fill(slices.Concat(args, i.args)) })
	}
	fill(nil)
}
