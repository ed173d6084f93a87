// Package bias has mode declarations with their symbols numbered, and makes the Prolog calls that they allow.
package bias

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// Modes is a language of clauses.
type Modes struct {
	Heads, Body []*Mode
	// Depth is the most layers of a body, or 0 for any number.
	Depth int
	// Types has the type that each sort stands for.
	Types []syntax.Term
	// Entries has, by sort, the inputs through which a variable of that sort leads to further literals.
	Entries    [][]Entry
	ByRelation map[flat.Relation][]*Mode

	sorts map[string]int32
}

// Mode is a form of literal.
type Mode struct {
	// Number is the mode's place among the declared ones.
	Number   int
	Relation flat.Relation
	Places   []Place
	// Exact has each list of constants that may be in the places of role syntax.Exact, or one empty list.
	// Declarations that differ only in those are one mode, since some biases list thousands.
	Exact   [][]flat.Term
	isExact map[string]bool
}

// Place is one argument of a mode.
type Place struct {
	Role syntax.Role
	// Sort is the number of the type, for a variable.
	Sort int32
}

// Entry is an input of a mode.
type Entry struct {
	Mode   *Mode
	Column int
}

// IsVariable reports whether the place holds a variable in a clause that follows the mode.
func (p Place) IsVariable() bool { return p.Role == syntax.Input || p.Role == syntax.Output }

// Columns lists the places that have a role.
func (m *Mode) Columns(role syntax.Role) (columns []int) {
	for i, p := range m.Places {
		if p.Role == role {
			columns = append(columns, i)
		}
	}
	return columns
}

// Fill puts values into the places that have a role, in order.
func (m *Mode) Fill(args []flat.Term, role syntax.Role, values []flat.Term) {
	for i, p := range m.Places {
		if p.Role == role {
			args[i], values = values[0], values[1:]
		}
	}
}

// Has reports whether some place has the role.
func (m *Mode) Has(role syntax.Role) bool {
	return slices.ContainsFunc(m.Places, func(p Place) bool { return p.Role == role })
}

// Agrees reports whether two atoms have the constants that the mode asks for.
func (m *Mode) Agrees(left, right flat.Atom) bool {
	var exact flat.Atom
	for i, p := range m.Places {
		t := left.Args[i]
		if !p.IsVariable() && (t != right.Args[i] || t.IsVariable()) {
			return false
		}
		if p.Role == syntax.Exact {
			exact.Args = append(exact.Args, t)
		}
	}
	return exact.Args == nil || m.isExact[exact.Key()]
}

// New numbers a bias. The relations of its head modes are signed.
func New(symbols *flat.Symbols, declared syntax.Bias) *Modes {
	m := &Modes{Depth: declared.Depth, sorts: map[string]int32{}, ByRelation: map[flat.Relation][]*Mode{}}
	for _, d := range declared.Head {
		head, exact := m.compile(symbols, d)
		head.Relation = flat.Atom{Relation: head.Relation}.Signed().Relation
		head.allow(exact)
		m.Heads = append(m.Heads, head)
	}
	shapes := map[string]*Mode{}
	for i, d := range declared.Body {
		next, exact := m.compile(symbols, d)
		shape := fmt.Sprint(next.Relation, next.Places)
		if shapes[shape] == nil {
			next.Number, shapes[shape], m.Body = i, next, append(m.Body, next)
		}
		shapes[shape].allow(exact)
	}
	m.Entries = make([][]Entry, len(m.Types))
	for _, b := range m.Body {
		m.ByRelation[b.Relation] = append(m.ByRelation[b.Relation], b)
		for _, column := range b.Columns(syntax.Input) {
			sort := b.Places[column].Sort
			m.Entries[sort] = append(m.Entries[sort], Entry{b, column})
		}
	}
	return m
}

func (m *Mode) allow(exact []flat.Term) {
	if key := (flat.Atom{Args: exact}).Key(); !m.isExact[key] {
		m.isExact[key], m.Exact = true, append(m.Exact, exact)
	}
}

func (m *Modes) compile(symbols *flat.Symbols, declared syntax.Mode) (numbered *Mode, exact []flat.Term) {
	numbered = &Mode{Relation: symbols.Relation(declared.Predicate()), isExact: map[string]bool{}}
	for _, place := range declared.Places {
		p := Place{Role: place.Role}
		if place.Role == syntax.Exact {
			exact = append(exact, symbols.Constant(place.Type))
		}
		if place.IsVariable() {
			name := place.Type.String()
			if _, known := m.sorts[name]; !known {
				m.sorts[name], m.Types = int32(len(m.Types)), append(m.Types, place.Type)
			}
			p.Sort = m.sorts[name]
		}
		numbered.Places = append(numbered.Places, p)
	}
	return numbered, exact
}

// IsReady reports whether some mode lets the atom follow literals that have bound the known variables.
func (m *Modes) IsReady(a flat.Atom, known func(flat.Term) bool) bool {
	return slices.ContainsFunc(m.ByRelation[a.Relation], func(b *Mode) bool {
		return slices.EqualFunc(b.Places, a.Args, func(p Place, t flat.Term) bool {
			return p.IsVariable() == t.IsVariable() && (p.Role != syntax.Input || known(t))
		})
	})
}

// LeaveNoChoice reports whether each literal can only be read under one assignment of types and constants to its
// places, and must be linked to the head. Reduction within the types is then reduction outright.
func (m *Modes) LeaveNoChoice() bool {
	alike := func(p, q Place) bool { return p.IsVariable() == q.IsVariable() && p.Sort == q.Sort }
	return !slices.ContainsFunc(m.Body, func(a *Mode) bool {
		return !a.Has(syntax.Input) || !slices.EqualFunc(a.Places, m.ByRelation[a.Relation][0].Places, alike)
	})
}

// Layers returns the first layer in which each literal of c's body can be placed, counting from 1, or flat.Unlinked.
// The clause follows this head mode, and its variables have these sorts.
func (m *Modes) Layers(head *Mode, c flat.Clause, sorts []int32) []int {
	layers, linked, users := slices.Repeat([]int{flat.Unlinked}, len(c.Body)), make([]bool, len(sorts)), make([][]int, len(sorts))
	var open []int
	for i, a := range c.Body {
		open = append(open, i)
		for _, t := range a.Args {
			if t.IsVariable() {
				users[t.Number()] = append(users[t.Number()], i)
			}
		}
	}
	for _, column := range head.Columns(syntax.Input) {
		linked[c.Head[0].Args[column].Number()] = true
	}
	allows := func(a flat.Atom) bool {
		return slices.ContainsFunc(m.ByRelation[a.Relation], func(b *Mode) bool {
			return b.Agrees(a, a) && slices.EqualFunc(b.Places, a.Args, func(p Place, t flat.Term) bool {
				return !p.IsVariable() || t.IsVariable() && sorts[t.Number()] == p.Sort && (p.Role != syntax.Input || linked[t.Number()])
			})
		})
	}
	for layer := 1; len(open) > 0 && (m.Depth == 0 || layer <= m.Depth); layer++ {
		var reached []flat.Term
		for _, i := range open {
			if layers[i] == flat.Unlinked && allows(c.Body[i]) {
				layers[i], reached = layer, append(reached, c.Body[i].Args...)
			}
		}
		open = nil
		for _, t := range reached {
			if t.IsVariable() && !linked[t.Number()] {
				linked[t.Number()], open = true, append(open, users[t.Number()]...)
			}
		}
	}
	return layers
}
