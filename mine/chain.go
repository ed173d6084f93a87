package mine

import "github.com/thetakit/thetakit/prop"

// Link is one pattern of an alternating chain.
type Link struct {
	Pattern  prop.Pattern
	Solution bool
	// Frequencies has the number of rows that the pattern covers in each data set.
	Frequencies []int
}

// chain returns a longest alternating chain, from specific to general, given the sets that its patterns
// come from, from general to specific. Each member of a set lies below some member of the set before
// it, so the way up from any member of the last one never has to turn back.
func (s *solver[S]) chain(sets []S) ([]Link, error) {
	var patterns []prop.Pattern
	for i := len(sets) - 1; i >= 0; i-- {
		candidates := sets[i]
		if len(patterns) > 0 {
			candidates = s.generalizing(candidates, patterns[len(patterns)-1])
		}
		if err := s.stopped(); err != nil {
			return nil, err
		}
		patterns = append(patterns, s.first(candidates))
	}
	var chain []Link
	for pattern, frequencies := range s.view(s.scope).these(patterns, true) {
		chain = append(chain, Link{pattern, len(chain)%2 == 0, frequencies})
	}
	return chain, nil
}
