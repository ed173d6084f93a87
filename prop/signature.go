package prop

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// parameter is the type of an argument after the pattern variable.
type parameter uint8

const (
	thresholdParameter parameter = iota
	dataParameter
	constantParameter
	lengthParameter
	clustersParameter
	itemParameter
	objectParameter
	distanceParameter
	weightsParameter
	limitParameter
	wordParameter
)

type signature struct {
	name         string
	kind         Kind
	antimonotone bool
	languages    languages
	parameters   []parameter
	example      string // the arguments of a valid call
}

// equivalentName is the one predicate that is neither monotone nor anti-monotone. The parser expands it.
const equivalentName = "equivalent"

var signatures = []signature{
	{"minimum_frequency", MinimumFrequency, false, inAll, []parameter{thresholdParameter, dataParameter}, "p, 30%, D"},
	{"maximum_frequency", MaximumFrequency, true, inAll, []parameter{thresholdParameter, dataParameter}, "p, 5, D"},
	{"covers", Covers, false, withLength, []parameter{constantParameter}, "p, {a, b}"},
	{"is_more_general", IsMoreGeneral, false, withLength, []parameter{constantParameter}, `p, "ab"`},
	{"is_more_specific", IsMoreSpecific, true, withLength, []parameter{constantParameter}, `p, "ab"`},
	{equivalentName, IsMoreGeneral, false, withLength, []parameter{constantParameter}, `p, "ab"`},
	{"exhausts", Exhausts, false, inConcepts, []parameter{constantParameter}, "p, {!a}"},
	{"disjoint", Disjoint, true, inConcepts, []parameter{constantParameter}, "p, {a, !b}"},
	{"length_at_most", LengthAtMost, false, withLength, []parameter{lengthParameter}, "p, 3"},
	{"length_at_least", LengthAtLeast, true, withLength, []parameter{lengthParameter}, "p, 3"},
	{"association", Association, true, inItemsets, []parameter{itemParameter, dataParameter}, "p, item, D"},
	{"must_link", MustLink, false, inClusterings, []parameter{objectParameter, objectParameter}, "c, a, b"},
	{"must_not_link", MustNotLink, true, inClusterings, []parameter{objectParameter, objectParameter}, "c, a, b"},
	{"clusters_atmost", ClustersAtMost, false, inClusterings, []parameter{clustersParameter}, "c, 5"},
	{"within_cluster_distance_atmost", WithinClusterDistanceAtMost, true, inClusterings, []parameter{distanceParameter}, "c, 0.5"},
	{"sum_at_most", SumAtMost, false, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
	{"sum_at_least", SumAtLeast, true, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
	{"max_at_most", MaxAtMost, false, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
	{"max_at_least", MaxAtLeast, true, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
	{"min_at_least", MinAtLeast, false, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
	{"min_at_most", MinAtMost, true, inItemsets, []parameter{weightsParameter, limitParameter}, "p, price, 12.50"},
}

// Definition describes a predicate of your own.
type Definition struct {
	Name         string
	Antimonotone bool
	// Arguments is the number of arguments after the pattern variable. Each is a word, a number or quoted text.
	Arguments int
	// Implies, if set, reports whether q holds of every pattern of which p holds. It is asked about
	// each ordered pair of a query's calls in which this predicate takes part.
	Implies func(p, q *Call) bool
	// Excludes is like Implies, for pairs that never hold together.
	Excludes func(p, q *Call) bool
	// Holds, if set, gives the value of a call on a pattern, so that the predicate can be mined. It must be
	// as monotone as declared: the search draws conclusions about patterns that it never asks about, and
	// may ask about some that no row has. One run of mine calls it from one goroutine at a time, and looks at
	// the context between calls. An error ends the run. It must not change the arguments.
	Holds func(ctx context.Context, p Pattern, arguments []string) (bool, error)
}

// Registry parses queries that may call further predicates. The zero value knows the built-in ones.
// It is safe for concurrent use once all predicates are registered.
type Registry struct {
	definitions []*Definition
}

// Register adds a predicate. It may take the name of a predicate on weights, which it then hides.
func (r *Registry) Register(d Definition) error {
	if err := checkName(d.Name); err != nil {
		return err
	}
	if s, _, taken := r.lookUp(d.Name); taken && !s.kind.Weighs() {
		return fmt.Errorf("the predicate %s exists already", d.Name)
	}
	if d.Arguments < 0 {
		return fmt.Errorf("the predicate %s has a negative number of arguments", d.Name)
	}
	r.definitions = append(r.definitions, &d)
	return nil
}

func (r *Registry) lookUp(name string) (s signature, d *Definition, found bool) {
	for _, d := range r.definitions {
		if d.Name == name {
			return d.signature(), d, true
		}
	}
	for _, s := range signatures {
		if s.name == name {
			return s, nil, true
		}
	}
	return signature{}, nil, false
}

func (r *Registry) names() []string {
	var names []string
	for _, s := range signatures {
		names = append(names, s.name)
	}
	for _, d := range r.definitions {
		names = append(names, d.Name)
	}
	return names
}

func (d *Definition) signature() signature {
	parameters := slices.Repeat([]parameter{wordParameter}, d.Arguments)
	return signature{d.Name, Registered, d.Antimonotone, inAll, parameters, "p" + strings.Repeat(", x", d.Arguments)}
}
