package clauses

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

// flatClause is a clause with function symbols, made function-free: each distinct compound term f(s, t)
// is replaced by a term v of its own, and an atom f(v, s, t) defines it. A substitution maps one clause into
// another iff it maps the literals and the definitions, so one matcher serves for full terms too.
type flatClause struct {
	literals []flat.Atom
	// definitions has those of the compound terms with variables. The ground ones are constants.
	definitions []flat.Atom
	// variables has the term that each variable stands for, if the clause was read and not computed.
	variables []syntax.Term
}

func (c flatClause) atoms() []flat.Atom {
	if len(c.definitions) == 0 {
		return c.literals
	}
	return slices.Concat(c.literals, c.definitions)
}

// with adds ground facts to the body.
func (c flatClause) with(facts []flat.Atom) flatClause {
	c.literals = append(slices.Clip(c.literals), facts...)
	return c
}

// signature numbers the symbols and the ground terms of the clauses of one question.
type signature struct {
	relations map[symbol]flat.Relation
	symbols   []symbol
	atomic    [syntax.EmptyList + 1]map[string]flat.Term
	compound  map[string]flat.Term
	constants []syntax.Term
	// definitions has those of the ground compound terms.
	definitions map[flat.Term]flat.Atom
}

type symbol struct {
	syntax.Predicate
	isFunction bool
}

func newSignature() *signature {
	s := &signature{relations: map[symbol]flat.Relation{}, compound: map[string]flat.Term{}, definitions: map[flat.Term]flat.Atom{}}
	for kind := range s.atomic {
		s.atomic[kind] = map[string]flat.Term{}
	}
	return s
}

func (s *signature) relation(sym symbol) flat.Relation {
	r, ok := s.relations[sym]
	if !ok {
		r = flat.Relation(len(s.symbols))
		s.relations[sym] = r
		s.symbols = append(s.symbols, sym)
	}
	return r
}

// flattenAll refuses a clause that is not a set of literals.
func (s *signature) flattenAll(meter *work.Meter, clauses []syntax.Clause) ([]flatClause, error) {
	result := make([]flatClause, len(clauses))
	f := flattener{signature: s, known: map[string]flat.Term{}}
	for i, c := range clauses {
		if err := c.CheckLiterals(); err != nil {
			return nil, err
		}
		meter.Add(32 * len(c.Body))
		if meter.Check() != nil {
			return nil, meter.Err()
		}
		f.clause = flatClause{literals: make([]flat.Atom, 0, len(c.Head)+len(c.Body))}
		clear(f.known)
		for _, atom := range c.Head {
			f.clause.literals = append(f.clause.literals, f.literal(atom).Signed())
		}
		for _, atom := range c.Body {
			f.clause.literals = append(f.clause.literals, f.literal(atom))
		}
		result[i] = f.clause
	}
	return result, nil
}

type flattener struct {
	*signature
	clause flatClause
	// known has the clause's variables by name, and its compound terms by the key of their definitions.
	known map[string]flat.Term
	room  []flat.Term
}

// newAtom has room for the arguments of t. A definition gets a first argument too, for the term that it defines.
func (f *flattener) newAtom(t syntax.Term, isFunction bool) flat.Atom {
	const roomSize = 1024
	n := len(t.Args)
	if isFunction {
		n++
	}
	if n > len(f.room) {
		f.room = make([]flat.Term, max(n, roomSize))
	}
	args := f.room[:n:n]
	f.room = f.room[n:]
	return flat.Atom{Relation: f.relation(symbol{t.Predicate(), isFunction}), Args: args}
}

func (f *flattener) literal(atom syntax.Term) flat.Atom {
	a := f.newAtom(atom, false)
	for i, arg := range atom.Args {
		a.Args[i] = syntax.Fold(arg, f.term)
	}
	return a
}

