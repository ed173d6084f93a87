package search

import (
	"errors"

	"github.com/thetakit/thetakit/internal/query/bdd"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/sat"
)

// queryDiagram is a query as a decision diagram, which is the same on every run.
type queryDiagram struct {
	manager *bdd.Manager
	// roots are the solutions Q and the admissible points A.
	roots []bdd.Node
	// cubes is set if Q was built by enumerating its solutions.
	cubes *sat.CNF
}

// build makes the diagram gate by gate, or from an enumeration of the solutions if that gets large.
// Managers come from fresh, and may have so many nodes.
func (d *queryDiagram) build(meter *work.Meter, c *circuit.Circuit, model Model, t *thresholds, fresh func(nodes int) *bdd.Manager, nodes int) error {
	direct := func(limit int) (err error) {
		d.manager = fresh(limit)
		d.roots, err = buildOn(d.manager, c)
		d.manager.SetLimit(nodes)
		return err
	}
	if model != nil || !suitsEnumeration(c) {
		return direct(nodes)
	}
	if err := direct(min(nodes, t.directNodes)); !errors.Is(err, bdd.ErrNodeLimit) {
		return err
	}
	found, err := enumerate(meter, c, func() bool { return true })
	if err != nil {
		return direct(nodes)
	}
	// The enumeration's order depends on which solutions the solver came up with. So does the
	// garbage of a change of order, which would shift the next sifting. A second copy has neither.
	reordered := fresh(nodes)
	d.manager, d.cubes = fresh(nodes), &found.cubes
	return d.manager.Do(func() { d.roots = d.manager.Import(reordered, reordered.Import(found.manager, found.roots)) })
}
