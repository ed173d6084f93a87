package prop

import (
	"math/big"
	"slices"
)

// Kind identifies a predicate with arguments.
type Kind uint8

// The built-in predicates of section 1.2, and Registered for those of a Registry.
// The predicate equivalent is not among them: it expands to IsMoreGeneral and IsMoreSpecific.
const (
	MinimumFrequency Kind = iota
	MaximumFrequency
	Covers
	IsMoreGeneral
	IsMoreSpecific
	Exhausts
	Disjoint
	LengthAtMost
	LengthAtLeast
	Association
	MustLink
	MustNotLink
	ClustersAtMost
	WithinClusterDistanceAtMost
	Registered
)

// Call is a predicate with its arguments. Only the fields that its kind takes are set.
type Call struct {
	Kind Kind
	// Name is the predicate's name, such as minimum_frequency, and Text the call as first written.
	Name, Text string
	// Threshold belongs to the frequency predicates, and Data to those and association.
	Threshold Threshold
	Data      string
	// Constant belongs to covers, is_more_general, is_more_specific, exhausts and disjoint.
	Constant Pattern
	// N is a length or a number of clusters.
	N int64
	// Item is the consequent of association.
	Item string
	// Objects belong to must_link and must_not_link, and are sorted.
	Objects [2]string
	// Distance belongs to within_cluster_distance_atmost.
	Distance *big.Rat
	// Definition and Arguments, those after the pattern variable, belong to a Registered predicate.
	Definition *Definition
	Arguments  []string

	languages languages
	// key is equal for calls with equal arguments.
	key string
}

// Threshold is a number of rows, or an exact share of them.
type Threshold struct {
	Count int64
	// Share is between 0 and 1, or nil for a count.
	Share *big.Rat
}

// Floor returns the largest frequency that is at most the threshold, in a data set with so many rows.
func (t Threshold) Floor(rows int64) int64 {
	if t.Share == nil {
		return t.Count
	}
	n := big.NewInt(rows)
	return n.Div(n.Mul(n, t.Share.Num()), t.Share.Denom()).Int64()
}

// Ceil returns the smallest frequency that is at least the threshold, in a data set with so many rows.
func (t Threshold) Ceil(rows int64) int64 {
	if t.Share == nil {
		return t.Count
	}
	return -t.Floor(-rows)
}

// Instance is a concrete pattern, with all that the built-in predicates can see of the data.
type Instance struct {
	Pattern Pattern           `json:"pattern"`
	Data    map[string]Counts `json:"data,omitempty"`
}

// Counts describes one data set as seen from a pattern.
type Counts struct {
	Rows int64 `json:"rows"`
	// Frequency is the number of rows that the pattern covers.
	Frequency int64 `json:"frequency"`
	// Implied lists items outside the pattern that all of those rows contain.
	Implied []string `json:"implied,omitempty"`
}

// Holds evaluates a built-in predicate. It is false for a Registered one, whose meaning is unknown.
func (c *Call) Holds(at Instance) bool {
	p, data := at.Pattern, at.Data[c.Data]
	switch c.Kind {
	case MinimumFrequency:
		return data.Frequency >= c.Threshold.Ceil(data.Rows)
	case MaximumFrequency:
		return data.Frequency <= c.Threshold.Floor(data.Rows)
	case Covers, IsMoreGeneral:
		return p.MoreGeneral(c.Constant)
	case IsMoreSpecific:
		return c.Constant.MoreGeneral(p)
	case Exhausts:
		return p.Exhausts(c.Constant)
	case Disjoint:
		return p.Disjoint(c.Constant)
	case LengthAtMost:
		return p.Length() <= c.N
	case LengthAtLeast:
		return p.Length() >= c.N
	case Association:
		return data.Frequency == 0 || contains(p.Items, c.Item) || slices.Contains(data.Implied, c.Item)
	case MustLink, MustNotLink:
		linked := slices.ContainsFunc(p.Clusters, func(cluster []string) bool {
			return slices.Contains(cluster, c.Objects[0]) && slices.Contains(cluster, c.Objects[1])
		})
		return linked == (c.Kind == MustLink)
	case ClustersAtMost:
		return int64(len(p.Clusters))+p.Others <= c.N
	case WithinClusterDistanceAtMost:
		return p.Diameter == nil || p.Diameter.Cmp(c.Distance) <= 0
	}
	return false
}

// Evaluator returns Holds for one instance, in which no object is in two clusters. It is for
// callers with many links, each of which Holds would look up in all the clusters.
func (at Instance) Evaluator() func(*Call) bool {
	var clusterOf map[string]int // counted from 1
	if len(at.Pattern.Clusters) > 0 {
		clusterOf = map[string]int{}
	}
	for i, cluster := range at.Pattern.Clusters {
		for _, object := range cluster {
			clusterOf[object] = i + 1
		}
	}
	return func(c *Call) bool {
		if !c.IsLink() {
			return c.Holds(at)
		}
		a, b := clusterOf[c.Objects[0]], clusterOf[c.Objects[1]]
		return (a != 0 && a == b) == (c.Kind == MustLink)
	}
}

// IsLink reports whether the predicate is must_link or must_not_link.
func (c *Call) IsLink() bool { return c.Kind == MustLink || c.Kind == MustNotLink }
