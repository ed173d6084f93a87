package admissibility

import (
	"math/big"

	"github.com/thetakit/thetakit/prop"
)

// dataDemands holds what is demanded of each data set, by name.
type dataDemands map[string]*dataDemand

type dataDemand struct {
	frequency interval
	// The share of covered rows is between low and high. They are nil without a percentage.
	low, high         *big.Rat
	lowOpen, highOpen bool
	implied           []string
}

func newDataDemand() *dataDemand { return &dataDemand{frequency: anyNumber()} }

func (all dataDemands) add(d demand) {
	if all[d.Data] == nil {
		all[d.Data] = newDataDemand()
	}
	switch data, isMaximum := all[d.Data], d.Kind == prop.MaximumFrequency; {
	case d.Kind == prop.Association && d.holds:
		data.implied = append(data.implied, d.Item)
	case d.Kind == prop.Association:
		data.frequency.atMost(0, false) // some row must lack the item
	case d.Threshold.Share != nil:
		data.boundShare(d.Threshold.Share, isMaximum == d.holds, !d.holds)
	case isMaximum:
		data.frequency.atMost(d.Threshold.Count, d.holds)
	default:
		data.frequency.atMost(d.Threshold.Count-1, !d.holds)
	}
}

func (d *dataDemand) boundShare(share *big.Rat, fromAbove, open bool) {
	if d.low == nil {
		d.low, d.high = new(big.Rat), big.NewRat(1, 1)
	}
	if order := share.Cmp(d.high); fromAbove && (order < 0 || order == 0 && open) {
		d.high, d.highOpen = share, open
	}
	if order := share.Cmp(d.low); !fromAbove && (order > 0 || order == 0 && open) {
		d.low, d.lowOpen = share, open
	}
}

func (d *dataDemand) allows(frequency, rows int64) bool {
	if frequency < d.frequency.least || frequency > d.frequency.most || d.low == nil {
		return d.frequency.least <= frequency && frequency <= d.frequency.most
	}
	if rows == 0 {
		return false
	}
	share := big.NewRat(frequency, rows)
	above, below := share.Cmp(d.low), d.high.Cmp(share)
	return (above > 0 || above == 0 && !d.lowOpen) && (below > 0 || below == 0 && !d.highOpen)
}

func (all dataDemands) counts(c coverage) (map[string]prop.Counts, verdict) {
	counts, outcome := map[string]prop.Counts{}, possible
	for name, d := range all {
		var verdict verdict
		counts[name], verdict = d.counts(c)
		outcome = min(outcome, verdict)
	}
	return counts, outcome
}

// frequencyBudget is how many frequencies are tried for a number of rows that fits the percentages.
// Only percentages that are very close together need more, and the pattern then stays admissible.
const frequencyBudget = 10_000

func (d *dataDemand) counts(c coverage) (prop.Counts, verdict) {
	first := max(d.frequency.least, 1)
	for _, n := range [...][][2]int64{someRows: {{first, first}, {0, 1}}, allRows: {{first, first}, {0, 0}}, noRows: {{0, 1}}}[c] {
		if d.allows(n[0], n[1]) {
			return prop.Counts{Frequency: n[0], Rows: n[1], Implied: d.implied}, possible
		}
	}
	if c != someRows || d.low == nil || d.high.Sign() == 0 {
		return prop.Counts{}, impossible
	}
	if order := d.low.Cmp(d.high); order > 0 || order == 0 && (d.lowOpen || d.highOpen) {
		return prop.Counts{}, impossible
	}
	for frequency := first; frequency <= d.frequency.most; frequency++ {
		// The fewest rows that keep the share low enough also keep it highest.
		fewest := new(big.Int).Mul(big.NewInt(frequency), d.high.Denom())
		fewest.Div(fewest, d.high.Num())
		if frequency-first == frequencyBudget || fewest.BitLen() > 60 {
			return prop.Counts{}, unknown
		}
		for rows := fewest.Int64(); rows <= fewest.Int64()+1; rows++ {
			if d.allows(frequency, rows) {
				return prop.Counts{Frequency: frequency, Rows: rows, Implied: d.implied}, possible
			}
		}
	}
	return prop.Counts{}, impossible
}
