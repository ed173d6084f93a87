package mine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
)

// AllColumns is a name that stands for each column of measurements that no other option names.
const AllColumns = "*"

const (
	defaultBins = 4
	maxBins     = 100 // with thresholds, a row has an item for each
)

// Bins says where to cut a numeric column. A value that equals a cut is above it.
type Bins struct {
	Column string
	// Count asks for bins with about the same number of rows. Ties can make them fewer.
	Count int
	// Cuts, in any order, take the place of Count.
	Cuts []float64
}

func (b Bins) check() error {
	switch count := max(b.Count, len(b.Cuts)+1); {
	case count < 2 || count > maxBins:
		return fmt.Errorf("a column is cut into 2 to %d bins, not %d", maxBins, max(b.Count, len(b.Cuts)+min(len(b.Cuts), 1)))
	case slices.ContainsFunc(b.Cuts, func(cut float64) bool { return math.IsNaN(cut) || math.IsInf(cut, 0) }):
		return errors.New("a cut must be a finite number")
	}
	return nil
}

// measurement is a number, with the count of the rows that have it.
type measurement struct {
	value float64
	rows  int
}

// merged sorts measurements, and joins those of one value.
func merged(all []measurement) []measurement {
	slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.value, b.value) })
	var distinct []measurement
	for _, m := range all {
		if last := len(distinct) - 1; last >= 0 && distinct[last].value == m.value {
			distinct[last].rows += m.rows
		} else {
			distinct = append(distinct, m)
		}
	}
	return distinct
}

// cuts returns the cuts in order, for distinct measurements in order. Cut i of a count of k is
// in the first gap that has at least i/k of the rows below it, or else in the last gap.
func (b Bins) cuts(all []measurement) []float64 {
	cuts := slices.Sorted(slices.Values(b.Cuts))
	if len(cuts) > 0 {
		return slices.Compact(cuts)
	}
	if len(all) == 1 {
		return []float64{all[0].value}
	}
	count, total := cmp.Or(b.Count, defaultBins), 0
	for _, m := range all {
		total += m.rows
	}
	gap, below := 1, all[0].rows
	for i := 1; i < count; i++ {
		for ; gap < len(all)-1 && below*count < i*total; gap++ {
			below += all[gap].rows
		}
		cuts = append(cuts, roundBetween(all[gap-1].value, all[gap].value))
	}
	return slices.Compact(cuts)
}

// roundBetween returns a number with few digits that is above low and at most high, so that items are easy to type.
func roundBetween(low, high float64) float64 {
	if low < 0 && high >= 0 {
		return 0
	}
	for decimals := range 17 {
		for _, near := range []float64{high, low/2 + high/2} {
			round, err := strconv.ParseFloat(strconv.FormatFloat(near, 'e', decimals, 64), 64)
			if err == nil && low < round && round <= high {
				return round
			}
		}
	}
	return high
}

// binning turns the values of a column into items. Without cuts, each value is one.
type binning struct {
	cuts       []float64
	thresholds bool
	// numbers has, by value, the number that it spells, or NaN.
	numbers []float64
}

// items returns the items of each value of the column.
func (s binning) items(c *tableColumn) [][]int32 {
	r := c.reader
	byValue, byBin := make([][]int32, len(c.values.names)), make([][]int32, len(s.cuts)+1)
	if len(s.cuts) > 0 {
		for bin := range byBin { // even an empty one, which a query may name
			for _, name := range s.names(c.name, bin) {
				byBin[bin] = append(byBin[bin], r.items.number(name))
			}
		}
	}
	for i, value := range c.values.names {
		switch {
		case !r.step(8):
			return nil
		case len(s.cuts) == 0 || math.IsNaN(s.numbers[i]):
			byValue[i] = []int32{r.items.number(c.name + "=" + value)}
		default:
			byValue[i] = byBin[sort.Search(len(s.cuts), func(cut int) bool { return s.numbers[i] < s.cuts[cut] })]
		}
	}
	return byValue
}

// names returns the items of a value that reaches so many of the cuts.
func (s binning) names(column string, reached int) []string {
	below := func(cut int) string { return column + "<" + formatNumber(s.cuts[cut]) }
	atLeast := func(cut int) string { return column + ">=" + formatNumber(s.cuts[cut]) }
	switch {
	case s.thresholds:
		var names []string
		for cut := range reached {
			names = append(names, atLeast(cut))
		}
		for cut := reached; cut < len(s.cuts); cut++ {
			names = append(names, below(cut))
		}
		return names
	case reached == 0:
		return []string{below(0)}
	case reached == len(s.cuts):
		return []string{atLeast(reached - 1)}
	}
	return []string{formatNumber(s.cuts[reached-1]) + "<=" + below(reached)}
}

func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
