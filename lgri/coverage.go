package lgri

import (
	"cmp"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/entail"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/limits"
)

// measure adds the coverage, and returns a function that adds the pruned clause if that is asked for.
// It may replace the model, so nothing else can use that afterwards.
func (l *learner) measure(result *Result, c *candidate) (prune func()) {
	if c != nil {
		c = l.tighten(c)
	}
	known, positives := l.Symbols.ConstantCount(), l.examples
	if l.options.Positives != nil {
		positives = numberExamples(l.Symbols, l.Flatten(l.options.Positives))
	}
	negatives := numberExamples(l.Symbols, l.Flatten(l.options.Negatives))
	if _, impure := l.Theory.Impurity(); impure && l.Symbols.ConstantCount() > known {
		// What holds of a constant by default cannot be added to a stratified model afterwards.
		l.Prover = entail.NewProver(datalog.NewModel(l.Meter, l.Symbols, l.Theory), l.Theory, l.options.Solver)
		if c != nil {
			c = c.withBody(c.Body)
		}
	}
	coverage := func(c *candidate) (*Coverage, []example) {
		excluded := l.uncovered(c, negatives)
		counts := &Coverage{
			Positive: len(positives) - len(l.uncovered(c, positives)), Positives: len(positives),
			Negative: len(negatives) - len(excluded), Negatives: len(negatives),
		}
		if l.Meter.Err() != nil {
			return nil, nil
		}
		return counts, excluded
	}
	var excluded []example
	result.Coverage, excluded = coverage(c)
	return func() {
		if !l.options.Prune || c == nil {
			return
		}
		c = l.prune(c, excluded)
		result.PrunedCoverage, _ = coverage(c)
		if result.PrunedCoverage != nil {
			pruned := l.written(c)
			result.Pruned = &pruned
		}
	}
}

// covering returns the test of whether the background and c, which may be nil, cover an example.
func (l *learner) covering(c *candidate) func(e example) bool {
	if l.caller != nil && c != nil {
		return l.runner(c)
	}
	if c == nil || l.parts == nil || !l.inLanguage(c) {
		return func(e example) bool { return l.implies(c, e.Clause) }
	}
	arranged, _ := l.arrange(c)
	covers := l.parts.Covering(c.mode, arranged.Clause, arranged.types)
	return func(e example) bool {
		if len(e.Head) != 1 || l.addsToModel(e) || e.Head[0].Relation != c.Head[0].Relation {
			return l.implies(c, e.Clause)
		}
		return covers(e.Head[0]) || l.Contains(e.Head[0])
	}
}

func (l *learner) uncovered(c *candidate, examples []example) []example {
	covers := l.covering(c)
	return slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return l.Meter.Check() != nil || covers(e) })
}

// prune drops body literals, those furthest from the head first, for as long as the excluded examples stay excluded.
func (l *learner) prune(c *candidate, excluded []example) *candidate {
	for shrunk := true; shrunk; {
		shrunk = false
		for _, literal := range l.furthestFirst(c) {
			i := slices.IndexFunc(c.Body, literal.Equal)
			if i < 0 || l.Meter.Check() != nil {
				continue
			}
			if shorter := l.linkedPart(c.without(len(c.Head) + i)); !l.impliesAny(shorter, excluded) {
				c, shrunk = shorter, true
				limits.Report(l.Meter.Context(), "pruning: %d literals left", len(c.Body))
			}
		}
	}
	c, _ = l.arrange(c)
	return c
}

// impliesAny moves an example that c implies to the front, since the next clause is likely to imply it too.
func (l *learner) impliesAny(c *candidate, examples []example) bool {
	covers := l.covering(c)
	i := slices.IndexFunc(examples, func(e example) bool { return l.Meter.Check() != nil || covers(e) })
	if i > 0 {
		examples[0], examples[i] = examples[i], examples[0]
	}
	return i >= 0
}

func (l *learner) furthestFirst(c *candidate) []flat.Atom {
	layers, order := l.layers(c), make([]int, len(c.Body))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(layers[j], layers[i]), cmp.Compare(j, i)) })
	literals := make([]flat.Atom, len(order))
	for n, i := range order {
		literals[n] = c.Body[i]
	}
	return literals
}
