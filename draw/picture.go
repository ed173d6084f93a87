// Package draw pictures the solution set of a query, as Figure 1.2 of the paper does: the
// Hasse diagram of its patterns, or for a larger query its components as layers, with a chain through them.
//
// [Draw] has the shape of call that package [job] describes. Its [Picture] is written as SVG or as DOT.
package draw

import (
	"cmp"
	"context"
	"fmt"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

const (
	// MaxPredicates is the most predicates of which all patterns can be drawn. The widest row then has 20, which still fit a page.
	MaxPredicates = 6
	// MaxPatterns is the most patterns in a Hasse diagram.
	MaxPatterns = 1 << MaxPredicates
	// fewPredicates is the size of Figure 1.2. Up to it, a picture has room for the patterns that are not admissible.
	fewPredicates = 4
)

// Options adjust Draw. The zero value is ready for use.
type Options struct {
	// Search has the options of theta.Decompose.
	Search theta.Options
	// Inadmissible adds the patterns that are not admissible, for up to MaxPredicates predicates. Up to 4, they are always drawn.
	Inadmissible bool
	// Paper labels a Hasse diagram as the paper does, and not as answers do: by the monotone forms of the
	// predicates, which become m1, m2, … if any name is long.
	Paper bool
}

// Picture is a drawing that is yet to be laid out. More general is higher.
type Picture struct {
	// Result bounds the dimension. After a stop its answer is Undecided, and the picture has only a title that says so.
	theta.Result

	title string
	// patterns is nil if only layers are drawn. Each comes after those that are more specific.
	patterns []node
	edges    []edge
	leftOut  bool
	layers   []layer
	legend   []legendEntry
}

// box is some lines of text in a frame.
type box struct {
	lines []string
	style
}

// edge joins two patterns, by their indices.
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

// New is short for Draw with only Options.Search.
func New(ctx context.Context, q *prop.Query, options ...theta.Options) (*Picture, error) {
	return Draw(ctx, q, Options{Search: jobs.Merge(options)})
}

// Draw pictures a query as a Hasse diagram if that fits a page, and otherwise as layers.
func Draw(ctx context.Context, q *prop.Query, settings ...Options) (*Picture, error) {
	options := jobs.Merge(settings)
	d, err := theta.Decompose(ctx, q, options.Search, theta.WithBorders(0))
	if d == nil {
		return nil, err
	}
	p := &Picture{Result: d.Result, title: fmt.Sprintf("dimension %d, over all patterns", d.Upper)}
	if d.Scope == proofs.Admissible {
		p.title = fmt.Sprintf("dimension %d, over the admissible patterns", d.Upper)
	}
	if err == nil {
		err = p.compose(ctx, d, options)
	}
	if limits.Stopped(err) {
		p.Answer, p.title = job.Undecided, fmt.Sprintf("unfinished: the dimension is at least %d and at most %d", d.Lower, d.Upper)
		return p, err
	}
	if err != nil {
		return nil, err
	}
	if p.Doubt != "" {
		p.note("the rules may be incomplete: " + p.Doubt)
	}
	return p, nil
}

func (p *Picture) compose(ctx context.Context, d *theta.Decomposition, options Options) error {
	predicates := len(d.Query.Predicates)
	points, doubt, err := admissiblePoints(ctx, d)
	if err != nil {
		return err
	}
	if points == nil {
		p.addLayers(d, "There are too many patterns to draw.")
		return nil
	}
	p.Doubt = cmp.Or(p.Doubt, doubt)
	asked := options.Inadmissible && predicates <= MaxPredicates
	if asked || predicates <= fewPredicates {
		points = withInadmissible(points, predicates)
	}
	nodes, fit := labelled(d.Query, points, options.Paper)
	if !fit && !asked && predicates > fewPredicates {
		p.addLayers(d, "The labels of all patterns would not fit a page.")
		return nil
	}
	p.addLattice(d, nodes, options.Paper)
	return nil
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

// IsLattice reports whether the picture is a Hasse diagram, and not only layers.
func (p *Picture) IsLattice() bool { return p.patterns != nil }

// LeavesOut reports whether the picture is a Hasse diagram without the patterns that are not admissible, and there are some.
func (p *Picture) LeavesOut() bool { return p.leftOut }

func (p *Picture) note(text string) { p.legend = append(p.legend, legendEntry{text: text}) }

func (p *Picture) explain(s style, text string) { p.legend = append(p.legend, legendEntry{&s, text}) }

// mostDefinitions keeps the legend from being taller than the picture.
const mostDefinitions = 12

func (p *Picture) define(lets []prop.Let) {
	if len(lets) > mostDefinitions {
		p.note(fmt.Sprintf("The formulas use %d definitions, such as %s; theta decompose prints them.", len(lets), lets[0].Name))
		return
	}
	for _, let := range lets {
		p.note(let.Name + " = " + let.Formula)
	}
}
