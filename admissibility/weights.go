package admissibility

import (
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/query/weighing"
	"github.com/thetakit/thetakit/prop"
)

// withWeighable narrows a shape to the lengths at which some weights have the literals, which is all that they demand of it.
func (m *Model) withWeighable(s shape, literals []weighing.Literal, c coverage) (narrowed shape, weighable bool) {
	if len(literals) == 0 {
		return s, true
	}
	var lengths weighing.Lengths
	if c == someRows {
		lengths = weighing.Lengths{Least: 1, Most: weighing.Far}
	}
	stages := weighing.Narrow(m.tables, []weighing.Stage{{Literals: literals, Lengths: lengths}})
	if stages == nil {
		return s, false
	}
	s.length.atMost(stages[0].Least-1, false)
	if stages[0].Most < weighing.Far {
		s.length.atMost(stages[0].Most, true)
	}
	return s, true
}

// weigh names the items of an instance, and gives them weights in each table of the query. It reports whether it could.
func (m *Model) weigh(instance *prop.Instance, literals []weighing.Literal) bool {
	if len(m.tables) == 0 {
		return true
	}
	n := instance.Pattern.Length()
	if n > weighing.MostItems {
		return false
	}
	m.effort.Add(n * int64(len(literals)+len(m.tables)))
	instance.Pattern = meaning.Spell(m.query, instance.Pattern)
	instance.Weights = weighing.Assign(m.tables, []weighing.Stage{{Literals: literals, Lengths: weighing.Lengths{Least: n, Most: n}}}, instance.Pattern.Items)
	return instance.Weights != nil
}
