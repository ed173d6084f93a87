package theory

import (
	"errors"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
)

func (s *Setting) takeBias(b syntax.Bias, ignore []syntax.Predicate) error {
	if b.Depth < 0 {
		return errors.New("the depth cannot be negative")
	}
	head, err := s.headMode(b.Head)
	if err != nil {
		return err
	}
	ignored := setOf(ignore)
	b.Body = slices.DeleteFunc(slices.Clone(b.Body), func(m syntax.Mode) bool { return ignored[m.Predicate()] })
	s.Bias = &syntax.Bias{Head: []syntax.Mode{head}, Body: usable(b, head), Depth: b.Depth}
	for _, m := range s.Bias.Body {
		if err := checkFlat(m); err != nil {
			return err
		}
	}
	return nil
}

// headMode returns the one head mode that fits the examples, with their constants for any #.
func (s *Setting) headMode(modes []syntax.Mode) (syntax.Mode, error) {
	var fitting []syntax.Mode
	misfit := s.Examples[0].At.Errorf("there is no head mode for %s, the predicate of the examples: declare one with modeh", s.Target)
	for _, m := range modes {
		if m.Predicate() != s.Target {
			continue
		}
		if err := checkFlat(m); err != nil {
			return m, err
		}
		fixed, err := s.withConstants(m)
		switch {
		case err != nil:
			misfit = err
		case len(fitting) == 0:
			fitting = append(fitting, fixed)
		case fixed.String() != fitting[0].String():
			return m, m.At.Errorf("this is a second head mode for %s, and only one can be applied: give the other modes with %s", s.Target, jobs.Option("Task.Bias", ""))
		}
		s.fixesConstant = s.fixesConstant || slices.ContainsFunc(m.Places, func(p syntax.Place) bool { return p.Role == syntax.Constant })
	}
	if len(fitting) == 0 {
		return syntax.Mode{}, misfit
	}
	return fitting[0], nil
}

func (s *Setting) withConstants(m syntax.Mode) (syntax.Mode, error) {
	fixed := m
	fixed.Places = slices.Clone(m.Places)
	for j, place := range fixed.Places {
		if place.Role == syntax.Constant {
			fixed.Places[j] = syntax.Place{Role: syntax.Exact, Type: s.Examples[0].Head[0].Args[j]}
		}
	}
	for _, e := range s.Examples {
		for j, place := range fixed.Places {
			if arg := e.Head[0].Args[j]; place.Role == syntax.Exact && (!arg.IsGround() || !arg.Equal(place.Type)) {
				return m, e.At.Errorf("the head mode %s needs the same constant as argument %d of every example: %s picks some that agree", m, j+1, jobs.Option("Choice.Examples", ""))
			}
		}
	}
	return fixed, nil
}

// checkFlat refuses an argument that has a variable, or a sign inside a term, as in [+head|-tail].
func checkFlat(m syntax.Mode) error {
	for _, place := range m.Places {
		for sub := range place.Type.Subterms() {
			if sub.Kind == syntax.Variable || sub.Is("+", 1) || sub.Is("-", 1) || sub.Is("#", 1) {
				return m.At.Errorf("the argument %.60s of this mode has a function symbol or a variable: "+
					"write +type, -type, #type or a constant, or leave the mode out with %s", place.Type, Ignoring(m.Predicate().String()))
			}
		}
	}
	return nil
}

// usable returns the body modes whose input types can be reached from the head within the depth, in their order.
func usable(b syntax.Bias, head syntax.Mode) []syntax.Mode {
	waiting, missing := map[string][]int{}, make([]int, len(b.Body))
	var layer []int
	for i, m := range b.Body {
		for _, place := range m.Places {
			if place.Role == syntax.Input {
				waiting[place.Type.String()] = append(waiting[place.Type.String()], i)
				missing[i]++
			}
		}
		if missing[i] == 0 {
			layer = append(layer, i)
		}
	}
	link := func(m syntax.Mode, role syntax.Role) {
		for _, place := range m.Places {
			if place.Role != role {
				continue
			}
			for _, i := range waiting[place.Type.String()] {
				missing[i]--
				if missing[i] == 0 {
					layer = append(layer, i)
				}
			}
			delete(waiting, place.Type.String())
		}
	}
	link(head, syntax.Input)
	var reached []int
	for depth := 1; len(layer) > 0 && (b.Depth == 0 || depth <= b.Depth); depth++ {
		current := layer
		reached, layer = append(reached, current...), nil
		for _, i := range current {
			link(b.Body[i], syntax.Output)
		}
	}
	slices.Sort(reached)
	modes := make([]syntax.Mode, len(reached))
	for n, i := range reached {
		modes[n] = b.Body[i]
	}
	return modes
}

// checkModes refuses a body mode for a predicate that only a Prolog system could supply.
func (s *Setting) checkModes(given []syntax.Predicate) error {
	if s.Bias == nil {
		return nil
	}
	for _, m := range s.Bias.Body {
		if p := m.Predicate(); !s.Theory.defined[p] && p.BelongsToProlog() && !slices.Contains(given, p) {
			return m.At.Errorf("cannot evaluate %s: it is built into Prolog and has no clauses here; %s leaves it out", p, Ignoring(p.String()))
		}
	}
	return nil
}

// ModeConstants returns the constants that the body modes spell out, if a rule could derive an atom with one that the
// rest of the input does not have. They are constants of the input too.
func (s *Setting) ModeConstants() []syntax.Term {
	_, open := s.Theory.find(func(r Rule) bool { return !r.IsGenerative() })
	if s.Bias == nil || !open {
		return nil
	}
	var constants []syntax.Term
	for _, m := range s.Bias.Body {
		for _, place := range m.Places {
			if place.Role == syntax.Exact {
				constants = append(constants, place.Type)
			}
		}
	}
	return constants
}
