package induce

import (
	"encoding/binary"
	"slices"

	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// store answers the calls of a body. Without a caller, goroutines may share it.
type store struct {
	relations []relation
	caller    *bias.Caller
	key       []byte
}

// relation has rows one after another. One without arguments has a row of one term, so that it can be counted.
type relation struct {
	rows    []flat.Term
	columns []column
	// answers is nil unless the relation is evaluated. It has the rows for each call so far.
	answers map[string][]flat.Term
}

// column has the rows sorted by one argument. Those of the term t are rows[start[t-lowest]:start[t-lowest+1]].
type column struct {
	lowest flat.Term
	start  []int32
	rows   []flat.Term
}

func newStore(p *Problem) *store {
	predicates := p.Model.Symbols.Predicates()
	s := &store{relations: make([]relation, len(predicates)), caller: p.Caller}
	for number := range p.Modes.ByRelation {
		r, arity := &s.relations[number], predicates[number].Arity
		if p.Caller != nil && p.Caller.Evaluates(number) {
			r.answers = map[string][]flat.Term{}
			continue
		}
		for _, a := range p.Model.Matching(flat.Atom{Relation: number}, nil) {
			r.rows = appendRow(r.rows, a)
		}
		for c := range arity {
			r.columns = append(r.columns, newColumn(r.rows, arity, c))
		}
	}
	return s
}

func appendRow(rows []flat.Term, a flat.Atom) []flat.Term {
	if len(a.Args) == 0 {
		return append(rows, 0)
	}
	return append(rows, a.Args...)
}

func newColumn(rows []flat.Term, arity, c int) column {
	if len(rows) == 0 {
		return column{}
	}
	lowest, highest := rows[c], rows[c]
	for i := c; i < len(rows); i += arity {
		lowest, highest = min(lowest, rows[i]), max(highest, rows[i])
	}
	sorted := column{lowest, make([]int32, highest-lowest+3), make([]flat.Term, len(rows))}
	for i := c; i < len(rows); i += arity {
		sorted.start[rows[i]-lowest+2] += int32(arity)
	}
	for i := 1; i < len(sorted.start); i++ {
		sorted.start[i] += sorted.start[i-1]
	}
	for row := range slices.Chunk(rows, arity) {
		next := &sorted.start[row[c]-lowest+1]
		copy(sorted.rows[*next:], row)
		*next += int32(arity)
	}
	return sorted
}

// candidates returns rows among which are all that agree with a call.
func (s *store) candidates(number flat.Relation, call []flat.Term) []flat.Term {
	r := &s.relations[number]
	if r.answers != nil {
		return s.evaluate(r, flat.Atom{Relation: number, Args: call})
	}
	fewest := r.rows
	for c, t := range call {
		if t == bias.Open {
			continue
		}
		sorted := &r.columns[c]
		i := int(t - sorted.lowest)
		if i < 0 || i+1 >= len(sorted.start) {
			return nil
		}
		if from, to := sorted.start[i], sorted.start[i+1]; int(to-from) < len(fewest) {
			fewest = sorted.rows[from:to]
		}
	}
	return fewest
}

func (s *store) evaluate(r *relation, call flat.Atom) []flat.Term {
	s.key = s.key[:0]
	for _, t := range call.Args {
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(t))
	}
	rows, known := r.answers[string(s.key)]
	if !known {
		s.caller.Call(flat.Atom{Relation: call.Relation, Args: slices.Clone(call.Args)}, func(a flat.Atom) { rows = appendRow(rows, a) })
		r.answers[string(s.key)] = rows
	}
	return rows
}

func agrees(call, row []flat.Term) bool {
	for i, t := range call {
		if t != bias.Open && t != row[i] {
			return false
		}
	}
	return true
}

// mostArguments is the room for a call on the stack. A longer one goes to the heap.
const mostArguments = 8

// solve calls yield for each way to give the open variables values that make the literals true, until it returns true.
// No literal may have an open variable twice. It adds its work to steps.
func (s *store) solve(literals []flat.Atom, values []flat.Term, steps *int, yield func() bool) bool {
	if len(literals) == 0 {
		return yield()
	}
	a := literals[0]
	call := make([]flat.Term, 0, mostArguments)
	for _, t := range a.Args {
		if t.IsVariable() {
			t = values[t.Number()]
		}
		call = append(call, t)
	}
	rows, done := s.candidates(a.Relation, call), false
	*steps += 4 + len(rows)/4
	for width := max(len(call), 1); len(rows) > 0 && !done; rows = rows[width:] {
		if agrees(call, rows) {
			bind(a, call, rows, values)
			done = s.solve(literals[1:], values, steps, yield)
		}
	}
	bind(a, call, call, values)
	return done
}

// bind gives the variables that were open in a call their values in a row.
func bind(a flat.Atom, call, row, values []flat.Term) {
	for i, t := range call {
		if t == bias.Open {
			values[a.Args[i].Number()] = row[i]
		}
	}
}
