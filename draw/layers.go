package draw

import (
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// layer is a component, or what lies between two.
type layer struct {
	box
	// link is the pattern of the chain in this layer, and label its label, of which the box may show only what changed.
	// A layer that stands for many has neither.
	link  *box
	label string
}

// A layer is about as wide as a page and a half.
const linkColumns, formulaColumns = 70, 60

// addLayers draws the components with the chain of the decomposition. A longest chain has one pattern in each layer.
func (p *Picture) addLayers(d *theta.Decomposition, reason string) {
	q := d.Query
	lets, formulas := q.Print(d.Subqueries()...)
	if len(formulas) == 0 {
		p.layers = []layer{{box: box{[]string{"no pattern is a solution"}, plain()}}}
		return
	}
	// Of many components, only so many at each end are drawn, which keeps the picture to about a page.
	const first, last = 10, 2
	hidden := len(formulas) - first - last
	var below []bool // the pattern in the layer below, if that has one
	stepwise := false
	for i := 2*len(formulas) - 2; i >= 0; i-- {
		if hidden > 1 && i == 2*(first+hidden)-1 {
			text := fmt.Sprintf("… %d more components, with non-solutions around each …", hidden)
			p.layers, below, i = append(p.layers, layer{box: box{[]string{text}, plain()}}), nil, 2*first-1
			continue
		}
		l := layer{box: box{[]string{"not solutions"}, plain()}}
		if i%2 == 0 {
			l.box = box{wrap(fmt.Sprintf("component %d: %s", i/2+1, formulas[i/2]), formulaColumns), member(i / 2)}
		}
		pattern := d.Chain.Pattern(d.Chain.Len() - 1 - i)
		l.label = q.Label(pattern)
		text := l.label
		if below != nil && textWidth(text) > linkColumns*letterWidth {
			text, stepwise = q.StepLabel(changes(below, pattern)), true
		}
		l.link = &box{shortened(wrapList(text, linkColumns)), plain().onChain()}
		p.layers, below = append(p.layers, l), pattern
	}
	slices.Reverse(p.layers)
	p.explain(plain().onChain(), "a longest alternating chain, from the most specific pattern at the bottom")
	if stepwise {
		p.note(`After "then" come the changes from the pattern below: + starts to hold, and - stops.`)
	}
	p.note(reason)
	p.define(slices.Concat(lets, fewMeanings(q, len(lets))))
}

// fewMeanings explains the names of calls, if the legend has room for them beside some other definitions.
func fewMeanings(q *prop.Query, others int) []prop.Let {
	if lets := meanings(q); len(lets)+others <= mostDefinitions {
		return lets
	}
	return nil
}

func changes(from, to []bool) (changed []int) {
	for v := range from {
		if from[v] != to[v] {
			changed = append(changed, v)
		}
	}
	return changed
}

// shortened keeps the first lines of a list.
func shortened(lines []string) []string {
	const most = 12 // enough for a first pattern with some 25 calls, from which the steps start
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most-1], "…")
}

// linkAbove is the style of the line from the link of a layer to the one above. It is dashed where links are left out.
func (p *Picture) linkAbove(layer int) style {
	s := plain().onChain()
	s.dashed = p.layers[layer-1].link == nil
	return s
}
