package dataset

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/source"
)

type sign uint8

const (
	unmarked sign = iota
	positive
	negative
)

// isMarked is cautious: pos(a) may well be a fact about a, unless the file has something like pos(p(a)) too.
func isMarked(c syntax.Clause) bool {
	return markOf(c) != unmarked && len(c.Head[0].Args[0].Args) > 0
}

// isExample is isMarked, but it also takes pos(p) for an example if p has a head mode.
func (s *Set) isExample(c syntax.Clause) bool {
	return isMarked(c) || markOf(c) != unmarked &&
		slices.ContainsFunc(s.language.bias.Head, func(m syntax.Mode) bool { return c.Head[0].Args[0].Is(m.Name, len(m.Places)) })
}

func markOf(c syntax.Clause) sign {
	if !c.IsDefinite() || len(c.Body) > 0 {
		return unmarked
	}
	switch atom := c.Head[0]; {
	case atom.Is("pos", 1):
		return positive
	case atom.Is("neg", 1):
		return negative
	case !atom.Is("example", 2) && !atom.Is("example", 3) || !atom.Args[1].IsNumber():
		return unmarked
	case atom.Args[1].Float64() > 0:
		return positive
	}
	return negative
}

// unmark returns the example inside pos(E), neg(E), example(E, Weight) or example(E, Weight, Fold), and any other clause as it is.
func unmark(c syntax.Clause) (syntax.Clause, sign, error) {
	mark := markOf(c)
	if mark == unmarked {
		return c, mark, nil
	}
	example, err := syntax.NewClause(c.Head[0].Args[0], c.At)
	return example, mark, err
}

// Unmark takes off any pos(...) and neg(...) round the goals, unless those are predicates of the premises.
func Unmark(goals, premises []syntax.Clause) ([]syntax.Clause, error) {
	definesMark := func(c syntax.Clause) bool {
		return slices.ContainsFunc(c.Head, func(atom syntax.Term) bool { return atom.Is("pos", 1) || atom.Is("neg", 1) || atom.Name == "example" })
	}
	if !slices.ContainsFunc(goals, isMarked) || slices.ContainsFunc(premises, definesMark) {
		return goals, nil
	}
	bare := make([]syntax.Clause, len(goals))
	for i, goal := range goals {
		var err error
		bare[i], _, err = unmark(goal)
		if err != nil {
			return nil, err
		}
	}
	return bare, nil
}

// sectionOf tells which clauses a directive of Aleph's one-file layout begins.
func sectionOf(d syntax.Directive) (mark sign, ok bool) {
	switch d.Goal.Name {
	case "begin_in_pos":
		return positive, true
	case "begin_in_neg":
		return negative, true
	case "begin_bg", "end_bg", "end_in_pos", "end_in_neg":
		return unmarked, true
	}
	return unmarked, false
}

// bySign has clauses under their signs.
type bySign [negative + 1][]syntax.Clause

// bySection sorts the clauses by the sections of Aleph's one-file layout. Without those, all are unmarked.
func bySection(program syntax.Program) (sorted bySign) {
	section, first := unmarked, 0
	for _, d := range program.Directives {
		if next, ok := sectionOf(d); ok {
			sorted[section] = append(sorted[section], program.Clauses[first:d.After]...)
			section, first = next, d.After
		}
	}
	if sorted[section] == nil {
		sorted[section] = program.Clauses[first:]
	} else {
		sorted[section] = append(sorted[section], program.Clauses[first:]...)
	}
	return sorted
}

// readExamples sorts the clauses of a file by their signs.
func (s *Set) readExamples(ctx context.Context, path string) (sorted bySign, directives []syntax.Directive, err error) {
	program, err := s.read(ctx, path)
	if err != nil {
		return sorted, nil, err
	}
	sorted = bySection(program)
	if !slices.ContainsFunc(sorted[unmarked], s.isExample) {
		return sorted, program.Directives, nil
	}
	mixed := sorted[unmarked]
	sorted[unmarked] = nil
	for _, c := range mixed {
		if len(c.Body) > 0 && markOf(syntax.Clause{Head: c.Head}) != unmarked {
			return sorted, nil, c.At.Errorf("examples that a rule generates are not supported: list them, or write a clause as pos((head :- body))")
		}
		example, mark, err := unmark(c)
		if err != nil {
			return sorted, nil, err
		}
		s.isGILPS = s.isGILPS || mark != unmarked && c.IsDefinite() && c.Head[0].Name == "example"
		if mark != unmarked && len(c.Head[0].Args) == 3 {
			s.takeFold(example, c.Head[0].Args[2])
		}
		sorted[mark] = append(sorted[mark], example)
	}
	return sorted, program.Directives, nil
}

func (s *Set) takeFold(example syntax.Clause, fold syntax.Term) {
	if number, err := strconv.Atoi(fold.Name); err == nil {
		if s.folds == nil {
			s.folds = map[source.Position]int{}
		}
		s.folds[example.At] = number
	}
}

// FoldOf returns the fold that the data set gives one of its examples, as in example(Atom, Weight, Fold).
func (s *Set) FoldOf(example syntax.Clause) (fold int, ok bool) {
	fold, ok = s.folds[example.At]
	return fold, ok
}

// Examples reads a file of examples alone, and keeps those of the target unless that is the zero value.
// One that is not marked is positive, unless some are.
func Examples(ctx context.Context, path string, target syntax.Predicate) (*Set, error) {
	s := &Set{name: path}
	sorted, _, err := s.readExamples(ctx, path)
	if err != nil {
		return nil, err
	}
	s.Positives, s.Negatives = sorted[positive], sorted[negative]
	if len(s.Positives) == 0 {
		s.Positives = sorted[unmarked]
	} else if len(sorted[unmarked]) > 0 {
		return nil, sorted[unmarked][0].At.Errorf("this clause is not marked as an example, and others are: give it as background with %s", jobs.Option("Files.Background", ""))
	}
	if len(s.Positives)+len(s.Negatives) == 0 {
		return nil, fmt.Errorf("%s: there are no examples", path)
	}
	if err := s.narrow(target); err != nil && len(s.Negatives) == 0 {
		return nil, fmt.Errorf("%s: no example is for %s", path, target)
	}
	return s, nil
}
