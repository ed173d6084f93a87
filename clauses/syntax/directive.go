package syntax

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/source"
)

// directive handles the goals that change what is read, and keeps the rest for the caller.
func (r *reader) directive(ctx context.Context, goal Term, at source.Position) error {
	d := Directive{goal, at, len(r.program.Clauses)}
	switch {
	case goal.Is("if", 1):
		r.conditions++
	case goal.Is("endif", 0):
		r.conditions = max(r.conditions-1, 0)
	case goal.Is("else", 0) || goal.Is("elif", 1):
	case isLoading(goal):
		return r.load(ctx, goal, at)
	case r.conditions > 0 && (!d.IsHousekeeping() || changesReading(goal)):
		return at.Errorf("this directive depends on :- if, and directives are never executed: remove the condition")
	case goal.Is("op", 3):
		return r.declareOperators(goal, at)
	default:
		r.program.Directives = append(r.program.Directives, d)
		return r.declaration(goal, at)
	}
	return nil
}

func isLoading(goal Term) bool {
	switch goal.Name {
	case listCell:
		return goal.Is(listCell, 2)
	case "consult", "reconsult", "include", "ensure_loaded", "load_files":
		return len(goal.Args) == 1
	case "use_module", "reexport", "autoload":
		return len(goal.Args) == 1 || len(goal.Args) == 2
	}
	return false
}

// readingFlags has the flags that change what a text means, each with the values that are understood. The first is the default.
var readingFlags = map[string][]string{
	"double_quotes":     {"string", "codes", "chars", "atom"},
	"back_quotes":       {"codes", "chars", "string"},
	"character_escapes": {"true"},
	"var_prefix":        {"false"},
	"rational_syntax":   {"compatibility"},
	"prefer_rationals":  {"false"},
	"occurs_check":      {"false"},
	"iso":               {"false"},
}

func changesReading(goal Term) bool {
	return goal.Is("set_prolog_flag", 2) && readingFlags[goal.Args[0].Name] != nil
}

// declaration applies what a directive says about the clauses that follow, and refuses what it cannot apply.
func (r *reader) declaration(goal Term, at source.Position) error {
	switch {
	case changesReading(goal):
		return r.setFlag(goal.Args[0].Name, goal.Args[1].Name, at)
	case goal.Is("multifile", 1):
		for _, p := range indicated(goal.Args[0]) {
			r.owners[p] = nil
		}
	case goal.Is("module", 2):
		r.unit.isModule, r.unit.exports = true, indicated(goal.Args[1])
		for _, export := range oneOrMany(goal.Args[1]) {
			if !export.Is("op", 3) {
				continue
			}
			if err := r.declareOperators(export, at); err != nil {
				return err
			}
		}
	case goal.Is("table", 1) && len(indicated(goal.Args[0])) < len(members(goal.Args[0])):
		return at.Errorf("a table with modes or options would change the answers, and it is not applied: declare it as name/arity")
	case goal.Is("encoding", 1) && !goal.Args[0].Is("utf8", 0) && strings.ContainsFunc(at.File.Text, func(r rune) bool { return r > unicode.MaxASCII }):
		return at.Errorf("this file is UTF-8 text, but declares the encoding %.40s: remove the directive", goal.Args[0])
	}
	return nil
}

func (r *reader) setFlag(flag, value string, at source.Position) error {
	switch {
	case !slices.Contains(readingFlags[flag], value):
		return at.Errorf("the flag %s changes what the text means, and can only be %s here", flag, strings.Join(readingFlags[flag], " or "))
	case flag == "double_quotes":
		r.doubleQuotes = value
	case flag == "back_quotes":
		r.backQuotes = value
	}
	return nil
}

