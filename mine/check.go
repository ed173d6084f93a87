package mine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// maxWarnings limits the warnings about unknown items, each of which searches all items.
const maxWarnings = 10

func indexOf(data []*DataSet, name string) int {
	return slices.IndexFunc(data, func(d *DataSet) bool { return input.Normal(d.Name) == name })
}

// essentials returns the query without its rules, and without the predicates that
// its formula does not mention. Those need not be possible to evaluate.
func essentials(q *prop.Query) *prop.Query {
	used := slices.Sorted(slices.Values(circuit.Extract(q.Graph, q.Formula).Inputs))
	g := prop.NewGraph()
	bare := q.With(g.Copy(q.Graph, func(v int) prop.Formula {
		index, _ := slices.BinarySearch(used, v)
		return g.Var(index)
	}, q.Formula)[0])
	bare.Graph, bare.Predicates, bare.Rules, bare.Marks = g, make([]prop.Predicate, len(used)), nil, nil
	for i, v := range used {
		bare.Predicates[i] = q.Predicates[v]
	}
	return bare
}

// checkPredicates makes sure that each predicate can be evaluated on the data.
func checkPredicates(used []prop.Predicate, data []*DataSet) error {
	for _, p := range used {
		switch {
		case p.Call == nil:
			return p.Place.Errorf("%s is a bare name, which cannot be evaluated on data; define it, as in: let %s = %s", p.Name, p.Name, sampleCall(data))
		case p.Call.Kind == prop.Registered && p.Call.Definition.Holds == nil:
			return p.Place.Errorf("%s is not a built-in predicate, and its definition has no function Holds, so it cannot be evaluated on data", p.Call.Name)
		case usesData(p.Call) && indexOf(data, p.Call.Data) < 0:
			return p.Place.Errorf("there is no data set %s; give it with [Mine.Data = %s=FILE]%s", p.Call.Data, p.Call.Data, available(data))
		}
	}
	return nil
}

// sampleCall returns a predicate that can be evaluated on the data.
func sampleCall(data []*DataSet) string {
	if len(data) == 0 {
		return "length_at_most(p, 3)"
	}
	return "minimum_frequency(p, 10, " + prop.FormatItem(data[0].Name) + ")"
}

func available(data []*DataSet) string {
	const most = 10 // names; more would bury the message
	if len(data) == 0 {
		return ""
	}
	var names []string
	for _, d := range data[:min(len(data), most)] {
		names = append(names, d.Name)
	}
	if len(data) > most {
		names = append(names, "...")
	}
	if s := data[0].split; s != nil && len(s.classes) > 1 {
		names = append(names, s.name+" for all rows", s.othersName(data[0])+" for the other classes")
	}
	return ", or use one of " + strings.Join(names, ", ")
}

// checkData makes sure that the data sets can be told apart and have rows.
func checkData(data []*DataSet) error {
	names := map[string]bool{}
	for _, d := range data {
		name := input.Normal(d.Name)
		if names[name] {
			return fmt.Errorf("there are two data sets named %s", d.Name)
		}
		names[name] = true
		if d.Rows() == 0 {
			return fmt.Errorf("data set %s is empty", d.Name)
		}
	}
	return nil
}

// settleLanguage returns the language that the query and the data agree on.
func settleLanguage(q *prop.Query, data []*DataSet) (prop.Language, error) {
	language, because := q.Language, "the query is about"
	if language == prop.Clusterings {
		return language, q.Place.Errorf("the query is about %s; only itemsets, concepts and strings can be mined", language)
	}
	for _, d := range data {
		if language == prop.AnyLanguage {
			language, because = d.language, "data set "+d.Name+" has"
		}
		if (d.language == prop.Strings) != (language == prop.Strings) {
			return language, fmt.Errorf("%s %s, but data set %s has %s%s", because, language, d.Name, d.language, languageAdvice(language, data))
		}
	}
	if language == prop.AnyLanguage {
		return language, q.Place.Errorf("neither the query nor any data tells the language; give [Mine.Data], or start with: language itemsets, or: language strings")
	}
	return language, checkWords(q, data)
}

// symbols returns the items or letters that a call names.
func symbols(call *prop.Call) []string {
	switch {
	case call == nil:
		return nil
	case call.Kind == prop.Association:
		return []string{call.Item}
	}
	return call.Constant.Symbols()
}

// warnings returns remarks on what may not mean what was intended.
func warnings(q *prop.Query, used []prop.Predicate, data []*DataSet) []string {
	var notes []string
	if len(q.Rules) > 0 {
		notes = append(notes, "the written rules are ignored, because the data may break them")
	}
	if len(data) == 0 || q.Alphabet == nil && !slices.ContainsFunc(used, func(p prop.Predicate) bool { return len(symbols(p.Call)) > 0 }) {
		return notes
	}
	inData := symbolsOf(data)
	if q.Alphabet != nil {
		outside := slices.DeleteFunc(slices.Clone(inData), func(symbol string) bool { return has(q.Alphabet, symbol) })
		if len(outside) > 0 {
			notes = append(notes, fmt.Sprintf("no pattern has what the alphabet leaves out of the data: %q and %d more", outside[0], len(outside)-1))
		}
	}
	warned := map[string]bool{}
	for _, p := range used {
		for _, symbol := range symbols(p.Call) {
			if warned[symbol] || has(inData, symbol) {
				continue
			}
			warned[symbol] = true
			if len(warned) <= maxWarnings {
				notes = append(notes, unknownSymbol(p.Place, symbol, data[0].Unit(), inData))
			}
		}
	}
	if len(warned) > maxWarnings {
		notes = append(notes, fmt.Sprintf("%d more of the query's items or letters are not in the data", len(warned)-maxWarnings))
	}
	return notes
}

func has(sorted []string, symbol string) bool {
	_, found := slices.BinarySearch(sorted, symbol)
	return found
}

func unknownSymbol(place source.Position, symbol, noun string, inData []string) string {
	note := strings.TrimPrefix(fmt.Sprintf("%s: the %s %q is not in the data", place, noun, symbol), ": ")
	// All other letters are equally near, unless one differs only in case.
	if nearest, distance := input.Nearest(symbol, inData); nearest != "" && (noun != "letter" || distance == 0) {
		note += fmt.Sprintf("; the nearest is %q", nearest)
	}
	return note
}

// symbolsOf returns the items or letters of the data, in order.
func symbolsOf(data []*DataSet) []string {
	if hasWords(data) {
		return wordsOf(data...)
	}
	var all []string
	var letters letterSet
	seen := map[*string]bool{}
	for _, d := range data {
		letters.add(d.strings...)
		if !seen[listKey(d)] {
			seen[listKey(d)], all = true, append(all, d.items...)
		}
	}
	for _, letter := range letters.sorted() {
		all = append(all, string(letter))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
