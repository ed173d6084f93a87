// Package meaning gives the value of a built-in predicate on a concrete pattern.
package meaning

import (
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/prop"
)

// Holds evaluates a built-in predicate. It is false for a Registered one, whose meaning is unknown.
func Holds(c *prop.Call, at prop.Instance) bool {
	p, data := at.Pattern, at.Data[c.Data]
	switch c.Kind {
	case prop.MinimumFrequency:
		return data.Frequency >= Ceil(c.Threshold, data.Rows)
	case prop.MaximumFrequency:
		return data.Frequency <= Floor(c.Threshold, data.Rows)
	case prop.Covers, prop.IsMoreGeneral:
		return MoreGeneral(p, c.Constant)
	case prop.IsMoreSpecific:
		return MoreGeneral(c.Constant, p)
	case prop.Exhausts:
		return exhausts(p, c.Constant)
	case prop.Disjoint:
		return Disjoint(p, c.Constant)
	case prop.LengthAtMost:
		return p.Length() <= c.N
	case prop.LengthAtLeast:
		return p.Length() >= c.N
	case prop.Association:
		return data.Frequency == 0 || contains(p.Items, c.Item) || slices.Contains(data.Implied, c.Item)
	case prop.MustLink, prop.MustNotLink:
		linked := slices.ContainsFunc(p.Clusters, func(cluster []string) bool {
			return slices.Contains(cluster, c.Objects[0]) && slices.Contains(cluster, c.Objects[1])
		})
		return linked == (c.Kind == prop.MustLink)
	case prop.ClustersAtMost:
		return int64(len(p.Clusters))+p.Others <= c.N
	case prop.WithinClusterDistanceAtMost:
		return p.Diameter == nil || p.Diameter.Cmp(c.Distance) <= 0
	}
	return c.Kind.Weighs() && weighs(c, at)
}

// Evaluator returns Holds for one instance, in which no object is in two clusters. It is for
// callers with many links, each of which Holds would look up in all the clusters.
func Evaluator(at prop.Instance) func(*prop.Call) bool {
	var clusterOf map[string]int // counted from 1
	if len(at.Pattern.Clusters) > 0 {
		clusterOf = map[string]int{}
	}
	for i, cluster := range at.Pattern.Clusters {
		for _, object := range cluster {
			clusterOf[object] = i + 1
		}
	}
	return func(c *prop.Call) bool {
		if !IsLink(c) {
			return Holds(c, at)
		}
		a, b := clusterOf[c.Objects[0]], clusterOf[c.Objects[1]]
		return (a != 0 && a == b) == (c.Kind == prop.MustLink)
	}
}

// IsLink reports whether the predicate is must_link or must_not_link.
func IsLink(c *prop.Call) bool { return c.Kind == prop.MustLink || c.Kind == prop.MustNotLink }

// Floor returns the largest frequency that is at most the threshold, in a data set with so many rows.
func Floor(t prop.Threshold, rows int64) int64 {
	if t.Share == nil {
		return t.Count
	}
	n := big.NewInt(rows)
	return n.Div(n.Mul(n, t.Share.Num()), t.Share.Denom()).Int64()
}

// Ceil returns the smallest frequency that is at least the threshold, in a data set with so many rows.
func Ceil(t prop.Threshold, rows int64) int64 {
	if t.Share == nil {
		return t.Count
	}
	return -Floor(t, -rows)
}
