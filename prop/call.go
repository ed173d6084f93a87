package prop

import (
	"math/big"
	"strconv"
)

// Kind identifies a predicate with arguments.
type Kind uint8

// The built-in predicates of section 1.2, and Registered for those of a Registry.
// The predicate equivalent is not among them: it is the conjunction of IsMoreGeneral and IsMoreSpecific.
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
	// Thresholds on the weights of an itemset, each monotone one before its anti-monotone counterpart.
	SumAtMost
	SumAtLeast
	MaxAtMost
	MaxAtLeast
	MinAtLeast
	MinAtMost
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
	// Weights names a table of weights, and Limit is the threshold on their sum, maximum or minimum.
	Weights string
	Limit   *big.Rat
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

// Instance is a concrete pattern, with all that the built-in predicates can see of the data.
type Instance struct {
	Pattern Pattern           `json:"pattern"`
	Data    map[string]Counts `json:"data,omitempty"`
	// Weights has, for each table that the query names, at least the weights of the pattern's items.
	Weights map[string]Weights `json:"weights,omitempty"`
}

// Counts describes one data set as seen from a pattern.
type Counts struct {
	Rows int64 `json:"rows"`
	// Frequency is the number of rows that the pattern covers.
	Frequency int64 `json:"frequency"`
	// Implied lists items outside the pattern that all of those rows contain.
	Implied []string `json:"implied,omitempty"`
}

// Percent returns the threshold for a percentage, taken as the shortest decimal that stands for it: 0.1 is exactly a thousandth.
func Percent(percentage float64) Threshold {
	share, isNumber := new(big.Rat).SetString(strconv.FormatFloat(percentage, 'f', -1, 64))
	if !isNumber {
		return Threshold{Count: -1} // which a Builder refuses
	}
	return Threshold{Share: share.Quo(share, big.NewRat(100, 1))}
}
