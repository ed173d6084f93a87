package clauses

import (
	"slices"
	"sync"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
)

// The bounds on a search with function symbols, in steps of unification.
const (
	// quickSearch finds the short proofs in milliseconds, before a countermodel is tried.
	quickSearch = 100_000
	// maxProofSteps bounds the search for a proof of one goal, which then takes about a second.
	maxProofSteps = 20_000_000
)

// tableau searches for proofs by model elimination, which on definite clauses is SLD resolution with
// an occurs check. It starts from each clause without positive literals, which is complete, and deepens.
type tableau struct {
	meter   *work.Meter
	theory  *theory.Theory
	options Options
	clauses *clauseIndex // the theory's
	negated *clauseIndex // the current goal's

	trail    []*cell
	used     []instance
	limit    int64 // the reading of the meter at which to give up
	depth    int   // of the comparison of two terms that is under way
	cutShort bool  // whether a bound kept the search from being exhaustive
}

// searcher decides goals for a theory with function symbols. If no evidence is wanted, it first runs a ground goal
// as Prolog, which has indexes. On definite clauses a run that ends without a cyclic term gives the verdict of logic.
// After one that does not, the program is unfit for that, and the tableau takes over.
func searcher(meter *work.Meter, premises *theory.Theory, options Options) func(syntax.Clause) Verdict {
	slow := sync.OnceValue(func() *tableau { return newTableau(meter, premises, options) })
	var program *prolog.Program
	var quick *prolog.Machine
	if options.Evidence == AnswerOnly {
		program = pureProgram(premises)
	}
	if program != nil {
		quick = program.NewFiniteMachine(meter)
	}
	return func(goal syntax.Clause) Verdict {
		if quick != nil && goal.IsGroundFact() && !isSupplied(program, goal.Head[0].Predicate()) {
			proved, err := quick.Proves(goal.Head[0], prolog.DefaultBudget)
			if err == nil {
				return verdictOf(answerOf(proved))
			}
			quick = nil
		}
		return slow().decide(goal)
	}
}

// pureProgram returns nil if Prolog would read the theory otherwise than logic does.
func pureProgram(premises *theory.Theory) *prolog.Program {
	clauses := make([]syntax.Clause, len(premises.Facts), len(premises.Facts)+len(premises.Rules))
	for i := range premises.Facts {
		clauses[i].Head = premises.Facts[i : i+1]
	}
	var called []syntax.Term
	for _, r := range premises.Rules {
		if !r.IsDefinite() {
			return nil
		}
		clauses, called = append(clauses, r.Clause), append(called, r.Body...)
	}
	program := prolog.Compile(clauses)
	if slices.ContainsFunc(theory.PredicatesOf(called), func(p syntax.Predicate) bool { return isSupplied(program, p) }) {
		return nil
	}
	return program
}

// isSupplied reports whether a call would run a definition of SWI-Prolog's.
func isSupplied(program *prolog.Program, p syntax.Predicate) bool {
	return p.BelongsToProlog() && !program.Defines(p)
}

func newTableau(meter *work.Meter, premises *theory.Theory, options Options) *tableau {
	t := &tableau{meter: meter, theory: premises, options: options, clauses: &clauseIndex{connections: map[signedPredicate][]connection{}}}
	for i := 0; i < len(premises.Facts) && meter.Check() == nil; i++ {
		t.clauses.add(syntax.Clause{Head: premises.Facts[i : i+1]}, true)
	}
	for _, r := range premises.Rules {
		t.clauses.add(r.Clause, false)
	}
	return t
}

// decide looks briefly for a proof, then for a finite countermodel, then at length for a proof.
func (t *tableau) decide(goal syntax.Clause) Verdict {
	t.negated = &clauseIndex{connections: map[signedPredicate][]connection{}}
	for _, atom := range goal.Head {
		t.negated.add(syntax.Clause{Body: []syntax.Term{atom}}, true)
	}
	for _, atom := range goal.Body {
		t.negated.add(syntax.Clause{Head: []syntax.Term{atom}}, true)
	}
	verdict := t.search(goal, quickSearch)
	if verdict.Answer == Yes || verdict.Answer == No && t.options.Evidence == AnswerOnly {
		return verdict
	}
	if collapsed, extended, ok := t.theory.Collapse(goal); ok {
		if finite := newDecider(t.meter, collapsed, nil, t.options).decide(extended); finite.Answer == No {
			return finite
		}
	}
	if verdict.Answer == No {
		return verdict
	}
	return t.search(goal, maxProofSteps)
}

