package clauses

import (
	"cmp"
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// maxProduct is the most literals that the lgg of two clauses may have before it is reduced.
const maxProduct = 2_000_000

// LGG returns the reduced least general generalization of the clauses under θ-subsumption,
// with its literals in linked order and its variables named A, B, C. If it is stopped while it reduces
// the last lgg, it returns that as far as it got. If it is stopped sooner, it returns the empty clause.
func LGG(ctx context.Context, clauses []syntax.Clause) (syntax.Clause, error) {
	if len(clauses) == 0 {
		return syntax.Clause{}, errNoClauses
	}
	if err := theory.Normalize(&clauses); err != nil {
		return syntax.Clause{}, err
	}
	return generalize(work.NewMeter(ctx), clauses, nil)
}

// generalize returns the lgg of the clauses with the ground facts added to each body, less the literals that the facts make redundant.
func generalize(meter *work.Meter, clauses []syntax.Clause, facts []syntax.Term) (syntax.Clause, error) {
	s := newSignature()
	flattened, err := s.flattenAll(meter, append(slices.Clip(clauses), syntax.Clause{Body: facts}))
	if err != nil {
		return syntax.Clause{}, err
	}
	flattened, model := flattened[:len(clauses)], flattened[len(clauses)].literals
	// A small generalization keeps the later products small, and often subsumes the large clauses as it is.
	slices.SortStableFunc(flattened, func(a, b flatClause) int { return cmp.Compare(len(a.literals), len(b.literals)) })
	result, solver := s.reduce(meter, flattened[0], model), match.NewSolver(meter)
	for i, next := range flattened[1:] {
		limits.Report(meter.Context(), "merged %d of %d clauses into %d literals", i+1, len(clauses), len(result.literals))
		if !solver.Exists(match.NewPattern(result.atoms()), s.target(next.with(model))) {
			result = s.reduce(meter, s.product(meter, result.with(model), s.reduce(meter, next, model).with(model)), model)
		}
		// A larger clause would take too long to write out once the time is up.
		const mostWhenStopped = 50_000
		if meter.Err() != nil && (i+2 < len(clauses) || len(result.literals) > mostWhenStopped) {
			return syntax.Clause{}, meter.Err()
		}
	}
	return s.unflatten(result), meter.Err()
}

// product is Plotkin's lgg. A pair of terms with the same function symbol gets a definition, and any other is a variable.
func (s *signature) product(meter *work.Meter, left, right flatClause) flatClause {
	var product flatClause
	if size := flat.ProductSize(left.literals, right.literals); size > maxProduct {
		meter.Stop(limits.Exceeded("the lgg would have %d literals before reduction, and the limit is %d", size, maxProduct))
		return product
	}
	var pairing flat.Pairing
	for a := range pairing.Product(left.literals, right.literals) {
		meter.Add(32)
		if meter.Check() != nil {
			break
		}
		product.literals = append(product.literals, a)
	}
	leftTerms, rightTerms := s.definitionsOf(left), s.definitionsOf(right)
	for n := 0; n < len(pairing.Pairs) && meter.Check() == nil; n++ {
		a, isLeftCompound := leftTerms[pairing.Pairs[n].Left]
		b, isRightCompound := rightTerms[pairing.Pairs[n].Right]
		if isLeftCompound && isRightCompound && a.Relation == b.Relation {
			product.definitions = append(product.definitions, pairing.Atom(a, b))
		}
	}
	if meter.Err() != nil {
		return flatClause{}
	}
	return product
}

func (s *signature) definitionsOf(c flatClause) map[flat.Term]flat.Atom {
	definitions := map[flat.Term]flat.Atom{}
	for _, a := range slices.Concat(c.definitions, s.groundDefinitions(c)) {
		definitions[a.Args[0]] = a
	}
	return definitions
}
