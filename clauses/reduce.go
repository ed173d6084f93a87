package clauses

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/work"
)

// Reduce returns a smallest subset of c's literals that c θ-subsumes, with their order and names kept.
// If it is stopped, the clause is still equivalent to c, but may have literals to spare.
func Reduce(ctx context.Context, c syntax.Clause) (syntax.Clause, error) {
	normal, err := syntax.Normalize([]syntax.Clause{c})
	if err != nil {
		return c, err
	}
	c = normal[0]
	meter, s := work.NewMeter(ctx), newSignature()
	flattened, err := s.flattenAll(meter, normal)
	if err != nil {
		return c, err
	}
	kept := map[string]bool{}
	for _, a := range s.reduce(meter, flattened[0], nil).literals {
		kept[a.Key()] = true
	}
	reduced, atoms := syntax.Clause{At: c.At}, c.Atoms()
	for i, a := range flattened[0].literals {
		if !kept[a.Key()] {
			continue
		}
		delete(kept, a.Key())
		if i < len(c.Head) {
			reduced.Head = append(reduced.Head, atoms[i])
		} else {
			reduced.Body = append(reduced.Body, atoms[i])
		}
	}
	return reduced, meter.Err()
}

// reduce returns the core of c. Its literals may also go to the ground facts, which are distinct and not a part of the result.
func (s *signature) reduce(meter *work.Meter, c flatClause, facts []flat.Atom) flatClause {
	// With the facts in front, Distinct takes them out of c.
	atoms := flat.Distinct(slices.Concat(facts, c.literals, c.definitions))[len(facts):]
	kept, _ := match.Core(meter, atoms, slices.Concat(facts, s.groundDefinitions(c.with(facts))))
	var reduced flatClause
	for _, a := range kept {
		if a.Relation >= 0 && s.symbols[a.Relation].isFunction {
			reduced.definitions = append(reduced.definitions, a)
		} else {
			reduced.literals = append(reduced.literals, a)
		}
	}
	return reduced
}
