package draw

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"os"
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

func labels(p *Picture, test func(style) bool) (found []string) {
	for _, b := range p.patterns {
		if test(b.style) {
			found = append(found, b.label)
		}
	}
	return found
}

func TestFigure12(t *testing.T) {
	q, err := prop.ReadQuery("../examples/queries/overlap.query")
	require.NoError(t, err)
	structural, err := New(t.Context(), q, theta.Structural())
	require.NoError(t, err)
	admissible, err := New(t.Context(), q)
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
		q, p := drawn(t, oracle.Query(rng, 1+rng.IntN(MaxPredicates), 1+rng.IntN(12), rng.IntN(3)))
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
		require.Contains(t, texts(t, p.SVG()), p.patterns[len(p.patterns)-1].label)
	}
}

func TestAntimonotonePredicatesAreShownNegated(t *testing.T) {
	_, p := drawn(t, "antimonotone a; query a & m")
	assert.Equal(t, []string{"{m}"}, labels(p, func(s style) bool { return s.fill == member(0).fill }))
	assert.Equal(t, "{!a, m}", p.patterns[3].label)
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
}
