package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Chain is an alternating chain (Definition 1.3.4), from specific to general.
type Chain struct {
	// Steps names the predicates that hold in the first pattern, and then those that change at each step.
	Steps [][]string `json:"steps"`
	// Instances has a concrete pattern with data for each pattern, if the scope gives predicates a meaning.
	Instances []prop.Instance `json:"instances,omitempty"`
	// Witness takes their place in the concrete scope.
	Witness *NestedChain `json:"witness,omitempty"`
}

// provesAtLeast applies Theorem 1.3.6: the solutions of the chain lie in different version spaces.
func (c *Chain) provesAtLeast(ctx context.Context, q *prop.Query, scope Scope, k int) error {
	if k <= 0 {
		return nil
	}
	if c == nil || (len(c.Steps)+1)/2 < k {
		return fmt.Errorf("the evidence has no chain that is long enough for dimension %d", k)
	}
	if len(c.Steps) > len(q.Predicates)+1 {
		return errors.New("the chain is longer than any in the lattice")
	}
	flips, err := c.flips(q)
	if err != nil {
		return err
	}
	solution, admissible := wholeCircuit(q, nil).alongChain(len(c.Steps), flips)
	for i := range c.Steps {
		if solution[i] != (i%2 == 0) {
			return fmt.Errorf("the query does not alternate at pattern %d of the chain", i+1)
		}
		if !admissible[i] {
			return fmt.Errorf("pattern %d of the chain breaks a rule", i+1)
		}
	}
	if !slices.ContainsFunc(q.Predicates, func(p prop.Predicate) bool { return p.Call != nil }) {
		return nil
	}
	instances := c.Instances
	if scope == Concrete {
		instances, err = c.Witness.instances(ctx, q)
		if err != nil {
			return err
		}
	}
	if len(instances) != len(c.Steps) {
		return errors.New("each pattern of the chain needs a concrete instance")
	}
	for i, instance := range instances {
		if err := cmp.Or(limits.Err(ctx), validInstance(q, instance)); err != nil {
			return fmt.Errorf("instance %d of the chain: %w", i+1, err)
		}
		at := withClusters(instance)
		for v, p := range q.Predicates {
			if p.Call != nil && at.satisfies(p.Call) != (int(flips[v]) <= i != p.Antimonotone) {
				return fmt.Errorf("%s has the other value on instance %d of the chain", visible(p.Name), i+1)
			}
		}
	}
	return nil
}

// flips returns the first pattern in which the monotone form of each predicate holds.
func (c *Chain) flips(q *prop.Query) ([]int32, error) {
	never := int32(len(c.Steps))
	indices, flips := map[string]int{}, make([]int32, len(q.Predicates))
	for v, p := range q.Predicates {
		indices[p.Name] = v
		if !p.Antimonotone {
			flips[v] = never
		}
	}
	for i, step := range c.Steps {
		for _, name := range step {
			switch v, known := indices[name]; {
			case !known:
				return nil, fmt.Errorf("the chain names %.60q, which is not a predicate of the query", name)
			case i == 0 && q.Predicates[v].Antimonotone:
				flips[v] = never
			case flips[v] != never:
				return nil, fmt.Errorf("the chain is not ordered: %s changes the wrong way at pattern %d", visible(name), i+1)
			default:
				flips[v] = int32(i)
			}
		}
	}
	return flips, nil
}

// validInstance checks that the pattern belongs to the language, and that data with the counts exists.
func validInstance(q *prop.Query, instance prop.Instance) error {
	p := instance.Pattern
	if !wellFormedPattern(q.Language, p) {
		return fmt.Errorf("it is not a pattern of %s", q.Language)
	}
	if q.Alphabet != nil && (p.Others > 0 || !hasAll(q.Alphabet, p.Symbols())) {
		return errors.New("it leaves the alphabet")
	}
	objects := slices.Sorted(slices.Values(slices.Concat(p.Clusters...)))
	for _, predicate := range q.Predicates {
		c := predicate.Call
		if c == nil {
			continue
		}
		if isLink(c) && (!has(objects, c.Objects[0]) || !has(objects, c.Objects[1])) {
			return fmt.Errorf("an object of %s is in no cluster", visible(c.Text))
		}
		if isOnWeights(c.Kind) {
			if err := hasWeights(instance, c.Weights); err != nil {
				return err
			}
		}
		// A row can be the pattern with the implied items, or empty, so any other counts can be met.
		counts, given := instance.Data[c.Data]
		possible := given && 0 <= counts.Frequency && counts.Frequency <= counts.Rows && q.Language != prop.Clusterings &&
			(patternLength(&p) > 0 || counts.Frequency == counts.Rows) && (!p.Nothing || counts.Frequency == 0) &&
			(c.Threshold.Share == nil || counts.Rows > 0)
		if c.Data != "" && !possible {
			return fmt.Errorf("no data set has the counts that are given for %.40q", c.Data)
		}
	}
	return nil
}

func wellFormedPattern(language prop.Language, p prop.Pattern) bool {
	isSet := func(items []string) bool {
		return slices.IsSorted(items) && len(slices.Compact(slices.Clone(items))) == len(items)
	}
	own := prop.Pattern{Others: p.Others}
	switch {
	case language == prop.Concepts && p.Nothing:
		return reflect.DeepEqual(p, prop.Pattern{Nothing: true})
	case language == prop.Strings:
		own.Text = p.Text
	case language == prop.Itemsets:
		own.Items = p.Items
	case language == prop.Concepts:
		own.Items, own.Negated = p.Items, p.Negated
	case language == prop.Clusterings:
		own.Clusters, own.Diameter = p.Clusters, p.Diameter
		if !isSet(slices.Sorted(slices.Values(slices.Concat(p.Clusters...)))) || int64(len(p.Clusters))+p.Others == 0 {
			return false
		}
	}
	return reflect.DeepEqual(p, own) && 0 <= p.Others && p.Others < endless/2 && isSet(p.Items) && isSet(p.Negated) &&
		!contradicts(&p, &p) && (p.Diameter == nil || p.Diameter.Sign() >= 0)
}
