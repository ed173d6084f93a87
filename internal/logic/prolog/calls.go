package prolog

import (
	"iter"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Reach yields each predicate, other than the roots, that their clauses can come to call, with the first clause that calls it.
// It sees into control constructs and the goals of library predicates, as far as the text spells them out.
func (p *Program) Reach(roots []syntax.Predicate) iter.Seq2[syntax.Predicate, syntax.Clause] {
	return p.reach(roots, nil, map[syntax.Predicate]bool{})
}

func (p *Program) reach(roots []syntax.Predicate, skipped, seen map[syntax.Predicate]bool) iter.Seq2[syntax.Predicate, syntax.Clause] {
	return func(yield func(syntax.Predicate, syntax.Clause) bool) {
		for _, root := range roots {
			seen[root] = true
		}
		for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
			for _, t := range p.tablesOf(queue[0]) {
				for _, c := range t.source {
					for _, name := range p.calls(c.Body) {
						if seen[name] || skipped[name] {
							continue
						}
						seen[name], queue = true, append(queue, name)
						if !yield(name, c) {
							return
						}
					}
				}
			}
		}
	}
}

// closure is a term that will be called with so many more arguments.
type closure struct {
	goal  syntax.Term
	extra int
}

func (p *Program) calls(body []syntax.Term) (names []syntax.Predicate) {
	var queue []closure
	for _, goal := range body {
		queue = append(queue, closure{goal, 0})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		goal, extra := queue[0].goal, queue[0].extra
		name := syntax.Predicate{Name: goal.Name, Arity: len(goal.Args) + extra}
		switch {
		case goal.Kind != syntax.Symbol:
		case goal.Is(":", 2) || goal.Is("^", 2):
			queue = append(queue, closure{goal.Args[1], extra})
		case p.Defines(name):
			names = append(names, name)
		default:
			if !isControl(name) {
				names = append(names, name)
			}
			queue = append(queue, closuresOf(name, goal.Args)...)
		}
	}
	return names
}

// closuresOf returns what a supplied predicate calls, among the arguments that are known.
func closuresOf(name syntax.Predicate, args []syntax.Term) (closures []closure) {
	at := func(extra int, places ...int) []closure {
		for _, place := range places {
			if place < len(args) {
				closures = append(closures, closure{args[place], extra})
			}
		}
		return closures
	}
	if !isControl(name) && !name.BelongsToProlog() {
		return nil
	}
	switch name.Name {
	case ",", ";", "|", "->", "*->", `\+`, "not", "once", "ignore", "forall":
		return at(0, 0, 1)
	case "catch":
		return at(0, 0, 2)
	case "findall", "bagof", "setof", "aggregate_all":
		return at(0, 1)
	case ">>":
		if len(args) > 0 {
			parameters, _ := args[0].Elements()
			if args[0].Is("/", 2) {
				parameters, _ = args[0].Args[1].Elements()
			}
			return at(max(name.Arity-2-len(parameters), 0), 1)
		}
	case "call", "maplist", "foldl", "convlist":
		return at(name.Arity-1, 0)
	case "include", "exclude", "partition":
		return at(1, 0)
	case "predsort":
		return at(3, 0)
	case "map_list_to_pairs":
		return at(2, 0)
	case "phrase":
		if len(args) > 0 {
			return []closure{{syntax.GrammarGoal(args[0]), 0}}
		}
	}
	return nil
}