func (t *tableau) search(goal syntax.Clause, steps int64) Verdict {
	t.limit = t.meter.Spent() + steps
	for depth := 1; !t.spent(); depth += 1 + depth/4 {
		t.cutShort, t.trail, t.used = false, nil, nil
		for _, start := range slices.Concat(t.negated.starts, t.clauses.starts) {
			first := instance{start, make([]cell, start.variables)}
			t.used = append(t.used[:0], first)
			if t.close(first.subgoals(-1, nil, depth, nil)) {
				return t.proof(goal)
			}
		}
		if !t.cutShort && !t.spent() {
			verdict := verdictOf(No)
			verdict.Exhausted = true
			return verdict
		}
	}
	return Verdict{}
}

func (t *tableau) spent() bool {
	return t.meter.Check() != nil || t.meter.Spent() > t.limit
}

// subgoal is an open branch of the tableau, in a list of those that are left to close.
type subgoal struct {
	literal
	values []cell
	parent *subgoal
	depth  int // how many more clauses the branch may use
	next   *subgoal
}

func (g *subgoal) cell() cell { return cell{g.atom, g.values} }

// subgoals puts the literals other than the connected one in front of rest.
func (c instance) subgoals(connected int, parent *subgoal, depth int, rest *subgoal) *subgoal {
	for i, l := range slices.Backward(c.literals) {
		if i != connected {
			rest = &subgoal{l, c.values, parent, depth, rest}
		}
	}
	return rest
}

// close closes every branch of the list, each against one of its ancestors or against a new copy of a clause.
func (t *tableau) close(g *subgoal) bool {
	if g == nil {
		return true
	}
	if t.repeatsAncestor(g) {
		return false
	}
	mark := len(t.trail)
	for above := g.parent; above != nil; above = above.parent {
		if above.positive != g.positive && t.unify(g.cell(), above.cell()) && t.close(g.next) {
			return true
		}
		t.undo(mark)
	}
	wanted := g.key()
	wanted.positive = !wanted.positive
	for _, index := range [...]*clauseIndex{t.negated, t.clauses} {
		for _, c := range index.connections[wanted] {
			if t.extend(g, c) {
				return true
			}
			t.undo(mark)
			if t.spent() {
				return false
			}
		}
	}
	return false
}

func (t *tableau) extend(g *subgoal, c connection) bool {
	// The proof is built on the stack, and one of this size would be of no use to a reader.
	const longestProof = 100_000
	fresh := instance{c.clause, make([]cell, c.clause.variables)}
	if !t.unify(g.cell(), cell{fresh.literals[c.literal].atom, fresh.values}) {
		return false
	}
	if g.depth == 0 && len(fresh.literals) > 1 || len(t.used) > longestProof {
		t.cutShort = true
		return false
	}
	t.used = append(t.used, fresh)
	if t.close(fresh.subgoals(c.literal, g, g.depth-1, g.next)) {
		return true
	}
	t.used = t.used[:len(t.used)-1]
	return false
}

// repeatsAncestor reports whether the branch has the same literal twice, which no shortest proof does.
func (t *tableau) repeatsAncestor(g *subgoal) bool {
	for above := g.parent; above != nil; above = above.parent {
		if above.positive == g.positive && t.equal(g.cell(), above.cell()) {
			return true
		}
	}
	return false
}

// proof writes out the instances, unless their terms, which share structure here, are too large for that.
func (t *tableau) proof(goal syntax.Clause) Verdict {
	verdict := verdictOf(Yes)
	if t.options.Evidence == AnswerOnly {
		return verdict
	}
	t.limit = t.meter.Spent() + maxProofSteps/10
	seen := map[string]bool{}
	for _, c := range slices.Backward(t.used) {
		var step syntax.Clause
		for _, l := range c.literals {
			if atom := t.resolved(cell{l.atom, c.values}); l.positive {
				step.Head = append(step.Head, atom)
			} else {
				step.Body = append(step.Body, atom)
			}
		}
		if text := step.String(); !c.isFact && !seen[text] {
			seen[text] = true
			verdict.Steps = append(verdict.Steps, step)
		}
	}
	if t.spent() {
		return Verdict{}
	}
	if t.options.Certify {
		verdict.lemmas = t.lemmas(goal, verdict.Steps)
	}
	return verdict
}

// lemmas refutes the steps as ground clauses, in which the goal's variables are constants like any other.
func (t *tableau) lemmas(goal syntax.Clause, steps []syntax.Clause) []syntax.Clause {
	d := newDecider(t.meter, &theory.Theory{Facts: t.theory.Facts}, nil, t.options)
	var rules []*datalog.Rule
	for _, step := range steps {
		rules = append(rules, d.NewRule(d.ground(step)))
	}
	q := d.Ask(d.ground(goal), rules...)
	defer q.End()
	q.Countermodel(flat.Clause{})
	return d.Symbols.Clauses(q.Lemmas())
}
