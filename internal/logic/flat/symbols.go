package flat

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Symbols numbers the predicates and constants of one question. A compound argument counts as one constant.
// The zero value is ready for use.
type Symbols struct {
	names      map[string]Term // the constants that are Prolog atoms, which need no printing to look up
	others     map[string]Term
	constants  []syntax.Term
	relations  map[syntax.Predicate]Relation
	predicates []syntax.Predicate
	last       Relation // facts come in runs of one predicate
}

// Constant numbers t, even if it has variables: they then stand for themselves.
func (s *Symbols) Constant(t syntax.Term) Term {
	if s.names == nil {
		s.names, s.others = map[string]Term{}, map[string]Term{}
	}
	table, key := s.names, t.Name
	if t.Kind != syntax.Symbol || len(t.Args) > 0 {
		table, key = s.others, t.String()
	}
	c, ok := table[key]
	if !ok {
		c = Term(len(s.constants))
		table[key] = c
		s.constants = append(s.constants, t)
	}
	return c
}

// ConstantCount returns how many constants have been numbered. They are 0, 1, and so on.
func (s *Symbols) ConstantCount() int { return len(s.constants) }

// HasCompound reports whether some constant stands for a compound term.
func (s *Symbols) HasCompound() bool {
	return slices.ContainsFunc(s.constants, func(t syntax.Term) bool { return len(t.Args) > 0 })
}

// Relation numbers p.
func (s *Symbols) Relation(p syntax.Predicate) Relation {
	if s.relations == nil {
		s.relations = map[syntax.Predicate]Relation{}
	} else if s.predicates[s.last] == p {
		return s.last
	}
	r, ok := s.relations[p]
	if !ok {
		r = Relation(len(s.predicates))
		s.relations[p] = r
		s.predicates = append(s.predicates, p)
	}
	s.last = r
	return r
}

// Predicates lists the predicates by their numbers.
func (s *Symbols) Predicates() []syntax.Predicate { return s.predicates }

// Ground numbers an atom whose arguments are all taken as constants, and appends them to room.
func (s *Symbols) Ground(atom syntax.Term, room []Term) Atom {
	for _, arg := range atom.Args {
		room = append(room, s.Constant(arg))
	}
	return Atom{s.Relation(atom.Predicate()), room}
}

// Scope numbers the variables of one clause, in order of first occurrence.
type Scope struct {
	symbols *Symbols
	numbers map[string]Term
	// Names has the names of the variables by their numbers.
	Names []string
}

// NewScope returns a scope without variables.
func (s *Symbols) NewScope() *Scope {
	return &Scope{symbols: s}
}

// Term numbers a variable or a constant.
func (s *Scope) Term(t syntax.Term) Term {
	if t.Kind != syntax.Variable {
		return s.symbols.Constant(t)
	}
	v, ok := s.numbers[t.Name]
	if !ok {
		if s.numbers == nil {
			s.numbers = map[string]Term{}
		}
		v = Variable(len(s.Names))
		s.numbers[t.Name] = v
		s.Names = append(s.Names, t.Name)
	}
	return v
}

// Atoms numbers function-free atoms.
func (s *Scope) Atoms(atoms []syntax.Term) []Atom {
	result := make([]Atom, len(atoms))
	for i, atom := range atoms {
		args := make([]Term, len(atom.Args))
		for j, arg := range atom.Args {
			args[j] = s.Term(arg)
		}
		result[i] = Atom{s.symbols.Relation(atom.Predicate()), args}
	}
	return result
}

// Clause numbers a function-free clause.
func (s *Scope) Clause(c syntax.Clause) Clause {
	return Clause{Head: s.Atoms(c.Head), Body: s.Atoms(c.Body)}
}

// Term returns what t stands for. Variable n is called names[n], or without names A, B, C and so on.
func (s *Symbols) Term(t Term, names []string) syntax.Term {
	switch {
	case !t.IsVariable():
		return s.constants[t]
	case names == nil:
		return syntax.NthVariable(t.Number())
	}
	return syntax.Var(names[t.Number()])
}

// Terms applies Term to each term.
func (s *Symbols) Terms(terms []Term, names []string) []syntax.Term {
	var result []syntax.Term
	for _, t := range terms {
		result = append(result, s.Term(t, names))
	}
	return result
}

// Atoms returns what the atoms stand for, with variables named as by Term.
func (s *Symbols) Atoms(atoms []Atom, names []string) []syntax.Term {
	var result []syntax.Term
	for _, a := range atoms {
		result = append(result, syntax.Compound(s.predicates[a.Relation].Name, s.Terms(a.Args, names)...))
	}
	return result
}

// Clause returns what c stands for, with variables named A, B, C by their numbers.
func (s *Symbols) Clause(c Clause) syntax.Clause {
	return syntax.Clause{Head: s.Atoms(c.Head, nil), Body: s.Atoms(c.Body, nil)}
}

// Clauses applies Clause to each clause.
func (s *Symbols) Clauses(clauses []Clause) []syntax.Clause {
	var result []syntax.Clause
	for _, c := range clauses {
		result = append(result, s.Clause(c))
	}
	return result
}
