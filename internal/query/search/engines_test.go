package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// A truth table settles small queries before the race begins, so here each racer runs on its own.
func TestEachRacerAgreesWithTheOracle(t *testing.T) {
	racers := map[string]func(ctx context.Context, c *contest) error{
		"table":    func(ctx context.Context, c *contest) error { return c.byTable(ctx) },
		"diagrams": func(ctx context.Context, c *contest) error { return c.byDiagrams(ctx) },
		"cover":    func(ctx context.Context, c *contest) error { return c.coverer(ctx)(ctx) },
		"walk":     func(ctx context.Context, c *contest) error { return c.walker(ctx)(ctx) },
	}
	rng, covered := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 90 {
		text := oracle.Query(rng, 13, 30, i%3)
		if i%3 == 0 {
			text += " & (m0 ^ m1) & (m2 ^ m3) & (m4 ^ m5) & (m6 ^ m7) & (m8 ^ m9) & (m10 | m11)"
		}
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		want, _ := oracle.Components(q, oracle.ObeysRules(q))
		for name, race := range racers {
			c := newContest(circuit.Lattice(q, nil), Settings{Proof: i%4 > 0})
			if name == "cover" && !suitsCover(c.circuit) || name == "walk" && (want == 0 || suitsCover(c.circuit) || i%3 == 0) {
				continue
			}
			ctx, cancel := context.WithCancel(t.Context())
			if name == "walk" { // it has no upper bound to end on
				c.finish, c.enough = cancel, func(lower, _ int) bool { return lower >= want }
			}
			if err := race(ctx, c); !errors.Is(err, context.Canceled) {
				require.NoError(t, err)
			}
			cancel()
			require.Equal(t, want, c.best.Length, "%s\n%s", name, text)
			if name == "walk" {
				continue
			}
			if require.Equal(t, want, c.upper); !c.Proof {
				continue
			}
			if c.step.Height != nil && c.step.Height.Solutions != nil {
				covered++
			}
			claim := proofs.DimensionClaim{Subject: proofs.Subject{Query: text, Scope: proofs.Admissible}, AtMost: &want}
			require.NoError(t, (&proofs.Dimension{Claim: claim, Evidence: proofs.QueryEvidence{Bound: c.bounds().Evidence}}).Check(t.Context()))
		}
	}
	require.Greater(t, covered, 10)
}
