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
	heads, err := s.headModes(b.Head)
	if err != nil {
		return err
	}
	s.Target = heads[0].Predicate()
	s.Examples = s.Flatten(s.Examples)
	ignored := setOf(ignore)
	var body []syntax.Mode
	for _, m := range b.Body {
		if !ignored[m.Predicate()] {
			body = append(body, s.abbreviate(m))
		}
	}
	s.Bias = &syntax.Bias{Head: heads, Body: body, Depth: b.Depth}
	s.Bias.Body = usable(*s.Bias)
	if s.Target != s.written {
		s.dropRecursion()
	}
	for _, m := range s.Bias.Body {
		if err := s.checkVariables(m); err != nil {
			return err
		}
	}
	return nil
}

// headModes returns the flat forms of the head modes that fit the examples, with their constants for any #.
func (s *Setting) headModes(modes []syntax.Mode) (fitting []syntax.Mode, err error) {
	misfit := s.Examples[0].At.Errorf("there is no head mode for %s, the predicate of the examples: declare one with modeh", s.Target)
	for _, m := range modes {
		if m.Predicate() != s.Target {
			continue
		}
		flat := s.abbreviate(m)
		if err := s.checkVariables(flat); err != nil {
			return nil, err
		}
		class := constantsOf(m, s.Examples[0])
		if i := slices.IndexFunc(s.Examples, func(e syntax.Clause) bool { return class == "" || constantsOf(m, e) != class }); i >= 0 {
			misfit = s.Examples[i].At.Errorf("this example does not have the constants or the structure that the head mode %s needs of all: %s picks some that do",
				m, jobs.Option("Choice.Examples", ""))
			continue
		}
		fixed := s.withConstants(flat)
		if len(fitting) > 0 && fixed.Predicate() != fitting[0].Predicate() {
			return nil, m.At.Errorf("this head mode has another structure than %s, and only one can be applied: give the other modes with %s",
				modes[slices.IndexFunc(modes, func(m syntax.Mode) bool { return m.At == fitting[0].At })], jobs.Option("Task.Bias", ""))
		}
		if !slices.ContainsFunc(fitting, func(m syntax.Mode) bool { return m.String() == fixed.String() }) {
			fitting = append(fitting, fixed)
		}
		s.fixesConstant = s.fixesConstant || slices.ContainsFunc(flat.Places, func(p syntax.Place) bool { return p.Role == syntax.Constant })
	}
	if len(fitting) == 0 {
		return nil, misfit
	}
	return fitting, nil
}

func (s *Setting) withConstants(m syntax.Mode) syntax.Mode {
	head := s.Examples[0].Head[0]
	if literal, abbreviated := s.abbreviations[m.Predicate()]; abbreviated {
		head, _ = flatAtom(m.Predicate(), literal, head)
	}
	m.Places = slices.Clone(m.Places)
	for j, place := range m.Places {
		if place.Role == syntax.Constant {
			m.Places[j] = syntax.Place{Role: syntax.Exact, Type: head.Args[j]}
		}
	}
	return m
}

// checkVariables refuses a flat mode that was written with a variable.
func (s *Setting) checkVariables(m syntax.Mode) error {
	written := 0
	for sub := range s.abbreviations[m.Predicate()].Subterms() {
		if sub.Kind == syntax.Variable && sub.Name != "" {
			written++
		}
	}
	if written > len(m.Places) || slices.ContainsFunc(m.Places, func(p syntax.Place) bool { return !p.Type.IsGround() }) {
		return m.At.Errorf("this mode has a variable: write +type, -type, #type or a constant, or leave the mode out with %s",
			Ignoring(s.Written(m.Predicate()).String()))
	}
	return nil
}

// usable returns the body modes whose input types can be reached from a head within the depth, in their order.
func usable(b syntax.Bias) []syntax.Mode {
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
	for _, head := range b.Head {
		link(head, syntax.Input)
	}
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

// checkModes refuses a body mode for a predicate that only Prolog could supply.
func (s *Setting) checkModes(given []syntax.Predicate) error {
	if s.Bias == nil {
		return nil
	}
	for _, m := range s.Bias.Body {
		p := s.Written(m.Predicate())
		if p != m.Predicate() || !s.Theory.defined[p] && p.BelongsToProlog() && !slices.Contains(given, p) {
			return m.At.Errorf("cannot evaluate %s: Prolog runs only if every example is a ground fact; %s leaves it out", p, Ignoring(p.String()))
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
