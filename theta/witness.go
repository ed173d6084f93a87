package theta

import (
	"encoding/json"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/concrete"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// Witness shows a concrete dimension: nested patterns, and data on which the query alternates along them.
type Witness struct {
	Query *prop.Query
	// Instances has the pattern for each of the chain's, with its frequencies in Data.
	Instances []prop.Instance
	// Data has the rows of each data set. A row for concepts is the items that are true of an example.
	Data map[string][]proofs.Row
	// Weights has each table of weights, for the items of the patterns.
	Weights map[string]prop.Weights
}

// mostSpelled is how many unnamed items or letters a witness names in all, which is a few megabytes.
const mostSpelled = 1_000_000

// newWitness names the members that the query does not name, unless they are very many. Those stay Pattern.Others.
func newWitness(q *prop.Query, instances []prop.Instance) *Witness {
	w := &Witness{Query: q, Instances: slices.Clone(instances), Data: map[string][]proofs.Row{}}
	if len(instances) > 0 {
		w.Weights = instances[0].Weights
	}
	var others int64
	for _, at := range instances {
		others += at.Pattern.Others
	}
	for i := 0; i < len(instances) && others <= mostSpelled; i++ {
		w.Instances[i].Pattern = meaning.Spell(q, instances[i].Pattern)
	}
	if q.Language != prop.Clusterings {
		w.Data = concrete.Data(w.Instances)
	}
	return w
}

// nestedChain returns the witness as a checker reads it, or nil if it has a frequency that no rows show.
func nestedChain(q *prop.Query, instances []prop.Instance) *proofs.NestedChain {
	if q.Language == prop.Clusterings && len(instances[0].Data) > 0 {
		return nil
	}
	chain := &proofs.NestedChain{Data: concrete.Data(instances), Weights: instances[0].Weights}
	for _, at := range instances {
		chain.Patterns = append(chain.Patterns, at.Pattern)
	}
	return chain
}

// patternJSON is a string as text, an itemset as a list, and anything else as an object.
type patternJSON struct {
	prop.Pattern
	language prop.Language
}

func (p patternJSON) MarshalJSON() ([]byte, error) {
	switch {
	case p.Others > 0 || p.language == prop.Concepts || p.language == prop.Clusterings:
		return jobs.Marshal(p.Pattern)
	case p.language == prop.Strings:
		return jobs.Marshal(p.Text)
	}
	return jobs.Marshal(append([]string{}, p.Items...))
}

// MarshalJSON writes the witness that theta dim prints.
func (w *Witness) MarshalJSON() ([]byte, error) {
	type rowJSON struct {
		Row   json.Marshaler `json:"row"`
		Count int64          `json:"count"`
	}
	out := struct {
		Patterns    []patternJSON                     `json:"patterns"`
		Frequencies map[string][]int64                `json:"frequencies"`
		Data        map[string][]rowJSON              `json:"data"`
		Weights     map[string]map[string]json.Number `json:"weights,omitempty"`
	}{[]patternJSON{}, map[string][]int64{}, map[string][]rowJSON{}, map[string]map[string]json.Number{}}
	for name, weights := range w.Weights {
		out.Weights[name] = map[string]json.Number{}
		for item, weight := range weights {
			out.Weights[name][item] = json.Number(prop.FormatDecimal(weight))
		}
	}
	language := w.Query.Language
	for _, at := range w.Instances {
		out.Patterns = append(out.Patterns, patternJSON{at.Pattern, language})
		for name, counts := range at.Data {
			out.Frequencies[name] = append(out.Frequencies[name], counts.Frequency)
		}
	}
	if language == prop.Concepts {
		language = prop.Itemsets
	}
	for name, rows := range w.Data {
		for _, r := range rows {
			out.Data[name] = append(out.Data[name], rowJSON{patternJSON{r.Row, language}, r.Count})
		}
	}
	return jobs.Marshal(out)
}
