package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/flat"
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
	entries [][]entry
}

type mode struct {
	number   int // among the body modes
	relation flat.Relation
	places   []modePlace
}

type modePlace struct {
	role     syntax.Role
	sort     int32     // the type, for a variable
	constant flat.Term // for syntax.Exact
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
	for i, p := range m.places {
		if t := left.Args[i]; !p.isVariable() && (t != right.Args[i] || t.IsVariable() || p.role == syntax.Exact && t != p.constant) {
			return false
		}
	}
	return true
}

func newModes(symbols *flat.Symbols, bias syntax.Bias) *modes {
	m := &modes{depth: bias.Depth}
	m.head = m.compile(symbols, bias.Head[0])
	m.head.relation = flat.Atom{Relation: m.head.relation}.Signed().Relation
	for _, declared := range bias.Body {
		m.body = append(m.body, m.compile(symbols, declared))
	}
	m.entries = make([][]entry, len(m.types))
	for i := range m.body {
		m.body[i].number = i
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
	for _, place := range declared.Places {
		p := modePlace{role: place.Role}
		if place.Role == syntax.Exact {
			p.constant = symbols.Constant(place.Type)
		}
		if place.IsVariable() {
			if !slices.ContainsFunc(m.types, place.Type.Equal) {
				m.types = append(m.types, place.Type)
				m.tags = append(m.tags, symbols.Relation(syntax.Auxiliary("type "+place.Type.String(), 1)))
			}
			p.sort = int32(slices.IndexFunc(m.types, place.Type.Equal))
		}
		numbered.places = append(numbered.places, p)
	}
	return numbered
}

// isReady reports whether some mode lets the atom follow literals that have bound the known variables.
func (m *modes) isReady(a flat.Atom, known func(flat.Term) bool) bool {
	return slices.ContainsFunc(m.body, func(b mode) bool {
		return b.relation == a.Relation && slices.EqualFunc(b.places, a.Args, func(p modePlace, t flat.Term) bool {
			return p.isVariable() == t.IsVariable() && (p.role != syntax.Input || known(t))
		})
	})
}

// leaveNoChoice reports whether each literal can only be read under one assignment of types and constants to its
// places, and must be linked to the head. Reduction within the types is then reduction outright.
func (m *modes) leaveNoChoice() bool {
	alike := func(p, q modePlace) bool { return p.isVariable() == q.isVariable() && p.sort == q.sort }
	for i, a := range m.body {
		if !a.hasInput() {
			return false
		}
		for _, b := range m.body[:i] {
			if a.relation == b.relation && !slices.EqualFunc(a.places, b.places, alike) {
				return false
			}
		}
	}
	return true
}

// typesByName gives the types of c's variables in the form that syntax.Bias checks.
func (l *learner) typesByName(c *candidate) map[string]syntax.Term {
	types := make(map[string]syntax.Term, len(c.types))
	for n, sort := range c.types {
		types[syntax.NthVariable(n).Name] = l.modes.types[sort]
	}
	return types
}

// layers returns how far each literal of c's body is from the head. It is flat.Unlinked for one that the modes do not allow.
func (l *learner) layers(c *candidate) []int {
	if l.modes != nil {
		l.Meter.Add(64 * len(c.Body))
		layers := l.Bias.Layers(l.Symbols.Clause(c.Clause), l.typesByName(c))
		for i, layer := range layers {
			if layer == 0 {
				layers[i] = flat.Unlinked
			}
		}
		return layers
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
