// Package itemset finds the frequent members of a family of itemsets, and
// counts the rows that cover given itemsets.
//
// The search is Eclat's: it extends a prefix by one item at a time, over the
// rows that cover the prefix. It builds a decision diagram of the answer, and so
// can skip the sets whose frequency is implied (see search.bitmap).
// Items should be numbered from the rarest to the most frequent, with
// those that have the same rows next to each other.
package itemset

import "slices"

// Database is a list of transactions over the items 0 to len(Rows)-1.
type Database struct {
	// Size is the number of transactions.
	Size int
	// Rows lists for each item the transactions that have it, in ascending order.
	Rows [][]int32
}

// twins gives one number to each run of items that have the same rows. Items without rows do not break a run.
func (d *Database) twins() []int32 {
	twins, first := make([]int32, len(d.Rows)), 0
	for item, rows := range d.Rows {
		if len(rows) > 0 && !slices.Equal(rows, d.Rows[first]) {
			first = item
		}
		twins[item] = int32(first)
	}
	return twins
}

// Where returns the transactions that have all the given items and none of the
// excluded ones.
func (d *Database) Where(required, excluded []int32) *Database {
	if len(required)+len(excluded) == 0 {
		return d
	}
	met := make([]int32, d.Size) // conditions that each row meets
	for _, item := range required {
		for _, row := range d.Rows[item] {
			met[row]++
		}
	}
	for _, item := range excluded {
		for _, row := range d.Rows[item] {
			met[row] = -1
		}
	}
	selected := &Database{Rows: make([][]int32, len(d.Rows))}
	renumbered := met
	for row, conditions := range met {
		renumbered[row] = -1
		if int(conditions) == len(required) {
			renumbered[row] = int32(selected.Size)
			selected.Size++
		}
	}
	for item, rows := range d.Rows {
		for _, row := range rows {
			if renumbered[row] >= 0 {
				selected.Rows[item] = append(selected.Rows[item], renumbered[row])
			}
		}
	}
	return selected
}

// Lacking returns the transactions that do not have an item, in ascending order.
func (d *Database) Lacking(item int32) []int32 {
	having := d.Rows[item]
	lacking := make([]int32, 0, d.Size-len(having))
	for row := range int32(d.Size) {
		if len(having) > 0 && having[0] == row {
			having = having[1:]
		} else {
			lacking = append(lacking, row)
		}
	}
	return lacking
}
