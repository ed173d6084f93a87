package proofs

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// The searches of this file say yes once their context has ended, which confirms no rule.

// havePattern looks for a string, an itemset or a consistent concept.
func (ws wants) havePattern(ctx context.Context, q *prop.Query) bool {
	var lengths wants
	symbols := q.Alphabet
	for _, w := range ws {
		if w.Kind == prop.LengthAtMost || w.Kind == prop.LengthAtLeast {
			lengths = append(lengths, w)
		} else if q.Alphabet == nil {
			symbols = append(symbols, w.Constant.Symbols()...)
		}
	}
	if !lengths.meetsPadded(prop.Pattern{}, 0) {
		return false
	}
	symbols = slices.Compact(slices.Sorted(slices.Values(symbols)))
	if q.Language == prop.Strings {
		return ws.haveString(ctx, symbols, q.Alphabet == nil, lengths)
	}
	var open []prop.Pattern
	for _, item := range symbols {
		if open = append(open, prop.Pattern{Items: []string{item}}); q.Language == prop.Concepts {
			open = append(open, prop.Pattern{Negated: []string{item}})
		}
	}
	return ws.haveSet(ctx, prop.Pattern{}, open) || q.Alphabet == nil && ws.haveSet(ctx, prop.Pattern{Others: 1}, open)
}

// union joins sets that have no member in common, and keeps the Others of the first.
func union(p prop.Pattern, more ...prop.Pattern) prop.Pattern {
	p.Items, p.Negated = slices.Clone(p.Items), slices.Clone(p.Negated)
	for _, m := range more {
		p.Items, p.Negated = append(p.Items, m.Items...), append(p.Negated, m.Negated...)
	}
	slices.Sort(p.Items)
	slices.Sort(p.Negated)
	return p
}

// haveSet looks for a set of the chosen members and some open ones. If chosen has an unnamed member, it may have more.
func (ws wants) haveSet(ctx context.Context, chosen prop.Pattern, open []prop.Pattern) bool {
	viable := func(p prop.Pattern) bool { return !p.Disjoint(p) && ws.meetsAbove(p) }
	suffices := func(members ...prop.Pattern) bool {
		all := union(chosen, members...)
		all.Others <<= 50
		return ws.meetsBelow(all)
	}
	open = slices.DeleteFunc(slices.Clone(open), func(m prop.Pattern) bool { return !viable(union(chosen, m)) })
	switch {
	case !viable(chosen) || !suffices(open...):
		return false
	case ctx.Err() != nil:
		return true
	case len(open) == 0 && chosen.Others == 0:
		return true
	case len(open) == 0:
		chosen.Others = 0
		return ws.meetsPadded(chosen, 1)
	}
	// A member that cannot be left out goes first, because it does not branch.
	for i := range open {
		if !suffices(slices.Concat(open[:i], open[i+1:])...) {
			open[0], open[i] = open[i], open[0]
			break
		}
	}
	return ws.haveSet(ctx, union(chosen, open[0]), open[1:]) || ws.haveSet(ctx, chosen, open[1:])
}

// haveString goes through the strings by length. It extends only the first of those that no letters can tell apart.
func (ws wants) haveString(ctx context.Context, letters []string, unbounded bool, lengths wants) bool {
	for fresh := 'a'; unbounded; fresh++ {
		if !slices.Contains(letters, string(fresh)) {
			letters = append(letters, string(fresh))
			break
		}
	}
	seen := map[string]bool{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		p := prop.Pattern{Text: queue[0]}
		if ws.meets(p) || unbounded && ws.meetsPadded(p, 1) || ctx.Err() != nil {
			return true
		}
		for _, letter := range letters {
			next := prop.Pattern{Text: p.Text + letter}
			// A shorter string can be padded if letters are unbounded. Otherwise its length matters until it is enough.
			key := ws.future(next, !unbounded && !lengths.meetsBelow(next))
			if !seen[key] && ws.meetsAbove(next) {
				seen[key], queue = true, append(queue, next.Text)
			}
		}
	}
	return false
}

// future is equal for two strings if the constants give the same values after any further letters.
func (ws wants) future(p prop.Pattern, withLength bool) string {
	var key []byte
	for _, w := range ws {
		word := w.Constant.Text
		switch holds := w.Holds(prop.Instance{Pattern: p}); {
		case w.Kind == prop.IsMoreSpecific && !holds:
			begun := len(word)
			for !strings.HasSuffix(p.Text, word[:begun]) {
				begun--
			}
			key = fmt.Append(key, begun)
		case (w.Kind == prop.IsMoreGeneral || w.Kind == prop.Covers) && holds:
			key = fmt.Appendf(key, "%d at %d", len(p.Text), strings.Index(word, p.Text))
		}
		key = append(key, ';')
	}
	if withLength {
		key = fmt.Append(key, p.Length())
	}
	return string(key)
}

// haveClustering looks for a partition of the objects that the wants name.
func (ws wants) haveClustering(ctx context.Context) bool {
	var links, distances, counts wants
	diameters := []*big.Rat{nil}
	for _, w := range ws {
		switch {
		case isLink(w.Call):
			links = append(links, w)
		case w.Kind == prop.ClustersAtMost:
			counts = append(counts, w)
		default:
			distances = append(distances, w)
			diameters = append(diameters, w.Distance, new(big.Rat).Add(w.Distance, big.NewRat(1, 1)))
		}
	}
	var extend func(clusters [][]string) bool
	extend = func(clusters [][]string) bool {
		p, placed := prop.Pattern{Clusters: clusters}, slices.Concat(clusters...)
		// The next object is one that is tied to a placed one, if there is any.
		var next []string
		for _, w := range links {
			missing := slices.DeleteFunc(slices.Clone(w.Objects[:]), func(o string) bool { return slices.Contains(placed, o) })
			if len(missing) == 0 && w.Holds(prop.Instance{Pattern: p}) != w.value {
				return false
			}
			if len(missing) > 0 && (next == nil || len(missing) < len(next)) {
				next = missing
			}
		}
		if fits := counts.meetsPadded(p, int64(1-min(len(clusters), 1))); !fits || next == nil || ctx.Err() != nil {
			return fits
		}
		for i := range len(clusters) + 1 {
			grown := append(slices.Clone(clusters), nil)[:max(len(clusters), i+1)]
			if grown[i] = append(slices.Clone(grown[i]), next[0]); extend(grown) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(diameters, func(d *big.Rat) bool { return distances.meets(prop.Pattern{Diameter: d}) }) && extend(nil)
}
