package oracle

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// Concrete returns the dimension of Definition 1.3.2 for a query like those of TypedQuery, perhaps with bare names.
// It grows every small pattern one member at a time, on every small data set. The result is exact unless the
// query has several data sets, or both a percentage and an association, and otherwise a lower bound.
func Concrete(q *prop.Query) (dimension int, exact bool) {
	w := walk{query: q, longest: map[moment]int{}, numbers: map[string]int{}, children: map[int][]int{}}
	sizes, shares, names := []int64{1}, false, map[string]bool{}
	for v, p := range q.Predicates {
		switch c := p.Call; {
		case c == nil:
			w.bare = append(w.bare, v)
		case c.Data != "":
			names[c.Data] = true
			sizes, shares, w.associates = []int64{1, 2, 3, 4, 5}, shares || c.Threshold.Share != nil, w.associates || c.Kind == prop.Association
		}
	}
	if shares && !w.associates {
		sizes = append(sizes, 6, 7, 8, 10, 20, 40)
	}
	for _, rows := range sizes {
		for _, covered := range w.dataSets(rows) {
			for _, top := range tops(q) {
				w.arrive(moment{pattern: w.number(top), rows: rows, covered: covered}, 0, false)
			}
		}
	}
	return (w.most + 1) / 2, len(names) <= 1 && (!shares || !w.associates)
}

// moment is a pattern with the rows that it covers, and the bare names that have lost their general value.
type moment struct {
	pattern int
	rows    int64
	// covered counts the rows by whether they have a, in bit 0 of the index, and b.
	covered [4]int64
	flipped int
	// fresh marks a pattern that was just reached, and can still lose rows.
	fresh bool
}

type walk struct {
	query      *prop.Query
	bare       []int
	associates bool
	patterns   []prop.Pattern
	numbers    map[string]int
	children   map[int][]int
	// longest has, for each moment, one more than the most patterns that alternate before it.
	longest map[moment]int
	most    int
}

func (w *walk) dataSets(rows int64) (all [][4]int64) {
	if !w.associates {
		return [][4]int64{{rows}}
	}
	for a := range rows + 1 {
		for b := range rows - a + 1 {
			for c := range rows - a - b + 1 {
				all = append(all, [4]int64{a, b, c, rows - a - b - c})
			}
		}
	}
	return all
}

// arrive visits a moment after so many alternating patterns. If the step is free, it may have lost any rows.
func (w *walk) arrive(at moment, before int, free bool) {
	at.fresh = free
	if w.longest[at] > before {
		return
	}
	w.longest[at] = before + 1
	for i, n := range at.covered {
		if less := at; free && n > 0 {
			less.covered[i]--
			w.arrive(less, before, true)
		}
	}
	for i := range w.bare {
		more := at
		more.flipped |= 1 << i
		w.arrive(more, before, free)
	}
	if values := w.values(at); ObeysRules(w.query)(values) && Holds(w.query.Graph, w.query.Formula, values) == (before%2 == 0) {
		before++
	}
	w.most = max(w.most, before)
	for _, child := range w.childrenOf(at.pattern) {
		next, free := at, true
		next.pattern = child
		for bit, item := range []string{"a", "b"} {
			if w.associates && slices.Contains(w.patterns[child].Items, item) && !slices.Contains(w.patterns[at.pattern].Items, item) {
				next.covered[0], next.covered[2-bit], free = 0, 0, false
			}
		}
		if w.patterns[child].Nothing {
			next.covered = [4]int64{}
		}
		w.arrive(next, before, free)
	}
}

func (w *walk) values(at moment) []bool {
	counts := prop.Counts{Rows: at.rows, Frequency: at.covered[0] + at.covered[1] + at.covered[2] + at.covered[3]}
	for bit, item := range []string{"a", "b"} {
		if at.covered[0]+at.covered[2-bit] == 0 {
			counts.Implied = append(counts.Implied, item)
		}
	}
	values := make([]bool, len(w.query.Predicates))
	for v, p := range w.query.Predicates {
		if p.Call != nil {
			values[v] = holds(p.Call, w.patterns[at.pattern], counts)
		} else {
			values[v] = (at.flipped>>slices.Index(w.bare, v)&1 == 1) == p.Antimonotone
		}
	}
	return values
}

// longEnough is past every length and number of clusters that a small query names.
const longEnough = 5

// number is the same for long patterns that small constants cannot tell apart, whatever is added to them.
func (w *walk) number(p prop.Pattern) int {
	p.Others = min(p.Others, longEnough)
	key := fmt.Sprint(p)
	if len(p.Text) >= longEnough {
		key = p.Text[:2] + "…" + p.Text[len(p.Text)-2:]
		for _, predicate := range w.query.Predicates {
			key += fmt.Sprint(predicate.Call != nil && strings.Contains(p.Text, predicate.Call.Constant.Text))
		}
	}
	if _, known := w.numbers[key]; !known {
		w.numbers[key], w.patterns = len(w.patterns), append(w.patterns, p)
	}
	return w.numbers[key]
}

// tops returns the most general patterns.
func tops(q *prop.Query) (all []prop.Pattern) {
	if q.Language != prop.Clusterings {
		return []prop.Pattern{{}}
	}
	for diameter := range int64(4) {
		all = append(all, prop.Pattern{Clusters: [][]string{{"a", "b", "c", "d"}}, Diameter: big.NewRat(1+diameter, 1)})
	}
	return all
}

