package clauses

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/limits"
)

// WriteTPTP writes the question as first-order formulas for any TPTP prover.
// The conjecture is a theorem iff the clauses imply every goal.
func WriteTPTP(ctx context.Context, w io.Writer, question syntax.Implication) error {
	if err := theory.Normalize(&question.Clauses, &question.Goals); err != nil {
		return err
	}
	premises, err := theory.ForGoals(question)
	if err != nil {
		return err
	}
	if r, impure := premises.Impurity(); impure {
		return r.At.Errorf("negation as failure and comparisons have no meaning in TPTP")
	}
	if len(question.Goals) == 0 {
		return errors.New("there are no goals")
	}
	t := tptpWriter{Writer: bufio.NewWriter(w), names: map[tptpSymbol]string{}, taken: map[string]bool{}}
	for i := range len(premises.Facts) + len(premises.Rules) {
		if err := limits.Err(ctx); err != nil {
			return err
		}
		fmt.Fprintf(t, "fof(premise_%d, axiom, ", i+1)
		if i < len(premises.Facts) {
			t.clause(syntax.Clause{Head: premises.Facts[i : i+1]})
		} else {
			t.clause(premises.Rules[i-len(premises.Facts)].Clause)
		}
		t.WriteString(").\n")
	}
	t.WriteString("fof(goals, conjecture, ")
	for i, goal := range question.Goals {
		if i > 0 {
			t.WriteString("\n    & ")
		}
		t.clause(goal)
	}
	t.WriteString(").\n")
	return t.Flush()
}

type tptpWriter struct {
	*bufio.Writer
	names     map[tptpSymbol]string
	taken     map[string]bool
	variables map[string]string
}

// tptpSymbol is what must get a name of its own: provers refuse one name with two arities, or as predicate and function.
type tptpSymbol struct {
	syntax.Predicate
	kind        syntax.Kind
	isPredicate bool
}

func (t *tptpWriter) clause(c syntax.Clause) {
	t.variables = map[string]string{}
	var names []string
	for n, name := range syntax.Variables(c.Atoms()...) {
		t.variables[name] = syntax.NthVariable(n).Name
		names = append(names, t.variables[name])
	}
	if len(names) > 0 {
		fmt.Fprintf(t, "![%s]: ", strings.Join(names, ","))
	}
	t.WriteByte('(')
	for i, atom := range c.Atoms() {
		if i > 0 {
			t.WriteString(" | ")
		}
		if i >= len(c.Head) {
			t.WriteByte('~')
		}
		t.atom(atom)
	}
	if len(c.Head)+len(c.Body) == 0 {
		t.WriteString("$false")
	}
	t.WriteByte(')')
}

func (t *tptpWriter) atom(atom syntax.Term) {
	var missing []int // for each open bracket, how many arguments are still to come
	for sub := range atom.Subterms() {
		if sub.Kind == syntax.Variable {
			t.WriteString(t.variables[sub.Name])
		} else {
			t.WriteString(t.name(tptpSymbol{sub.Predicate(), sub.Kind, len(missing) == 0}))
		}
		if len(sub.Args) > 0 {
			t.WriteByte('(')
			missing = append(missing, len(sub.Args))
			continue
		}
		for len(missing) > 0 && missing[len(missing)-1] == 1 {
			t.WriteByte(')')
			missing = missing[:len(missing)-1]
		}
		if len(missing) > 0 {
			t.WriteByte(',')
			missing[len(missing)-1]--
		}
	}
}

// name keeps what it can of a symbol's name in a plain word. Numbers become names too, or a prover would do arithmetic on them.
func (t *tptpWriter) name(s tptpSymbol) string {
	if name, ok := t.names[s]; ok {
		return name
	}
	stem := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, s.Name)
	if stem == "" || stem[0] < 'a' {
		stem = "c" + stem
	}
	name := stem
	for n := len(t.names); t.taken[name]; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	t.names[s], t.taken[name] = name, true
	return name
}
