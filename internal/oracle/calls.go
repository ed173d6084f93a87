package oracle

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// TypedQuery returns a random query over so many built-in predicates. Its constants are small enough for Admissible.
func TypedQuery(rng *rand.Rand, predicates, size int) string {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	language := prop.Language(1 + rng.IntN(4))
	header := "language " + language.String() + "\n"
	if language != prop.Clusterings && rng.IntN(2) == 0 {
		header += map[bool]string{true: `alphabet "ab"`, false: "alphabet {a, b, c}"}[language == prop.Strings] + "\n"
	}
	constant := func() string {
		parts := make([]string, (rng.IntN(9)+2)/3)
		for i := range parts {
			switch language {
			case prop.Strings:
				parts[i] = pick("a", "b")
			case prop.Itemsets:
				parts[i] = pick("a", "b", "c")
			default:
				parts[i] = pick("a", "b", "c", "!a", "!b")
			}
		}
		if language == prop.Strings {
			return `"` + strings.Join(parts, "") + `"`
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	calls := make([]string, predicates)
	for i := range calls {
		switch n := rng.IntN(10); {
		case language == prop.Clusterings && n < 7:
			calls[i] = fmt.Sprintf("%s(p, %s, %s)", pick("must_link", "must_not_link"), pick("a", "b", "c"), pick("b", "c", "d"))
		case language == prop.Clusterings:
			calls[i] = fmt.Sprintf("%s(p, %d)", pick("clusters_atmost", "within_cluster_distance_atmost"), 1+rng.IntN(3))
		case n < 3:
			calls[i] = fmt.Sprintf("%s_frequency(p, %s, D)", pick("minimum", "maximum"), pick("0", "1", "2", "0%", "40%", "50%", "75%", "100%"))
		case n < 5:
			calls[i] = fmt.Sprintf("length_at_%s(p, %d)", pick("most", "least"), rng.IntN(5))
		case n == 5 && language == prop.Itemsets:
			calls[i] = fmt.Sprintf("association(p, %s, D)", pick("a", "b"))
		case n < 7 && language == prop.Concepts:
			calls[i] = fmt.Sprintf("%s(p, %s)", pick("disjoint", "exhausts"), constant())
		default:
			calls[i] = fmt.Sprintf("is_more_%s(p, %s)", pick("general", "specific", "specific"), constant())
		}
	}
	return header + "query " + Formula(rng, size, func() string { return pick(calls...) })
}

// Admissible returns a test for the patterns of a TypedQuery with at most three required words.
// It evaluates the predicates on every small pattern, with all small data.
func Admissible(q *prop.Query) func(pattern []bool) bool {
	values := func(instance prop.Instance, data bool) (bits int) {
		for i, p := range q.Predicates {
			if (p.Call.Data != "") == data && p.Call.Holds(instance) {
				bits |= 1 << i
			}
		}
		return bits
	}
	fewestRows := int64(0)
	for _, p := range q.Predicates {
		if p.Call.Threshold.Share != nil {
			fewestRows = 1
		}
	}
	seen, tried := map[int]bool{}, map[string]bool{}
	for _, p := range smallPatterns(q) {
		shape := values(prop.Instance{Pattern: p}, false)
		if key := fmt.Sprint(shape, p.Items, p.Length() == 0, p.Nothing); !tried[key] {
			tried[key] = true
			for _, counts := range smallData(p, fewestRows) {
				seen[shape|values(prop.Instance{Pattern: p, Data: map[string]prop.Counts{"D": counts}}, true)] = true
			}
		}
	}
	return func(pattern []bool) bool {
		bits := 0
		for i, holds := range pattern {
			if holds {
				bits |= 1 << i
			}
		}
		return seen[bits]
	}
}

func smallData(p prop.Pattern, fewestRows int64) (all []prop.Counts) {
	for rows := fewestRows; rows <= 10; rows++ {
		for frequency := range min(rows, 4) + 1 {
			if p.Length() == 0 && frequency < rows || p.Nothing && frequency > 0 {
				continue
			}
			for _, implied := range [][]string{nil, {"a"}, {"b"}, {"a", "b"}} {
				all = append(all, prop.Counts{Rows: rows, Frequency: frequency, Implied: implied})
			}
		}
	}
	return all
}

func smallPatterns(q *prop.Query) []prop.Pattern {
	all := []prop.Pattern{{}}
	switch q.Language {
	case prop.Strings:
		letters, longest := "abx", 9
		if q.Alphabet != nil {
			letters, longest = "ab", 12
		}
		for i := 0; len(all[i].Text) < longest; i++ {
			for _, letter := range letters {
				all = append(all, prop.Pattern{Text: all[i].Text + string(letter)})
			}
		}
		return all
	case prop.Clusterings:
		return smallClusterings()
	}
	for _, item := range []string{"a", "b", "c"} {
		for _, p := range all {
			all = append(all, prop.Pattern{Items: slices.Concat(p.Items, []string{item}), Negated: p.Negated})
			if q.Language == prop.Concepts {
				all = append(all, prop.Pattern{Items: p.Items, Negated: slices.Concat(p.Negated, []string{item})})
			}
		}
	}
	for _, p := range all {
		for p.Others = 1; p.Others <= 5 && q.Alphabet == nil; p.Others++ {
			all = append(all, p)
		}
	}
	if q.Language == prop.Concepts {
		all = append(all, prop.Pattern{Nothing: true})
	}
	return all
}

func smallClusterings() (all []prop.Pattern) {
	for colouring := range 1 << 8 {
		clusters := make([][]string, 4)
		for i, object := range []string{"a", "b", "c", "d"} {
			clusters[colouring>>(2*i)&3] = append(clusters[colouring>>(2*i)&3], object)
		}
		clusters = slices.DeleteFunc(clusters, func(cluster []string) bool { return cluster == nil })
		for n := range int64(16) {
			all = append(all, prop.Pattern{Clusters: clusters, Others: n % 4, Diameter: big.NewRat(1+n/4, 1)})
		}
	}
	return all
}
