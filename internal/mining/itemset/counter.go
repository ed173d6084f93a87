package itemset

import (
	"math/bits"
	"slices"
)

// vector is a set of rows as the words of a bit vector that are not zero.
type vector struct {
	places []int32
	words  []uint64
}

// Counter counts the transactions that cover itemsets. It keeps the rows of each
// prefix of the last set, so it is fastest on sets in the order of zdd.Store.Sets.
type Counter struct {
	database *Database
	vectors  map[int32]vector // of the items asked for so far
	last     []int32
	prefixes []vector // prefixes[i] has the rows of last[:i+1]
	// transactions has the items of each row, once a closure is asked for.
	transactions [][]int32
}

// NewCounter returns a counter for one goroutine.
func NewCounter(d *Database) *Counter {
	return &Counter{database: d, vectors: map[int32]vector{}}
}

// Frequency returns the number of transactions that have all items of set.
func (c *Counter) Frequency(set []int32) int {
	if len(set) == 0 {
		return c.database.Size
	}
	shared := 0
	for shared < min(len(set), len(c.last)) && set[shared] == c.last[shared] {
		shared++
	}
	for len(c.prefixes) < len(set) {
		c.prefixes = append(c.prefixes, vector{})
	}
	for i := shared; i < len(set); i++ {
		item := c.vector(set[i])
		rows := item
		if i > 0 {
			rows = c.prefixes[i-1]
		}
		c.prefixes[i].intersect(rows, item, wordsFor(c.database.Size))
	}
	c.last = append(c.last[:0], set...)

	frequency := 0
	for _, word := range c.prefixes[len(set)-1].words {
		frequency += bits.OnesCount64(word)
	}
	return frequency
}

// vector returns the rows of an item. A common item keeps its zero words too, so
// that a word is found without a search.
func (c *Counter) vector(item int32) vector {
	v, known := c.vectors[item]
	if known {
		return v
	}
	rows := c.database.Rows[item]
	if width := wordsFor(c.database.Size); len(rows) >= width/4 {
		v = vector{make([]int32, width), make([]uint64, width)}
		for place := range v.places {
			v.places[place] = int32(place)
		}
		for _, row := range rows {
			v.words[row/64] |= 1 << (row % 64)
		}
	} else {
		for _, row := range rows {
			if len(v.places) == 0 || v.places[len(v.places)-1] != row/64 {
				v.places, v.words = append(v.places, row/64), append(v.words, 0)
			}
			v.words[len(v.words)-1] |= 1 << (row % 64)
		}
	}
	c.vectors[item] = v
	return v
}

// intersect sets v to the rows that are in both a and b, of which a full vector has so many words.
func (v *vector) intersect(a, b vector, width int) {
	v.places, v.words = v.places[:0], v.words[:0]
	for k, place := range a.places {
		at, found := int(place), true
		if len(b.words) < width {
			at, found = slices.BinarySearch(b.places, place)
		}
		if found && a.words[k]&b.words[at] != 0 {
			v.places, v.words = append(v.places, place), append(v.words, a.words[k]&b.words[at])
		}
	}
}
