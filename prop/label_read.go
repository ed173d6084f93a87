package prop

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
)

// set reads text in braces, which is a label or a set of items.
func (r wantedReader) set(text string) (*Wanted, error) {
	q := r.query
	inner, closed := strings.CutSuffix(text[len("{"):], "}")
	hasItems := q.Language == Itemsets || q.Language == Concepts || q.Language == AnyLanguage && q.HasCalls()
	if strings.TrimSpace(inner) == "" && closed {
		wanted := wantOnly(q, nil)
		if hasItems {
			wanted.Warnings = append(wanted.Warnings,
				r.file.Errorf(0, "warning: {} is the pattern in which no predicate holds; for the one without items, write %s {}", r.noun()))
		}
		return wanted, nil
	}
	if q.Language == Clusterings && strings.HasPrefix(strings.TrimSpace(inner), "{") {
		return nil, r.errorf("a clustering cannot be read, since its clusters leave the distances open; give the set of the predicates that hold")
	}
	if !closed {
		return nil, r.errorf("a set that begins with { must end with }")
	}
	members := splitMembers(inner)
	if hasItems && !slices.ContainsFunc(members, callStart.MatchString) {
		isConcrete, err := r.isConcrete(members)
		if err != nil {
			return nil, err
		}
		if isConcrete {
			return r.concrete()
		}
	}
	if slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Label != "" }) {
		return r.labelled(strings.Split(inner, ","))
	}
	return r.listed(members)
}

func (r wantedReader) noun() string {
	if r.query.Language == Concepts {
		return "concept"
	}
	return "itemset"
}

// isConcrete tells items from the names of predicates. Any word can be an item, but the name of a
// predicate is taken for one only if the query has an item of that name too.
func (r wantedReader) isConcrete(members []string) (bool, error) {
	q := r.query
	predicates, items := map[string]bool{}, map[string]bool{}
	for _, item := range q.Alphabet {
		items[item] = true
	}
	for _, p := range q.Predicates {
		predicates[p.Name] = true
		if p.Call == nil {
			continue
		}
		for _, item := range append(p.Call.Constant.Symbols(), p.Call.Item) {
			items[item] = true
		}
	}
	other := slices.IndexFunc(members, func(m string) bool { return !predicates[m] })
	notItem := slices.IndexFunc(members, func(m string) bool {
		_, defined := q.lets[m]
		return (predicates[m] || defined) && !items[m]
	})
	switch {
	case other < 0 && notItem < 0:
		return false, r.errorf(`%s is both a predicate and an item; list predicates as ["%[1]s"], or write %s before a set of items`, members[0], r.noun())
	case other >= 0 && notItem >= 0 && predicates[members[notItem]]:
		return false, r.errorf("%s is a predicate, but %.40q is not; if both are items, write %s before the set", members[notItem], members[other], r.noun())
	}
	return notItem < 0, nil
}

var callStart = regexp.MustCompile(`^\w+\s*\(`)

// memberPart matches quoted text, or else one character that gives a list its structure.
var memberPart = regexp.MustCompile(`"(\\.|[^"\\])*"|\B'(\\.|[^'\\])*'|“[^”]*”|‘[^’]*’|[(){}\[\],]`)

// splitMembers cuts a list at the commas outside quotes and brackets.
func splitMembers(list string) (members []string) {
	start, depth := 0, 0
	for _, at := range memberPart.FindAllStringIndex(list, -1) {
		switch list[at[0]] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		case ',':
			if depth == 0 {
				members, start = append(members, strings.TrimSpace(list[start:at[0]])), at[1]
			}
		}
	}
	return append(members, strings.TrimSpace(list[start:]))
}

// listed reads the names of the predicates that hold. A call may be spelled in any way, and may be
// new to the query, as in the answer to a formula or in a comparison with another query.
func (r wantedReader) listed(names []string) (*Wanted, error) {
	q, indices := r.query, map[string]int{}
	for v, p := range q.Predicates {
		if p.Label == "" {
			indices[q.DisplayName(v)] = v
		}
		indices[p.Name] = v
	}
	var holding []int
	for _, name := range names {
		v, known := indices[name]
		if known {
			holding = append(holding, v)
			continue
		}
		if _, defined := q.lets[name]; !defined && !callStart.MatchString(name) {
			return nil, r.unknown(name, slices.Sorted(maps.Keys(indices)))
		}
		other, err := r.formula(name)
		if err != nil {
			return nil, err
		}
		var f Formula
		q, f, err = Pool(q, other)
		if err != nil {
			return nil, err
		}
		if q.Graph.Op(f) != OpVar || f.Negated() {
			return nil, r.errorf("%s stands for a formula, and a set lists single predicates; write a formula without braces, as in a & !b", name)
		}
		holding = append(holding, q.Graph.Variable(f))
	}
	return wantOnly(q, holding), nil
}

func (r wantedReader) unknown(name string, known []string) error {
	if nearest, _ := input.Nearest(name, known); nearest != "" {
		return r.errorf("the query has no predicate %.40q; the nearest name is %s", name, nearest)
	}
	return r.errorf("the query has no predicate %.40q", name)
}

// labelled reads names and DIMACS labels, given the pieces between commas. A label is any text, so it may
// span pieces, and two predicates may share one.
func (r wantedReader) labelled(pieces []string) (*Wanted, error) {
	q, owners, widest := r.query, map[string][]int{}, 1
	for v, p := range q.Predicates {
		for _, name := range slices.Compact([]string{p.Name, strings.TrimSpace(q.DisplayName(v))}) {
			owners[name], widest = append(owners[name], v), max(widest, 1+strings.Count(name, ","))
		}
	}
	// ways[i] has the last steps of the readings of the first i pieces.
	type step struct{ from, predicate int }
	ways, reached := make([][]step, len(pieces)+1), 0
	for from := range pieces {
		if from > 0 && ways[from] == nil {
			continue
		}
		reached = from
		for to := from + 1; to <= min(from+widest, len(pieces)); to++ {
			for _, v := range owners[strings.TrimSpace(strings.Join(pieces[from:to], ","))] {
				ways[to] = append(ways[to], step{from, v})
			}
		}
	}
	if ways[len(pieces)] == nil {
		return nil, r.unknown(strings.TrimSpace(pieces[reached]), slices.Sorted(maps.Keys(owners)))
	}
	var holding []int
	for to := len(pieces); to > 0; to = ways[to][0].from {
		if steps := ways[to]; len(steps) > 1 {
			return nil, r.errorf(`the labels let %.40q stand for %s or for %s; list the names as JSON does, as in ["%[2]s"]`,
				strings.TrimSpace(pieces[to-1]), q.Predicates[steps[0].predicate].Name, q.Predicates[steps[1].predicate].Name)
		}
		holding = append(holding, ways[to][0].predicate)
	}
	return wantOnly(q, holding), nil
}
