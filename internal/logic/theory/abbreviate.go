package theory

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
)

// The engines know only flat literals, so a mode with structure or on an operator stands for a predicate of its own.

// abbreviate returns the flat form of a mode, and remembers what that stands for.
func (s *Setting) abbreviate(m syntax.Mode) syntax.Mode {
	flat, literal, ok := m.Flat()
	if ok {
		s.abbreviations[flat.Predicate()] = literal
	}
	return flat
}

// definitions returns a clause for each abbreviation among the body modes.
func (s *Setting) definitions() (clauses []syntax.Clause) {
	defined := map[syntax.Predicate]bool{}
	for _, m := range s.bodyModes() {
		if literal, ok := s.abbreviations[m.Predicate()]; ok && !defined[m.Predicate()] {
			defined[m.Predicate()] = true
			head, _ := flatAtom(m.Predicate(), literal, literal)
			clauses = append(clauses, syntax.Clause{Head: []syntax.Term{head}, Body: literal.Operands(","), At: m.At})
		}
	}
	return clauses
}

// flatAtom returns the atom of the abbreviation p that stands for an instance of its literal.
func flatAtom(p syntax.Predicate, literal, instance syntax.Term) (atom syntax.Term, ok bool) {
	values := syntax.Substitution{}
	if !values.Match(literal, instance) {
		return instance, false
	}
	atom = syntax.Compound(p.Name)
	for i := range p.Arity {
		atom.Args = append(atom.Args, values[syntax.NthVariable(i).Name])
	}
	return atom, true
}

// Flatten returns the examples as the engines see them. One that does not have the structure of the head mode stays as it is.
func (s *Setting) Flatten(examples []syntax.Clause) []syntax.Clause {
	literal, abbreviated := s.abbreviations[s.Target]
	if !abbreviated {
		return examples
	}
	flat := slices.Clone(examples)
	for i, e := range flat {
		if e.IsDefinite() {
			head, _ := flatAtom(s.Target, literal, e.Head[0])
			flat[i].Head = []syntax.Term{head}
		}
	}
	return flat
}

// flattenTarget puts the theory's facts of the target in the flat form of the head mode. It refuses a rule that would
// have to know that form: one that could derive an example, or that uses the target.
func (s *Setting) flattenTarget(background []syntax.Clause) error {
	literal, abbreviated := s.abbreviations[s.Target]
	if !abbreviated {
		return nil
	}
	s.HidesClauses = s.Theory.defined[s.written]
	for i, fact := range s.Theory.Facts {
		s.Theory.Facts[i], _ = flatAtom(s.Target, literal, fact)
	}
	const refusal = "a head mode with structure works only if no rule %s %s: give other modes with %s"
	if r, found := s.Theory.find(func(r Rule) bool { return slices.Contains(PredicatesOf(slices.Concat(r.Body, r.Negated)), s.written) }); found {
		return r.At.Errorf(refusal, "uses", s.written, jobs.Option("Task.Bias", ""))
	}
	for _, c := range background {
		if c.IsDefinite() && !c.IsGroundFact() && mayUnify(c.Head[0], literal) {
			return c.At.Errorf(refusal, "can derive that structure for", s.written, jobs.Option("Task.Bias", ""))
		}
	}
	return nil
}

// mayUnify takes each occurrence of a variable for a variable of its own.
func mayUnify(a, b syntax.Term) bool {
	return a.Kind == syntax.Variable || b.Kind == syntax.Variable || a.Kind == b.Kind && a.Name == b.Name && slices.EqualFunc(a.Args, b.Args, mayUnify)
}

// Unfold returns a clause as the user would write it, and whether it had any abbreviation.
func (s *Setting) Unfold(c syntax.Clause) (unfolded syntax.Clause, changed bool) {
	unfold := func(atoms []syntax.Term) []syntax.Term {
		atoms = slices.Clone(atoms)
		for i, atom := range atoms {
			if literal, ok := s.abbreviations[atom.Predicate()]; ok {
				atoms[i], changed = instance(literal, atom.Args), true
			}
		}
		return atoms
	}
	c.Head, c.Body = unfold(c.Head), unfold(c.Body)
	return c, changed
}

func instance(literal syntax.Term, args []syntax.Term) syntax.Term {
	values := syntax.Substitution{}
	for i, arg := range args {
		values[syntax.NthVariable(i).Name] = arg
	}
	return values.Apply(literal)
}

// Written names a predicate as the user knows it.
func (s *Setting) Written(p syntax.Predicate) syntax.Predicate {
	if literal, ok := s.abbreviations[p]; ok {
		return literal.Predicate()
	}
	return p
}

// Class is the examples that have the same constants where the head mode has a #.
type Class struct {
	// Name is the head with those constants. It is "" if the task has one class.
	Name string
	of   func(syntax.Clause) string
}

// Only returns the examples of the class.
func (c Class) Only(examples []syntax.Clause) []syntax.Clause {
	if c.of == nil {
		return examples
	}
	return slices.DeleteFunc(slices.Clone(examples), func(e syntax.Clause) bool { return c.of(e) != c.Name })
}

// Classes returns those that the task needs a clause for, in the order of its examples.
func Classes(t syntax.Task) (classes []Class) {
	of, known := ClassOf(t), map[string]bool{}
	if of == nil {
		return []Class{{}}
	}
	for _, e := range t.Examples {
		if name := of(e); !known[name] {
			known[name], classes = true, append(classes, Class{name, of})
		}
	}
	return classes
}

// ClassOf returns a function that gives the constants that an example has where a head mode has a #, or "" if it does not follow that mode.
// It returns nil unless the task needs one clause for each such class, because its examples differ there and no head mode fits them all.
func ClassOf(t syntax.Task) func(example syntax.Clause) string {
	if t.Bias == nil || len(t.Examples) == 0 || slices.ContainsFunc(t.Examples, func(e syntax.Clause) bool { return !e.IsDefinite() }) {
		return nil
	}
	var found func(syntax.Clause) string
	for _, m := range t.Bias.Head {
		classOf := func(e syntax.Clause) string { return constantsOf(m, e) }
		classes := map[string]bool{}
		for _, e := range t.Examples {
			classes[classOf(e)] = true
		}
		switch {
		case classes[""]:
		case len(classes) == 1:
			return nil
		case found == nil:
			found = classOf
		}
	}
	return found
}

// Follows reports whether an example has the structure and the constants that a head mode asks for.
func Follows(example syntax.Clause, m syntax.Mode) bool { return constantsOf(m, example) != "" }

// constantsOf writes the head of an example with a variable where the mode has one, or "" if the example does not follow the mode.
func constantsOf(m syntax.Mode, e syntax.Clause) string {
	if !e.IsDefinite() || e.Head[0].Predicate() != m.Predicate() {
		return ""
	}
	flat, literal, abbreviated := m.Flat()
	head, fits := e.Head[0], true
	if abbreviated {
		head, fits = flatAtom(flat.Predicate(), literal, head)
	}
	head.Args = slices.Clone(head.Args)
	for i := 0; i < len(flat.Places) && fits; i++ {
		switch place := flat.Places[i]; {
		case place.IsVariable():
			head.Args[i] = syntax.NthVariable(i)
		case place.Role == syntax.Exact:
			fits = head.Args[i].Equal(place.Type)
		default:
			fits = head.Args[i].IsGround()
		}
	}
	switch {
	case !fits:
		return ""
	case abbreviated:
		return instance(literal, head.Args).String()
	}
	return head.String()
}
