package proofs

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/prop"
)

// concrete is a pattern with data, on which the built-in predicates of section 1.2 have values.
type concrete struct {
	prop.Instance
	// clusterOf numbers the clusters from 1. Only the predicates about links need it.
	clusterOf map[string]int
}

func withClusters(instance prop.Instance) *concrete {
	at := &concrete{instance, map[string]int{}}
	for i, cluster := range instance.Pattern.Clusters {
		for _, object := range cluster {
			at.clusterOf[object] = i + 1
		}
	}
	return at
}

func (at *concrete) satisfies(c *prop.Call) bool {
	p := &at.Pattern
	switch c.Kind {
	case prop.MinimumFrequency:
		return compareFrequency(at.Data[c.Data], c.Threshold) >= 0
	case prop.MaximumFrequency:
		return compareFrequency(at.Data[c.Data], c.Threshold) <= 0
	case prop.Association:
		data := at.Data[c.Data]
		return data.Frequency == 0 || has(p.Items, c.Item) || slices.Contains(data.Implied, c.Item)
	case prop.Covers, prop.IsMoreGeneral:
		return isPartOf(p, &c.Constant)
	case prop.IsMoreSpecific:
		return isPartOf(&c.Constant, p)
	case prop.Disjoint:
		return contradicts(p, &c.Constant)
	case prop.Exhausts:
		// Two conjunctions cover everything only if one is empty, or they are a literal and its negation.
		a, b := patternLength(p), patternLength(&c.Constant)
		return a == 0 || b == 0 || a == 1 && b == 1 && contradicts(p, &c.Constant)
	case prop.LengthAtMost:
		return patternLength(p) <= c.N
	case prop.LengthAtLeast:
		return patternLength(p) >= c.N
	case prop.MustLink:
		return at.clusterOf[c.Objects[0]] == at.clusterOf[c.Objects[1]]
	case prop.MustNotLink:
		return at.clusterOf[c.Objects[0]] != at.clusterOf[c.Objects[1]]
	case prop.ClustersAtMost:
		return int64(len(p.Clusters))+p.Others <= c.N
	case prop.WithinClusterDistanceAtMost:
		return p.Diameter == nil || p.Diameter.Cmp(c.Distance) <= 0
	}
	return at.satisfiesWeights(c)
}

// isKnown reports whether satisfies has a case for a kind. A query with any other is not checked.
func isKnown(kind prop.Kind) bool {
	return kind <= prop.WithinClusterDistanceAtMost || isOnWeights(kind)
}

func isLink(c *prop.Call) bool { return c.Kind == prop.MustLink || c.Kind == prop.MustNotLink }

// compareFrequency is negative below the threshold, 0 at it, and positive above it.
func compareFrequency(data prop.Counts, t prop.Threshold) int {
	if t.Share == nil {
		return cmp.Compare(data.Frequency, t.Count)
	}
	frequency, rows := big.NewInt(data.Frequency), big.NewInt(data.Rows)
	return frequency.Mul(frequency, t.Share.Denom()).Cmp(rows.Mul(rows, t.Share.Num()))
}

// endless is above every length that a query or an instance can give, and can still be added to one.
const endless = 1 << 61

// patternLength counts letters, items or literals. The concept that covers nothing is longer than every other.
func patternLength(p *prop.Pattern) int64 {
	if p.Nothing {
		return endless
	}
	return int64(utf8.RuneCountInString(p.Text)+len(p.Items)+len(p.Negated)) + p.Others
}

// isPartOf reports whether a pattern is a substring or a subset of another. The unnamed members of an
// instance are in no constant, and the concept that covers nothing has every literal.
func isPartOf(part, whole *prop.Pattern) bool {
	if whole.Nothing || part.Nothing || part.Others > 0 {
		return whole.Nothing
	}
	return strings.Contains(whole.Text, part.Text) && hasAll(whole.Items, part.Items) && hasAll(whole.Negated, part.Negated)
}

// contradicts reports whether no example satisfies both concepts.
func contradicts(a, b *prop.Pattern) bool {
	return a.Nothing || b.Nothing || hasAny(a.Items, b.Negated) || hasAny(a.Negated, b.Items)
}

func has(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func hasAll(sorted, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !has(sorted, name) })
}

func hasAny(sorted, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return has(sorted, name) })
}
