package theory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/prolog"
)

// Setting is a Task that has been checked and put in normal form.
type Setting struct {
	Theory   *Theory
	Examples []syntax.Clause
	// Target is the predicate of the examples' heads. It is the zero value if no example is definite.
	Target syntax.Predicate
	// Bias is nil, or has the body modes that can be used and the head modes that fit, with the examples' constants for any #.
	// Its modes are flat, and so are the examples and the target.
	Bias *syntax.Bias
	// Clausal is set if the language really is all function-free clauses.
	Clausal bool
	// Definite is set if the theory and the examples are all definite.
	Definite bool
	// Recursive is set if the target occurs in the theory or in an example's body.
	Recursive bool
	// OneStep is set if a generalization can derive an example only directly, because no body may use the target.
	OneStep bool

	// PartSize is the task's.
	PartSize int

	// Evaluated has the predicates that are not in the theory, since they need Prolog. Program is nil if there are none.
	Evaluated []syntax.Predicate
	Program   *prolog.Program
	// WithoutRecursion is set if the modes for the target had to be left out.
	WithoutRecursion bool
	// HidesClauses is set if the head mode has structure, and the background has clauses for the target as it is written.
	HidesClauses bool

	written       syntax.Predicate // the target, before any abbreviation
	abbreviations map[syntax.Predicate]syntax.Term
	fixesConstant bool // whether a head mode had a #
}

// Prepare checks the task and returns its normal form.
func Prepare(t syntax.Task) (*Setting, error) {
	s := &Setting{Definite: true, PartSize: t.PartSize, abbreviations: map[syntax.Predicate]syntax.Term{}}
	if t.PartSize < 0 {
		return nil, errors.New("the part size cannot be negative")
	}
	if err := s.takeExamples(t); err != nil {
		return nil, err
	}
	s.written = s.Target
	var wanted []syntax.Predicate
	if t.Bias != nil {
		if err := s.takeBias(*t.Bias, t.Ignore); err != nil {
			return nil, err
		}
		wanted = s.wanted()
	}
	background := t.Background
	if definitions := s.definitions(); definitions != nil {
		background = slices.Concat(background, definitions)
	}
	var err error
	s.Theory, err = normalize(background, wanted, t.Ignore)
	if err != nil {
		return nil, err
	}
	if err := s.flattenTarget(t.Background); err != nil {
		return nil, err
	}
	var bodies []syntax.Term
	for _, e := range t.Examples {
		bodies = append(bodies, e.Body...)
	}
	given := append(PredicatesOf(bodies), s.Target)
	if err := cmp.Or(s.leaveOut(), s.settleProlog(background, given)); err != nil {
		return nil, err
	}
	if err := s.Theory.finish(); err != nil {
		return nil, err
	}
	s.Recursive = s.Theory.Mentions(s.Target) || slices.Contains(PredicatesOf(bodies), s.Target)
	s.OneStep = !s.Recursive || s.Bias != nil && !s.usesTarget()
	if s.Program != nil && !s.OneStep {
		return nil, fmt.Errorf("the background must be run as Prolog and has facts of %s, so modes must rule out recursion: give them with %s", s.Target, jobs.Option("Task.Bias", ""))
	}
	return s, s.checkTheory(t)
}

// settleProlog hands over what needs Prolog, or refuses it where an example has a body, which a program cannot take in.
func (s *Setting) settleProlog(background []syntax.Clause, given []syntax.Predicate) error {
	_, indefinite := s.Theory.Indefinite()
	if indefinite || slices.ContainsFunc(s.Examples, func(e syntax.Clause) bool { return !e.IsGroundFact() }) {
		return cmp.Or(s.checkModes(given), s.Theory.checkEvaluable(given, false), s.Theory.CheckFactsOnly(s.Examples))
	}
	if evaluated := s.needsProlog(given); evaluated != nil {
		return s.handOver(background, evaluated)
	}
	return nil
}

// orderFaults says of each rule why its stratified model may not be what Prolog would answer to the calls of the language.
func (s *Setting) orderFaults() map[int]string {
	if _, impure := s.Theory.Impurity(); !impure {
		return nil
	}
	order := newOrderCheck(s.Theory, true)
	if s.Bias == nil {
		order.callGround(s.Atoms())
	} else {
		order.callModes(*s.Bias, s.Examples)
	}
	return order.faults
}