// term numbers t, given the numbers of its arguments.
func (f *flattener) term(t syntax.Term, args []flat.Term) flat.Term {
	switch {
	case t.Kind == syntax.Variable:
		return f.variable(t.Name, t)
	case len(t.Args) == 0:
		return f.constant(f.atomic[t.Kind], t.Name, t)
	}
	definition := f.newAtom(t, true)
	copy(definition.Args[1:], args)
	key := "(" + definition.Key() // no variable has such a name
	if definition.IsGround() {
		definition.Args[0] = f.constant(f.compound, key, t)
		f.definitions[definition.Args[0]] = definition
		return definition.Args[0]
	}
	_, known := f.known[key]
	definition.Args[0] = f.variable(key, t)
	if !known {
		f.clause.definitions = append(f.clause.definitions, definition)
	}
	return definition.Args[0]
}

func (f *flattener) variable(key string, t syntax.Term) flat.Term {
	v, ok := f.known[key]
	if !ok {
		v = flat.Variable(len(f.clause.variables))
		f.known[key] = v
		f.clause.variables = append(f.clause.variables, t)
	}
	return v
}

func (s *signature) constant(table map[string]flat.Term, key string, t syntax.Term) flat.Term {
	c, ok := table[key]
	if !ok {
		c = flat.Term(len(s.constants))
		table[key] = c
		s.constants = append(s.constants, t)
	}
	return c
}

// groundDefinitions returns those of the ground compound terms of c, at any depth. A pattern has no need
// of them, but in a target they are what f(X) maps to.
func (s *signature) groundDefinitions(c flatClause) []flat.Atom {
	if len(s.definitions) == 0 {
		return nil
	}
	seen := map[flat.Term]bool{}
	queue := slices.Concat(c.literals, c.definitions)
	own := len(queue)
	for i := 0; i < len(queue); i++ {
		for _, t := range queue[i].Args {
			if definition, ok := s.definitions[t]; ok && !seen[t] {
				seen[t] = true
				queue = append(queue, definition)
			}
		}
	}
	return queue[own:]
}

// unflatten orders the literals for reading, and names the variables A, B, C.
func (s *signature) unflatten(c flatClause) syntax.Clause {
	arranged, _ := flat.Arrange(flat.FromLiterals(c.atoms()), nil)
	definitions := map[flat.Term]flat.Atom{}
	body := slices.DeleteFunc(arranged.Body, func(a flat.Atom) bool {
		if s.symbols[a.Relation].isFunction {
			definitions[a.Args[0]] = a
		}
		return s.symbols[a.Relation].isFunction
	})
	// Each term is made first and gets its arguments later, from a stack, since it may be very deep.
	type hole struct {
		into *syntax.Term
		term flat.Term
	}
	var holes []hole
	terms, variables := map[flat.Term]syntax.Term{}, 0
	start := func(r flat.Relation, args []flat.Term) syntax.Term {
		t := syntax.Compound(s.symbols[r].Name, make([]syntax.Term, len(args))...)
		for i, arg := range slices.Backward(args) {
			holes = append(holes, hole{&t.Args[i], arg})
		}
		return t
	}
	term := func(t flat.Term) syntax.Term {
		if !t.IsVariable() {
			return s.constants[t]
		}
		if _, ok := terms[t]; ok {
			return terms[t]
		}
		if definition, ok := definitions[t]; ok {
			terms[t] = start(definition.Relation, definition.Args[1:])
		} else {
			terms[t] = syntax.NthVariable(variables)
			variables++
		}
		return terms[t]
	}
	build := func(r flat.Relation, args []flat.Term) syntax.Term {
		atom := start(r, args)
		for len(holes) > 0 {
			next := holes[len(holes)-1]
			holes = holes[:len(holes)-1]
			*next.into = term(next.term)
		}
		return atom
	}
	var result syntax.Clause
	for _, a := range arranged.Head {
		result.Head = append(result.Head, build(a.Relation, a.Args))
	}
	for _, a := range body {
		result.Body = append(result.Body, build(a.Relation, a.Args))
	}
	return result
}
