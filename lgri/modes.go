package lgri

import (
	"fmt"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/theory"
)

// modes is a bias with its symbols numbered.
type modes struct {
	head  mode
	body  []mode
	depth int
	types []syntax.Term
	// tags has a unary relation for each type. Reduction keeps a tagged variable within its type.
	tags []flat.Relation
	// entries has, by type, the inputs through which a variable of that type leads to further literals.
	entries    [][]entry
	sorts      map[string]int32 // the number of each type
	byRelation map[flat.Relation][]mode
}

type mode struct {
	number   int // among the declared body modes
	relation flat.Relation
	places   []modePlace
	// constants has the key of each list of constants that may be in the places of role syntax.Exact.
	// Declarations that differ only in those are one mode, since some biases list thousands.
	constants map[string]bool
}

type modePlace struct {
	role syntax.Role
	sort int32 // the type, for a variable
}

type entry struct {
	mode   *mode
	column int
}

func (p modePlace) isVariable() bool { return p.role == syntax.Input || p.role == syntax.Output }

func (m *mode) hasInput() bool {
	return slices.ContainsFunc(m.places, func(p modePlace) bool { return p.role == syntax.Input })
}

// agrees reports whether two atoms have the constants that the mode asks for.
func (m *mode) agrees(left, right flat.Atom) bool {
	var exact flat.Atom
	for i, p := range m.places {
		t := left.Args[i]
		if !p.isVariable() && (t != right.Args[i] || t.IsVariable()) {
			return false
		}
		if p.role == syntax.Exact {
			exact.Args = append(exact.Args, t)
		}
	}
	return exact.Args == nil || m.constants[exact.Key()]
}

func newModes(symbols *flat.Symbols, bias syntax.Bias) *modes {
	m := &modes{depth: bias.Depth, sorts: map[string]int32{}, byRelation: map[flat.Relation][]mode{}}
	m.head = m.compile(symbols, bias.Head[0])
	m.head.relation = flat.Atom{Relation: m.head.relation}.Signed().Relation
	shapes := map[string]int{}
	for i, declared := range bias.Body {
		next := m.compile(symbols, declared)
		next.number = i
		shape := fmt.Sprint(next.relation, next.places)
		if earlier, known := shapes[shape]; known {
			maps.Copy(m.body[earlier].constants, next.constants)
		} else {
			shapes[shape], m.body = len(m.body), append(m.body, next)
		}
	}
	m.entries = make([][]entry, len(m.types))
	for i := range m.body {
		m.byRelation[m.body[i].relation] = append(m.byRelation[m.body[i].relation], m.body[i])
		for column, p := range m.body[i].places {
			if p.role == syntax.Input {
				m.entries[p.sort] = append(m.entries[p.sort], entry{&m.body[i], column})
			}
		}
	}
	return m
}

func (m *modes) compile(symbols *flat.Symbols, declared syntax.Mode) mode {
	numbered := mode{relation: symbols.Relation(declared.Predicate())}
	var exact flat.Atom
	for _, place := range declared.Places {
		p := modePlace{role: place.Role}
		if place.Role == syntax.Exact {
			exact.Args = append(exact.Args, symbols.Constant(place.Type))
		}
		if place.IsVariable() {
			name := place.Type.String()
			if _, known := m.sorts[name]; !known {
				m.sorts[name] = int32(len(m.types))
				m.types = append(m.types, place.Type)
				m.tags = append(m.tags, symbols.Relation(theory.Auxiliary("type "+name, 1)))
			}
			p.sort = m.sorts[name]
		}
		numbered.places = append(numbered.places, p)
	}
	numbered.constants = map[string]bool{exact.Key(): true}
	return numbered
}

// isReady reports whether some mode lets the atom follow literals that have bound the known variables.
func (m *modes) isReady(a flat.Atom, known func(flat.Term) bool) bool {
	return slices.ContainsFunc(m.byRelation[a.Relation], func(b mode) bool {
		return slices.EqualFunc(b.places, a.Args, func(p modePlace, t flat.Term) bool {
			return p.isVariable() == t.IsVariable() && (p.role != syntax.Input || known(t))
		})
	})
}

// leaveNoChoice reports whether each literal can only be read under one assignment of types and constants to its
// places, and must be linked to the head. Reduction within the types is then reduction outright.
func (m *modes) leaveNoChoice() bool {
	alike := func(p, q modePlace) bool { return p.isVariable() == q.isVariable() && p.sort == q.sort }
	return !slices.ContainsFunc(m.body, func(a mode) bool {
		return !a.hasInput() || !slices.EqualFunc(a.places, m.byRelation[a.relation][0].places, alike)
	})
}

// layers returns the first layer in which each literal of c's body can be placed, counting from 1.
func (m *modes) layers(c *candidate) []int {
	layers, linked, users := slices.Repeat([]int{flat.Unlinked}, len(c.Body)), make([]bool, len(c.types)), make([][]int, len(c.types))
	var open []int
	for i, a := range c.Body {
		open = append(open, i)
		for _, t := range a.Args {
			if t.IsVariable() {
				users[t.Number()] = append(users[t.Number()], i)
			}
		}
	}
	for i, p := range m.head.places {
		if p.role == syntax.Input {
			linked[c.Head[0].Args[i].Number()] = true
		}
	}
	allows := func(a flat.Atom) bool {
		return slices.ContainsFunc(m.byRelation[a.Relation], func(b mode) bool {
			return b.agrees(a, a) && slices.EqualFunc(b.places, a.Args, func(p modePlace, t flat.Term) bool {
				return !p.isVariable() || t.IsVariable() && c.types[t.Number()] == p.sort && (p.role != syntax.Input || linked[t.Number()])
			})
		})
	}
	for layer := 1; len(open) > 0 && (m.depth == 0 || layer <= m.depth); layer++ {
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

// layers returns how far each literal of c's body is from the head. It is flat.Unlinked for one that the modes do not allow.
func (l *learner) layers(c *candidate) []int {
	if l.modes != nil {
		l.Meter.Add(16 * len(c.Body))
		return l.modes.layers(c)
	}
	var anchors []flat.Term
	for _, head := range c.Head {
		anchors = append(anchors, head.Args...)
	}
	var layers []int
	for _, link := range flat.Links(c.Body, anchors) {
		layers = append(layers, link.Distance)
	}
	return layers
}

func (l *learner) inLanguage(c *candidate) bool {
	return l.modes == nil || !slices.Contains(l.layers(c), flat.Unlinked)
}
