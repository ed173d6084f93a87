package oracle

import (
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// holds evaluates a built-in predicate by its definition, apart from the code that the search and the checker use.
func holds(c *prop.Call, p prop.Pattern, data prop.Counts) bool {
	switch c.Kind {
	case prop.MinimumFrequency:
		return excess(c.Threshold, data) >= 0
	case prop.MaximumFrequency:
		return excess(c.Threshold, data) <= 0
	case prop.Covers, prop.IsMoreGeneral:
		return isPart(p, c.Constant)
	case prop.IsMoreSpecific:
		return isPart(c.Constant, p)
	case prop.Exhausts:
		return everyExample(func(example prop.Pattern) bool { return satisfies(example, p) || satisfies(example, c.Constant) })
	case prop.Disjoint:
		return everyExample(func(example prop.Pattern) bool { return !satisfies(example, p) || !satisfies(example, c.Constant) })
	case prop.LengthAtMost:
		return !p.Nothing && size(p) <= c.N
	case prop.LengthAtLeast:
		return p.Nothing || size(p) >= c.N
	case prop.Association:
		return data.Frequency == 0 || slices.Contains(p.Items, c.Item) || slices.Contains(data.Implied, c.Item)
	case prop.MustLink, prop.MustNotLink:
		return (c.Kind == prop.MustLink) == slices.ContainsFunc(p.Clusters, func(cluster []string) bool { return within(c.Objects[:], cluster) })
	case prop.ClustersAtMost:
		return int64(len(p.Clusters))+p.Others <= c.N
	}
	return p.Diameter.Cmp(c.Distance) <= 0
}

// excess has the sign of the frequency less the threshold.
func excess(t prop.Threshold, data prop.Counts) int64 {
	if t.Share == nil {
		return data.Frequency - t.Count
	}
	return data.Frequency*t.Share.Denom().Int64() - data.Rows*t.Share.Num().Int64()
}

func size(p prop.Pattern) int64 {
	return int64(len([]rune(p.Text))+len(p.Items)+len(p.Negated)) + p.Others
}

func isPart(part, whole prop.Pattern) bool {
	if whole.Nothing || part.Nothing {
		return whole.Nothing
	}
	return part.Others <= whole.Others && strings.Contains(whole.Text, part.Text) && within(part.Items, whole.Items) && within(part.Negated, whole.Negated)
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}

func satisfies(example, concept prop.Pattern) bool { return isPart(concept, example) }

// everyExample tries all values of a, b and c, with all the unnamed literals true and with all false.
func everyExample(test func(example prop.Pattern) bool) bool {
	for values := range 16 {
		example := prop.Pattern{Others: int64(values>>3) << 20}
		for i, item := range []string{"a", "b", "c"} {
			if values>>i&1 == 1 {
				example.Items = append(example.Items, item)
			} else {
				example.Negated = append(example.Negated, item)
			}
		}
		if !test(example) {
			return false
		}
	}
	return true
}
