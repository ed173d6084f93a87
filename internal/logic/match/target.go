package match

import "github.com/thetakit/thetakit/internal/logic/flat"

// matrixWords is the widest domain for which a binary relation is kept as a bit matrix.
// Beyond it the rows of the matrix are mostly zeros, and lists are faster.
const matrixWords = 4

// Target is a set of atoms to map into. Its variables are values like any other.
// It builds its indexes as they are needed, so only one goroutine may use it at a time.
type Target struct {
	terms  []flat.Term // by value
	values map[flat.Term]int32
	words  int
	tables map[flat.Relation]*table
}

// table has the atoms of one relation.
type table struct {
	arity    int
	size     int
	rows     []int32
	columns  []column
	prepared bool
}

type column struct {
	support  bitset // the values that occur
	distinct int
	// The rows with value v are rows[start[v]:start[v+1]].
	start, rows []int32
	// sparse takes their place in a table that has few of the values.
	sparse map[int32][]int32
	// matrix has, for each value, the bitset of its partners in a binary table.
	matrix []uint64
}

// NewTarget indexes the union of the groups of atoms.
func NewTarget(groups ...[]flat.Atom) *Target {
	t := &Target{values: map[flat.Term]int32{}, tables: map[flat.Relation]*table{}}
	for _, atoms := range groups {
		var tab *table
		for i, a := range atoms {
			if i == 0 || a.Relation != atoms[i-1].Relation {
				tab = t.table(a)
			}
			for _, term := range a.Args {
				tab.rows = append(tab.rows, t.value(term))
			}
			tab.size++
		}
	}
	t.words = wordsFor(len(t.terms))
	return t
}

func (t *Target) table(a flat.Atom) *table {
	tab := t.tables[a.Relation]
	if tab == nil {
		tab = &table{arity: len(a.Args), columns: make([]column, len(a.Args))}
		t.tables[a.Relation] = tab
	}
	return tab
}

func (t *Target) value(term flat.Term) int32 {
	v, ok := t.values[term]
	if !ok {
		v = int32(len(t.terms))
		t.values[term] = v
		t.terms = append(t.terms, term)
	}
	return v
}

func (tab *table) row(i int32) []int32 {
	return tab.rows[int(i)*tab.arity:][:tab.arity]
}

// prepare builds what the solver needs of the table.
func (t *Target) prepare(tab *table) {
	tab.prepared = true
	for c := range tab.columns {
		col := &tab.columns[c]
		col.support = make(bitset, t.words)
		for i := c; i < len(tab.rows); i += tab.arity {
			col.support.add(tab.rows[i])
		}
		col.distinct = int(col.support.count())
		if tab.arity == 2 && t.words <= matrixWords {
			col.matrix = make([]uint64, len(t.terms)*t.words)
			for i := 0; i < len(tab.rows); i += 2 {
				bitset(col.matrix[int(tab.rows[i+c])*t.words:]).add(tab.rows[i+1-c])
			}
		}
	}
}

// indexed returns column c of a table, with its rows sorted by value.
func (t *Target) indexed(tab *table, c int) *column {
	col := &tab.columns[c]
	if col.start != nil || col.sparse != nil {
		return col
	}
	const valuesPerRow = 256 // past this, an array over all values is far larger than the table
	if len(t.terms) > valuesPerRow*tab.size {
		col.sparse = map[int32][]int32{}
		for i := range int32(tab.size) {
			col.sparse[tab.row(i)[c]] = append(col.sparse[tab.row(i)[c]], i)
		}
		return col
	}
	col.start, col.rows = make([]int32, len(t.terms)+2), make([]int32, tab.size)
	for i := c; i < len(tab.rows); i += tab.arity {
		col.start[tab.rows[i]+2]++
	}
	for v := 1; v < len(col.start); v++ {
		col.start[v] += col.start[v-1]
	}
	for i := range int32(tab.size) {
		end := &col.start[tab.row(i)[c]+1]
		col.rows[*end] = i
		*end++
	}
	return col
}

func (col *column) rowsWith(v int32) []int32 {
	if col.start == nil {
		return col.sparse[v]
	}
	return col.rows[col.start[v]:col.start[v+1]]
}
