package proofs

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// mode is a declaration with its symbols numbered.
type mode struct {
	relation relation
	places   []place
	// constants has, under its key, each list of constants that may be in the places of role syntax.Exact.
	// Declarations that differ only in those are one mode, since some biases list thousands.
	constants  map[string][]term
	structured bool
}

type place struct {
	role syntax.Role
	sort term // the type of a variable
}

func (p place) isVariable() bool { return p.role == syntax.Input || p.role == syntax.Output }
func (p place) isInput() bool    { return p.role == syntax.Input }

// bias is the language of a claim with modes.
type bias struct {
	heads []mode
	// body has only the modes whose inputs can be linked.
	body  []mode
	depth int
	// byInput has, for each type, the modes that take it as an input. Those without inputs are under zero.
	byInput map[term][]mode
}

func (v *vocabulary) mode(m syntax.Mode, u use) mode {
	numbered := mode{relation: v.relation(m.Predicate(), u)}
	var exact literal
	for _, p := range m.Places {
		if p.Role == syntax.Exact {
			numbered.places, exact.args = append(numbered.places, place{role: p.Role}), append(exact.args, v.term(p.Type))
		} else {
			numbered.places = append(numbered.places, place{p.Role, v.term(p.Type)})
		}
		for sub := range p.Type.Subterms() {
			numbered.structured = numbered.structured || sub.Kind == syntax.Variable || sub.Is("+", 1) || sub.Is("-", 1) || sub.Is("#", 1)
		}
	}
	numbered.constants = map[string][]term{string(exact.appendKey(nil)): exact.args}
	return numbered
}

func (v *vocabulary) newBias(declared syntax.Bias, target syntax.Predicate, ignore []syntax.Predicate) (*bias, error) {
	b, ignored, shapes := &bias{depth: declared.Depth}, setOf(ignore), map[string]mode{}
	for _, m := range declared.Head {
		if m.Predicate() == target {
			b.heads = append(b.heads, v.mode(m, inHead))
		}
	}
	for _, m := range declared.Body {
		next := v.mode(m, inBody)
		shape := fmt.Sprint(next.relation, next.places, next.structured)
		if earlier, known := shapes[shape]; known {
			maps.Copy(earlier.constants, next.constants)
		} else if !ignored[m.Predicate()] {
			shapes[shape], b.body = next, append(b.body, next)
		}
	}
	b.index()
	b.body = b.usable()
	b.index()
	if slices.ContainsFunc(slices.Concat(b.heads, b.body), func(m mode) bool { return m.structured }) {
		return nil, errors.New("a mode has an argument with structure")
	}
	return b, nil
}

func (b *bias) index() {
	b.byInput = map[term][]mode{}
	for _, m := range b.body {
		sorts := m.sorts(syntax.Input)
		if len(sorts) == 0 {
			sorts = []term{0}
		}
		for _, sort := range sorts {
			b.byInput[sort] = append(b.byInput[sort], m)
		}
	}
}

// sorts returns the types of the places with this role, once each.
func (m mode) sorts(role syntax.Role) (sorts []term) {
	for _, p := range m.places {
		if p.role == role && !slices.Contains(sorts, p.sort) {
			sorts = append(sorts, p.sort)
		}
	}
	return sorts
}

func (b *bias) usable() (modes []mode) {
	linked, next := map[term]bool{}, []term{0}
	for _, head := range b.heads {
		next = append(next, head.sorts(syntax.Input)...)
	}
	for layer := 1; len(next) > 0 && (b.depth == 0 || layer <= b.depth); layer++ {
		reached := next
		next = nil
		for _, sort := range reached {
			if linked[sort] {
				continue
			}
			linked[sort] = true
			for _, m := range b.byInput[sort] {
				if !slices.ContainsFunc(m.places, func(p place) bool { return p.isInput() && !linked[p.sort] }) {
					modes, next = append(modes, m), append(next, m.sorts(syntax.Output)...)
				}
			}
		}
	}
	return modes
}

// agrees reports whether two atoms have the constants that the mode asks for.
func (m mode) agrees(l, r literal) bool {
	var exact literal
	for i, p := range m.places {
		if !p.isVariable() && (l.args[i] != r.args[i] || l.args[i].isVariable()) {
			return false
		}
		if p.role == syntax.Exact {
			exact.args = append(exact.args, l.args[i])
		}
	}
	return exact.args == nil || m.constants[string(exact.appendKey(nil))] != nil
}

// fits reports whether the literal follows the mode, given the type of each variable.
func (m mode) fits(l literal, types map[term]term) bool {
	return l.relation == m.relation && m.agrees(l, l) &&
		slices.EqualFunc(m.places, l.args, func(p place, t term) bool { return !p.isVariable() || t.isVariable() && types[t] == p.sort })
}

// admits reports whether the body can be laid out in layers, each with its inputs from the head or from an earlier one.
func (b *bias) admits(head mode, literals []literal, types map[term]term) bool {
	if !head.fits(literals[0], types) {
		return false
	}
	linked, modes := map[term]bool{}, map[relation][]mode{}
	for i, p := range head.places {
		linked[literals[0].args[i]] = linked[literals[0].args[i]] || p.isInput()
	}
	for _, m := range b.body {
		modes[m.relation] = append(modes[m.relation], m)
	}
	open := slices.Clone(literals[1:])
	for layer := 1; len(open) > 0 && (b.depth == 0 || layer <= b.depth); layer++ {
		var placed []literal
		open = slices.DeleteFunc(open, func(l literal) bool {
			ready := slices.ContainsFunc(modes[l.relation], func(m mode) bool {
				return m.fits(l, types) && slices.EqualFunc(m.places, l.args, func(p place, t term) bool { return !p.isInput() || linked[t] })
			})
			if ready {
				placed = append(placed, l)
			}
			return ready
		})
		if len(placed) == 0 {
			return false
		}
		for _, l := range placed {
			for _, t := range l.args {
				linked[t] = true
			}
		}
	}
	return len(open) == 0
}

// calls returns the calls that the modes allow, as questions for checkOrder. Each type is a predicate that collects its terms.
func (b *bias) calls(v *vocabulary, examples []syntax.Clause) (questions []syntax.Clause) {
	typed := func(p place, t syntax.Term) syntax.Term { return madeUp("type "+v.written(p.sort).String(), t) }
	for _, head := range b.heads {
		for _, e := range examples {
			for i, p := range head.places {
				if p.isVariable() {
					questions = append(questions, syntax.Clause{Head: []syntax.Term{typed(p, e.Head[0].Args[i])}})
				}
			}
		}
	}
	for n, m := range b.body {
		var question syntax.Clause
		nth := 0
		exact := func(t syntax.Term) syntax.Term { return madeUp(fmt.Sprint("constant ", nth, " of mode ", n), t) }
		call := syntax.Compound(v.predicates[m.relation].Name)
		for i, p := range m.places {
			arg := syntax.NthVariable(i)
			switch p.role {
			case syntax.Input:
				question.Body = append(question.Body, typed(p, arg))
			case syntax.Output:
				question.Head = append(question.Head, typed(p, arg))
			case syntax.Exact:
				for _, constants := range m.constants {
					questions = append(questions, syntax.Clause{Head: []syntax.Term{exact(v.written(constants[nth]))}})
				}
				question.Body, nth = append(question.Body, exact(arg)), nth+1
			case syntax.Constant:
				arg = syntax.FloatTerm(0) // a constant that arithmetic rejects is no answer
			}
			call.Args = append(call.Args, arg)
		}
		question.Body = append(question.Body, call)
		questions = append(questions, question)
	}
	return questions
}
