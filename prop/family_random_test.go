package prop_test

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/prop"
)

// A generated text comes with a function that works out its meaning directly, on 64 patterns at once.
type (
	scope       map[string]int
	randomValue struct {
		text string
		of   func(scope) int
	}
	randomFormula struct {
		text string
		of   func(scope) uint64
	}
	familyGenerator struct {
		*rand.Rand
		// mentioned collects the predicates, in order, while a meaning is worked out.
		mentioned []string
	}
)

func patternsOf(name string) uint64 {
	hash := fnv.New64()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(hash.Sum64(), 0)).Uint64()
}

func (g *familyGenerator) mention(format string, args ...any) uint64 {
	name := fmt.Sprintf(format, args...)
	if !slices.Contains(g.mentioned, name) {
		g.mentioned = append(g.mentioned, name)
	}
	return patternsOf(name)
}

func (g *familyGenerator) value(names []string, depth int) randomValue {
	if depth == 0 {
		name, n := names[g.IntN(len(names))], g.IntN(4)
		if g.IntN(3) == 0 {
			return randomValue{strconv.Itoa(n), func(scope) int { return n }}
		}
		return randomValue{name, func(s scope) int { return s[name] }}
	}
	a, b := g.value(names, depth-1), g.value(names, g.IntN(depth))
	forms := []struct {
		format string
		of     func(x, y float64) float64
	}{
		{"(%s + %s)", func(x, y float64) float64 { return x + y }},
		{"(%s-%s-1)", func(x, y float64) float64 { return x - y - 1 }},
		{"(1 + %s*-%s)", func(x, y float64) float64 { return 1 - x*y }},
		{"((%s - %s)/2)", func(x, y float64) float64 { return math.Floor((x - y) / 2) }},
		{"((%s - %s) %% 3)", func(x, y float64) float64 { return math.Mod(x-y+3e6, 3) }},
		{"(-%s^2 + %s)", func(x, y float64) float64 { return y - x*x }},
		{"min(%s, %s, 2)", func(x, y float64) float64 { return min(x, y, 2) }},
		{"max(%s, %s)", math.Max},
	}
	if depth == 1 && g.IntN(4) == 0 {
		return randomValue{fmt.Sprintf("(ceil(%s/4 - %s/2) + floor(%[1]s/-2))", a.text, b.text), func(s scope) int {
			x, y := float64(a.of(s)), float64(b.of(s))
			return int(math.Ceil(x/4-y/2) + math.Floor(x/-2))
		}}
	}
	form := forms[g.IntN(len(forms))]
	return randomValue{fmt.Sprintf(form.format, a.text, b.text), func(s scope) int { return int(form.of(float64(a.of(s)), float64(b.of(s)))) }}
}

// indices returns some text that ends in a colon, the names in scope behind it, and their values.
func (g *familyGenerator) indices(names []string) (string, []string, func(scope) []scope) {
	name, a, b := fmt.Sprint("i", len(names)), g.value(names, g.IntN(2)), g.value(names, g.IntN(2))
	text, listed := fmt.Sprintf("%s in max(%s, -1)..min(%s, 4)", name, a.text, b.text), g.IntN(3) == 0
	if listed {
		text = fmt.Sprintf("%s in {%s, %s, 1}", name, a.text, b.text)
	}
	names = append(slices.Clone(names), name)
	then := func(s scope) []scope { return []scope{s} }
	switch g.IntN(5) {
	case 0:
		var rest string
		rest, names, then = g.indices(names)
		text += ", " + rest
	case 1:
		c := g.value(names, 1)
		text += fmt.Sprintf(" if %s != 2 and %[1]s <= %s:", name, c.text)
		then = func(s scope) []scope {
			return slices.DeleteFunc([]scope{s}, func(s scope) bool { return s[name] == 2 || s[name] > c.of(s) })
		}
	default:
		text += ":"
	}
	return text, names, func(s scope) (all []scope) {
		values := []int{a.of(s), b.of(s), 1}
		if !listed {
			values = slices.DeleteFunc([]int{-1, 0, 1, 2, 3, 4}, func(i int) bool { return i < a.of(s) || i > b.of(s) })
		}
		for _, v := range values {
			inner := maps.Clone(s)
			inner[name] = v
			all = append(all, then(inner)...)
		}
		return all
	}
}

