package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// Choice is what the user decides about a data set. The zero value takes it as it is.
type Choice struct {
	// Target picks the examples of one predicate, unless it is the zero value.
	Target syntax.Predicate
	// Examples picks positive examples of the target by number, as in "1,4-7", unless it is empty.
	Examples string
	// Depth replaces the data set's depth, unless it is 0. Without modes it asks for
	// clauses without constants, in which any argument links a literal.
	Depth int
	// PartSize replaces the data set's part size, unless it is 0.
	PartSize int
	Clausal  bool
	Ignore   []syntax.Predicate
}

// Task returns the question of least generalization. It narrows s to the target's examples, and may add notices.
func (s *Set) Task(choice Choice) (syntax.Task, error) {
	task := syntax.Task{Background: s.Background, Clausal: choice.Clausal, Ignore: choice.Ignore}
	if len(s.Positives) == 0 {
		return task, fmt.Errorf("%s: there are no positive examples", s.name)
	}
	if choice.Depth < 0 {
		return task, errors.New("the depth must be at least 1")
	}
	if err := s.narrow(choice.Target); err != nil {
		return task, err
	}
	var err error
	task.Examples, err = pick(s.Positives, choice.Examples)
	if err != nil {
		return task, err
	}
	if s.language.isDeclared() || choice.Depth > 0 || len(choice.Ignore) > 0 {
		known := s.predicates()
		task.Bias = s.bias(known, choice.Depth)
		err = s.checkNames(known, task)
	}
	task.PartSize = choice.PartSize
	if first := s.Positives[0]; task.PartSize == 0 && s.language.bias.MaxVariables > 0 && len(first.Head) > 0 {
		task.PartSize = max(s.language.bias.MaxVariables-len(first.Head[0].Args), 1)
	}
	return task, err
}

func (s *Set) narrow(target syntax.Predicate) error {
	if target == (syntax.Predicate{}) {
		return nil
	}
	var heads []syntax.Term
	for _, e := range s.Positives {
		heads = append(heads, e.Head...)
	}
	isOther := func(e syntax.Clause) bool { return !slices.Contains(theory.PredicatesOf(e.Head), target) }
	s.Positives, s.Negatives = slices.DeleteFunc(s.Positives, isOther), slices.DeleteFunc(s.Negatives, isOther)
	if len(s.Positives) == 0 {
		others := strings.Join(theory.Names(theory.PredicatesOf(heads)), ", ")
		return fmt.Errorf("%s: no positive example is for %s; they are for %s", s.name, target, others)
	}
	return nil
}

// pick keeps the order of the file, and takes an example once however often it is named.
func pick(examples []syntax.Clause, numbers string) ([]syntax.Clause, error) {
	if numbers == "" {
		return examples, nil
	}
	chosen := make([]bool, len(examples))
	for part := range strings.SplitSeq(numbers, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(strings.TrimSpace(from))
		last, errLast := strconv.Atoi(strings.TrimSpace(to))
		if errFirst != nil || errLast != nil || first < 1 || last < first || last > len(examples) {
			return nil, fmt.Errorf("cannot pick examples %q: give numbers and ranges from 1 to %d, as in 1,4-7", part, len(examples))
		}
		for i := first; i <= last; i++ {
			chosen[i-1] = true
		}
	}
	var picked []syntax.Clause
	for i, e := range examples {
		if chosen[i] {
			picked = append(picked, e)
		}
	}
	return picked, nil
}

// predicates lists those that a body could use: the heads of the background, and the bodies of the examples.
func (s *Set) predicates() []syntax.Predicate {
	var atoms []syntax.Term
	for _, c := range s.Background {
		if len(c.Head) > 0 && (len(atoms) == 0 || c.Head[0].Predicate() != atoms[len(atoms)-1].Predicate()) {
			atoms = append(atoms, c.Head...)
		}
	}
	for _, e := range s.Positives {
		atoms = append(atoms, e.Body...)
	}
	return theory.PredicatesOf(atoms)
}

func (s *Set) bias(known []syntax.Predicate, depth int) *syntax.Bias {
	first := s.Positives[0]
	var target syntax.Predicate
	if len(first.Head) > 0 {
		target = first.Head[0].Predicate()
	}
	bias := s.language.bias
	if !s.language.isDeclared() {
		if depth == 0 {
			return nil
		}
		bias.Assumption = "no modes are declared, so any argument links a literal and none is a constant"
		bias.Head = []syntax.Mode{newMode(target.Name, untyped(target.Arity), first.At, always)}
		for _, p := range known {
			bias.Body = append(bias.Body, linkedByAny(p.Name, untyped(p.Arity), first.At)...)
		}
	}
	bias.Depth = cmp.Or(depth, bias.Depth)
	switch {
	case bias.Depth > 0, s.language.unbounded:
	case s.isGILPS:
		bias.Depth = gilpsDepth
	default:
		bias.Depth = alephDepth
	}
	if allowed := s.language.determinations; allowed != nil {
		bias.Body = slices.DeleteFunc(slices.Clone(bias.Body), func(m syntax.Mode) bool { return !allowed[determination{target, m.Predicate()}] })
	}
	return &bias
}

// checkNames catches misspellings, which would otherwise change the answer without a word.
func (s *Set) checkNames(known []syntax.Predicate, task syntax.Task) error {
	mentioned := slices.Clone(known)
	for _, m := range s.language.bias.Body {
		mentioned = append(mentioned, m.Predicate())
	}
	for _, c := range s.Background {
		for _, atom := range c.Calls() {
			mentioned = append(mentioned, atom.Predicate())
		}
	}
	for _, p := range task.Ignore {
		if !slices.Contains(mentioned, p) {
			nearest, _ := input.Nearest(p.String(), theory.Names(known))
			return fmt.Errorf("cannot ignore %s, which the input does not have; the nearest is %s", p, cmp.Or(nearest, "none"))
		}
	}
	if task.Bias == nil {
		return nil
	}
	isKnown, missing := setOf(slices.Concat(known, task.Ignore)), 0
	for _, m := range task.Bias.Head {
		isKnown[m.Predicate()] = true
	}
	for _, m := range task.Bias.Body {
		if p := m.Predicate(); !isKnown[p] && !p.BelongsToProlog() {
			isKnown[p], missing = true, missing+1
			if missing <= theory.MostNamed {
				s.notice("%s: %s has a mode but no clauses, so no literal of it is true%s", m.At, p, theory.Suggest(p, known))
			}
		}
	}
	if missing > theory.MostNamed {
		s.notice("%d more predicates have a mode but no clauses", missing-theory.MostNamed)
	}
	return nil
}
