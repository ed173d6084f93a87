package draw

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func drawn(t *testing.T, text string) (*prop.Query, *Picture) {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	p, err := New(t.Context(), q)
	require.NoError(t, err, text)
	return q, p
}

// texts returns the text of a picture, which must be well-formed XML.
func texts(t *testing.T, svg []byte) string {
	var all strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all.String()
		}
		require.NoError(t, err)
		if text, ok := token.(xml.CharData); ok {
			all.Write(text)
		}
	}
}

func (b box) text() string { return strings.Join(b.lines, " ") }

func labels(p *Picture, test func(style) bool) (found []string) {
	for _, b := range p.patterns {
		if test(b.style) {
			found = append(found, b.text())
		}
	}
	return found
}

func TestFigure12(t *testing.T) {
	q, err := prop.ReadQuery("../examples/queries/overlap.query")
	require.NoError(t, err)
	structural, err := Draw(t.Context(), q, Options{Search: theta.Structural(), Paper: true})
	require.NoError(t, err)
	admissible, err := Draw(t.Context(), q, Options{Paper: true})
	require.NoError(t, err)

	in := func(component int) func(style) bool {
		return func(s style) bool { return s.fill == member(component).fill }
	}
	assert.Equal(t, []string{"{m4}", "{m3, m4}"}, labels(structural, in(0)))
	assert.Equal(t, []string{"{}"}, labels(structural, in(1)))
	assert.Equal(t, []string{"{}", "{m3}", "{m3, m4}"}, labels(structural, func(s style) bool { return s == s.onChain() }))
	assert.Equal(t, []string{"{}", "{m4}"}, labels(admissible, in(0)))
	assert.Equal(t, []string{"{m3}", "{m3, m4}"}, labels(admissible, func(s style) bool { return s.dashed }))

	for name, p := range map[string]*Picture{"structural": structural, "admissible": admissible} {
		committed, err := os.ReadFile("../docs/figure-" + name + ".svg")
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(string(committed), "\r", ""), string(p.SVG()), "draw the figure again, as docs/plans.md shows")
	}
}

func TestLatticesAgreeWithTheDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for range 150 {
		q, _ := drawn(t, oracle.Query(rng, 1+rng.IntN(MaxPredicates), 1+rng.IntN(12), rng.IntN(3)))
		p, err := Draw(t.Context(), q, Options{Inadmissible: true})
		require.NoError(t, err)
		dimension, components := oracle.Components(q, oracle.ObeysRules(q))
		onChain := 0
		for point, b := range p.patterns {
			want := plain()
			if components[point] > 0 {
				want = member(components[point] - 1)
			} else if !oracle.ObeysRules(q)(oracle.Pattern(q, point)) {
				want = inadmissible()
			}
			if b.style != want {
				require.False(t, want.dashed)
				require.Equal(t, want.onChain(), b.style)
				onChain++
			}
		}
		require.Equal(t, max(2*dimension-1, 0), onChain)
		require.Len(t, p.edges, len(q.Predicates)*len(p.patterns)/2)
		require.Contains(t, texts(t, p.SVG()), p.patterns[len(p.patterns)-1].lines[0])
	}
}

func TestOnlyAdmissiblePatternsAreDrawnPastFourPredicates(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 5))
	for range 200 {
		q, p := drawn(t, oracle.Query(rng, 5+rng.IntN(4), 1+rng.IntN(20), rng.IntN(6)))
		if len(q.Predicates) <= 4 {
			continue // a random formula need not use them all
		}
		dimension, components := oracle.Components(q, oracle.ObeysRules(q))
		var points []int
		for point := range components {
			if oracle.ObeysRules(q)(oracle.Pattern(q, point)) {
				points = append(points, point)
			}
		}
		if !p.IsLattice() {
			require.Greater(t, len(points), MaxPatterns/2)
			requireChainThroughLayers(t, q, p, components, dimension)
			continue
		}
		require.Len(t, p.patterns, len(points))
		require.Equal(t, len(points) < len(components), p.LeavesOut())
		var covers, edges [][2]int
		for i, upper := range points {
			require.Equal(t, q.Label(oracle.Pattern(q, upper)), p.patterns[i].text())
			require.Equal(t, components[upper]-1, p.patterns[i].component)
			for j, lower := range points[:i] {
				between := func(m int) bool { return m != upper && m != lower && m&upper == m && m&lower == lower }
				if lower&upper == lower && !slices.ContainsFunc(points, between) {
					covers = append(covers, [2]int{i, j})
				}
			}
		}
		for _, e := range p.edges {
			edges = append(edges, [2]int{e.general, e.specific})
		}
		require.ElementsMatch(t, covers, edges)
		require.Len(t, labels(p, func(s style) bool { return s == s.onChain() }), max(2*dimension-1, 0))
		requireBoxesApart(t, p)
	}
}

