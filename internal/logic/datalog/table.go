package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

const none int32 = -1

// table has the true atoms of one relation, oldest first. Rows are only ever added or removed at the end.
type table struct {
	arity   int
	rows    []flat.Term
	reasons []int32 // by row, an offset in Model.reasons, or none for an atom that was given
	all     *index
	indexes []*index
}

// index chains the rows that hash alike on some columns, newest first, so that removing the newest is one assignment.
type index struct {
	columns []int
	buckets []int32
	next    []int32 // by row; rows past its length are not indexed yet
}

func newTable(arity int) *table {
	columns := make([]int, arity)
	for i := range columns {
		columns[i] = i
	}
	t := &table{arity: arity}
	t.all = t.indexOn(columns)
	return t
}

func (t *table) size() int32 { return int32(len(t.reasons)) }

func (t *table) row(i int32) []flat.Term {
	return t.rows[int(i)*t.arity:][:t.arity:t.arity]
}

func (t *table) indexOn(columns []int) *index {
	for _, x := range t.indexes {
		if slices.Equal(x.columns, columns) {
			return x
		}
	}
	x := &index{columns: columns, buckets: []int32{none}}
	t.indexes = append(t.indexes, x)
	return x
}

// bucket returns the head of the chain for a row, of which only the indexed columns matter.
func (x *index) bucket(row []flat.Term) *int32 {
	var hash uint64
	for _, c := range x.columns {
		hash = (hash>>32 ^ hash ^ uint64(uint32(row[c]))) * 0x9E3779B97F4A7C15
	}
	return &x.buckets[hash>>32&uint64(len(x.buckets)-1)]
}

// update indexes the new rows. Only the index on all columns is kept current, so that
// a join can add rows to a table while it walks the chains of another index on it.
func (t *table) update(x *index) {
	if int(t.size()) > len(x.buckets) {
		size := len(x.buckets)
		for size < 2*int(t.size()) {
			size *= 2
		}
		x.buckets, x.next = slices.Repeat([]int32{none}, size), make([]int32, 0, size)
	}
	for i := int32(len(x.next)); i < t.size(); i++ {
		head := x.bucket(t.row(i))
		x.next = append(x.next, *head)
		*head = i
	}
}

func (t *table) find(row []flat.Term) int32 {
	i := *t.all.bucket(row)
	for i != none && !slices.Equal(t.row(i), row) {
		i = t.all.next[i]
	}
	return i
}

func (t *table) push(row []flat.Term, reason int32) {
	t.rows = append(t.rows, row...)
	t.reasons = append(t.reasons, reason)
	t.update(t.all)
}

func (t *table) pop() {
	last := t.size() - 1
	for _, x := range t.indexes {
		if int(last) < len(x.next) {
			*x.bucket(t.row(last)) = x.next[last]
			x.next = x.next[:last]
		}
	}
	t.rows, t.reasons = t.rows[:int(last)*t.arity], t.reasons[:last]
}
