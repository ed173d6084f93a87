package theta_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func paritySeries() theta.Series {
	return theta.Series{
		FamilyClaim: theta.FamilyClaim{Query: prop.NewFamily("q", "xor(i in 1..n: x[i])")},
		Ranges:      []theta.Range{{Name: "n", Values: []int64{1, 2, 3, 4, 5, 6}}},
	}
}

// The solutions of a symmetric query are whole levels of the lattice, and each run of levels is one version space.
func TestASweepCountsRunsOfLevels(t *testing.T) {
	values := []int64{0, 1, 2, 3, 4, 5}
	table, err := theta.Sweep(t.Context(), theta.Series{
		FamilyClaim: theta.FamilyClaim{Query: prop.NewFamily("q", "exactly(a, i in 1..4: x[i]) | at_least(b, i in 1..4: x[i])")},
		Ranges:      []theta.Range{{Name: "a", Values: values}, {Name: "b", Values: values}},
	}, theta.WithProof())
	require.NoError(t, err)
	assert.Equal(t, job.Yes, table.Answer)
	require.Len(t, table.Rows, 36)
	for i, row := range table.Rows {
		a, b, runs, inRun := i/6, i%6, 0, false
		for level := range 5 {
			holds := level == a || level >= b
			if holds && !inRun {
				runs++
			}
			inRun = holds
		}
		assert.Equal(t, prop.Values{{Name: "a", Integer: int64(a)}, {Name: "b", Integer: int64(b)}}, row.Values)
		assert.Equal(t, [2]int{runs, runs}, [2]int{row.Lower, row.Upper}, row.Values)
	}
}

func TestASweepEndsAtTheFirstCounterexample(t *testing.T) {
	s := paritySeries()
	s.Theta = prop.NewExpression("k", "min(n, 2)")
	table, err := theta.Sweep(t.Context(), s, theta.WithProof())
	require.NoError(t, err)
	assert.Equal(t, job.No, table.Answer)
	assert.Len(t, table.Rows, 5)
	assert.Equal(t, 5, table.Refutation.Chain.Len())
	assert.NotNil(t, table.Certificate)
}

func TestAStoppedSweepKeepsItsRows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := paritySeries()
	s.Dimension = prop.NewExpression("k", "(n+1)/2")
	s.Each = func(theta.Row, *theta.Result) error {
		cancel()
		return nil
	}
	table, err := theta.Sweep(ctx, s)
	assert.True(t, limits.Stopped(err))
	data, err := json.Marshal(table)
	require.NoError(t, err)
	assert.JSONEq(t, `{"holds": null, "scope": "structural", "rows": [
		{"values": {"n": 1}, "predicates": 1, "k": 1, "holds": true, "lower": 1, "upper": 1, "scope": "structural"}]}`, string(data))
}

func TestASweepRefusesBadInput(t *testing.T) {
	for want, spoil := range map[string]func(*theta.Series){
		"where n = 3": func(s *theta.Series) { s.Theta = prop.NewExpression("k", "9 + 1/(3-n)") },
		"set twice":   func(s *theta.Series) { s.Ranges = append(s.Ranges, s.Ranges[0]) },
		"is empty":    func(s *theta.Series) { s.Ranges[0].Values = nil },
		"limit":       func(s *theta.Series) { s.Ranges = append(s.Ranges, theta.Range{Values: make([]int64, theta.MaxRows)}) },
		"only with":   func(s *theta.Series) { s.Form = s.Query },
		"no Query":    func(s *theta.Series) { s.Query = nil },
	} {
		s := paritySeries()
		spoil(&s)
		table, err := theta.Sweep(t.Context(), s)
		assert.Nil(t, table)
		assert.ErrorContains(t, err, want)
	}
}