func (g *familyGenerator) predicate(names []string) randomFormula {
	a, b, name := g.value(names, g.IntN(3)), g.value(names, 0), names[g.IntN(len(names))]
	forms := []randomFormula{
		{"x[" + a.text + "]", func(s scope) uint64 { return g.mention("x[%d]", a.of(s)) }},
		{"y[" + a.text + ", " + b.text + "]", func(s scope) uint64 { return g.mention("y[%d,%d]", a.of(s), b.of(s)) }},
		{"length_at_most(p, 1 + " + a.text + "%5)", func(s scope) uint64 { return g.mention("length_at_most(p, %d)", 1+(a.of(s)+5e6)%5) }},
		{"minimum_frequency(p, " + b.text + "%7*10%, D[" + name + "])", func(s scope) uint64 {
			return g.mention(`minimum_frequency(p, %d%%, "D[%d]")`, (b.of(s)+7e6)%7*10, s[name])
		}},
		{`covers(p, "ab"^(` + a.text + "%3))", func(s scope) uint64 { return g.mention("covers(p, %q)", strings.Repeat("ab", (a.of(s)+3e6)%3)) }},
		{`or(w in {u, "v w"}: z[w])`, func(scope) uint64 { return g.mention(`z["u"]`) | g.mention(`z["v w"]`) }},
		{`xor(w in {u, v}: w)`, func(scope) uint64 { return g.mention("u") ^ g.mention("v") }},
	}
	return forms[g.IntN(len(forms))]
}

func (g *familyGenerator) formula(names []string, depth int) randomFormula {
	if depth == 0 {
		return g.predicate(names)
	}
	indices, inner, scopes := g.indices(names)
	body, last, k := g.formula(inner, g.IntN(depth)), g.formula(names, g.IntN(depth)), g.value(names, g.IntN(2))
	forms := []struct {
		opening string
		holds   func(count, operands, k int) bool
	}{
		{"and(", func(count, operands, _ int) bool { return count == operands }},
		{"|(", func(count, _, _ int) bool { return count > 0 }},
		{"^(", func(count, _, _ int) bool { return count%2 == 1 }},
		{"at_least(" + k.text + ", ", func(count, _, k int) bool { return count >= k }},
		{"at_most(" + k.text + ", ", func(count, _, k int) bool { return count <= k }},
		{"exactly(" + k.text + ", ", func(count, _, k int) bool { return count == k }},
	}
	form, hasLast := forms[g.IntN(len(forms))], g.IntN(2) == 0
	text := form.opening + indices + " !" + body.text
	if hasLast {
		text += ", [" + last.text + "]"
	}
	return randomFormula{text + ")", func(s scope) (result uint64) {
		var operands []uint64
		for _, inner := range scopes(s) {
			operands = append(operands, ^body.of(inner))
		}
		if hasLast {
			operands = append(operands, last.of(s))
		}
		for pattern := range 64 {
			count := 0
			for _, operand := range operands {
				count += int(operand >> pattern & 1)
			}
			if form.holds(count, len(operands), k.of(s)) {
				result |= 1 << pattern
			}
		}
		return result
	}}
}

func TestRandomFamiliesMeanWhatCountingGives(t *testing.T) {
	g := &familyGenerator{Rand: rand.New(rand.NewPCG(1, 1))}
	for round := range 2000 {
		f, n := g.formula([]string{"n", "k"}, 1+g.IntN(3)), g.IntN(5)
		header := []string{"param n, k = n - 1;", "param n = 7 param k = n - 1 query ", "param k = n - 1;"}[round%3]
		q, err := prop.NewFamily("q", header+f.text).Query(prop.Value{Name: "n", Integer: int64(n)})
		require.NoError(t, err, f.text)
		g.mentioned = nil
		want := f.of(scope{"n": n, "k": n - 1})
		// The second text is the one of a claim, and the third is printed from the graph.
		for _, read := range []*prop.Query{q, parse(t, q.Text()), parse(t, q.With(q.Formula.Not()).Text())} {
			var names []string
			var variables []uint64
			for _, p := range read.Predicates {
				names, variables = append(names, p.Name), append(variables, patternsOf(p.Name))
			}
			require.Equal(t, g.mentioned, names, f.text)
			got := (&circuit.Circuit{Graph: read.Graph}).Evaluate(variables, nil).Of(read.Formula)
			if !strings.HasSuffix(read.Text(), f.text) {
				got = ^got
			}
			require.Equal(t, want, got, "n = %d: %s", n, f.text)
		}
	}
}

func TestTheBuilderCounts(t *testing.T) {
	// Bit p of column v is bit v of the number p, so the 64 patterns are all those of six predicates.
	columns := []uint64{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000}
	for n := range len(columns) + 1 {
		for _, k := range []int{math.MinInt, -1, 0, 1, 2, 3, 4, 5, 6, 7, math.MaxInt} {
			b := prop.NewBuilder(prop.AnyLanguage)
			var operands []prop.Formula
			for i := range n {
				operands = append(operands, b.Monotone(fmt.Sprintf("x[%d]", i)))
			}
			least, most, exactly := b.AtLeast(k, operands...), b.AtMost(k, operands...), b.Exactly(k, operands...)
			q, err := b.Query(exactly)
			require.NoError(t, err)
			values := (&circuit.Circuit{Graph: q.Graph}).Evaluate(columns[:n], nil)
			for pattern := range 1 << n {
				count := bits.OnesCount(uint(pattern))
				holds := func(f prop.Formula) bool { return values.Of(f)>>pattern&1 == 1 }
				require.Equal(t, []bool{count >= k, count <= k, count == k}, []bool{holds(least), holds(most), holds(exactly)})
			}
		}
	}
}
