package parts

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// shape is what some modes of one relation share: which places hold variables, and of what sorts.
type shape struct {
	modes []*bias.Mode
	// columns has the places of the variables, and sorts their sorts.
	columns []int
	sorts   []int32
}

// label is a literal with its constants, but without its variables, which are called its ends.
type label struct {
	*shape
	atom flat.Atom
	// inputs has, for each mode that allows the literal, the ends that must be linked before it.
	inputs [][]int
	// mark is the label's number among those that only test one variable, or -1.
	mark int
}

// marks is the number of a set of tests on one variable. A variable may pass hundreds of thresholds, so they
// are bits and not edges. The empty set is 0.
type marks int32

// vocabulary numbers labels and sets of marks.
type vocabulary struct {
	shapes map[flat.Relation][]*shape
	labels []label
	number map[string]int32 // of a label, or -1 if no mode allows it
	marked []int32          // the label of each mark
	key    []byte

	sets      [][]uint64
	setNumber map[string]marks
	common    map[[2]marks]marks
}

func newVocabulary(modes *bias.Modes) *vocabulary {
	v := &vocabulary{shapes: map[flat.Relation][]*shape{}, number: map[string]int32{}, setNumber: map[string]marks{}, common: map[[2]marks]marks{}}
	v.set(nil)
	known := map[string]*shape{}
	for _, m := range modes.Body {
		s := &shape{}
		for column, p := range m.Places {
			if p.IsVariable() {
				s.columns, s.sorts = append(s.columns, column), append(s.sorts, p.Sort)
			}
		}
		name := fmt.Sprint(m.Relation, s.columns, s.sorts)
		if known[name] == nil {
			known[name], v.shapes[m.Relation] = s, append(v.shapes[m.Relation], s)
		}
		known[name].modes = append(known[name].modes, m)
	}
	return v
}

// labelOf returns the label of an atom when it is read in the nth shape of its relation, or -1.
func (v *vocabulary) labelOf(a flat.Atom, n int) int32 {
	s := v.shapes[a.Relation][n]
	v.key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(v.key[:0], uint32(a.Relation)), uint32(n))
	for column, p := range s.modes[0].Places {
		if !p.IsVariable() {
			v.key = binary.LittleEndian.AppendUint32(v.key, uint32(a.Args[column]))
		}
	}
	number, known := v.number[string(v.key)]
	if !known {
		number = v.newLabel(a, s)
		v.number[string(v.key)] = number
	}
	return number
}

func (v *vocabulary) newLabel(a flat.Atom, s *shape) int32 {
	l := label{shape: s, atom: a, mark: -1}
	for _, m := range s.modes {
		if !m.Agrees(a, a) {
			continue
		}
		var inputs []int
		for end, column := range s.columns {
			if m.Places[column].Role == syntax.Input {
				inputs = append(inputs, end)
			}
		}
		l.inputs = append(l.inputs, inputs)
	}
	if l.inputs == nil {
		return -1
	}
	if len(s.columns) == 1 && !l.needsNoInput() {
		l.mark, v.marked = len(v.marked), append(v.marked, int32(len(v.labels)))
	}
	v.labels = append(v.labels, l)
	return int32(len(v.labels) - 1)
}

func (l *label) needsNoInput() bool {
	return slices.ContainsFunc(l.inputs, func(ends []int) bool { return len(ends) == 0 })
}

// literal puts variables into a label.
func (l *label) literal(variable func(end int) flat.Term) flat.Atom {
	a := flat.Atom{Relation: l.atom.Relation, Args: slices.Clone(l.atom.Args)}
	for end, column := range l.columns {
		a.Args[column] = variable(end)
	}
	return a
}

func (v *vocabulary) set(words []uint64) marks {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	v.key = v.key[:0]
	for _, word := range words {
		v.key = binary.LittleEndian.AppendUint64(v.key, word)
	}
	number, known := v.setNumber[string(v.key)]
	if !known {
		number = marks(len(v.sets))
		v.setNumber[string(v.key)], v.sets = number, append(v.sets, words)
	}
	return number
}

func (v *vocabulary) intersect(a, b marks) marks {
	if a == b || a == 0 || b == 0 {
		return min(a, b)
	}
	both, known := v.common[[2]marks{a, b}]
	if !known {
		words := make([]uint64, min(len(v.sets[a]), len(v.sets[b])))
		for i := range words {
			words[i] = v.sets[a][i] & v.sets[b][i]
		}
		both = v.set(words)
		v.common[[2]marks{a, b}] = both
	}
	return both
}

func (v *vocabulary) isSubset(a, b marks) bool {
	if a == b || a == 0 {
		return true
	}
	small, large := v.sets[a], v.sets[b]
	if len(small) > len(large) {
		return false
	}
	for i, word := range small {
		if word&^large[i] != 0 {
			return false
		}
	}
	return true
}

// tests appends the literals that a set of marks stands for on a variable.
func (v *vocabulary) tests(body []flat.Atom, set marks, variable flat.Term) []flat.Atom {
	for i, word := range v.sets[set] {
		for ; word != 0; word &= word - 1 {
			l := &v.labels[v.marked[64*i+bits.TrailingZeros64(word)]]
			body = append(body, l.literal(func(int) flat.Term { return variable }))
		}
	}
	return body
}
