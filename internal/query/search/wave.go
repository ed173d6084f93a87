package search

// wave describes a formula along the chains from the bottom of the lattice to its top.
type wave struct {
	bottom, top bool
	// changes is the most changes of value along any of them, or a bound on that.
	changes int
}

func (w wave) trueEnds() (n int) {
	for _, end := range [...]bool{w.bottom, w.top} {
		if end {
			n++
		}
	}
	return n
}

// dimension is the number of stretches in which the formula holds.
func (w wave) dimension() int { return (w.changes + w.trueEnds()) / 2 }

// withDimension returns the wave with the same ends and so many stretches.
func (w wave) withDimension(k int) wave {
	w.changes = 2*k - w.trueEnds()
	return w
}

// notIf returns the wave of the negation if negate is set, and otherwise w.
func (w wave) notIf(negate bool) wave { return wave{w.bottom != negate, w.top != negate, w.changes} }
