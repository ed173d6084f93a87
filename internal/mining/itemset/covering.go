package itemset

import (
	"slices"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// Covering returns the sets of the given items, which are in ascending order, that some transaction has.
// It unites the power sets of the transactions, so it suits those that have most of the items.
func Covering(store *zdd.Store, items []int32, d *Database) zdd.Family {
	rows := make([][]int32, d.Size)
	for _, item := range items {
		for _, row := range d.Rows[item] {
			rows[row] = append(rows[row], item)
		}
	}
	// Neighbours that share a prefix are united first, which keeps the partial unions small.
	slices.SortFunc(rows, slices.Compare)
	families := []zdd.Family{zdd.Empty}
	for _, row := range slices.CompactFunc(rows, slices.Equal) {
		if store.Step(len(row)) {
			families = append(families, store.PowerSet(row))
		}
	}
	return store.UnionAll(families)
}
