package clauses

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Subsumes returns a substitution θ with Cθ ⊆ D, if there is one (Definition 8).
// The variables of the two clauses are distinct, even where their names are the same.
func Subsumes(ctx context.Context, c, d syntax.Clause) (theta syntax.Substitution, ok bool, err error) {
	err = Substitutions(ctx, c, d, nil, func(found syntax.Substitution) bool {
		theta, ok = found, true
		return false
	})
	return theta, ok, err
}

// Substitutions yields substitutions θ with Cθ ⊆ D until yield returns false: one for each way
// to map those variables of C whose names are in distinct.
func Substitutions(ctx context.Context, c, d syntax.Clause, distinct []string, yield func(syntax.Substitution) bool) error {
	meter, s := work.NewMeter(ctx), newSignature()
	pair, err := syntax.Normalize([]syntax.Clause{c, d})
	if err != nil {
		return err
	}
	both, err := s.flattenAll(meter, []syntax.Clause{withNamesOf(pair[0], c), withNamesOf(pair[1], d)})
	if err != nil {
		return err
	}
	general, specific := both[0], both[1]
	var tuple []flat.Term
	for n, t := range general.variables {
		if t.Kind == syntax.Variable && slices.Contains(distinct, t.Name) {
			tuple = append(tuple, flat.Variable(n))
		}
	}
	match.NewSolver(meter).Each(match.NewPattern(general.atoms()), s.target(specific), tuple, nil, func(images []flat.Term) bool {
		theta := syntax.Substitution{}
		for n, t := range general.variables {
			switch image := images[n]; {
			case t.Kind != syntax.Variable:
			case image.IsVariable():
				theta[t.Name] = specific.variables[image.Number()]
			default:
				theta[t.Name] = s.constants[image]
			}
		}
		return yield(theta)
	})
	return meter.Err()
}

// withNamesOf gives a normalized clause the caller's names for its variables again, since a substitution speaks of those.
func withNamesOf(normal, original syntax.Clause) syntax.Clause {
	names, renaming := syntax.Variables(original.Atoms()...), syntax.Substitution{}
	for i, name := range syntax.Variables(normal.Atoms()...) {
		if name != names[i] {
			renaming[name] = syntax.Var(names[i])
		}
	}
	if len(renaming) == 0 {
		return normal
	}
	return normal.Apply(renaming)
}

func (s *signature) target(c flatClause) *match.Target {
	return match.NewTarget(c.literals, c.definitions, s.groundDefinitions(c))
}

// SubsumptionMatrix tells at [h][e] whether general[h] θ-subsumes specific[e]. It prepares each clause
// once and uses all cores. If it is stopped, the pairs that it did not finish are Undecided.
func SubsumptionMatrix(ctx context.Context, general, specific []syntax.Clause) (Matrix, error) {
	if err := theory.Normalize(&general, &specific); err != nil {
		return nil, err
	}
	meter, s := work.NewMeter(ctx), newSignature()
	results, err := newMatrix(meter, len(general), len(specific))
	if err != nil {
		return nil, err
	}
	flattened, err := s.flattenAll(meter, slices.Concat(general, specific))
	if err != nil {
		return results, err
	}
	patterns := make([]*match.Pattern, len(general))
	for h := range general {
		patterns[h] = match.NewPattern(flattened[h].atoms())
	}
	// Each goroutine takes one target with a share of the patterns. Few targets are split further, since one pair may take most of the time.
	workers := runtime.GOMAXPROCS(0)
	shares := min(len(general), 1+4*workers/max(len(specific), 1))
	var group errgroup.Group
	group.SetLimit(workers)
	for share := 0; share < len(specific)*shares && ctx.Err() == nil; share++ {
		group.Go(func() error {
			e, meter := share/shares, work.NewMeter(ctx)
			limits.Report(ctx, "testing clause %d of %d", e+1, len(specific))
			solver, target := match.NewSolver(meter), s.target(flattened[len(general)+e])
			for h := share % shares; h < len(general); h += shares {
				holds := solver.Exists(patterns[h], target)
				if meter.Check() != nil {
					break
				}
				results[h][e] = job.AnswerOf(holds)
			}
			return meter.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return results, err
	}
	return results, limits.Err(ctx)
}

func newMatrix(meter *work.Meter, rows, columns int) (Matrix, error) {
	// Each answer is a byte here, and a few more by the time it is printed.
	const bytesPerAnswer = 32
	if err := meter.Reserve(int64(rows) * int64(columns) * bytesPerAnswer); err != nil {
		return nil, err
	}
	matrix := make(Matrix, rows)
	for i := range matrix {
		matrix[i] = make([]Answer, columns)
	}
	return matrix, nil
}
