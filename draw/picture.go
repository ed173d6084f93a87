// Package draw pictures the solution set of a query, as Figure 1.2 of the paper does: the
// Hasse diagram of its patterns, or for a larger query its components as layers.
//
// [New] has the shape of call that package [job] describes. Its [Picture] is written as SVG or as DOT.
package draw

import (
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// MaxPredicates is the most predicates whose patterns are all drawn. The widest row then has 20 patterns, which still fit a page.
const MaxPredicates = 6

// Picture is a drawing that is yet to be laid out. More general is higher.
type Picture struct {
	// Result bounds the dimension. After a stop its answer is Undecided, and the picture has only a title that says so.
	theta.Result

	title string
	// patterns is indexed by the set of the monotone predicates that hold, as bits.
	// It is nil if only layers are drawn.
	patterns []box
	edges    []edge
	layers   []box
	legend   []legendEntry
}

type box struct {
	label string
	style
}

type edge struct {
	general, specific int
	style
}

type legendEntry struct {
	swatch *style
	text   string
}

type style struct {
	fill, line, ink string
	thickness       int
	dashed          bool
}

func plain() style        { return style{fill: "white", line: "#888888", ink: "black", thickness: 1} }
func inadmissible() style { return style{"white", "#cccccc", "#999999", 1, true} }

// member is the style of a component's patterns. The tints stay apart for colour-blind readers.
func member(component int) style {
	tints := [...]string{"#9fd0f0", "#f5c877", "#8fd6bf", "#e3b5d0", "#f5ee9a", "#ebab80"}
	s := plain()
	s.fill = tints[component%len(tints)]
	return s
}

func (s style) onChain() style {
	s.line, s.thickness, s.dashed = "black", 3, false
	return s
}

// New draws a query. The options are those of theta.Decompose.
func New(ctx context.Context, q *prop.Query, options ...theta.Options) (*Picture, error) {
	d, err := theta.Decompose(ctx, q, append(slices.Clone(options), theta.WithBorders(0))...)
	if d == nil {
		return nil, err
	}
	p := &Picture{Result: d.Result, title: fmt.Sprintf("dimension %d, over all patterns", d.Upper)}
	if d.Scope == proofs.Admissible {
		p.title = fmt.Sprintf("dimension %d, over the admissible patterns", d.Upper)
	}
	switch {
	case err != nil:
	case len(q.Predicates) > MaxPredicates:
		p.addLayers(d)
	default:
		err = p.addLattice(ctx, d)
	}
	if limits.Stopped(err) {
		p.Answer, p.title = job.Undecided, fmt.Sprintf("unfinished: the dimension is at least %d and at most %d", d.Lower, d.Upper)
		return p, err
	}
	if err != nil {
		return nil, err
	}
	if d.Doubt != "" {
		p.note("the rules may be incomplete: " + d.Doubt)
	}
	return p, nil
}

// MarshalJSON writes what theta draw prints, less the name of the file.
func (p *Picture) MarshalJSON() ([]byte, error) {
	var dimension *int
	if p.Exact() {
		dimension = &p.Upper
	}
	return jobs.Marshal(struct {
		Lattice   bool `json:"lattice"`
		Dimension *int `json:"dimension"`
		answers.Scope
	}{p.IsLattice(), dimension, answers.Scope{Scope: p.Scope, Incomplete: p.Doubt}})
}

// IsLattice reports whether the picture has all patterns, and not only layers.
func (p *Picture) IsLattice() bool { return p.patterns != nil }

func (p *Picture) note(text string) { p.legend = append(p.legend, legendEntry{text: text}) }

func (p *Picture) explain(s style, text string) { p.legend = append(p.legend, legendEntry{&s, text}) }

func (p *Picture) addLayers(d *theta.Decomposition) {
	// Of many components, only so many at each end are drawn, which keeps the picture to about a page.
	const first, last = 10, 2
	lets, formulas := d.Query.Print(d.Subqueries()...)
	hidden := len(formulas) - first - last
	for i, formula := range formulas {
		gap := box{"patterns that are not solutions", plain()}
		switch {
		case hidden > 1 && i == first:
			p.layers = append(p.layers, box{fmt.Sprintf("… %d more components, with non-solutions around each …", hidden), plain()})
			continue
		case hidden > 1 && i > first && i < first+hidden:
			continue
		case i > 0 && (hidden <= 1 || i != first+hidden):
			p.layers = append(p.layers, gap)
		}
		p.layers = append(p.layers, box{fmt.Sprintf("component %d: %s", i+1, formula), member(i)})
	}
	if len(formulas) == 0 {
		p.layers = []box{{"no pattern is a solution", plain()}}
	}
	p.note(fmt.Sprintf("More general is higher. With %d predicates, only the layers are drawn.", len(d.Query.Predicates)))
	p.define(lets)
}

func (p *Picture) define(lets []prop.Let) {
	const most = 12 // more would make the legend taller than the picture
	if len(lets) > most {
		p.note(fmt.Sprintf("The formulas use %d definitions, such as %s; theta decompose prints them.", len(lets), lets[0].Name))
		return
	}
	for _, let := range lets {
		p.note(let.Name + " = " + let.Formula)
	}
}
