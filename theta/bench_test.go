package theta_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func readOnce(n int) string {
	next := 0
	return oracle.Formula(rand.New(rand.NewPCG(1, 1)), n, func() string {
		next++
		return fmt.Sprint("m", next)
	})
}

// eachQuery runs a benchmark on generated queries of several kinds and sizes.
func eachQuery(b *testing.B, run func(b *testing.B, q *prop.Query)) {
	rng := rand.New(rand.NewPCG(1, 1))
	cnf, _ := randomCNF(rng, 60, 245)
	for _, c := range [][2]string{
		{"paper", "!m1 & !m2 & (!m3 | m4)"},
		{"built-in-12", oracle.TypedQuery(rng, 12, 30)},
		{"random-16", oracle.Query(rng, 16, 60, 2)},
		{"random-30", oracle.Query(rng, 30, 45, 0)},
		{"cnf-60", cnf},
		{"read-once-60", readOnce(60)},
	} {
		b.Run(c[0], func(b *testing.B) { run(b, parseQuery(b, c[1])) })
	}
}

func BenchmarkDimension(b *testing.B) {
	run := func(b *testing.B, q *prop.Query) {
		for b.Loop() {
			_, err := theta.Dimension(b.Context(), q)
			require.NoError(b, err)
		}
	}
	eachQuery(b, run)
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("read-once-", n), func(b *testing.B) { run(b, parseQuery(b, readOnce(n))) })
	}
}

func BenchmarkDimensionWithProof(b *testing.B) {
	eachQuery(b, func(b *testing.B, q *prop.Query) {
		for b.Loop() {
			_, err := theta.Dimension(b.Context(), q, theta.WithProof())
			require.NoError(b, err)
		}
	})
}

func BenchmarkVerify(b *testing.B) {
	eachQuery(b, func(b *testing.B, q *prop.Query) {
		r, err := theta.Dimension(b.Context(), q, theta.WithProof())
		require.NoError(b, err)
		for b.Loop() {
			require.NoError(b, r.Certificate.Check(b.Context()))
		}
	})
}

func BenchmarkDecompose(b *testing.B) {
	eachQuery(b, func(b *testing.B, q *prop.Query) {
		for b.Loop() {
			_, err := theta.Decompose(b.Context(), q)
			require.NoError(b, err)
		}
	})
}

// BenchmarkCheckForm also stands for Equivalent, which does the same but for the syntax.
func BenchmarkCheckForm(b *testing.B) {
	eachQuery(b, func(b *testing.B, q *prop.Query) {
		d, err := theta.Decompose(b.Context(), q)
		require.NoError(b, err)
		form := parseQuery(b, d.Form())
		for b.Loop() {
			v, err := theta.CheckForm(b.Context(), q, form, d.Upper)
			require.NoError(b, err)
			require.Equal(b, job.Yes, v.Answer)
		}
	})
}