func (r *reader) declareOperators(goal Term, at source.Position) error {
	priority, err := strconv.Atoi(goal.Args[0].Name)
	for _, name := range oneOrMany(unqualified(goal.Args[2])) {
		name = unqualified(name)
		if err != nil || priority < 0 || priority > clausePriority || !name.Is(name.Name, 0) || name.Name == "," || name.Name == "|" ||
			!r.operators.declare(priority, goal.Args[1].Name, name.Name) {
			return at.Errorf("op/3 takes a priority from 0 to 1200, a type such as xfx, and a name")
		}
	}
	return nil
}

// oneOrMany returns the members of a list, or any other term on its own.
func oneOrMany(t Term) []Term {
	if list, _ := t.Elements(); len(list) > 0 || t.Kind == EmptyList {
		return list
	}
	return []Term{t}
}

// members splits the argument of a declaration, which may be a list or be joined by commas.
func members(t Term) []Term {
	var all []Term
	for _, operand := range t.Operands(",") {
		all = append(all, oneOrMany(operand)...)
	}
	return all
}

// indicated returns the predicates that the argument of a declaration names as name/arity, or for a grammar as name//arity.
func indicated(t Term) []Predicate {
	var predicates []Predicate
	for _, member := range members(t) {
		member = unqualified(member)
		if !member.Is("/", 2) && !member.Is("//", 2) {
			continue
		}
		arity, err := strconv.Atoi(member.Args[1].Name)
		if member.Name == "//" {
			arity += 2
		}
		if err == nil && arity >= 0 {
			predicates = append(predicates, Predicate{member.Args[0].Name, arity})
		}
	}
	return predicates
}

// Declares returns the predicates that a directive such as dynamic(p/1) makes known, so that they need no clauses.
func (d Directive) Declares() []Predicate {
	if d.Goal.Is("dynamic", 1) || d.Goal.Is("discontiguous", 1) || d.Goal.Is("multifile", 1) {
		return indicated(d.Goal.Args[0])
	}
	return nil
}

// IsHousekeeping reports whether the directive only concerns a Prolog system, so that it can be skipped without a word.
func (d Directive) IsHousekeeping() bool {
	switch d.Goal.Name {
	case "dynamic", "discontiguous", "multifile", "table", "style_check", "set_prolog_flag", "module",
		"encoding", "initialization", "meta_predicate", "public", "aleph", "use_rendering":
		return true
	}
	return false
}

// changesProgram reports whether running the goal would add or remove clauses or modes, or change how the rest is read.
func changesProgram(goal Term) bool {
	switch goal.Name {
	case "assert", "asserta", "assertz", "retract", "retractall", "abolish":
		return true // even without arguments, as in maplist(assertz, Facts)
	case "modeh", "modeb", "determination", "load_files", "compile_aux_clauses":
		return len(goal.Args) > 0
	}
	return goal.Is("op", 3) || changesReading(goal) || isLoading(goal) && !goal.Is(listCell, 2) && !goal.Args[0].Is("library", 1)
}

// checkSideEffects refuses a directive that would change the program if it ran, itself or through the rules that it names.
func (p Program) checkSideEffects() error {
	running := slices.DeleteFunc(slices.Clone(p.Directives), func(d Directive) bool {
		isBias := slices.Contains([]string{"modeh", "modeb", "mode", "determination", "set", "aleph_set"}, d.Goal.Name)
		return isBias || d.IsHousekeeping() && d.Goal.Name != "initialization"
	})
	if len(running) == 0 {
		return nil
	}
	bodies := map[string][]Term{}
	for _, c := range p.Clauses {
		if c.IsDefinite() && len(c.Body) > 0 {
			bodies[c.Head[0].Name] = append(bodies[c.Head[0].Name], c.Body...)
		}
	}
	for _, d := range running {
		for goals := []Term{d.Goal}; len(goals) > 0; goals = goals[1:] {
			for sub := range goals[0].Subterms() {
				if sub.Kind != Symbol {
					continue
				}
				if changesProgram(sub) {
					return d.At.Errorf("directives are never executed, so what this one does by %s would be lost: write the result out", sub.Name)
				}
				goals = append(goals, bodies[sub.Name]...)
				delete(bodies, sub.Name)
			}
		}
	}
	return nil
}
