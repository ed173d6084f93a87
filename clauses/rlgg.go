package clauses

import (
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Generalization is the answer of RelativeLGG.
type Generalization struct {
	// Outcome has a scope that says relative to which facts the clause is least.
	job.Outcome
	Clause syntax.Clause
}

// MarshalJSON writes what theta lgg prints when it has a background.
func (g *Generalization) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Clause  syntax.Clause `json:"clause"`
		Scope   job.Scope     `json:"scope"`
		Notices []string      `json:"notices,omitempty"`
	}{g.Clause, g.Scope, g.Notices})
}

// RelativeLGG returns Plotkin's least general generalization relative to a definite background, on full terms: the lgg
// of the clauses, each with all that the background derives from its body, less the literals that the background makes redundant.
// A rule that could make new terms derives only atoms over the terms of the input, and the scope then says so.
// If it is stopped, the clause still generalizes them all, and is the empty one if no better is known.
func RelativeLGG(ctx context.Context, background, clauses []syntax.Clause) (*Generalization, error) {
	if len(clauses) == 0 {
		return nil, errNoClauses
	}
	if err := theory.Normalize(&background, &clauses); err != nil {
		return nil, err
	}
	meter := work.NewMeter(ctx)
	s, err := newSaturator(meter, background, clauses)
	if err != nil {
		return nil, err
	}
	result := &Generalization{Outcome: job.Outcome{Scope: "θ-subsumption relative to the background"}}
	if s.bounded {
		result.Scope += ", as far as its atoms are about the terms of the input"
	}
	var open []syntax.Clause
	for _, c := range clauses {
		if err := c.CheckLiterals(); err != nil {
			return nil, err
		}
		c.Body = s.saturate(c)
		if slices.ContainsFunc(c.Head, func(head syntax.Term) bool { return s.holds(head, c.Body) }) {
			result.Notices = append(result.Notices, noticeAbout(c, "the background already implies this clause, so it adds nothing to the lgg; if it is an example, take it out of the background"))
		} else {
			open = append(open, c)
		}
	}
	switch {
	case meter.Err() != nil:
	case len(open) == 0:
		// Every clause generalizes them, and a tautology is below all others.
		result.Clause = syntax.Clause{Head: clauses[0].Head[:1], Body: clauses[0].Head[:1]}
	default:
		result.Clause, err = generalize(meter, open, s.model)
		meter.Stop(err)
		result.Clause = s.withoutDerived(result.Clause)
	}
	if meter.Err() == nil {
		result.Answer = Yes
	} else if !limits.Stopped(meter.Err()) {
		return nil, meter.Err()
	}
	return result, meter.Err()
}

var errNoClauses = errors.New("there are no clauses to generalize")

// saturator chains forward on full terms. The variables of a clause that it saturates stand for themselves.
type saturator struct {
	meter *work.Meter
	rules []syntax.Clause
	// bounded is set if some rule is kept to the terms of the input, by isTerm literals in its body.
	bounded bool
	// terms has an isTerm atom for each ground term of the input, if the rules need them.
	terms []syntax.Term
	model []syntax.Term
	// inModel has the text of each atom of the model.
	inModel map[string]bool
}

func isTerm(t syntax.Term) syntax.Term {
	return syntax.Compound(theory.Auxiliary("term", 1).Name, t)
}

func newSaturator(meter *work.Meter, background, clauses []syntax.Clause) (*saturator, error) {
	s := &saturator{meter: meter, inModel: map[string]bool{}}
	var facts syntax.Clause
	for _, c := range background {
		if !c.IsDefinite() || theory.CheckPure(c) != nil {
			return nil, c.At.Errorf("the relative lgg needs a background of definite clauses, without negation or built-in predicates")
		}
		if c.IsGroundFact() {
			facts.Body = append(facts.Body, c.Head[0])
			continue
		}
		if _, builds := theory.FunctionOverVariables(c.Head); builds || !c.IsGenerative() {
			s.bounded, c.Body = true, slices.Clone(c.Body)
			for _, arg := range c.Head[0].Args {
				c.Body = append(c.Body, isTerm(arg))
			}
		}
		s.rules = append(s.rules, c)
	}
	for _, c := range slices.Concat(background, clauses) {
		s.terms = append(s.terms, s.termsOf(c, true)...)
	}
	s.model = s.saturate(facts)
	for _, atom := range s.model {
		s.inModel[atom.String()] = true
	}
	return s, nil
}

// termsOf returns an isTerm atom for each term of c that is ground, or for each that is not.
func (s *saturator) termsOf(c syntax.Clause, ground bool) (atoms []syntax.Term) {
	if !s.bounded {
		return nil
	}
	for _, atom := range c.Atoms() {
		for _, arg := range atom.Args {
			for t := range arg.Subterms() {
				if s.meter.Check() == nil && t.IsGround() == ground {
					atoms = append(atoms, isTerm(t))
				}
			}
		}
	}
	return atoms
}

func (s *saturator) holds(atom syntax.Term, saturation []syntax.Term) bool {
	return s.inModel[atom.String()] || slices.ContainsFunc(saturation, atom.Equal)
}

// saturate returns c's body and what the background derives from it, other than the atoms of the model.
func (s *saturator) saturate(c syntax.Clause) (atoms []syntax.Term) {
	// The product of two saturations passes maxProduct long before this, so deriving more would be in vain.
	const mostAtoms = 100_000
	known := map[string]bool{}
	add := func(atom syntax.Term) {
		if text := atom.String(); !known[text] && !s.inModel[text] {
			known[text], atoms = true, append(atoms, atom)
		}
		if len(atoms) > mostAtoms {
			s.meter.Stop(limits.Exceeded("the background derives more than the limit of %d facts", mostAtoms))
		}
	}
	for _, atom := range c.Body {
		add(atom)
	}
	given := slices.Concat(s.model, s.terms, s.termsOf(c, false))
	for before := -1; before < len(atoms); {
		before = len(atoms)
		for i := 0; i < len(s.rules) && s.meter.Check() == nil; i++ {
			head, body := s.rules[i].Head[0], syntax.Clause{Body: s.rules[i].Body}
			s.meter.Stop(Substitutions(s.meter.Context(), body, syntax.Clause{Body: slices.Concat(given, atoms)}, syntax.Variables(head), func(theta syntax.Substitution) bool {
				add(theta.Apply(head))
				return s.meter.Err() == nil
			}))
		}
	}
	return atoms
}

// withoutDerived drops the body literals that the rules derive from the others, last first. A product of saturations is
// closed under the rules, and so is its core. No other literal of it can therefore be redundant.
func (s *saturator) withoutDerived(c syntax.Clause) syntax.Clause {
	for i := len(c.Body) - 1; i >= 0 && s.meter.Check() == nil; i-- {
		literal := c.Body[i]
		if !slices.ContainsFunc(s.rules, func(r syntax.Clause) bool { return r.Head[0].Predicate() == literal.Predicate() }) {
			continue
		}
		if shorter := without(c, len(c.Head)+i); s.holds(literal, s.saturate(shorter)) {
			c = shorter
		}
	}
	renaming := syntax.Substitution{}
	for n, name := range syntax.Variables(c.Atoms()...) {
		renaming[name] = syntax.NthVariable(n)
	}
	return c.Apply(renaming)
}
