package itemset

import (
	"math/bits"
	"slices"
)

// Closure returns the items that all transactions with a set have, in ascending order, and whether there is such a transaction.
func (c *Counter) Closure(set []int32) (items []int32, covered bool) {
	frequency := c.Frequency(set)
	if frequency == 0 {
		return nil, false
	}
	if c.transactions == nil {
		c.transactions = make([][]int32, c.database.Size)
		for item, rows := range c.database.Rows {
			for _, row := range rows {
				c.transactions[row] = append(c.transactions[row], int32(item))
			}
		}
	}
	if len(set) == 0 {
		return slices.DeleteFunc(slices.Clone(c.transactions[0]), func(item int32) bool { return len(c.database.Rows[item]) < frequency }), true
	}
	rows := c.prefixes[len(set)-1]
	for _, item := range c.transactions[int(rows.places[0])*64+bits.TrailingZeros64(rows.words[0])] {
		_, own := slices.BinarySearch(set, item)
		if own || len(c.database.Rows[item]) >= frequency && c.vector(item).includes(rows, wordsFor(c.database.Size)) {
			items = append(items, item)
		}
	}
	return items, true
}

// includes reports whether v has all rows of part, where a full vector has so many words.
func (v vector) includes(part vector, width int) bool {
	for k, place := range part.places {
		if part.words[k]&^v.word(place, width) != 0 {
			return false
		}
	}
	return true
}

func (v vector) word(place int32, width int) uint64 {
	if len(v.words) == width {
		return v.words[place]
	}
	if at, found := slices.BinarySearch(v.places, place); found {
		return v.words[at]
	}
	return 0
}