// ruleOnTarget returns a rule that has the target in its body.
func (s *Setting) ruleOnTarget() (Rule, bool) {
	return s.Theory.find(func(r Rule) bool { return slices.Contains(PredicatesOf(r.Body), s.Target) })
}

func (s *Setting) usesTarget() bool {
	_, found := s.ruleOnTarget()
	return found || slices.ContainsFunc(s.Bias.Body, func(m syntax.Mode) bool { return m.Predicate() == s.Target })
}

// Atoms returns every atom of the theory and the examples.
func (s *Setting) Atoms() []syntax.Term {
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
func (s *Setting) FreshConstant() syntax.Term {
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
	return syntax.Compound(name)
}

func needsDefinite(t syntax.Task, c syntax.Clause) error {
	switch {
	case t.Bias != nil:
		return c.At.Errorf("this clause is not definite, and modes describe only definite clauses")
	case !t.Clausal:
		return c.At.Errorf("this clause is not definite: it has %d positive literals; %s allows that", len(c.Head), jobs.Option("Task.Clausal", "true"))
	}
	return nil
}

func (s *Setting) takeExamples(t syntax.Task) error {
	if len(t.Examples) == 0 {
		return errors.New("there are no examples to generalize")
	}
	for _, e := range t.Examples {
		if err := CheckExample(e); err != nil {
			return err
		}
		if !e.IsDefinite() {
			s.Definite = false
			if err := needsDefinite(t, e); err != nil {
				return err
			}
			continue
		}
		p := e.Head[0].Predicate()
		if s.Target != (syntax.Predicate{}) && p != s.Target {
			return e.At.Errorf("the examples are for two predicates, %s and %s: %s picks one", s.Target, p, jobs.Option("Choice.Target", ""))
		}
		s.Target = p
	}
	s.Examples = slices.Clone(t.Examples)
	return nil
}

func (s *Setting) leaveOut() error {
	out := setOf(s.Theory.LeftOut)
	if len(out) == 0 {
		return nil
	}
	isOut := func(atom syntax.Term) bool { return out[atom.Predicate()] }
	for i, e := range s.Examples {
		if err := s.Theory.checkNotLeftOut(e); err != nil {
			return err
		}
		s.Examples[i].Body = slices.DeleteFunc(slices.Clone(e.Body), isOut)
	}
	if s.Bias != nil {
		s.Bias.Body = slices.DeleteFunc(s.Bias.Body, func(m syntax.Mode) bool { return out[m.Predicate()] })
	}
	return nil
}

func (s *Setting) checkTheory(t syntax.Task) error {
	if r, found := s.Theory.Indefinite(); found {
		s.Definite = false
		if err := needsDefinite(t, r.Clause); err != nil {
			return err
		}
	}
	r, impure := s.Theory.Impurity()
	// A stratified model is not a set of clauses, so leastness is proved among definite clauses only.
	s.Clausal = t.Clausal && t.Bias == nil && !impure && s.Program == nil
	if s.Clausal && t.PartSize > 0 {
		return fmt.Errorf("a part size narrows only definite clauses: search among those with %s", jobs.Option("Task.Clausal", "false"))
	}
	if impure && s.Recursive {
		return r.At.Errorf("the background may use negation and comparisons only if the target %s does not occur in it", s.Target)
	}
	if r, found := s.ruleOnTarget(); found && s.fixesConstant {
		return r.At.Errorf("this rule uses %s, so a clause could imply the examples with another constant for # in its head: write the constant in the head mode", s.Target)
	}
	return nil
}

// DefiniteSuffices reports whether the least definite generalization is least among all clauses too.
// That is so without recursion if every rule is generative: the model in which all but the example's
// head is true leaves a generalization no other positive literal, and no fresh constant is ever derived.
func (s *Setting) DefiniteSuffices() bool {
	_, found := s.Theory.find(func(r Rule) bool { return !r.IsPlain() || !r.IsGenerative() })
	return s.Definite && !s.Recursive && !found && s.Program == nil
}