func (w *walk) childrenOf(pattern int) []int {
	if _, known := w.children[pattern]; !known {
		w.children[pattern] = nil
		for _, child := range moreSpecific(w.query, w.patterns[pattern]) {
			w.children[pattern] = append(w.children[pattern], w.number(child))
		}
	}
	return w.children[pattern]
}

// moreSpecific returns the patterns one step below p.
func moreSpecific(q *prop.Query, p prop.Pattern) (all []prop.Pattern) {
	padded := p
	padded.Others++
	switch {
	case p.Nothing:
		return nil
	case q.Language == prop.Strings:
		letters := q.Alphabet
		if letters == nil {
			letters = []string{"a", "b", "x"}
		}
		for _, letter := range letters {
			all = append(all, prop.Pattern{Text: letter + p.Text}, prop.Pattern{Text: p.Text + letter})
		}
		return all
	case q.Language == prop.Clusterings:
		for _, finer := range append(splits(p), padded) {
			for diameter := range p.Diameter.Num().Int64() {
				finer.Diameter = big.NewRat(1+diameter, 1)
				all = append(all, finer)
			}
		}
		return all
	case q.Alphabet == nil:
		all = append(all, padded)
	}
	for _, item := range slices.DeleteFunc([]string{"a", "b", "c"}, func(item string) bool { return slices.Contains(p.Symbols(), item) }) {
		all = append(all, prop.Pattern{Items: sorted(p.Items, item), Negated: p.Negated, Others: p.Others})
		if q.Language == prop.Concepts {
			all = append(all, prop.Pattern{Items: p.Items, Negated: sorted(p.Negated, item), Others: p.Others})
		}
	}
	if q.Language == prop.Concepts {
		all = append(all, prop.Pattern{Nothing: true})
	}
	return all
}

func sorted(items []string, more string) []string {
	return slices.Sorted(slices.Values(append(slices.Clone(items), more)))
}

// splits returns the clusterings that have one cluster of p in two.
func splits(p prop.Pattern) (all []prop.Pattern) {
	for i, cluster := range p.Clusters {
		for moved := 1; moved < 1<<(len(cluster)-1); moved++ {
			halves := make([][]string, 2)
			for j, object := range cluster {
				halves[moved>>j&1] = append(halves[moved>>j&1], object)
			}
			clusters := slices.Concat(p.Clusters[:i], halves, p.Clusters[i+1:])
			slices.SortFunc(clusters, slices.Compare)
			all = append(all, prop.Pattern{Clusters: clusters, Others: p.Others})
		}
	}
	return all
}

// Alternates says whether instances, from specific to general, are strictly nested strings or sets, have their
// frequencies in the rows that each data set lists, and give the built-in predicates the values of a chain.
func Alternates(q *prop.Query, instances []prop.Instance, rows func(data string) []prop.Pattern, pattern func(i int) []bool) bool {
	for i, at := range instances {
		p := at.Pattern
		if i > 0 && q.Language != prop.Clusterings && (!isPart(p, instances[i-1].Pattern) || isPart(instances[i-1].Pattern, p)) {
			return false
		}
		if p.Diameter == nil {
			p.Diameter = new(big.Rat)
		}
		for v, predicate := range q.Predicates {
			if c := predicate.Call; c != nil && holds(c, p, countsIn(rows(c.Data), p)) != pattern(i)[v] {
				return false
			}
		}
		if !ObeysRules(q)(pattern(i)) || Holds(q.Graph, q.Formula, pattern(i)) != (i%2 == 0) {
			return false
		}
	}
	return true
}

func countsIn(rows []prop.Pattern, p prop.Pattern) prop.Counts {
	counts := prop.Counts{Rows: int64(len(rows)), Implied: []string{"a", "b"}}
	for _, row := range rows {
		row.Negated = slices.DeleteFunc([]string{"a", "b", "c"}, func(item string) bool { return slices.Contains(row.Items, item) })
		if isPart(p, row) {
			counts.Frequency++
			counts.Implied = slices.DeleteFunc(counts.Implied, func(item string) bool { return !slices.Contains(row.Items, item) })
		}
	}
	return counts
}

// NestedQuery is a TypedQuery that is made to alternate, in one of three shapes: as an exclusive or, as a union
// of conjunctions, or as the negation of one. It may have a bare name, with a rule.
func NestedQuery(rng *rand.Rand, predicates int) string {
	header, calls := typedCalls(rng, predicates)
	if rng.IntN(3) == 0 {
		calls = append(calls, "m")
		header += []string{"", "antimonotone m\n", "rule " + calls[0] + " -> m\n"}[rng.IntN(3)]
	}
	leaf := func() string { return []string{"", "!"}[rng.IntN(2)] + calls[rng.IntN(len(calls))] }
	shape, parts := rng.IntN(3), make([]string, 3+rng.IntN(6))
	for i := range parts {
		parts[i] = Formula(rng, 1+rng.IntN(2), leaf)
		if shape > 0 {
			parts[i] = leaf() + " & " + leaf() + " & " + leaf()
		}
	}
	return header + "query " + []string{"(", "(", "!("}[shape] + strings.Join(parts, []string{" ^ ", " | ", " | "}[shape]) + ")"
}
