package lgri

import (
	"cmp"
	"context"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/entail"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/parts"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// learner is the state of one task. Between steps its model is that of the background alone.
// Whatever a step returns after the meter has stopped is void.
type learner struct {
	*theory.Setting
	*entail.Prover
	options  Options
	tooLarge error // what stops the meter at options.MaxLiterals
	// sharedBy is the number of classes that share the budget of steps.
	sharedBy int
	modes    *bias.Modes // nil without a bias
	// head is the head mode that the search is at.
	head *bias.Mode
	// tags has a unary relation for each sort. Reduction keeps a tagged variable within its sort.
	tags []flat.Relation
	// caller is nil unless some predicates need Prolog. The model has their answers for the first explored layers.
	caller   *bias.Caller
	explored int
	scales   map[flat.Relation]*scale
	// parts is nil unless a search with modes has been bounded. It is then the fastest test of coverage too.
	parts *parts.Search
	// cutAt is the size to which each lgg is cut, or 0. wasCut is set once that has changed one.
	cutAt  int
	wasCut bool
	// modelConstants is the number of constants that the model was built for.
	modelConstants int
	// base indexes the background's model, which is nil if that was not completed.
	base     *graph
	examples []example
	// asRules has the examples as premises, once they are needed.
	asRules []*datalog.Rule
	// open has the examples that the background does not imply, smallest first.
	open []example
	// merged is the most open examples that one candidate has implied.
	merged int
	// latest is the last product, which is the one to give advice about.
	latest *product
}

type example struct {
	flat.Clause
	number int      // among the task's examples
	names  []string // of its variables
}

// candidate is a clause of the language. Without modes and among definite clauses, it stands for itself with
// the background's model added to its body: that changes nothing relative to the background, but it does change lggs.
type candidate struct {
	flat.Clause
	types []int32    // by variable; nil without modes
	mode  *bias.Mode // of the head; nil without modes
	rule  *datalog.Rule
}

func (c *candidate) withBody(body []flat.Atom) *candidate {
	return &candidate{Clause: flat.Clause{Head: c.Head, Body: body}, types: c.types, mode: c.mode}
}

// answer is what a search found, or if the meter stopped it, how far it got.
type answer struct {
	status    Status
	clause    *candidate
	witnesses []*candidate
	// sound is set once clause is known to imply every example.
	sound bool
	tree  *tree
	// partSize is the size that the search was bounded by, or 0, and order has the examples that changed its clause.
	partSize int
	order    []int
}

func newLearner(ctx context.Context, setting *theory.Setting, options Options) *learner {
	options.MaxLiterals = cmp.Or(options.MaxLiterals, DefaultMaxLiterals)
	options.MaxBranches = cmp.Or(options.MaxBranches, DefaultMaxBranches)
	meter, symbols := work.NewMeter(ctx), &flat.Symbols{}
	l := &learner{Setting: setting, options: options, sharedBy: 1, explored: flat.Unlinked}
	l.tooLarge = limits.Exceeded("a clause grew past the limit of %d literals", options.MaxLiterals)
	if setting.Bias != nil {
		// Literals are printed in the order of their relations, and the user's order of modes is the natural one.
		for _, m := range setting.Bias.Body {
			symbols.Relation(m.Predicate())
		}
	}
	l.examples = numberExamples(symbols, setting.Examples)
	for _, constant := range setting.ModeConstants() {
		symbols.Constant(constant)
	}
	l.Prover = entail.NewProver(datalog.NewModel(meter, symbols, setting.Theory), setting.Theory, options.Solver)
	l.modelConstants = symbols.ConstantCount()
	if setting.Bias != nil {
		l.modes = bias.New(symbols, *setting.Bias)
		l.head = l.modes.Heads[0]
		for _, t := range l.modes.Types {
			l.tags = append(l.tags, symbols.Relation(theory.Auxiliary("type "+t.String(), 1)))
		}
	}
	if setting.Program != nil {
		l.evaluate()
	}
	if meter.Err() == nil {
		l.base = newGraph(meter, nil, l.Since(datalog.Mark{}))
	}
	if meter.Err() == nil && l.modes != nil {
		l.findScales()
	}
	for _, e := range l.examples {
		if meter.Check() == nil && !l.Implies(e.Clause) {
			l.open = append(l.open, e)
		}
	}
	if meter.Err() != nil {
		l.base = nil
		return l
	}
	l.sortOpen()
	return l
}

func numberExamples(symbols *flat.Symbols, clauses []syntax.Clause) []example {
	examples := make([]example, len(clauses))
	for i, c := range clauses {
		scope := symbols.NewScope()
		examples[i] = example{Clause: scope.Clause(c), number: i}
		examples[i].names = scope.Names
	}
	return examples
}

// sortOpen puts first the examples whose saturations are likely to be small. A small
// first lgg keeps the later ones small, and often covers the large examples as it is.
func (l *learner) sortOpen() {
	const mostNeighbours = 64 // keeps the estimate cheap where a constant is in most facts
	sizes := make([][3]int, len(l.examples))
	for _, e := range l.open {
		size := &sizes[e.number]
		size[0] = len(e.Body)
		for _, head := range e.Head {
			for _, t := range head.Args {
				places := l.base.places(t)
				size[1] += len(places)
				for _, p := range places[:min(len(places), mostNeighbours)] {
					for _, neighbour := range l.base.atoms[p.atom].Args {
						size[2] += min(len(l.base.places(neighbour)), mostNeighbours)
					}
				}
			}
		}
	}
	slices.SortStableFunc(l.open, func(a, b example) int { return slices.Compare(sizes[a.number][:], sizes[b.number][:]) })
}

func (l *learner) search() answer {
	switch {
	case l.Meter.Err() != nil:
		return answer{}
	case len(l.open) == 0:
		return answer{status: Trivial}
	case l.anyHead():
		return l.searchClausal()
	case l.OneStep:
		return l.searchOneStep()
	}
	l.cutAt = l.PartSize
	return l.searchDefinite()
}

// anyHead reports whether the search must go through clauses with any number of positive literals.
func (l *learner) anyHead() bool {
	return l.Clausal && !l.DefiniteSuffices()
}

func (l *learner) ruleOf(c *candidate) *datalog.Rule {
	if c.rule == nil {
		c.rule = l.NewRule(c.Clause)
	}
	return c.rule
}

func (l *learner) exampleRules() []*datalog.Rule {
	for _, e := range l.examples[len(l.asRules):] {
		l.asRules = append(l.asRules, l.NewRule(e.Clause))
	}
	return slices.Clip(l.asRules)
}

// implies reports whether the background and c imply d. A nil c stands for no clause.
func (l *learner) implies(c *candidate, d flat.Clause) bool {
	switch {
	case c == nil:
		return l.Implies(d)
	case !l.Definite || len(c.Head) != 1 || len(d.Head) != 1:
		return l.Implies(d, l.ruleOf(c))
	}
	defer l.Undo(l.Suppose(d))
	l.Close()
	if l.Contains(d.Head[0]) {
		return true
	}
	if _, ok := l.Covers(l.ruleOf(c), d.Head[0]); ok || l.OneStep && d.Head[0].Relation == c.Head[0].Relation {
		return ok
	}
	l.Close(l.ruleOf(c))
	return l.Contains(d.Head[0])
}

// firstUncovered returns the index of the first open example from this one on that c does not imply, or len(l.open).
func (l *learner) firstUncovered(c *candidate, from int) int {
	for c != nil && from < len(l.open) && l.Meter.Check() == nil && l.implies(c, l.open[from].Clause) {
		from++
	}
	if l.Meter.Err() == nil {
		l.merged = max(l.merged, from)
	}
	return from
}
