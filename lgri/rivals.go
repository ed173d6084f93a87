package lgri

import (
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/proofs"
)

// probe looks for a generalization that does not imply best, on the paths that leave the examples' own heads only at
// the root. Such a clause derives one stray atom and then relies on it, which is the usual way to be a rival. A depth-first
// search gets there last, after all the large products at the bottom of the tree. Finding nothing proves nothing.
func (d *descent) probe(best *candidate) *candidate {
	d.tree = nil
	if d.impliesBest(nil, best) {
		return nil
	}
	model, heads := d.countermodel(nil, d.open[0], true)
	for i := 1; i < len(heads) && d.Meter.Check() == nil; i++ {
		if rival := d.probeFrom(flat.Clause{Head: heads[i : i+1], Body: model}, best); rival != nil {
			return rival
		}
	}
	return nil
}

// probeFrom merges the examples into the stray clause, and gives up once the result implies best.
func (d *descent) probeFrom(stray flat.Clause, best *candidate) *candidate {
	step, ok := d.merge(nil, stray)
	for from := 0; ok && !d.impliesBest(step.result(), best); from++ {
		c := step.result()
		from = d.firstUncovered(c, from)
		if from == len(d.open) {
			return c
		}
		model, heads := d.countermodel(c, d.open[from], false)
		step, ok = d.merge(c, flat.Clause{Head: heads, Body: model})
	}
	d.forgetTooLarge()
	return nil
}

// unmerged adds a branch whose clause is the saturation alone. The lgg with c maps into it, by taking the right term of each pair.
func (t *tree) unmerged(s *proofs.Split, e example, heads []flat.Atom, c *candidate, step merger) {
	if !t.isRecording() {
		return
	}
	projection := &reduction{candidate: step.result(), pairs: t.product(t.side(c), t.side(step.result())).Pairs}
	for _, pair := range projection.pairs {
		projection.images = append(projection.images, pair.Right)
	}
	step.merged = projection
	t.branch(s, e, heads, step)
}
