package clauses

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// template is a clause whose variables are numbered, so that making a copy of it is cheap.
type template struct {
	literals  []literal
	variables int
	isFact    bool // of the theory or of the negated goal, so that evidence need not list it
}

type literal struct {
	positive bool
	atom     *pattern
}

// pattern is a term of a template: a variable's number, or a symbol with arguments.
type pattern struct {
	variable int // or -1
	kind     syntax.Kind
	name     string
	args     []*pattern
}

// cell is a term in one copy of a clause. As the value of a variable it is unbound while term is nil.
type cell struct {
	term      *pattern
	variables []cell
}

type instance struct {
	*template
	values []cell
}

type connection struct {
	clause  *template
	literal int
}

type signedPredicate struct {
	positive bool
	syntax.Predicate
}

type clauseIndex struct {
	connections map[signedPredicate][]connection
	starts      []*template
}

func (l literal) key() signedPredicate {
	return signedPredicate{l.positive, syntax.Predicate{Name: l.atom.name, Arity: len(l.atom.args)}}
}

// add indexes a clause. In a fact, variables are Skolem constants.
func (x *clauseIndex) add(c syntax.Clause, isFact bool) {
	t := &template{isFact: isFact}
	numbers := map[string]int{}
	compile := func(term syntax.Term, args []*pattern) *pattern {
		p := &pattern{variable: -1, kind: term.Kind, name: term.Name, args: slices.Clone(args)}
		if term.Kind == syntax.Variable && !isFact {
			if _, ok := numbers[term.Name]; !ok {
				numbers[term.Name] = len(numbers)
			}
			p.variable = numbers[term.Name]
		}
		return p
	}
	for i, atom := range c.Atoms() {
		l := literal{i < len(c.Head), syntax.Fold(atom, compile)}
		t.literals = append(t.literals, l)
		x.connections[l.key()] = append(x.connections[l.key()], connection{t, i})
	}
	t.variables = len(numbers)
	if len(c.Head) == 0 {
		x.starts = append(x.starts, t)
	}
}
