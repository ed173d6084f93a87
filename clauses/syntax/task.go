package syntax

import (
	"errors"
	"slices"
	"strconv"
)

// Task is a question of least generalization, with everything that can change its answer.
type Task struct {
	Background []Clause
	Examples   []Clause
	// Clausal asks for the least among all function-free clauses, in place of definite ones.
	// Modes allow one positive literal, so with a Bias it changes nothing.
	Clausal bool
	// Bias narrows the language, if it is not nil.
	Bias *Bias
	// Ignore has predicates to leave out of the background, the examples' bodies and the modes.
	Ignore []Predicate
}

// Setting is a Task that has been checked and put in normal form.
type Setting struct {
	Theory   *Theory
	Examples []Clause
	// Target is the predicate of the examples' heads. It is the zero value if no example is definite.
	Target Predicate
	// Bias is nil, or has only the body modes that can be used and one head mode, with the examples' constants for any #.
	Bias *Bias
	// Clausal is set if the language really is all function-free clauses.
	Clausal bool
	// Definite is set if the theory and the examples are all definite.
	Definite bool
	// Recursive is set if the target occurs in the theory or in an example's body.
	Recursive bool
	// OneStep is set if a generalization can derive an example only directly, because no body may use the target.
	OneStep bool
}

// Prepare checks the task and returns its normal form.
func (t Task) Prepare() (*Setting, error) {
	s := &Setting{Definite: true}
	if err := s.takeExamples(t); err != nil {
		return nil, err
	}
	var bodies []Term
	for _, e := range t.Examples {
		bodies = append(bodies, e.Body...)
	}
	interest := Interest{Given: append(PredicatesOf(bodies), s.Target), Ignore: t.Ignore}
	if t.Bias != nil {
		if err := s.takeBias(*t.Bias, t.Ignore); err != nil {
			return nil, err
		}
		interest.Wanted = []Predicate{s.Target}
		for _, m := range s.Bias.Body {
			interest.Wanted = append(interest.Wanted, m.Predicate())
		}
	}
	var err error
	if s.Theory, err = NewTheory(t.Background, interest); err != nil {
		return nil, err
	}
	if err := s.leaveOut(); err != nil {
		return nil, err
	}
	s.Recursive = s.Theory.Mentions(s.Target) || slices.Contains(PredicatesOf(bodies), s.Target)
	s.OneStep = !s.Recursive || s.Bias != nil && !s.usesTarget()
	if err := s.checkModes(interest.Given); err != nil {
		return nil, err
	}
	return s, s.checkTheory(t)
}

func (s *Setting) usesTarget() bool {
	_, found := s.Theory.find(func(r Rule) bool { return slices.Contains(PredicatesOf(r.Body), s.Target) })
	return found || slices.ContainsFunc(s.Bias.Body, func(m Mode) bool { return m.Predicate() == s.Target })
}

// Atoms returns every atom of the theory and the examples.
func (s *Setting) Atoms() []Term {
	atoms := slices.Clone(s.Theory.Facts)
	for _, r := range s.Theory.Rules {
		atoms = append(atoms, r.Goals()...)
	}
	for _, e := range s.Examples {
		atoms = append(atoms, e.Atoms()...)
	}
	return atoms
}

// FreshConstant returns the first of c, c1, c2, ... that the theory and the examples do not use.
func (s *Setting) FreshConstant() Term {
	used := map[string]bool{}
	for _, atom := range s.Atoms() {
		for _, arg := range atom.Args {
			used[arg.Name] = true
		}
	}
	name := "c"
	for n := 1; used[name]; n++ {
		name = "c" + strconv.Itoa(n)
	}
	return Compound(name)
}

func (t Task) needsDefinite(c Clause) error {
	switch {
	case t.Bias != nil:
		return c.At.Errorf("this clause is not definite, and modes describe only definite clauses")
	case !t.Clausal:
		return c.At.Errorf("this clause is not definite: it has %d positive literals; --language clausal allows that", len(c.Head))
	}
	return nil
}

func (s *Setting) takeExamples(t Task) error {
	if len(t.Examples) == 0 {
		return errors.New("there are no examples to generalize")
	}
	for _, e := range t.Examples {
		if err := e.CheckExample(); err != nil {
			return err
		}
		if !e.IsDefinite() {
			s.Definite = false
			if err := t.needsDefinite(e); err != nil {
				return err
			}
			continue
		}
		p := e.Head[0].Predicate()
		if s.Target != (Predicate{}) && p != s.Target {
			return e.At.Errorf("the examples are for two predicates, %s and %s: --target picks one", s.Target, p)
		}
		s.Target = p
	}
	s.Examples = slices.Clone(t.Examples)
	return nil
}

