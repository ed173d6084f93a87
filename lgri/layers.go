package lgri

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
)

// layers returns how far each literal of c's body is from the head. It is flat.Unlinked for one that the modes do not allow.
func (l *learner) layers(c *candidate) []int {
	if l.modes != nil {
		l.Meter.Add(16 * len(c.Body))
		return l.modes.Layers(c.mode, c.Clause, c.types)
	}
	var layers []int
	for _, link := range flat.Links(c.Body, headTerms(c.Clause)) {
		layers = append(layers, link.Distance)
	}
	return layers
}

func headTerms(c flat.Clause) (terms []flat.Term) {
	for _, head := range c.Head {
		terms = append(terms, head.Args...)
	}
	return terms
}

func (l *learner) inLanguage(c *candidate) bool {
	return l.modes == nil || !slices.Contains(l.layers(c), flat.Unlinked)
}

// linkedPart removes the literals that the modes do not allow.
func (l *learner) linkedPart(c *candidate) *candidate {
	if l.modes == nil {
		return c
	}
	var body []flat.Atom
	for i, layer := range l.layers(c) {
		if layer != flat.Unlinked {
			body = append(body, c.Body[i])
		}
	}
	return c.withBody(body)
}

// partsOf groups the literals that variables outside the head connect.
func partsOf(c flat.Clause) [][]flat.Atom {
	head := headTerms(c)
	return flat.Components(c.Body, func(t flat.Term) bool { return t.IsVariable() && !slices.Contains(head, t) })
}

// partSize returns the most variables outside the head that one part has.
func partSize(c flat.Clause) (size int) {
	head := headTerms(c)
	for _, part := range partsOf(c) {
		own := map[flat.Term]bool{}
		for _, a := range part {
			for _, t := range a.Args {
				if t.IsVariable() && !slices.Contains(head, t) {
					own[t] = true
				}
			}
		}
		size = max(size, len(own))
	}
	return size
}
