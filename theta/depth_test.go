package theta_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// A formula may be a million levels deep. Here it has a fiftieth of that, and the stack a thousandth of its usual room.
func TestDepthTakesNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	const levels = 20_000
	// Each of the formulas means a | b & !c.
	for _, level := range []string{"(d%d | a) & d0", "(d%d | [a]) & d0", "d%d ^ b ^ b"} {
		var text strings.Builder
		text.WriteString("let d0 = a | b & !c\n")
		for i := range levels {
			fmt.Fprintf(&text, "let d%d = "+level+"\n", i+1, i)
		}
		fmt.Fprintf(&text, "query d%d", levels)
		q, err := prop.ParseQuery("deep", text.String())
		require.NoError(t, err)

		plans, err := theta.ComparePlans(t.Context(), q)
		require.NoError(t, err)
		assert.EqualValues(t, 2, plans.Canonical.Calls)
		assert.GreaterOrEqual(t, plans.Given.Bound, int64(2))

		result, err := theta.Dimension(t.Context(), q, theta.WithProof())
		require.NoError(t, err)
		assert.Equal(t, 2, result.Lower)

		shallow, err := prop.ParseQuery("shallow", "a | b & !c")
		require.NoError(t, err)
		verdict, err := theta.CheckForm(t.Context(), q, shallow, 2, theta.WithProof())
		require.NoError(t, err)
		assert.Equal(t, job.Yes, verdict.Answer)
	}
}
