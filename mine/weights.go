package mine

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/prop"
)

// WeightTable is the weights of items, under the name by which a query calls them. Mine only reads it.
type WeightTable struct {
	Name    string
	Weights prop.Weights
	// Source is the file that it was read from, if any, and Notices say what the reader assumed or left out.
	Source  string
	Notices []string
}

// checkWeights returns the tables by name, with names and items spelled as the data is. Each that the predicates use is among them.
func checkWeights(used []prop.Predicate, given []*WeightTable) (map[string]*WeightTable, error) {
	tables := map[string]*WeightTable{}
	for _, t := range given {
		spelled := &WeightTable{Name: t.Name, Source: t.Source, Weights: make(prop.Weights, len(t.Weights))}
		if tables[input.Normal(t.Name)] != nil {
			return nil, fmt.Errorf("there are two tables of weights named %s", t.Name)
		}
		tables[input.Normal(t.Name)] = spelled
		for _, item := range slices.Sorted(maps.Keys(t.Weights)) {
			weight := t.Weights[item]
			if weight == nil || weight.Sign() < 0 {
				return nil, fmt.Errorf("the weight of %q in %s is nil or negative", item, t.Name)
			}
			if spelled.Weights[input.Normal(item)] != nil {
				return nil, fmt.Errorf("%s has two spellings of the item %q", t.Name, item)
			}
			spelled.Weights[input.Normal(item)] = weight
		}
	}
	for _, p := range used {
		if c := p.Call; c != nil && c.Kind.Weighs() && tables[input.Normal(c.Weights)] == nil {
			return nil, p.Place.Errorf("there is no table of weights %s; give it with %s", c.Weights, jobs.Option("Options.Weights", c.Weights+"=FILE"))
		}
	}
	return tables, nil
}

// weighedItems returns the items of some tables.
func weighedItems(tables map[string]*WeightTable) (items []string) {
	for _, t := range tables {
		items = slices.AppendSeq(items, maps.Keys(t.Weights))
	}
	return items
}

// errMissing names the first of some items that have no weight.
func (t *WeightTable) errMissing(items []string) error {
	slices.Sort(items)
	message := fmt.Sprintf("the item %q has no weight in %s", items[0], t.Name)
	if t.Source != "" {
		message = t.Source + ": " + message
	}
	if nearest, distance := input.Nearest(items[0], slices.Sorted(maps.Keys(t.Weights))); nearest != "" && distance <= len(nearest)/4 {
		message += fmt.Sprintf(" (the nearest is %q)", nearest)
	}
	if len(items) > 1 {
		message += fmt.Sprintf(", and neither have %d more", len(items)-1)
	}
	return fmt.Errorf("%s; add what is missing, or leave it out with an alphabet statement", message)
}

// unit returns the largest number of which all weights are whole multiples, or 1 if all are 0.
func (t *WeightTable) unit() *big.Rat {
	numerator, denominator, common := new(big.Int), big.NewInt(1), new(big.Int)
	for _, weight := range t.Weights {
		numerator.GCD(nil, nil, numerator, weight.Num())
		denominator.Mul(denominator, common.Quo(weight.Denom(), common.GCD(nil, nil, denominator, weight.Denom())))
	}
	if numerator.Sign() == 0 {
		return big.NewRat(1, 1)
	}
	return new(big.Rat).SetFrac(numerator, denominator)
}
