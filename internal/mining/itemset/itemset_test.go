package itemset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/mining/zdd"
)

// randomDatabase has each item in a row with a chance of its own, up to density.
func randomDatabase(rng *rand.Rand, size, items int, density float64) *Database {
	d := &Database{Size: size, Rows: make([][]int32, items)}
	for item := range d.Rows {
		chance := density * rng.Float64() * 1.2
		for row := range int32(size) {
			// Runs of rows without an item leave whole words empty.
			if rng.Float64() < chance && (item%3 != 0 || row/100%2 == 0) {
				d.Rows[item] = append(d.Rows[item], row)
			}
		}
	}
	return d
}

// naive calls visit with each frequent set that extends prefix by later items.
func naive(d *Database, prefix, rows []int32, threshold int, visit func(set []int32, frequency int)) {
	if len(rows) < threshold {
		return
	}
	visit(prefix, len(rows))
	first := int32(0)
	if len(prefix) > 0 {
		first = prefix[len(prefix)-1] + 1
	}
	for item := first; int(item) < len(d.Rows); item++ {
		naive(d, append(prefix, item), slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
			_, has := slices.BinarySearch(d.Rows[item], row)
			return !has
		}), threshold, visit)
	}
}

func upTo(n int) []int32 {
	list := make([]int32, n)
	for i := range list {
		list[i] = int32(i)
	}
	return list
}

func checkFrequent(t *testing.T, rng *rand.Rand, d *Database, threshold int) {
	t.Helper()
	store := zdd.NewStore(t.Context())
	candidates := store.PowerSet(upTo(len(d.Rows)))
	someItem := func() zdd.Family { return store.Single([]int32{rng.Int32N(int32(len(d.Rows)))}) }
	if rng.IntN(3) == 0 {
		candidates = store.AtMost(candidates, rng.IntN(5))
	}
	if rng.IntN(3) == 0 {
		candidates = store.Supersets(candidates, someItem())
	}
	if rng.IntN(3) == 0 {
		candidates = store.Difference(candidates, store.Supersets(store.Supersets(candidates, someItem()), someItem()))
	}
	got, err := Frequent(t.Context(), store, candidates, d, threshold)
	require.NoError(t, err)

	count, counter := int64(0), NewCounter(d)
	naive(d, nil, upTo(d.Size), threshold, func(set []int32, frequency int) {
		require.Equal(t, frequency, counter.Frequency(set))
		if store.Contains(candidates, set) {
			count++
			require.True(t, store.Contains(got, set), "%v is missing", set)
		}
	})
	require.Equal(t, count, store.Count(got).Int64())
}

func TestFrequentOnDenseData(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		size := 1 + rng.IntN(1<<rng.IntN(10))
		checkFrequent(t, rng, randomDatabase(rng, size, 1+rng.IntN(9), 1), 1+rng.IntN(size)/(1+rng.IntN(8)))
	}
}

func TestFrequentOnItemsWithTheSameRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for round := range 300 {
		d := randomDatabase(rng, 1+rng.IntN(12), 9, 1)
		if round%30 == 0 {
			d = randomDatabase(rng, 1500, 150, 0.01)
			copy(d.Rows, randomDatabase(rng, d.Size, 3, 0.9).Rows)
		}
		for item := 1; item < len(d.Rows); item++ {
			if rng.IntN(1+len(d.Rows)/9) == 0 || item == 1 {
				d.Rows[item] = d.Rows[max(0, item-1-rng.IntN(3)/2)]
			}
		}
		checkFrequent(t, rng, d, 1+rng.IntN(3)+d.Size/1000)
	}
}

func TestFrequentOnSparseData(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 12 {
		d := randomDatabase(rng, 1500, 150, 0.01)
		// Common items that come first have many rows and rare extensions, which keeps the search on tables.
		copy(d.Rows, randomDatabase(rng, d.Size, 3, 0.9).Rows)
		d.Rows[70] = upTo(d.Size)
		checkFrequent(t, rng, d, 2+rng.IntN(3))
	}
}

func TestFrequentOnSeveralBlocksOfCommonItems(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for range 8 {
		d := randomDatabase(rng, 200+rng.IntN(200), 130+rng.IntN(80), 0.12)
		copy(d.Rows, randomDatabase(rng, d.Size, 70, 0.02).Rows)
		d.Rows[100+rng.IntN(30)] = upTo(d.Size)
		checkFrequent(t, rng, d, 3+rng.IntN(3))
	}
}
