package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/limits"
)

func TestALateStopNamesWhatIsMissing(t *testing.T) {
	limit, options := limits.Exceeded("time is up"), lgri.Options{Negatives: []syntax.Clause{{}}, Prune: true}
	result := &lgri.Result{Outcome: job.Outcome{Answer: job.Yes}, Status: lgri.Least, Clause: &syntax.Clause{}, Coverage: &lgri.Coverage{}}
	require.True(t, limits.Stopped(noteLateStop(result, options, limit)))
	assert.Equal(t, "time is up, which stopped only the pruning: the status least is proved", result.Message)

	bounded := &lgri.Result{Status: lgri.Bounded, Classes: []*lgri.Result{result}, Coverage: &lgri.Coverage{}, Message: "parts do not fit"}
	require.True(t, limits.Stopped(noteLateStop(bounded, options, limit)))
	assert.Equal(t, "time is up, which stopped only the pruning: the status bounded is proved; parts do not fit", bounded.Message)

	unknown := &lgri.Result{Status: lgri.Unknown}
	assert.Equal(t, limit, noteLateStop(unknown, options, limit))
	assert.Empty(t, unknown.Message)
}
