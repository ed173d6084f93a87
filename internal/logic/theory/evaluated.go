package theory

import (
	"cmp"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/prolog"
)

// needsProlog returns the predicates that the bottom-up engine cannot evaluate as Prolog would, and those that call them.
func (s *Setting) needsProlog(given []syntax.Predicate) map[syntax.Predicate]bool {
	t := s.Theory
	var roots []syntax.Predicate
	for i := range t.obstacles(given, false) {
		roots = append(roots, PredicatesOf(t.Rules[i].Head)...)
	}
	for _, m := range s.bodyModes() {
		_, abbreviated := s.abbreviations[m.Predicate()]
		if p := m.Predicate(); abbreviated || !t.defined[p] && p.BelongsToProlog() && !slices.Contains(given, p) {
			roots = append(roots, p)
		}
	}
	if roots == nil && len(s.orderFaults()) == 0 && (&Theory{Rules: slices.Clone(t.Rules)}).finish() == nil {
		return nil
	}
	// A stratified model cannot take in answers later, so once Prolog runs, it runs all that is not plain.
	for _, r := range t.Rules {
		if !r.IsPlain() {
			roots = append(roots, PredicatesOf(r.Head)...)
		}
	}
	return reachable(roots, t.callers())
}

func (s *Setting) bodyModes() []syntax.Mode {
	if s.Bias == nil {
		return nil
	}
	return s.Bias.Body
}

// handOver moves the predicates that need Prolog from the theory to a program.
func (s *Setting) handOver(background []syntax.Clause, evaluated map[syntax.Predicate]bool) error {
	t := s.Theory
	s.Evaluated = slices.DeleteFunc(slices.SortedFunc(maps.Keys(evaluated), syntax.Predicate.Compare), IsAuxiliary)
	if r, found := t.find(func(r Rule) bool {
		return slices.Contains(PredicatesOf(slices.Concat(r.Body, r.Negated)), s.Target) || evaluated[s.Target] && r.Head[0].Predicate() == s.Target
	}); found {
		return r.At.Errorf("the background must be run as Prolog, which works only if none of its rules has the target %s", s.Target)
	}
	isEvaluated := func(atom syntax.Term) bool { return evaluated[atom.Predicate()] }
	t.Facts = slices.DeleteFunc(t.Facts, isEvaluated)
	t.Rules = slices.DeleteFunc(t.Rules, func(r Rule) bool { return isEvaluated(r.Head[0]) })
	called := s.Evaluated
	if s.Bias != nil {
		s.dropRecursion()
		called = s.wanted()
		t.keepRelevant(called)
	}
	out := setOf(t.LeftOut)
	s.Program = prolog.Compile(slices.DeleteFunc(slices.Clone(background), func(c syntax.Clause) bool { return !c.IsDefinite() || out[c.Head[0].Predicate()] }))
	for p, c := range s.Program.Reach(s.Evaluated) {
		if p == s.written {
			return c.At.Errorf("the background must be run as Prolog, which works only if none of its rules has the target %s", p)
		}
	}
	// What is named first is what the user can leave out, and an abbreviation is not.
	return cmp.Or(s.Program.Check(s.spelledOut(called)), s.Program.Check(called))
}

// spelledOut replaces each abbreviation by the predicates that its literal calls.
func (s *Setting) spelledOut(predicates []syntax.Predicate) (spelled []syntax.Predicate) {
	for _, p := range predicates {
		own := []syntax.Predicate{p}
		if literal, abbreviated := s.abbreviations[p]; abbreviated && p != s.Target {
			own = PredicatesOf(syntax.Clause{Body: []syntax.Term{literal}}.Calls())
		}
		spelled = append(spelled, slices.DeleteFunc(own, func(q syntax.Predicate) bool { return slices.Contains(spelled, q) })...)
	}
	return spelled
}

// dropRecursion removes the body modes for the target. The answers are known only for the calls that the examples lead to, and
// a recursive clause would make others.
func (s *Setting) dropRecursion() {
	before := len(s.Bias.Body)
	*s.Bias = s.WithoutRecursiveModes(*s.Bias)
	s.WithoutRecursion = s.WithoutRecursion || len(s.Bias.Body) < before
}

// WithoutRecursiveModes returns a bias, flat or not, without the body modes that call the target.
func (s *Setting) WithoutRecursiveModes(b syntax.Bias) syntax.Bias {
	b.Body = slices.DeleteFunc(slices.Clone(b.Body), func(m syntax.Mode) bool {
		flat, _, _ := m.Flat()
		literal, abbreviated := s.abbreviations[flat.Predicate()]
		return m.Predicate() == s.written || abbreviated && slices.Contains(PredicatesOf(syntax.Clause{Body: []syntax.Term{literal}}.Calls()), s.written)
	})
	return b
}

// wanted lists the predicates that a clause of the language can have.
func (s *Setting) wanted() []syntax.Predicate {
	wanted := []syntax.Predicate{s.Target}
	for _, m := range s.Bias.Body {
		wanted = append(wanted, m.Predicate())
	}
	return wanted
}

// IsEvaluated reports whether the program, and not the theory, has the answers for a predicate.
func (s *Setting) IsEvaluated(p syntax.Predicate) bool {
	_, found := slices.BinarySearchFunc(s.Evaluated, p, syntax.Predicate.Compare)
	return found
}

// NotPlain returns the predicates whose atoms do not follow by plain rules alone.
func (s *Setting) NotPlain() map[syntax.Predicate]bool {
	roots := slices.Clone(s.Evaluated)
	for _, r := range s.Theory.Rules {
		if !r.IsPlain() {
			roots = append(roots, PredicatesOf(r.Head)...)
		}
	}
	return reachable(roots, s.Theory.callers())
}

// CheckFactsOnly refuses examples with a body unless the background is plain clauses, since nothing can be added to any other.
func (s *Setting) CheckFactsOnly(examples []syntax.Clause) error {
	if i := slices.IndexFunc(examples, func(e syntax.Clause) bool { return !e.IsGroundFact() }); i >= 0 && s.Program != nil {
		return examples[i].At.Errorf("%s must be run as Prolog, which works only if every example is a ground fact", s.Written(s.Evaluated[0]))
	}
	return s.Theory.CheckFactsOnly(examples)
}
