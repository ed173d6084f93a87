package dataset

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/source"
)

// The limits that each system has unless a data set sets them.
const (
	alephDepth, gilpsDepth      = 2, 3
	popperVariables, popperBody = 6, 6
)

// language is what a data set says about the clauses to be learned.
type language struct {
	bias syntax.Bias
	// unbounded is set if the depth is, unless the user says otherwise.
	unbounded bool
	// determinations has the predicates that the body of a target may use.
	determinations map[determination]bool
}

type determination struct{ target, body syntax.Predicate }

func (l *language) isDeclared() bool {
	return len(l.bias.Head)+len(l.bias.Body) > 0
}

// read loads a Prolog file and takes its declarations.
func (s *Set) read(ctx context.Context, path string) (syntax.Program, error) {
	program, err := syntax.Load(ctx, path)
	if err != nil {
		return program, err
	}
	return program, s.takeDeclarations(&program)
}

func (s *Set) takeDeclarations(program *syntax.Program) error {
	if err := s.takeDirectives(program.Directives); err != nil {
		return err
	}
	return s.takeDeclaringFacts(program)
}

func (s *Set) takeDirectives(directives []syntax.Directive) error {
	var skipped []syntax.Term
	var first source.Position
	for _, d := range directives {
		taken, err := s.language.declare(d.Goal, d.At)
		if err != nil {
			return err
		}
		if _, isSection := sectionOf(d); !taken && !isSection && !d.IsHousekeeping() {
			if skipped == nil {
				first = d.At
			}
			skipped = append(skipped, d.Goal)
		}
	}
	if len(skipped) > 0 {
		hint := ""
		if slices.ContainsFunc(skipped, func(goal syntax.Term) bool { return !goal.IsGround() }) {
			hint = " (a clause without a head is written false :- ...)"
		}
		s.notice("%s: directives not applied: %s%s", first, someOf(skipped, ", "), hint)
	}
	return nil
}

// someOf lists the first few items, each cut short, and counts the rest.
func someOf[T fmt.Stringer](items []T, separator string) string {
	var texts []string
	for _, item := range items[:min(len(items), theory.MostNamed)] {
		texts = append(texts, fmt.Sprintf("%.60s", item))
	}
	if len(items) > theory.MostNamed {
		texts = append(texts, fmt.Sprintf("and %d more", len(items)-theory.MostNamed))
	}
	return strings.Join(texts, separator)
}

// takeDeclaringFacts takes the modes that are written as facts, and Aleph's constraints on the clauses that it searches.
func (s *Set) takeDeclaringFacts(program *syntax.Program) error {
	kept, directives := program.Clauses[:0], program.Directives
	for i, c := range program.Clauses {
		for ; len(directives) > 0 && directives[0].After <= i; directives = directives[1:] {
			directives[0].After = len(kept)
		}
		switch {
		case c.IsDefinite() && len(c.Body) == 0 && isDeclaration(c.Head[0]):
			if _, err := s.language.declare(c.Head[0], c.At); err != nil {
				return err
			}
		case c.IsDefinite() && isDeclaration(c.Head[0]):
			return c.At.Errorf("modes that a rule generates would be lost: list them")
		case len(c.Head) == 0 && slices.ContainsFunc(c.Body, func(goal syntax.Term) bool { return goal.Is("hypothesis", 3) }):
			s.notice("%s: constraint on hypotheses not applied", c.At)
		default:
			kept = append(kept, c)
		}
	}
	for i := range directives {
		directives[i].After = len(kept)
	}
	program.Clauses = kept
	return nil
}

func isDeclaration(t syntax.Term) bool {
	return t.Is("modeh", 1) || t.Is("modeh", 2) || t.Is("modeb", 1) || t.Is("modeb", 2) || t.Is("modeb", 3) ||
		t.Is("determination", 2) && t.Args[0].Is("/", 2)
}

