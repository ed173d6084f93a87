package lgri

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
)

// scope says among which clauses the status is proved, and on what reading of the input.
func (l *learner) scope(found answer, task syntax.Task) job.Scope {
	var among string
	status := found.status
	switch {
	case l.modes != nil:
		among = "definite clauses for " + l.Written(l.Target).String() + l.followingTheModes()
	case found.partSize > 0:
		among = fmt.Sprintf("definite clauses for %s over the input's constants", l.Target)
	case l.DefiniteSuffices(), l.Clausal && status != Least:
		among = "all function-free clauses"
	case l.Clausal:
		among = "function-free clauses over the input's constants and one more"
	default:
		among = fmt.Sprintf("definite clauses for %s over the input's constants", l.Target)
	}
	if found.partSize > 0 {
		among += fmt.Sprintf(", whose parts have at most %d variables outside the head", found.partSize)
	}
	return l.qualified(among, task)
}

func (l *learner) notices(task syntax.Task) []string {
	notices := theory.Undefined(task.Background, task.Examples)
	if l.WithoutRecursion {
		notices = append(notices, fmt.Sprintf("the modes for %s are not applied to the body: with a background that runs as Prolog, or a head mode with structure, "+
			"only clauses without recursion are searched", l.Written(l.Target)))
	}
	if l.caller != nil {
		notices = append(notices, l.caller.Notices...)
	}
	return notices
}

func (l *learner) followingTheModes() string {
	if l.Bias.Depth == 0 {
		return " that follow the modes"
	}
	return fmt.Sprintf(" that follow the modes, to depth %d", l.Bias.Depth)
}

// qualified adds to a scope how the input was read.
func (l *learner) qualified(scope string, task syntax.Task) job.Scope {
	parts := []string{scope}
	if task.Bias != nil && task.Bias.Assumption != "" {
		parts = append(parts, task.Bias.Assumption)
	}
	if l.WithoutRecursion {
		parts = append(parts, "without recursion")
	}
	if l.caller != nil && l.modes != nil {
		parts = append(parts, "what runs as Prolog stands for its ground answers to the calls that the modes allow")
	} else if l.caller != nil {
		parts = append(parts, "what runs as Prolog stands for its answers to calls on the input's constants")
	}
	if len(l.Theory.LeftOut) > 0 {
		parts = append(parts, "leaving out "+strings.Join(theory.Names(l.Theory.LeftOut), ", "))
	}
	if _, impure := l.Theory.Impurity(); impure {
		parts = append(parts, "the background stands for its stratified model")
	}
	inRules := slices.ContainsFunc(l.Theory.Rules, func(r theory.Rule) bool { return hasCompound(r.Goals()) })
	if inRules || l.base != nil && l.caller != nil && l.Symbols.HasCompound() || hasCompound(l.Theory.Facts) || slices.ContainsFunc(l.Examples, hasCompoundTerm) {
		parts = append(parts, "ground compound terms are taken as constants")
	}
	return job.Scope(strings.Join(parts, "; "))
}

func hasCompound(atoms []syntax.Term) bool {
	return slices.ContainsFunc(atoms, func(atom syntax.Term) bool {
		return slices.ContainsFunc(atom.Args, func(arg syntax.Term) bool { return len(arg.Args) > 0 })
	})
}

func hasCompoundTerm(c syntax.Clause) bool {
	return hasCompound(c.Head) || hasCompound(c.Calls())
}

// advice says what would let a search that was stopped go further.
func (l *learner) advice() string {
	var ways []string
	switch {
	case l.base == nil:
		return "the background's model was not completed: leave out its costly predicates with " + theory.Ignoring() + ", or allow more time or memory"
	case !l.Definite:
	case l.anyHead():
		ways = append(ways, "search among definite clauses only, with "+jobs.Option("Task.Clausal", "false"))
	case !l.OneStep:
		ways = append(ways, fmt.Sprintf("rule out recursion with modes (%s) that have no modeb for %s", jobs.Option("Task.Bias", ""), l.Target))
	case l.modes == nil:
		ways = append(ways, fmt.Sprintf("narrow the language with modes (%s), or with %s", jobs.Option("Task.Bias", ""), jobs.Option("Choice.Depth", "2")))
	case l.latest != nil && l.latest.deepest > 1:
		ways = append(ways, "lower the depth, with "+jobs.Option("Choice.Depth", strconv.Itoa(l.latest.deepest-1)))
	}
	if p := l.latest; p != nil && l.modes != nil && len(p.yields) > 1 {
		p := l.Written(l.Bias.Body[slices.Index(p.yields, slices.Max(p.yields))].Predicate())
		ways = append(ways, fmt.Sprintf("narrow the modes of %s, which give the most literals, or leave them out with %s", p, theory.Ignoring(p.String())))
	} else if p, ok := l.latest.commonest(); ok && p != l.Target {
		ways = append(ways, "leave out the predicate with the most literals, with "+theory.Ignoring(p.String()))
	}
	return strings.Join(append(ways, "generalize fewer examples, with "+jobs.Option("Choice.Examples", "")), "; or ")
}

// commonest returns the predicate that does most to make the product, which may be nil, large.
func (p *product) commonest() (commonest syntax.Predicate, ok bool) {
	if p == nil {
		return commonest, false
	}
	counts := map[syntax.Predicate]int{}
	for _, a := range flat.FromLiterals(p.atoms).Body {
		predicate := p.Symbols.Predicates()[a.Relation]
		counts[predicate]++
		if counts[predicate] > counts[commonest] {
			commonest = predicate
		}
	}
	return commonest, len(counts) > 1
}
