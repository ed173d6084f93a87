package proofs

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// A derived rule has few literals, so the checker confirms it by trying patterns and data. It
// skips a candidate only if another one has the same values, or if monotonicity rules it out.

// wanted is a built-in predicate with the value that it must have.
type wanted struct {
	*prop.Call
	value bool
	// monotone is set if that value is kept by generalization.
	monotone bool
}

// wants is a combination of values that is being looked for.
type wants []wanted

// metBy evaluates the predicates that pass a filter. None of them is about links.
func (ws wants) metBy(instance prop.Instance, filter func(wanted) bool) bool {
	at := concrete{Instance: instance}
	return !slices.ContainsFunc(ws, func(w wanted) bool { return filter(w) && at.satisfies(w.Call) != w.value })
}

func (ws wants) meets(p prop.Pattern) bool {
	return ws.metBy(prop.Instance{Pattern: p}, func(wanted) bool { return true })
}

// mayMeetIfExtended is false if neither p nor anything more specific can meet the wants.
func (ws wants) mayMeetIfExtended(p prop.Pattern) bool {
	return ws.metBy(prop.Instance{Pattern: p}, func(w wanted) bool { return w.monotone })
}

// mayMeetIfShortened is false if neither p nor anything more general can meet the wants.
func (ws wants) mayMeetIfShortened(p prop.Pattern) bool {
	return ws.metBy(prop.Instance{Pattern: p}, func(w wanted) bool { return !w.monotone })
}

// meetsPadded tries p with each number of unnamed members, from least on, that reaches or passes a threshold.
func (ws wants) meetsPadded(p prop.Pattern, least int64) bool {
	size := patternLength(&p) + int64(len(p.Clusters))
	p.Others = least
	found := ws.meets(p)
	for _, w := range ws {
		for p.Others = max(w.N-size, least); p.Others <= w.N-size+1; p.Others++ {
			found = found || ws.meets(p)
		}
	}
	return found
}

func confirmImpossible(ctx context.Context, q *prop.Query, literals []prop.Literal) error {
	var shape wants
	data := map[string]wants{}
	for _, l := range literals {
		if l.Predicate < 0 || l.Predicate >= len(q.Predicates) || q.Predicates[l.Predicate].Call == nil {
			return errors.New("it is not about built-in predicates")
		}
		p := q.Predicates[l.Predicate]
		w := wanted{p.Call, l.Holds, l.Holds != p.Antimonotone}
		if w.Data == "" {
			shape = append(shape, w)
			continue
		}
		if w.Kind == prop.Association && !w.value {
			// A pattern is associated with its own items.
			shape = append(shape, wanted{&prop.Call{Kind: prop.IsMoreSpecific, Constant: prop.Pattern{Items: []string{w.Item}}}, false, true})
		}
		data[w.Data] = append(data[w.Data], w)
	}
	for _, p := range q.Predicates {
		// A data set with a percentage anywhere in the query is not empty, which "at least 0%" says.
		if c := p.Call; c != nil && c.Threshold.Share != nil && data[c.Data] != nil {
			share := &prop.Call{Kind: prop.MinimumFrequency, Data: c.Data, Threshold: prop.Threshold{Share: new(big.Rat)}}
			if !slices.ContainsFunc(data[c.Data], func(w wanted) bool { return w.Threshold.Share != nil }) {
				data[c.Data] = append(data[c.Data], wanted{share, true, true})
			}
		}
	}
	// someData asks about data of which a pattern covers the given share, or any share if that is nil.
	someData := func(share *big.Rat) bool {
		for _, ws := range data {
			if !ws.haveCounts(share) {
				return false
			}
		}
		return true
	}
	var found bool
	if q.Language == prop.Clusterings {
		found = someData(nil) && shape.haveClustering(ctx)
	} else {
		nonEmpty := slices.Concat(shape.withoutWeights(), wants{{&prop.Call{Kind: prop.LengthAtLeast, N: 1}, true, false}})
		found = shape.meets(prop.Pattern{}) && someData(big.NewRat(1, 1)) ||
			q.Language == prop.Concepts && shape.meets(prop.Pattern{Nothing: true}) && someData(new(big.Rat)) ||
			someData(nil) && nonEmpty.havePattern(ctx, q)
	}
	if found {
		return cmp.Or(limits.Err(ctx), errors.New("some pattern has the combination that it forbids"))
	}
	return limits.Err(ctx)
}

// haveCounts may wrongly say yes when the range of frequencies is wide, which only rejects a rule.
func (ws wants) haveCounts(fixed *big.Rat) bool {
	// Trying so many frequencies takes some milliseconds, and a certificate may have thousands of rules.
	const widest = 10_000
	shares, counts := []*big.Rat{new(big.Rat), big.NewRat(1, 1)}, []int64{0, 1}
	for _, w := range ws {
		if w.Threshold.Share != nil {
			shares = append(shares, w.Threshold.Share)
		} else {
			counts = append(counts, max(w.Threshold.Count-1, 0), w.Threshold.Count, w.Threshold.Count+1)
		}
	}
	isShare := func(w wanted) bool { return w.Threshold.Share != nil }
	at := func(frequency, rows int64) prop.Instance {
		return prop.Instance{Data: map[string]prop.Counts{ws[0].Data: {Rows: rows, Frequency: frequency}}}
	}
	// An association that must hold can always be met by adding its item to the rows.
	counts = slices.DeleteFunc(append(counts, 1<<62), func(frequency int64) bool {
		return !ws.metBy(at(frequency, frequency), func(w wanted) bool { return !isShare(w) && (w.Kind != prop.Association || !w.value) })
	})
	if len(counts) == 0 {
		return false
	}
	least, most := slices.Min(counts), slices.Max(counts)
	shareFits := func(share *big.Rat) bool {
		return (fixed == nil || fixed.Cmp(share) == 0) && share.Cmp(shares[1]) <= 0 && !slices.ContainsFunc(ws, func(w wanted) bool {
			return isShare(w) && w.value == (w.Kind == prop.MinimumFrequency && share.Cmp(w.Threshold.Share) < 0 ||
				w.Kind == prop.MaximumFrequency && share.Cmp(w.Threshold.Share) > 0)
		})
	}
	// Without a percentage the data may be empty, and then every pattern covers all of it.
	if least == 0 && (len(shares) == 2 || shareFits(shares[0])) {
		return true
	}
	least = max(least, 1)
	for _, a := range shares {
		for _, b := range shares {
			middle := new(big.Rat).Add(a, b)
			middle.Quo(middle, big.NewRat(2, 1))
			if most-least > widest && middle.Sign() > 0 && shareFits(middle) {
				return true
			}
		}
		for frequency := least; frequency <= most && most-least <= widest && a.Sign() > 0; frequency++ {
			// If any number of rows fits, then so does one of the two next to the highest share allowed.
			rows := new(big.Int).Mul(big.NewInt(frequency), a.Denom())
			rows.Div(rows, a.Num())
			for range 2 {
				if shareFits(new(big.Rat).SetFrac(big.NewInt(frequency), rows)) {
					return true
				}
				rows.Add(rows, big.NewInt(1))
			}
		}
	}
	return false
}
