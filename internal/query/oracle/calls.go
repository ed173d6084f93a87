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
	header, calls := typedCalls(rng, predicates)
	return header + "query " + Formula(rng, size, func() string { return calls[rng.IntN(len(calls))] })
}

func typedCalls(rng *rand.Rand, predicates int) (header string, calls []string) {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	language := prop.Language(1 + rng.IntN(4))
	header = "language " + language.String() + "\n"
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
	calls = make([]string, predicates)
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
	return header, calls
}

// hasSmallConstants reports whether Admissible is exact for a query: whether its constants are like those of TypedQuery.
func hasSmallConstants(q *prop.Query) bool {
	symbols, words := []string{"a", "b", "c"}, 0
	if q.Language == prop.Strings {
		symbols = symbols[:2]
	}
	for _, p := range q.Predicates {
		c := p.Call
		if c == nil {
			continue
		}
		if c.Kind == prop.IsMoreSpecific && q.Language == prop.Strings {
			words++
		}
		share, clustering := c.Threshold.Share, q.Language == prop.Clusterings
		switch {
		case words > 3, c.Kind.Weighs(), size(c.Constant) > 3, !within(c.Constant.Symbols(), symbols), c.N > 4, c.Threshold.Count > 2,
			share != nil && !slices.Contains([]string{"0", "2/5", "1/2", "3/4", "1"}, share.RatString()),
			c.Kind == prop.Association && !within([]string{c.Item}, symbols[:2]),
			(c.Kind == prop.MustLink || c.Kind == prop.MustNotLink) && !within(c.Objects[:], []string{"a", "b", "c", "d"}),
			c.Distance != nil && !slices.Contains([]string{"1", "2", "3"}, c.Distance.RatString()),
			clustering && (c.N > 3 || c.Data != ""):
			return false
		}
	}
	return q.Alphabet == nil || slices.Equal(q.Alphabet, symbols)
}

// Admissible returns a test for the patterns of a TypedQuery with at most three required words.
// It evaluates the built-in predicates on every small pattern, with all small data. Bare names may have any values.
func Admissible(q *prop.Query) func(pattern []bool) bool {
	// about has the bits of the predicates on each data set, and under "" those on the pattern alone.
	about, fewestRows := map[string]int{}, map[string]int64{}
	for i, p := range q.Predicates {
		if p.Call == nil {
			continue
		}
		about[p.Call.Data] |= 1 << i
		if p.Call.Threshold.Share != nil {
			fewestRows[p.Call.Data] = 1
		}
	}
	values := func(data string, p prop.Pattern, counts prop.Counts) (bits int) {
		for i, predicate := range q.Predicates {
			if about[data]>>i&1 == 1 && holds(predicate.Call, p, counts) {
				bits |= 1 << i
			}
		}
		return bits
	}
	type situation struct {
		shape          int
		items          string
		empty, nothing bool
	}
	// The data sets are independent of each other, so each situation has a set of values for each of them.
	seen := map[situation]map[string]map[int]bool{}
	for _, p := range smallPatterns(q) {
		key := situation{values("", p, prop.Counts{}), strings.Join(p.Items, ""), size(p) == 0, p.Nothing}
		if seen[key] != nil {
			continue
		}
		seen[key] = map[string]map[int]bool{"": {key.shape: true}}
		for data := range about {
			if data == "" {
				continue
			}
			seen[key][data] = map[int]bool{}
			for _, counts := range smallData(p, fewestRows[data]) {
				seen[key][data][values(data, p, counts)] = true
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
		for _, possible := range seen {
			fits := true
			for data, mask := range about {
				fits = fits && possible[data][bits&mask]
			}
			if fits {
				return true
			}
		}
		return false
	}
}

func smallData(p prop.Pattern, fewestRows int64) (all []prop.Counts) {
	for rows := fewestRows; rows <= 10; rows++ {
		for frequency := range min(rows, 4) + 1 {
			if size(p) == 0 && !p.Nothing && frequency < rows || p.Nothing && frequency > 0 {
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
	if !q.HasCalls() {
		return all
	}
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
