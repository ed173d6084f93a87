package clauses

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/prolog"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
	"github.com/thetakit/thetakit/limits"
)

// judge decides by logic what it can, since that always ends on function-free clauses, and runs the other goals as Prolog.
// It takes clauses that are in normal form.
func judge(ctx context.Context, premises, goals []syntax.Clause, options Options) (Verdicts, []string, error) {
	// Each group takes a pass over the premises. Goals about more predicates than this stay together.
	const maxGroups = 16
	r := &runner{premises: premises, options: options}
	verdicts := make(Verdicts, len(goals))
	var stop error
	groups := [][]int{make([]int, len(goals))}
	for i := range goals {
		groups[0][i] = i
	}
	for ; len(groups) > 0; groups = groups[1:] {
		some := make([]syntax.Clause, len(groups[0]))
		for i, place := range groups[0] {
			some[i] = goals[place]
		}
		var found Verdicts
		prepared, err := theory.ForGoals(syntax.Implication{Clauses: premises, Goals: some, Ignore: options.Ignore})
		if err == nil {
			found, err = decideIn(ctx, prepared, some, options)
		} else if parts := byPredicate(some); len(parts) > 1 && len(parts) <= maxGroups {
			groups = append(groups, parts...) // only the first group is ever split, so these are places in goals
			continue
		} else if isRunnable(premises, some) {
			found, err = r.run(ctx, some)
		}
		if err != nil && !limits.Stopped(err) {
			return nil, nil, err
		}
		stop = cmp.Or(stop, err)
		for i, verdict := range found {
			verdicts[groups[0][i]] = verdict
		}
	}
	return verdicts, append(theory.Undefined(slices.Concat(premises, r.undefined), goals), r.notices...), stop
}

// byPredicate returns the places of the goals for each predicate of a first head.
func byPredicate(goals []syntax.Clause) (groups [][]int) {
	numbers := map[syntax.Predicate]int{}
	for i, goal := range goals {
		var p syntax.Predicate
		if len(goal.Head) > 0 {
			p = goal.Head[0].Predicate()
		}
		number, seen := numbers[p]
		if !seen {
			number, numbers[p], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[number] = append(groups[number], i)
	}
	return groups
}

// isRunnable reports whether the question means anything to Prolog.
func isRunnable(premises, goals []syntax.Clause) bool {
	return !slices.ContainsFunc(premises, func(c syntax.Clause) bool { return !c.IsDefinite() }) &&
		!slices.ContainsFunc(goals, func(goal syntax.Clause) bool { return !goal.IsGroundFact() || theory.CheckPure(goal) != nil })
}

// runner runs ground goals as Prolog, and keeps what the user should know about the runs.
type runner struct {
	premises []syntax.Clause
	options  Options
	program  *prolog.Program

	notices  []string
	reported map[topic]bool
	// undefined has a clause that calls each predicate without clauses, also where the call is inside a findall/3 or the like.
	undefined []syntax.Clause
}

// topic is what a notice is about. There is one notice for each.
type topic struct {
	format    string
	predicate syntax.Predicate
}

// report takes a format with the predicate and a detail.
func (r *runner) report(format string, p syntax.Predicate, detail func() string) {
	if !r.reported[topic{format, p}] {
		r.reported[topic{format, p}] = true
		r.notices = append(r.notices, fmt.Sprintf(format, p, detail()))
	}
}

func (r *runner) run(ctx context.Context, goals []syntax.Clause) (Verdicts, error) {
	if r.program == nil {
		r.program, r.reported = prolog.Compile(r.premises), map[topic]bool{}
	}
	if err := r.check(goals); err != nil {
		return nil, err
	}
	meter := work.NewMeter(ctx)
	machine := r.program.NewMachine(meter)
	return decideEach(meter, goals, func(goal syntax.Clause) Verdict {
		proved, err := machine.Proves(goal.Head[0], prolog.DefaultBudget)
		verdict := verdictOf(answerOf(proved))
		verdict.Ran = true
		raised, isRaised := errors.AsType[*prolog.Raised](err)
		switch {
		case isRaised:
			verdict.Raised = raised.Cause()
			r.report("%s raised %s. Such a call counts as failing", raised.Predicate, func() string {
				return fmt.Sprintf("%s, first for %.60s", verdict.Raised, goal.Head[0])
			})
		case errors.Is(err, prolog.ErrBudget):
			verdict.Answer = Undecided
			r.report("%s passed its budget of steps, first for %.60s. Such a call is undecided, and may never end", goal.Head[0].Predicate(), goal.Head[0].String)
		case err != nil:
			meter.Stop(goal.At.Errorf("cannot evaluate %.60s: %v", goal.Head[0], err))
		}
		return verdict
	})
}

// check refuses goals that depend on an ignored predicate, or on one of SWI-Prolog's that cannot be run.
// It gives no advice to ignore that one, since the goals would go with it.
func (r *runner) check(goals []syntax.Clause) error {
	var roots []syntax.Predicate
	for _, places := range byPredicate(goals) {
		goal := goals[places[0]]
		roots = append(roots, goal.Head[0].Predicate())
		if err := r.checkCall(goal.Head[0].Predicate(), goal); err != nil {
			return err
		}
	}
	for p, caller := range r.program.Reach(roots) {
		if err := r.checkCall(p, caller); err != nil {
			return err
		}
		if !r.program.Defines(p) {
			r.undefined = append(r.undefined, syntax.Clause{Body: []syntax.Term{syntax.Compound(p.Name, make([]syntax.Term, p.Arity)...)}, At: caller.At})
		}
	}
	return nil
}

func (r *runner) checkCall(p syntax.Predicate, caller syntax.Clause) error {
	switch {
	case slices.Contains(r.options.Ignore, p):
		return caller.At.Errorf("%s is ignored, but the answer depends on it here", p)
	case r.program.Lacks(p):
		return caller.At.Errorf("cannot evaluate %s: it needs %s, a predicate of SWI-Prolog that cannot be run here", caller.Head[0].Predicate(), p)
	case prolog.IsProtected(p):
		own := slices.IndexFunc(r.premises, func(c syntax.Clause) bool { return c.Head[0].Is(p.Name, p.Arity) })
		if own >= 0 {
			r.report("%[2]s: %[1]s is built in, so its clauses are not used, as in SWI-Prolog", p, r.premises[own].At.String)
		}
	}
	return nil
}