// declare reports whether the goal is a declaration that it has applied.
func (l *language) declare(goal syntax.Term, at source.Position) (bool, error) {
	switch {
	case goal.Is("mode", 2):
		mode, err := syntax.NewMode(goal.Args[1], at)
		l.bias.Head, l.bias.Body = append(l.bias.Head, mode), append(l.bias.Body, mode)
		return true, err
	case goal.Is("modeb", 3):
		// GILPS adds a third argument, which only steers its search.
		return l.bias.Declare(syntax.Compound("modeb", goal.Args[1]), at)
	case goal.Is("determination", 2):
		return true, l.determine(goal, at)
	case (goal.Is("set", 2) || goal.Is("aleph_set", 2)) && goal.Args[0].Is("i", 0):
		depth, err := strconv.Atoi(goal.Args[1].Name)
		l.bias.Depth = depth
		if err != nil || depth < 1 {
			return true, at.Errorf("the depth i must be a whole number, at least 1")
		}
		return true, nil
	case (goal.Is("set", 2) || goal.Is("aleph_set", 2)) && (goal.Args[0].Is("clauselength", 0) || goal.Args[0].Is("clause_length", 0)):
		length, err := strconv.Atoi(goal.Args[1].Name)
		l.bias.MaxBody = length - 1
		if err != nil || length < 2 {
			return true, at.Errorf("the length of a clause must be a whole number, at least 2")
		}
		return true, nil
	}
	return l.bias.Declare(goal, at)
}

func (l *language) determine(goal syntax.Term, at source.Position) error {
	var pair [2]syntax.Predicate
	for i, t := range goal.Args {
		var err error
		if t.Is("/", 2) {
			pair[i].Name = t.Args[0].Name
			pair[i].Arity, err = strconv.Atoi(t.Args[1].Name)
		}
		if err != nil || !t.Is("/", 2) {
			return at.Errorf("a determination names two predicates, as in determination(eastbound/1, has_car/2)")
		}
	}
	if l.determinations == nil {
		l.determinations = map[determination]bool{}
	}
	l.determinations[determination{pair[0], pair[1]}] = true
	return nil
}

// loadModes reads a file of declarations, in Popper's language or in Prolog.
func (s *Set) loadModes(ctx context.Context, path string) error {
	file, err := input.Read(path)
	if err != nil {
		return err
	}
	if statements := splitStatements(file); slices.ContainsFunc(statements, statement.declaresPredicate) {
		return s.takePopperBias(ctx, statements)
	}
	program, err := syntax.LoadFile(ctx, file)
	if err != nil {
		return err
	}
	if err := s.takeDeclarations(&program); err != nil {
		return err
	}
	if !s.language.isDeclared() {
		return fmt.Errorf("%s: there are no modes here: expected modeh and modeb, or Popper's head_pred and body_pred", file.Name)
	}
	if n := len(program.Clauses); n > 0 {
		s.notice("%s: skipped %d clauses in this file of modes; %s reads them as background", program.Clauses[0].At, n, jobs.Option("Files.Background", ""))
	}
	return nil
}

// linkedByAny returns modes under which any one argument links a literal. Each place has the type at its index.
func linkedByAny(name string, types []syntax.Term, at source.Position) []syntax.Mode {
	modes := make([]syntax.Mode, max(len(types), 1))
	for input := range modes {
		modes[input] = newMode(name, types, at, func(i int) bool { return i == input })
	}
	return modes
}

func newMode(name string, types []syntax.Term, at source.Position, isInput func(i int) bool) syntax.Mode {
	m := syntax.Mode{Name: name, At: at}
	for i, t := range types {
		place := syntax.Place{Role: syntax.Output, Type: t}
		if isInput(i) {
			place.Role = syntax.Input
		}
		m.Places = append(m.Places, place)
	}
	return m
}

func always(int) bool { return true }

func untyped(arity int) []syntax.Term {
	return slices.Repeat([]syntax.Term{syntax.Compound("any")}, arity)
}
