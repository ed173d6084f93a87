package concrete

import (
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

type verdict uint8

const (
	impossible verdict = iota
	unknown            // a budget ran out
	possible
)

// level is what one stage asks of one data set.
type level struct {
	count interval
	// The share of the rows is between low and high, which are excluded if they are open.
	low, high         *big.Rat
	lowOpen, highOpen bool
	// implied and lacking are the sorted items with which the pattern is associated, and is not.
	implied, lacking []string
	// all and none say that the pattern covers every row, or no row. It is tied if it covers those of the one before.
	all, none, tied bool
}

func (s *space) level(data string, literals []prop.Literal) level {
	l := level{count: interval{0, unbounded}, low: new(big.Rat), high: big.NewRat(1, 1)}
	for _, literal := range literals {
		c, holds := s.calls[literal.Predicate], literal.Holds
		share, isMaximum := c.Threshold.Share, c.Kind == prop.MaximumFrequency
		switch {
		case c.Data != data:
		case c.Kind == prop.Association && holds:
			l.implied = append(l.implied, c.Item)
		case c.Kind == prop.Association:
			l.lacking = append(l.lacking, c.Item)
			l.count.require(1, true)
		case share == nil && isMaximum:
			l.count.require(c.Threshold.Count+1, !holds)
		case share == nil:
			l.count.require(c.Threshold.Count, holds)
		case isMaximum == holds:
			if order := share.Cmp(l.high); order < 0 || order == 0 && !holds {
				l.high, l.highOpen = share, !holds
			}
		default:
			if order := share.Cmp(l.low); order > 0 || order == 0 && !holds {
				l.low, l.lowOpen = share, !holds
			}
		}
	}
	l.implied, l.lacking = sortedSet(l.implied), sortedSet(l.lacking)
	return l
}

// within returns the frequencies that a level allows among so many rows.
func (l *level) within(rows int64) interval {
	allowed := l.count
	if l.lowOpen {
		allowed.require(meaning.Floor(prop.Threshold{Share: l.low}, rows)+1, true)
	} else {
		allowed.require(meaning.Ceil(prop.Threshold{Share: l.low}, rows), true)
	}
	if l.highOpen {
		allowed.require(meaning.Ceil(prop.Threshold{Share: l.high}, rows), false)
	} else {
		allowed.require(meaning.Floor(prop.Threshold{Share: l.high}, rows)+1, false)
	}
	if l.all {
		allowed.require(rows, true)
	}
	if l.none {
		allowed.require(1, false)
	}
	return allowed
}

// falls returns, for each level, the first one that must have fewer rows: where an association begins, a row without its item has gone.
func falls(levels []level) []int {
	next, begins := make([]int, len(levels)), map[string]int{}
	for i, l := range slices.Backward(levels) {
		next[i] = len(levels)
		for _, item := range l.lacking {
			if later, found := begins[item]; found {
				next[i] = min(next[i], later)
			}
		}
		for _, item := range l.implied {
			begins[item] = i
		}
	}
	return next
}

// leastFrequencies returns the least frequencies that never rise, or nil if the levels allow none among so many rows.
func leastFrequencies(levels []level, falls []int, rows int64) []int64 {
	frequencies := make([]int64, len(levels)+1)
	for end := len(levels); end > 0; {
		start, allowed := end, interval{frequencies[end], rows}
		for start == end || start > 0 && levels[start].tied {
			start--
			own := levels[start].within(rows)
			if falls[start] < end {
				return nil
			} else if falls[start] < len(levels) {
				own.require(frequencies[falls[start]]+1, true)
			}
			allowed = interval{max(allowed.least, own.least), min(allowed.most, own.most)}
		}
		if allowed.least > allowed.most {
			return nil
		}
		for ; end > start; end-- {
			frequencies[end-1] = allowed.least
		}
	}
	return frequencies
}

// rowsBudget is how many numbers of rows are tried one by one. Only counts beside percentages that are close together need more.
const rowsBudget = 10_000

// fit finds a number of rows, which all percentages share, and a frequency for each level.
func fit(levels []level) (rows int64, frequencies []int64, outcome verdict) {
	falls, candidates, plenty := falls(levels), rowsBetween(levels), plentyOfRows(levels)
	if plenty > 0 {
		// Without the counts that limit the rows, plenty of rows are as good as any number.
		relaxed, limited := slices.Clone(levels), false
		for i, l := range slices.Backward(levels) {
			limited = limited || l.all || l.low.Sign() > 0
			for j := i; limited && j < len(levels) && (j == i || levels[j].tied); j++ {
				relaxed[j].count.most = unbounded
			}
		}
		if leastFrequencies(relaxed, falls, plenty) == nil {
			return 0, nil, impossible
		}
	}
	last := min(candidates.most, candidates.least+rowsBudget)
	for rows := candidates.least; rows <= last; rows++ {
		if frequencies := leastFrequencies(levels, falls, rows); frequencies != nil {
			return rows, frequencies, possible
		}
	}
	if last == candidates.most {
		return 0, nil, impossible
	}
	step := commonDenominator(levels).Int64()
	for _, rows := range []int64{plenty, candidates.least + step - candidates.least%max(step, 1), candidates.most - candidates.most%max(step, 1)} {
		if frequencies := leastFrequencies(levels, falls, rows); plenty > 0 && rows > 0 && rows <= plenty && frequencies != nil {
			return rows, frequencies, possible
		}
	}
	return 0, nil, unknown
}

// rowsBetween bounds the rows by the counts that stand beside percentages.
func rowsBetween(levels []level) interval {
	rows := interval{1, unbounded}
	quotient := func(count int64, share *big.Rat) int64 {
		n := new(big.Int).Mul(big.NewInt(count), share.Denom())
		if n.Div(n, share.Num()); n.BitLen() > 59 {
			return unbounded
		}
		return n.Int64()
	}
	// A level has the frequency of each that is tied to it, at most that of earlier ones, and at least that of later ones.
	most, least := int64(unbounded), int64(0)
	for i, l := range levels {
		for j := i; j < len(levels) && (j == i || levels[j].tied); j++ {
			most = min(most, levels[j].count.most)
		}
		if l.all {
			rows.most = min(rows.most, most)
		} else if l.low.Sign() > 0 && most < unbounded {
			rows.most = min(rows.most, quotient(most, l.low))
		}
	}
	for _, l := range slices.Backward(levels) {
		least = max(least, l.count.least)
		if l.high.Sign() > 0 {
			rows.least = max(rows.least, min(quotient(least, l.high), unbounded-rowsBudget-1))
		}
	}
	return rows
}

func commonDenominator(levels []level) *big.Int {
	common := big.NewInt(1)
	for _, l := range levels {
		for _, share := range []*big.Rat{l.low, l.high} {
			divisor := new(big.Int).GCD(nil, nil, common, share.Denom())
			common.Mul(common, divisor.Div(share.Denom(), divisor))
		}
	}
	return common
}

// plentyOfRows returns a number of rows that makes every share whole, with room for all levels between any two shares,
// and for all counts below the least. It is 0 if that is too large.
func plentyOfRows(levels []level) int64 {
	var largest int64
	for _, l := range levels {
		largest = max(largest, l.count.least, l.count.most%unbounded)
	}
	plenty := commonDenominator(levels)
	if plenty.Mul(plenty, big.NewInt(largest+int64(len(levels))+2)); plenty.BitLen() > 59 {
		return 0
	}
	return plenty.Int64()
}
