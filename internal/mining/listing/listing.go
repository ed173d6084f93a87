// Package listing ends the listing of a large set when the run is stopped or the output fails.
package listing

import (
	"bufio"
	"context"
	"iter"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Output is where the members of sets are written.
type Output struct {
	*bufio.Writer
	Context context.Context
	// Stop is why mining or listing ended early, if it did.
	Stop error
	// Cut is set once a member has been left out for a stop.
	Cut bool
}

// Until passes members on until the run is stopped or a write has failed.
// A run that was stopped before it began to write may still list a little of each set.
func (o *Output) Until(members iter.Seq2[prop.Pattern, []int]) iter.Seq2[prop.Pattern, []int] {
	const interval = 16 // members between two looks at the context, which takes a lock
	const little = 1024
	return func(yield func(prop.Pattern, []int) bool) {
		listed := 0
		for pattern, frequencies := range members {
			listed++
			if listed%interval == 0 {
				if _, err := o.Write(nil); err != nil {
					return
				}
				if err := limits.Err(o.Context); err != nil && (o.Stop == nil || listed > little) {
					o.Stop, o.Cut = err, true
					return
				}
			}
			if !yield(pattern, frequencies) {
				return
			}
		}
	}
}