// CheckExample refuses a clause that has negation, a comparison or a function symbol over variables.
func (c Clause) CheckExample() error {
	if err := c.CheckPure(); err != nil {
		return err
	}
	if term, found := FunctionOverVariables(c.Atoms()); found {
		return c.At.Errorf("%.60s has a function symbol over variables, and examples must be function-free", term)
	}
	return nil
}

// CheckPure refuses a clause that has negation, a control construct or a comparison.
func (c Clause) CheckPure() error {
	if err := c.CheckLiterals(); err != nil {
		return err
	}
	for _, atom := range c.Atoms() {
		if p := atom.Predicate(); p.IsComparison() || p.IsAuxiliary() || atom.Is("is", 2) || atom.Is("false", 0) || atom.Is("fail", 0) {
			return c.At.Errorf("%.60s is built in, and only the background may use it", atom)
		}
	}
	return nil
}

func (s *Setting) takeBias(b Bias, ignore []Predicate) error {
	i := slices.IndexFunc(b.Head, func(m Mode) bool { return m.Predicate() == s.Target })
	if i < 0 {
		return s.Examples[0].At.Errorf("there is no head mode for %s, the predicate of the examples: declare one with modeh", s.Target)
	}
	if b.Depth < 0 {
		return errors.New("the depth cannot be negative")
	}
	head := b.Head[i]
	head.Places = slices.Clone(head.Places)
	for j, place := range head.Places {
		if place.Role == Constant {
			head.Places[j] = Place{Exact, s.Examples[0].Head[0].Args[j]}
		}
	}
	for _, e := range s.Examples {
		for j, place := range head.Places {
			if arg := e.Head[0].Args[j]; place.Role == Exact && (!arg.IsGround() || !arg.Equal(place.Type)) {
				return e.At.Errorf("the head mode %s needs the same constant as argument %d of every example: --examples picks some that agree",
					b.Head[i], j+1)
			}
		}
	}
	b.Body = slices.DeleteFunc(slices.Clone(b.Body), func(m Mode) bool {
		return m.Predicate() == Predicate{"=", 2} || slices.Contains(ignore, m.Predicate())
	})
	s.Bias = &Bias{Head: []Mode{head}, Body: b.usable(head), Depth: b.Depth}
	for _, m := range slices.Concat(s.Bias.Head, s.Bias.Body) {
		if argument, found := m.structured(); found {
			return m.At.Errorf("the argument %.60s of this mode has a function symbol or a variable: "+
				"write +type, -type, #type or a constant, or leave the mode out with --ignore %s", argument, m.Predicate())
		}
	}
	return nil
}

func (s *Setting) leaveOut() error {
	out := setOf(s.Theory.LeftOut)
	if len(out) == 0 {
		return nil
	}
	isOut := func(atom Term) bool { return out[atom.Predicate()] }
	for i, e := range s.Examples {
		if err := s.Theory.checkNotLeftOut(e); err != nil {
			return err
		}
		s.Examples[i].Body = slices.DeleteFunc(slices.Clone(e.Body), isOut)
	}
	if s.Bias != nil {
		s.Bias.Body = slices.DeleteFunc(s.Bias.Body, func(m Mode) bool { return out[m.Predicate()] })
	}
	return nil
}

// checkModes refuses a body mode for a predicate that only a Prolog system could supply.
func (s *Setting) checkModes(given []Predicate) error {
	if s.Bias == nil {
		return nil
	}
	for _, m := range s.Bias.Body {
		p := m.Predicate()
		builtIn := p.IsComparison() || p.belongsToProlog() || isNegation(Compound(p.Name, make([]Term, p.Arity)...))
		if builtIn && !slices.Contains(given, p) && !s.Theory.Mentions(p) {
			return m.At.Errorf("cannot evaluate %s: it is built into Prolog and has no clauses here; define it in the background, or --ignore %q leaves it out",
				p, p.String())
		}
	}
	return nil
}

func (s *Setting) checkTheory(t Task) error {
	if r, found := s.Theory.Indefinite(); found {
		s.Definite = false
		if err := t.needsDefinite(r.Clause); err != nil {
			return err
		}
	}
	r, impure := s.Theory.Impurity()
	// A stratified model is not a set of clauses, so leastness is proved among definite clauses only.
	s.Clausal = t.Clausal && t.Bias == nil && !impure
	if impure && s.Recursive {
		return r.At.Errorf("the background may use negation and comparisons only if the target %s does not occur in it", s.Target)
	}
	return s.Theory.checkFactsOnly(t.Examples)
}

// DefiniteSuffices reports whether the least definite generalization is least among all clauses too.
// That is so without recursion if every rule is generative: the model in which all but the example's
// head is true leaves a generalization no other positive literal, and no fresh constant is ever derived.
func (s *Setting) DefiniteSuffices() bool {
	_, found := s.Theory.find(func(r Rule) bool { return !r.IsPlain() || !r.IsGenerative() })
	return s.Definite && !s.Recursive && !found
}