func requireChainThroughLayers(t *testing.T, q *prop.Query, p *Picture, components []int, dimension int) {
	require.Len(t, p.layers, max(2*dimension-1, 1))
	points := map[string]int{}
	for point := range components {
		points[q.Label(oracle.Pattern(q, point))] = point
	}
	above := len(components) - 1
	for i, l := range p.layers[:max(2*dimension-1, 0)] {
		point := points[l.label]
		require.True(t, oracle.ObeysRules(q)(oracle.Pattern(q, point)))
		require.Equal(t, point, point&above)
		require.Equal(t, []int{i/2 + 1, 0}[i%2], components[point])
		above = point
	}
}

func requireBoxesApart(t *testing.T, p *Picture) {
	places, _ := p.layOut()
	for i, a := range p.patterns {
		require.GreaterOrEqual(t, places[i].x, a.width()/2)
		for j, b := range p.patterns[:i] {
			distance := max(places[i].x-places[j].x, places[j].x-places[i].x)
			require.True(t, a.rank != b.rank || 2*distance > a.width()+b.width())
		}
	}
}

func TestThresholdsOnOneQuantityAreOneColumn(t *testing.T) {
	text := "false"
	for n := range 12 {
		text += fmt.Sprintf(" ^ length_at_most(p, %d)", n)
	}
	_, p := drawn(t, text)
	assert.Len(t, p.patterns, 13)
	assert.Len(t, p.edges, 12)
}

func TestLabelsListThePredicatesThatHold(t *testing.T) {
	q, p := drawn(t, "antimonotone a; query a & m")
	solution := func(s style) bool { return s.fill == member(0).fill }
	assert.Equal(t, []string{"{a, m}"}, labels(p, solution))

	p, err := Draw(t.Context(), q, Options{Paper: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"{m}"}, labels(p, solution))
	assert.Equal(t, "{!a, m}", p.patterns[3].text())
	assert.Contains(t, p.title, "a & m")
}

func TestLargeQueriesShowLayers(t *testing.T) {
	_, p := drawn(t, "a | b & !c | d & e & f & g")
	assert.False(t, p.IsLattice())
	assert.Len(t, p.layers, 3)

	_, p = drawn(t, "x"+strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyzABCD", ""), " ^ x"))
	text := texts(t, p.SVG())
	assert.Contains(t, text, "3 more components")
	assert.Contains(t, text, "component 15:")
}

func TestTextStaysText(t *testing.T) {
	_, p := drawn(t, `covers(p, "</text><script>&amp;\\N\"")`)
	assert.Contains(t, texts(t, p.SVG()), `covers(p, "</text><script>&amp;\\N\"")`)
	assert.Contains(t, string(p.DOT()), `&lt;/text&gt;&lt;script&gt;&amp;amp;\\\\N`)

	_, p = drawn(t, `a ^ b ^ c ^ d ^ e ^ f ^ g ^ covers(p, "</title><script>\\N")`)
	require.False(t, p.IsLattice())
	assert.Contains(t, texts(t, p.SVG()), `covers(p, "</title><script>\\N")`)
	assert.NotContains(t, string(p.SVG()), "<script>")
	assert.Contains(t, string(p.DOT()), `covers(p, \"</title><script>\\\\N\")`)
	assert.Equal(t, `"a\"]; \\N &amp;lt;"`, quoteDOT(`a"]; \N &lt;`))
}

func TestAStoppedPictureSaysSo(t *testing.T) {
	q, finished := drawn(t, "rule a -> b; query a | b & !c")
	data, err := finished.MarshalJSON()
	require.NoError(t, err)
	assert.JSONEq(t, `{"lattice":true,"dimension":2,"scope":"admissible"}`, string(data))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, err := New(ctx, q)
	require.True(t, limits.Stopped(err))
	assert.Equal(t, job.Undecided, p.Answer)
	assert.Contains(t, texts(t, p.SVG()), "unfinished")
	assert.NotContains(t, string(p.DOT()), "<table", "Graphviz refuses an empty legend")
}
