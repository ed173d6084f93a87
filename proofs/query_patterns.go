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
	var named []string
	required := prop.Pattern{}
	for _, w := range ws {
		if w.Kind == prop.LengthAtMost || w.Kind == prop.LengthAtLeast {
			lengths = append(lengths, w)
		}
		if w.Kind == prop.IsMoreSpecific && w.value {
			required.Items, required.Negated = append(required.Items, w.Constant.Items...), append(required.Negated, w.Constant.Negated...)
		}
		named = append(named, w.Constant.Symbols()...)
	}
	if !lengths.meetsPadded(prop.Pattern{}, 0) {
		return false
	}
	named = distinct(named)
	if q.Language == prop.Strings && q.Alphabet == nil {
		return ws.haveString(ctx, named, true, lengths)
	}
	if q.Language == prop.Strings {
		return ws.haveString(ctx, q.Alphabet, false, lengths)
	}
	// The wants cannot tell apart the items that they do not name, so only the number of those matters.
	spare := int64(1 << 50) // more than any length that a query can name
	if q.Alphabet != nil {
		named = slices.DeleteFunc(named, func(item string) bool { return !has(q.Alphabet, item) })
		spare = int64(len(q.Alphabet) - len(named))
	}
	chosen := prop.Pattern{Items: distinct(required.Items), Negated: distinct(required.Negated)}
	if !hasAll(named, chosen.Symbols()) {
		return false
	}
	var open []prop.Pattern
	for _, item := range named {
		if !has(chosen.Items, item) {
			open = append(open, prop.Pattern{Items: []string{item}})
		}
		if q.Language == prop.Concepts && !has(chosen.Negated, item) {
			open = append(open, prop.Pattern{Negated: []string{item}})
		}
	}
	padded := chosen
	padded.Others = 1
	return ws.haveSet(ctx, chosen, open, 0) || spare > 0 && ws.haveSet(ctx, padded, open, spare)
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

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

// haveSet looks for a set of the chosen members and some open ones. If chosen has an unnamed member, it may have up to spare.
func (ws wants) haveSet(ctx context.Context, chosen prop.Pattern, open []prop.Pattern, spare int64) bool {
	viable := func(p prop.Pattern) bool { return !contradicts(&p, &p) && ws.mayMeetIfExtended(p) }
	suffices := func(members ...prop.Pattern) bool {
		all := union(chosen, members...)
		all.Others = spare
		return ws.mayMeetIfShortened(all)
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
		fits := wanted{&prop.Call{Kind: prop.LengthAtMost, N: patternLength(&chosen) + spare}, true, true}
		return slices.Concat(ws, wants{fits}).meetsPadded(chosen, 1)
	}
	// A member that cannot be left out goes first, because it does not branch.
	for i := range open {
		if !suffices(slices.Concat(open[:i], open[i+1:])...) {
			open[0], open[i] = open[i], open[0]
			break
		}
	}
	return ws.haveSet(ctx, union(chosen, open[0]), open[1:], spare) || ws.haveSet(ctx, chosen, open[1:], spare)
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
			key := ws.future(next, !unbounded && !lengths.mayMeetIfShortened(next))
			if !seen[key] && ws.mayMeetIfExtended(next) {
				seen[key], queue = true, append(queue, next.Text)
			}
		}
	}
	return false
}

// future is equal for two strings if the constants give the same values after any further letters.
func (ws wants) future(p prop.Pattern, withLength bool) string {
	var key []byte
	at := concrete{Instance: prop.Instance{Pattern: p}}
	for _, w := range ws {
		word := w.Constant.Text
		switch holds := at.satisfies(w.Call); {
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
		key = fmt.Append(key, patternLength(&p))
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
	clusterOf := map[string]int{} // of the objects that are placed, counted from 1
	var extend func(clusters int) bool
	extend = func(clusters int) bool {
		// The next object is one that is tied to a placed one, if there is any.
		next, missing := "", 0
		for _, w := range links {
			a, b := clusterOf[w.Objects[0]], clusterOf[w.Objects[1]]
			switch {
			case a != 0 && b != 0:
				if (a == b) != (w.value == (w.Kind == prop.MustLink)) {
					return false
				}
			case missing == 1:
			case a != 0:
				next, missing = w.Objects[1], 1
			case b != 0:
				next, missing = w.Objects[0], 1
			case missing == 0:
				next, missing = w.Objects[0], 2
			}
		}
		fits := counts.meetsPadded(prop.Pattern{Clusters: make([][]string, clusters)}, int64(1-min(clusters, 1)))
		if !fits || missing == 0 || ctx.Err() != nil {
			return fits
		}
		defer delete(clusterOf, next)
		for cluster := 1; cluster <= clusters+1; cluster++ {
			clusterOf[next] = cluster
			if extend(max(clusters, cluster)) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(diameters, func(d *big.Rat) bool { return distances.meets(prop.Pattern{Diameter: d}) }) && extend(0)
}
