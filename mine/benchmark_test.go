package mine_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/mine"
)

// denseData has each item in a share of the rows between 30% and 95%.
func denseData(rng *rand.Rand, name string, rows, items int) *mine.DataSet {
	data := make([][]string, rows)
	for item := range items {
		share := 0.3 + 0.65*rng.Float64()
		for row := range data {
			if rng.Float64() < share {
				data[row] = append(data[row], strconv.Itoa(item))
			}
		}
	}
	return mine.NewItemsets(name, data)
}

// basketText has about ten items a line, with the long tail of a shop's range.
func basketText(rng *rand.Rand, rows int, separator string) string {
	var text strings.Builder
	items := rand.NewZipf(rng, 1.1, 4, 15000)
	for range rows {
		for range rng.IntN(19) {
			fmt.Fprint(&text, items.Uint64(), separator)
		}
		fmt.Fprintln(&text, items.Uint64())
	}
	return text.String()
}

func sequences(rng *rand.Rand, name string, rows, length int) *mine.DataSet {
	data := make([]string, rows)
	for row := range data {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "ACGT"[rng.IntN(4)]
		}
		data[row] = string(letters)
	}
	return mine.NewStrings(name, data)
}

func BenchmarkRead(b *testing.B) {
	for format, separator := range map[mine.Format]string{mine.Transactions: " ", mine.Basket: ","} {
		text := basketText(rand.New(rand.NewPCG(1, 1)), 100_000, separator)
		b.Run(format.String(), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, err := mine.Parse(b.Context(), "D", "d", text, mine.ReadOptions{Format: format})
				require.NoError(b, err)
			}
		})
	}
}

func BenchmarkMine(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	sparse, err := mine.Parse(b.Context(), "D", "d.dat", basketText(rng, 100_000, " "), mine.ReadOptions{})
	require.NoError(b, err)
	dense := []*mine.DataSet{denseData(rng, "D", 3000, 30), denseData(rng, "E", 3000, 30)}
	dna := []*mine.DataSet{sequences(rng, "D", 1000, 80), sequences(rng, "E", 3000, 80)}
	const contrast = "minimum_frequency(p, 15%, D) & maximum_frequency(p, 5%, E) | length_at_most(p, 3) & is_more_specific(p, {1})"
	for _, c := range []struct {
		name, query string
		data        []*mine.DataSet
		minimal     bool
	}{
		{"sparse", "minimum_frequency(p, 20, D)", sparse, false},
		{"dense", "minimum_frequency(p, 15%, D)", dense, false},
		{"two classes", contrast, dense, false},
		{"two classes, minimal", contrast, dense, true},
		{"strings", "minimum_frequency(p, 2, D) & maximum_frequency(p, 1, E)", dna, false},
		{"strings, minimal", "minimum_frequency(p, 3, D) ^ minimum_frequency(p, 9, E) | length_at_most(p, 2)", dna, true},
	} {
		q := parse(b, c.query)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, err := mine.Mine(b.Context(), q, c.data, mine.Options{Count: true, Minimal: c.minimal})
				require.NoError(b, err)
			}
		})
	}
}
