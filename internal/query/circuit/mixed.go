package circuit

import "github.com/thetakit/thetakit/internal/query/formula"

// MixedInputs lists the inputs that occur with both signs in the first root.
func (c *Circuit) MixedInputs() (mixed []int) {
	for v, signs := range c.occurrences(c.Roots[0]) {
		if signs == formula.Mixed {
			mixed = append(mixed, v)
		}
	}
	return mixed
}
