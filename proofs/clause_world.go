package proofs

import (
	"iter"
	"slices"
)

// world is a set of literals, in which variables are individuals like any other. It may extend another world.
type world struct {
	base    *world
	own     []literal
	members map[string]bool
	tables  map[relation]*table
}

// table has the arguments of a world's own literals of one relation.
type table struct {
	rows [][]term
	// columns has the rows by their value in each column. One is nil until it is first asked for.
	columns []map[term][][]term
}

// position selects the literals with a value in a column, or if the value is zero, all of a relation.
type position struct {
	relation relation
	column   int
	value    term
}

func newWorld(base *world, literals ...literal) *world {
	w := &world{base: base, members: map[string]bool{}, tables: map[relation]*table{}}
	for _, l := range literals {
		w.add(l)
	}
	return w
}

func (w *world) has(l literal) bool {
	var room [64]byte
	key := l.appendKey(room[:0])
	for ; w != nil; w = w.base {
		if w.members[string(key)] {
			return true
		}
	}
	return false
}

func (w *world) add(l literal) {
	if w.has(l) {
		return
	}
	var room [64]byte
	w.members[string(l.appendKey(room[:0]))] = true
	w.own = append(w.own, l)
	t := w.tables[l.relation]
	if t == nil {
		t = &table{columns: make([]map[term][][]term, len(l.args))}
		w.tables[l.relation] = t
	}
	t.rows = append(t.rows, l.args)
	for i, column := range t.columns {
		if column != nil {
			column[l.args[i]] = append(column[l.args[i]], l.args)
		}
	}
}

// admit adds the arguments of the literals to the domain.
func (w *world) admit(literals ...literal) {
	for _, l := range literals {
		for i := range l.args {
			w.add(literal{domain, l.args[i : i+1]})
		}
	}
}

// assume makes the atoms true.
func (w *world) assume(atoms ...literal) {
	for _, atom := range atoms {
		w.admit(atom)
		w.add(atom)
	}
}

func (w *world) ownRows(p position) [][]term {
	t := w.tables[p.relation]
	switch {
	case t == nil:
		return nil
	case p.value == 0:
		return t.rows
	case t.columns[p.column] == nil:
		column := map[term][][]term{}
		for _, row := range t.rows {
			column[row[p.column]] = append(column[row[p.column]], row)
		}
		t.columns[p.column] = column
	}
	return t.columns[p.column][p.value]
}

// at yields the literals at a position, other than those that are added meanwhile.
func (w *world) at(p position) iter.Seq[literal] {
	return func(yield func(literal) bool) {
		for layer := w; layer != nil; layer = layer.base {
			for _, row := range layer.ownRows(p) {
				if !yield(literal{p.relation, row}) {
					return
				}
			}
		}
	}
}

func (w *world) count(p position) (n int) {
	for ; w != nil; w = w.base {
		n += len(w.ownRows(p))
	}
	return n
}

func (w *world) individuals() []term {
	var all []term
	for l := range w.at(position{relation: domain}) {
		all = append(all, l.args[0])
	}
	return all
}

// tuples yields every list of this length over the individuals.
func tuples(individuals []term, length int) iter.Seq[[]term] {
	return func(yield func([]term) bool) {
		var fill func(prefix []term) bool
		fill = func(prefix []term) bool {
			if len(prefix) == length {
				return yield(slices.Clone(prefix))
			}
			return !slices.ContainsFunc(individuals, func(t term) bool { return !fill(append(prefix, t)) })
		}
		fill(make([]term, 0, length))
	}
}
