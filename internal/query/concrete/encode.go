package concrete

import (
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// encoding adds to a layout what nested patterns have in common. Certificates depend on the order in
// which it makes variables, which docs/concrete.md specifies.
type encoding struct {
	*layout.Layout
	*space
	// facts has, for each pattern, a literal for each of the calls of the space.
	facts [][]sat.Lit
	// text is set for strings.
	text *text
}

func (s *space) spellOut(l *layout.Layout) *encoding {
	e := &encoding{Layout: l, space: s}
	predicates := len(s.query.Predicates)
	for _, pattern := range l.Patterns {
		facts := make([]sat.Lit, predicates, len(s.calls))
		for v := range facts {
			facts[v] = circuit.Lit(s.query, pattern, prop.Literal{Predicate: v, Holds: true})
		}
		facts = append(facts, l.Unary(s.horizon)...)
		e.facts = append(e.facts, append(facts, l.Vars(len(s.calls)-len(facts))...))
	}
	for fact := predicates; fact < len(s.calls); fact++ {
		e.keep(func(pattern int) sat.Lit { return e.facts[pattern][fact] })
	}
	// Each step adds something.
	for n := range s.horizon {
		l.Carry(func(pattern int) sat.Lit { return e.reaches(pattern, n) }, func(pattern int) sat.Lit { return e.reaches(pattern, n+1) })
	}
	for pattern := range l.Patterns {
		e.tieThresholds(pattern)
	}
	if s.query.Language == prop.Strings {
		e.spellStrings()
	} else {
		e.spellSets()
	}
	return e
}

// keep has a literal stay true in more specific patterns.
func (e *encoding) keep(literal func(pattern int) sat.Lit) { e.Carry(literal, literal) }

// reaches returns the literal for a length of at least n, up to the horizon.
func (e *encoding) reaches(pattern, n int) sat.Lit {
	if n <= 0 {
		return e.Truth()
	}
	return e.facts[pattern][len(e.query.Predicates)+n-1]
}

func (e *encoding) tieThresholds(pattern int) {
	for v := range e.query.Predicates {
		n, reached, isLength := threshold(e.calls[v])
		fact := e.literal(pattern, prop.Literal{Predicate: v, Holds: reached})
		if isLength && n > int64(e.horizon) {
			e.Add(-fact, e.reaches(pattern, e.horizon))
		} else if isLength {
			e.Tie(fact, e.reaches(pattern, int(n)))
		}
	}
}

func (e *encoding) literal(pattern int, l prop.Literal) sat.Lit {
	if l.Holds {
		return e.facts[pattern][l.Predicate]
	}
	return -e.facts[pattern][l.Predicate]
}

// exclude forbids the stages of a growth to occur in their order. Each has two variables in each
// pattern: whether the growth has come so far there, and whether it had in a more general pattern.
func (e *encoding) exclude(growth proofs.Growth) {
	var earlier []sat.Lit
	for i, literals := range growth {
		var here []sat.Lit
		if i < len(growth)-1 {
			here = e.Vars(len(e.Patterns))
		}
		for pattern := range e.Patterns {
			var clause []sat.Lit
			for _, l := range literals {
				clause = append(clause, e.literal(pattern, l.Not()))
			}
			if earlier != nil {
				clause = append(clause, -earlier[pattern])
			}
			if here != nil {
				clause = append(clause, here[pattern])
			}
			e.Add(clause...)
		}
		if here == nil {
			return
		}
		earlier = e.Vars(len(e.Patterns))
		for pattern := range e.Patterns {
			e.Add(-earlier[pattern], here[pattern])
		}
		e.Carry(func(pattern int) sat.Lit { return here[pattern] }, func(pattern int) sat.Lit { return earlier[pattern] })
	}
}

// spelled returns what a model says of a pattern besides its predicates. A string is free to have another length.
func (e *encoding) spelled(model sat.Model, pattern int) (literals []prop.Literal) {
	for fact := len(e.query.Predicates); fact < len(e.calls); fact++ {
		holds := model.Holds(e.facts[pattern][fact])
		if e.text == nil || fact == len(e.query.Predicates) {
			literals = append(literals, prop.Literal{Predicate: fact, Holds: holds})
		}
	}
	return literals
}
