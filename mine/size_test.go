package mine_test

import (
	"math/big"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/thetakit/thetakit/mine"
)

func power(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func TestAFewLongRowsTakeLinearMemory(t *testing.T) {
	// Each row lacks one third of the items, and the thirds alternate in the order of their names.
	const third = 20_000
	rows := make([][]string, 3)
	for item := range 3 * third {
		for _, row := range []int{item % 3, (item + 1) % 3} {
			rows[row] = append(rows[row], strconv.Itoa(item))
		}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := counted(t, "minimum_frequency(p, 1, D)", mine.NewItemsets("D", rows))
	runtime.ReadMemStats(&after)

	// By inclusion and exclusion: the subsets of a row, less those of two rows, and the empty set.
	want := new(big.Int).Sub(power(2*third), power(third))
	want.Mul(want, big.NewInt(3)).Add(want, big.NewInt(1))
	assert.Zero(t, want.Cmp(result.Solutions.Size()))
	assert.Equal(t, "3", result.Components[0].S.Size().String())
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(3*third*4096))
}

func TestLargeCountsAreBinomials(t *testing.T) {
	items := make([]string, 200)
	for i := range items {
		items[i] = strconv.Itoa(i)
	}
	result := counted(t, "length_at_least(p, 90) & length_at_most(p, 120)", mine.NewItemsets("D", [][]string{items}))
	want := new(big.Int)
	for k := int64(90); k <= 120; k++ {
		want.Add(want, new(big.Int).Binomial(200, k))
	}
	assert.Equal(t, want.String(), result.Solutions.Size().String())
	assert.Equal(t, new(big.Int).Binomial(200, 90).String(), result.Components[0].G.Size().String())
}
