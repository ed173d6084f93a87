package learn_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
	"github.com/thetakit/thetakit/learn"
	"github.com/thetakit/thetakit/lgri/dataset"
)

// puzzle is a task as text, so that the oracles need nothing that the learner has prepared.
type puzzle struct {
	// heads and bodies are modes, separated by blanks.
	heads, bodies, background    string
	depth, maxVariables, maxBody int
	positives, negatives         []syntax.Term
}

func (p puzzle) String() string {
	var text strings.Builder
	for _, m := range strings.Fields(p.heads) {
		fmt.Fprintf(&text, ":- modeh(1,%s).\n", m)
	}
	for _, m := range strings.Fields(p.bodies) {
		fmt.Fprintf(&text, ":- modeb(*,%s).\n", m)
	}
	fmt.Fprintf(&text, ":- set(i,%d).\n%s\n", p.depth, p.background)
	for _, e := range p.positives {
		fmt.Fprintf(&text, "pos(%s). ", e)
	}
	for _, e := range p.negatives {
		fmt.Fprintf(&text, "neg(%s). ", e)
	}
	return text.String()
}

func load(t *testing.T, text string) (syntax.Task, learn.Options) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "task.pl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	set, err := dataset.Load(t.Context(), dataset.Files{Examples: path})
	if err != nil {
		t.Fatal(err)
	}
	task, err := set.Task(dataset.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	return task, learn.Options{Negatives: set.Negatives, FoldOf: set.FoldOf}
}

// solve learns a program, and checks all that the result says about it.
func (p puzzle) solve(t *testing.T, more learn.Options) *learn.Result {
	t.Helper()
	task, options := load(t, p.String())
	task.Bias.MaxVariables, task.Bias.MaxBody = p.maxVariables, p.maxBody
	r, err := learn.Learn(t.Context(), task, options, more)
	if err != nil {
		t.Fatalf("%v\n%s", err, p)
	}
	p.check(t, r)
	return r
}

func printed(r *learn.Result) string {
	var text strings.Builder
	for _, c := range r.Clauses() {
		fmt.Fprintln(&text, c)
	}
	return text.String()
}

func covered(t *testing.T, program []syntax.Clause, goals []syntax.Term) (found []syntax.Term) {
	t.Helper()
	for _, goal := range goals {
		switch clausetest.Run(program, goal) {
		case clausetest.Succeeds:
			found = append(found, goal)
		case clausetest.Fails:
		case clausetest.Unknown, clausetest.Raises:
			t.Fatalf("%s does not end, or raises an error, in %v", goal, program)
		}
	}
	return found
}

func coverage(t *testing.T, text string, positives, negatives []syntax.Term) clauses.Coverage {
	t.Helper()
	program := clausetest.Program(text)
	return clauses.Coverage{
		Positive: len(covered(t, program, positives)), Positives: len(positives),
		Negative: len(covered(t, program, negatives)), Negatives: len(negatives),
	}
}

func (p puzzle) check(t *testing.T, r *learn.Result) {
	t.Helper()
	text := p.background + "\n" + printed(r)
	want := coverage(t, text, p.positives, p.negatives)
	if r.Coverage == nil || *r.Coverage != want || (r.Status == learn.Exact) != (want.Positive == want.Positives && want.Negative == 0) {
		t.Fatalf("%s with %+v, but the oracle finds %+v for\n%s%s", r.Status, r.Coverage, want, printed(r), p)
	}
	// Under another name, only one clause can be used last.
	renamed := func(atoms []syntax.Term) (others []syntax.Term) {
		for _, atom := range atoms {
			others = append(others, syntax.Compound("by_this_rule", atom))
		}
		return others
	}
	for _, rule := range r.Rules {
		c := clausetest.Clause(rule.Clause.String())
		if !p.admits(c) {
			t.Errorf("%s is not in the language of\n%s", c, p)
		}
		c.Head = renamed(c.Head)
		if own := coverage(t, text+c.String(), renamed(p.positives), renamed(p.negatives)); own.Positive != rule.Positive || own.Negative != rule.Negative {
			t.Errorf("the result has %+v, but the oracle finds %+v in\n%s", rule, own, p)
		}
	}
}

// linking is what is known of the variables of a clause, read from left to right.
type linking struct {
	types  map[string]string
	layers map[string]int
}

// use is a variable in a place of a mode.
type use struct{ variable, role, kind string }

func uses(mode, term syntax.Term) (found []use, ok bool) {
	switch {
	case mode.Is("+", 1), mode.Is("-", 1):
		return []use{{term.Name, mode.Name, mode.Args[0].Name}}, term.Kind == syntax.Variable
	case mode.Is("#", 1):
		return nil, term.IsGround()
	case mode.IsNegation() && term.IsNegation():
	case mode.Name != term.Name || len(mode.Args) != len(term.Args):
		return nil, false
	}
	for i := range mode.Args {
		inner, ok := uses(mode.Args[i], term.Args[i])
		if !ok {
			return nil, false
		}
		found = append(found, inner...)
	}
	return found, true
}

// after returns what is known after a literal, if it follows the mode.
func (l linking) after(mode, literal syntax.Term, isHead bool) (next linking, layer int, ok bool) {
	places, ok := uses(mode, literal)
	next, layer = linking{map[string]string{}, map[string]int{}}, 1
	maps.Copy(next.types, l.types)
	maps.Copy(next.layers, l.layers)
	for _, u := range places {
		known, typed := next.types[u.variable]
		at, linked := l.layers[u.variable]
		ok = ok && (!typed || known == u.kind) && (isHead || u.role == "-" || linked)
		next.types[u.variable] = u.kind
		if u.role == "+" {
			layer = max(layer, at+1)
		}
	}
	for _, u := range places {
		switch at, linked := l.layers[u.variable]; {
		case isHead && u.role == "+":
			next.layers[u.variable] = 0
		case !isHead && (!linked || layer < at):
			next.layers[u.variable] = layer
		}
	}
	return next, layer, ok
}

func (p puzzle) admits(c syntax.Clause) bool {
	var rest func(l linking, body []syntax.Term) bool
	rest = func(l linking, body []syntax.Term) bool {
		if len(body) == 0 {
			return len(l.layers) == len(l.types) && (p.maxVariables == 0 || len(l.types) <= p.maxVariables)
		}
		return slices.ContainsFunc(clausetest.Terms(p.bodies), func(mode syntax.Term) bool {
			next, layer, ok := l.after(mode, body[0], false)
			return ok && layer <= p.depth && rest(next, body[1:])
		})
	}
	return (p.maxBody == 0 || len(c.Body) <= p.maxBody) && slices.ContainsFunc(clausetest.Terms(p.heads), func(mode syntax.Term) bool {
		l, _, ok := linking{}.after(mode, c.Head[0], true)
		return ok && rest(l, c.Body)
	})
}
