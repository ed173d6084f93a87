package formula

import (
	"github.com/thetakit/thetakit/prop"
)

// Fold computes a value for a formula from the values of other formulas, each of them once, however
// deep that goes. For each formula, expand names the formulas that it needs, and combine gets their
// values. The order of the calls is that of a recursion from left to right.
func Fold[T any](f prop.Formula, expand func(prop.Formula) []prop.Formula, combine func(f prop.Formula, values []T) T) T {
	// The values that an entry has so far are in values, from base on.
	type entry struct {
		f     prop.Formula
		needs []prop.Formula
		base  int
	}
	known := map[prop.Formula]T{}
	var values []T
	for path := []entry{{f, expand(f), 0}}; len(path) > 0; {
		top := path[len(path)-1]
		have := values[top.base:]
		if len(have) == len(top.needs) {
			value := combine(top.f, have)
			known[top.f], path, values = value, path[:len(path)-1], append(values[:top.base], value)
			continue
		}
		next := top.needs[len(have)]
		value, done := known[next]
		if done {
			values = append(values, value)
		} else {
			path = append(path, entry{next, expand(next), len(values)})
		}
	}
	return values[0]
}
