// Package concrete finds the dimension of Definition 1.3.2: the longest alternating chain of nested
// patterns on one data set.
//
// A chain of admissible patterns need not be nested, so the admissible dimension is only an upper
// bound. Mostly its chain can be nested, and that settles the question. Otherwise SAT looks for chains
// whose short patterns are spelled out, and learns from each that cannot be made real which steps are impossible.
package concrete

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/internal/query/layout"
	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Bounds on the concrete dimension.
type Bounds struct {
	search.Bounds
	// Instances are the patterns of the chain, each with its counts in the one data set of each name.
	Instances []prop.Instance
	// Admissible is the dimension over the admissible patterns, if the first, repeatable search settled it.
	Admissible *int
}

// firstTry is the steps for the admissible dimension before anything else starts. They settle most queries.
const firstTry = 100 * work.Millisecond

// manyAlternatives is about the most that the admissible search settles at once.
const manyAlternatives = 12

// question is one search. Its two lines of attack share the bounds.
type question struct {
	search.Settings
	query *prop.Query
	// lattice has the written rules, and judge also those of registered predicates, which no witness can show.
	lattice, judge *circuit.Circuit
	model          search.Model
	enough         search.Goal
	finish         context.CancelFunc

	mu   sync.Mutex
	best Bounds
}

// Dimension bounds the concrete dimension of a query with built-in predicates. The error is nil iff the goal was reached.
func Dimension(ctx context.Context, q *prop.Query, model search.Model, s search.Settings, enough search.Goal) (Bounds, error) {
	running, finish := context.WithCancel(ctx)
	defer finish()
	n := &question{Settings: s, query: q, lattice: circuit.Lattice(q, nil), model: model, enough: enough, finish: finish}
	isRegistered := func(l prop.Literal) bool { return q.Predicates[l.Predicate].Call.Kind == prop.Registered }
	n.judge = circuit.Lattice(q, slices.DeleteFunc(slices.Clone(model.Forbidden()), func(rule []prop.Literal) bool {
		return !slices.ContainsFunc(rule, isRegistered)
	}))
	n.best.Bounds = search.Unsearched(q)
	err := n.run(running)
	switch {
	case err != nil && !limits.Stopped(err):
		return n.best, err
	case enough(n.bounds()):
		return n.best, nil
	}
	return n.best, cmp.Or(limits.Err(ctx), err, errUnnested)
}

var errUnnested = limits.Exceeded("the search for nested patterns ran out of its budget")

func (n *question) run(ctx context.Context) error {
	alternatives := layout.Split(n.lattice)
	if n.Engine == search.Auto {
		if err := n.byAdmissible(ctx, firstTry); err != nil && !errors.Is(err, search.ErrSteps) {
			return err
		}
	}
	if n.enough(n.bounds()) {
		return nil
	}
	// A budget ends one line only. A fault ends both.
	var stops [2]error
	group, ctx := errgroup.WithContext(ctx)
	start := func(line int, attack func() error) {
		group.Go(func() error {
			stops[line] = attack()
			if limits.Stopped(stops[line]) {
				return nil
			}
			return stops[line]
		})
	}
	// Many alternatives are hard for the admissible search, so there it is the last resort.
	unsettled := n.best.Admissible == nil
	wide := n.Engine == search.Auto && alternatives != nil && alternatives.Bound() > manyAlternatives
	if wide {
		start(1, n.newNesting(ctx, alternatives).narrow)
	} else if unsettled {
		start(1, func() error { return n.byAdmissible(ctx, 0) })
	}
	start(0, func() error {
		err := n.newNesting(ctx, alternatives).lengthen()
		if wide && unsettled && errors.Is(err, limits.ErrMemory) {
			return n.byAdmissible(ctx, 0)
		}
		return err
	})
	return cmp.Or(group.Wait(), stops[0], stops[1])
}

// byAdmissible searches the admissible patterns, and nests as much of their chain as it can.
func (n *question) byAdmissible(ctx context.Context, steps int64) error {
	settings := n.Settings
	settings.Steps = steps
	found, stop := search.Dimension(ctx, n.query, n.model, settings, n.enough)
	if stop != nil && !limits.Stopped(stop) {
		return stop
	}
	if steps > 0 && found.Chain.Length == found.Upper {
		n.best.Admissible = &found.Upper
	}
	// A search that was stopped still owes a witness for what it has found.
	meter, s := work.NewMeter(context.WithoutCancel(ctx)), newSpace(n.query, 0)
	chain := s.stages(n.judge, found.Chain)
	if found.Chain.Length > n.lower() {
		s.nest(meter, chain, nil)
	}
	return cmp.Or(n.post(s.witness(n.judge, chain)), n.post(Bounds{Bounds: search.Bounds{Upper: found.Upper, Evidence: found.Evidence}}), stop)
}

func (n *question) bounds() (lower, upper int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.best.Chain.Length, n.best.Upper
}

func (n *question) lower() int {
	lower, _ := n.bounds()
	return lower
}

// post keeps a longer chain, and a lower upper bound that has evidence. It ends the search once they are enough.
func (n *question) post(found Bounds) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if found.Chain.Length > n.best.Chain.Length {
		n.best.Chain, n.best.Instances = found.Chain, found.Instances
	}
	if found.Evidence != nil && found.Upper < n.best.Upper {
		n.best.Upper, n.best.Evidence = found.Upper, found.Evidence
	}
	if n.best.Chain.Length > n.best.Upper {
		return search.ErrInconsistent
	}
	if n.enough(n.best.Chain.Length, n.best.Upper) {
		n.finish()
	}
	return nil
}
