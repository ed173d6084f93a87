package search

import (
	"context"
	"slices"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/formula"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// formThresholds decide how long each way to a minimal form is tried, in steps. Tests lower them.
type formThresholds struct {
	// canonical is spent on the canonical decomposition before another form may take its place.
	canonical int64
	// canonicalNodes ends that turn and the next early. Steps on larger diagrams wait for memory, and take many times as long.
	canonicalNodes int
	// confirming is spent in all before the borders of a query with built-in predicates are given up.
	confirming int64
	// substitute is spent on each stage of finding that other form.
	substitute int64
	// shortening is spent on a short form that would only stand beside the canonical one.
	shortening int64
}

var usualFormThresholds = formThresholds{
	canonical: 2 * Moment, canonicalNodes: 1 << 21, confirming: 7 * Moment, substitute: Moment, shortening: Moment / 4,
}

// anyForm gives the canonical decomposition a long turn. If that is too little, it looks for another
// minimal form, and only if there is none does the canonical one go on.
func (c *closures) anyForm(meter *work.Meter, into *prop.Query, t formThresholds) (d Decomposition, err error) {
	c.patience = &t
	scheduler := work.NewScheduler(meter)
	canonical := scheduler.Add(func(meter *work.Meter) error {
		d, err = c.canonical(meter, into)
		return err
	})
	const turns = 32
	round := func() error { return scheduler.Round(func(*work.Task) int64 { return t.canonical/turns + 1 }) }
	stop := round()
	for stop == nil && running(canonical) && meter.Spent() < t.canonical && c.manager.Len() < t.canonicalNodes {
		stop = round()
	}
	if stop == nil && (running(canonical) || err != nil) {
		other, fault := c.substitute(meter, into, t.substitute)
		if other != nil || fault != nil && !limits.Stopped(fault) {
			_ = scheduler.Close() // the canonical decomposition is not needed, however it ends
			if other == nil {
				return d, fault
			}
			return *other, nil
		}
	}
	for stop == nil && running(canonical) {
		stop = round()
	}
	unfinished := running(canonical)
	_ = scheduler.Close() // err has the error of its one job
	if unfinished {
		d.Bounds = c.contest.bounds()
		return d, stop
	}
	if err == nil {
		c.addShortForm(meter, into, &d, t.shortening)
	}
	return d, err
}

// addShortForm adds the query's own disjuncts if they are minimal, or else the shortest form that it finds, if that is shorter than the components.
func (c *closures) addShortForm(meter *work.Meter, into *prop.Query, d *Decomposition, steps int64) {
	if d.keepsAsWritten(into) {
		return
	}
	size := func(formulas []prop.Formula) int { return circuit.Extract(into.Graph, formulas...).Size() }
	var factors []prop.Formula
	for _, component := range d.Components {
		factors = append(factors, component.Monotone, component.Antimonotone)
	}
	least := size(factors)
	consider := func(short []prop.Formula) {
		if len(short) == d.Upper && size(short) < least {
			d.Short, least = short, size(short)
		}
	}
	meter.Within(steps, func() { consider(shorten(meter, c.query, c.model, into, d.Upper)) })
	const mostWidened = 16 // more disjuncts are no short form
	if d.Kind == Canonical && d.Upper <= mostWidened {
		meter.Within(steps, func() { consider(c.widen(meter, into)) })
	}
}

// keepsAsWritten makes the disjuncts of the query the short form, if they are as few as the dimension.
func (d *Decomposition) keepsAsWritten(q *prop.Query) bool {
	written := writtenDisjuncts(q)
	d.AsWritten = written != nil && len(written) == d.Upper
	if d.AsWritten {
		d.Short = written
	}
	return d.AsWritten
}

// writtenDisjuncts returns the disjuncts of a query that is written in normal form, and otherwise nil.
// The purely monotone ones are joined, and so are the purely anti-monotone ones.
func writtenDisjuncts(q *prop.Query) []prop.Formula {
	disjuncts, polarities := formula.Disjuncts(q.Graph, q.Formula), formula.Polarities(q)
	if formula.FormFault(q, q.Formula, len(disjuncts), false) != "" {
		return nil
	}
	var groups [][]prop.Formula
	groupOf := map[formula.Polarity]int{}
	for _, f := range disjuncts {
		polarity := polarities[f.Node()].NotIf(f.Negated())
		i, known := groupOf[polarity]
		if !known || polarity == formula.Mixed {
			i, groupOf[polarity], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	joined := make([]prop.Formula, len(groups))
	for i, group := range groups {
		joined[i] = q.Graph.Or(group...)
	}
	return joined
}

// substitute returns a minimal form that is not the canonical one, or nil. A form is minimal if a chain has as many solutions as it has disjuncts.
func (c *closures) substitute(meter *work.Meter, into *prop.Query, steps int64) (*Decomposition, error) {
	var candidates []Decomposition
	add := func(d Decomposition) {
		d.Upper = len(d.Components)
		if d.Upper > 0 {
			candidates = append(candidates, d)
		}
	}
	add(overlapping(into, writtenDisjuncts(into)))
	if len(candidates) > 0 {
		candidates[0].AsWritten = true
	}
	meter.Within(steps, func() { add(overlapping(into, shorten(meter, c.query, c.model, into, 1))) })
	if c.model == nil {
		meter.Within(steps, func() { add(c.byCells(meter, into)) })
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	best := slices.MinFunc(candidates, func(a, b Decomposition) int { return a.Upper - b.Upper })
	found, err := c.chainOf(meter.Context(), best.Upper, steps)
	if found.Chain.Length < best.Upper {
		return nil, err
	}
	best.Chain = found.Chain
	return &best, nil
}

// chainOf searches for a chain with so many solutions. Whether there is one does not depend on the run, so the
// engines may race freely, unless what a model learns from them could shape the canonical factors.
func (c *closures) chainOf(ctx context.Context, length int, steps int64) (Bounds, error) {
	if c.model == nil {
		steps = 0
	}
	return Dimension(ctx, c.query, c.model, Settings{Steps: steps}, func(lower, upper int) bool { return lower >= length || upper < length })
}

// overlapping makes a component of each disjunct of a form.
func overlapping(q *prop.Query, disjuncts []prop.Formula) Decomposition {
	d, polarities := Decomposition{Kind: Overlapping, Short: disjuncts}, formula.Polarities(q)
	for _, f := range disjuncts {
		monotone, antimonotone := writtenFactors(q.Graph, polarities, f)
		d.Components = append(d.Components, Component{Monotone: monotone, Antimonotone: antimonotone})
	}
	return d
}
