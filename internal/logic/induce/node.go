package induce

import (
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/flat"
)

// node is a clause with its solutions on a sample of the examples. Only the last part of the body is open
// to further literals, so the solutions of independent parts are never multiplied.
type node struct {
	body  []flat.Atom
	sorts []int32 // by variable
	// layers has, by variable, the layer that linked it, or flat.Unlinked for an output of the head.
	layers []int
	// open is the first variable of the open part. Each row has an example and the values from that variable on.
	open int
	rows []flat.Term
	// positives and negatives count the examples that have a row.
	positives, negatives int
}

func (n *node) width() int { return 1 + len(n.sorts) - n.open }

// refinement is a literal that can be added to a node.
type refinement struct {
	parent  *node
	literal flat.Atom
	// sorts has those of its new variables.
	sorts []int32
	layer int
	// closes is set if the literal starts a new part.
	closes               bool
	positives, negatives int
	score                float64
}

func (r *refinement) body() []flat.Atom { return append(slices.Clip(r.parent.body), r.literal) }

func (l *learner) root(sample []int) *node {
	n := &node{sorts: l.headSorts, open: len(l.headSorts)}
	for _, role := range l.headRoles {
		n.layers = append(n.layers, map[syntax.Role]int{syntax.Input: 0, syntax.Output: flat.Unlinked}[role])
	}
	for _, e := range sample {
		n.rows = append(n.rows, flat.Term(e))
		if l.isPositive(e) {
			n.positives++
		} else {
			n.negatives++
		}
	}
	return n
}

// refiner lists the literals that some rows of a node satisfy.
type refiner struct {
	*learner
	node   *node
	usable []int // the variables of the head and of the open part
	values []flat.Term
	seen   map[string]bool
	found  []*refinement
	steps  int
}

// refinements takes the literals from the first examples of a node, of which it looks at so many, evenly apart.
func (l *learner) refinements(n *node, guides int) (found []*refinement, steps int) {
	r := &refiner{learner: l, node: n, values: make([]flat.Term, len(n.sorts)), seen: map[string]bool{}}
	for v := range n.sorts {
		if v < len(l.headSorts) || v >= n.open {
			r.usable = append(r.usable, v)
		}
	}
	for _, a := range n.body {
		r.seen[a.Key()] = true
	}
	var rows []int
	for i := 0; i < len(n.rows) && l.isPositive(int(n.rows[i])) && (guides > 1 || n.rows[i] == n.rows[0]); i += n.width() {
		rows = append(rows, i)
	}
	const mostRows = 48 // more would give the same literals again
	for _, i := range spread(rows, max(guides, mostRows/guides)) {
		copy(r.values, l.heads[n.rows[i]])
		copy(r.values[n.open:], n.rows[i+1:i+n.width()])
		for _, m := range l.Modes.Body {
			r.fillInputs(m, flat.Atom{Relation: m.Relation, Args: slices.Repeat([]flat.Term{bias.Open}, len(m.Places))}, 0, 1)
		}
	}
	return r.found, r.steps
}

func (r *refiner) fillInputs(m *bias.Mode, literal flat.Atom, column, layer int) {
	for column < len(m.Places) && m.Places[column].Role != syntax.Input {
		column++
	}
	if column == len(m.Places) {
		r.answer(m, literal, layer)
		return
	}
	for _, v := range r.usable {
		at := r.node.layers[v]
		if r.node.sorts[v] == m.Places[column].Sort && at != flat.Unlinked && (r.Modes.Depth == 0 || at < r.Modes.Depth) {
			literal.Args[column] = flat.Variable(v)
			r.fillInputs(m, literal, column+1, max(layer, at+1))
		}
	}
}

// answer goes through the answers to a literal that has only its inputs.
func (r *refiner) answer(m *bias.Mode, literal flat.Atom, layer int) {
	call := slices.Repeat([]flat.Term{bias.Open}, len(m.Places))
	for _, column := range m.Columns(syntax.Input) {
		call[column] = r.values[literal.Args[column].Number()]
	}
	const mostAnswers = 200 // of one call; further ones seldom differ in which variables they repeat
	for _, call := range r.calls(m, call) {
		rows, taken := r.candidates(m.Relation, call), 0
		r.steps += 40
		for width := max(len(call), 1); len(rows) > 0 && taken < mostAnswers; rows = rows[width:] {
			if answer := (flat.Atom{Args: rows[:len(call)]}); agrees(call, rows) && m.Agrees(answer, answer) {
				r.fillRest(m, literal, rows, 0, layer, nil)
				taken++
			}
		}
	}
}

// calls returns the call itself, or for an evaluated predicate a call for each list of constants to try.
func (l *learner) calls(m *bias.Mode, call []flat.Term) (calls [][]flat.Term) {
	if l.relations[m.Relation].answers == nil {
		return [][]flat.Term{call}
	}
	for _, exact := range m.Exact {
		m.Fill(call, syntax.Exact, exact)
		for _, constants := range l.Caller.Constants(m, flat.Atom{Relation: m.Relation, Args: call}) {
			calls = append(calls, slices.Clone(call))
			m.Fill(calls[len(calls)-1], syntax.Constant, constants)
		}
	}
	return calls
}

// fillRest gives each output a new variable, or one that has the answer's value.
func (r *refiner) fillRest(m *bias.Mode, literal flat.Atom, answer []flat.Term, column, layer int, fresh []int32) {
	if column == len(m.Places) {
		r.keep(literal, layer, fresh)
		return
	}
	switch place := m.Places[column]; place.Role {
	case syntax.Input:
	case syntax.Output:
		for _, v := range r.usable {
			if r.node.sorts[v] == place.Sort && r.values[v] == answer[column] {
				literal.Args[column] = flat.Variable(v)
				r.fillRest(m, literal, answer, column+1, layer, fresh)
			}
		}
		next := len(r.node.sorts) + len(fresh)
		if next >= r.MaxVariables {
			return
		}
		literal.Args[column], fresh = flat.Variable(next), append(fresh, place.Sort)
	default:
		if r.Private[answer[column]] {
			return
		}
		literal.Args[column] = answer[column]
	}
	r.fillRest(m, literal, answer, column+1, layer, fresh)
}

func (r *refiner) keep(literal flat.Atom, layer int, fresh []int32) {
	r.steps += 10
	key := literal.Key()
	if r.seen[key] {
		return
	}
	r.seen[key], literal.Args = true, slices.Clone(literal.Args)
	n := r.node
	isOpen := func(t flat.Term) bool { return t.IsVariable() && t.Number() >= n.open && t.Number() < len(n.sorts) }
	const fewRows = 6 // for each example; two parts with so few are cheap to multiply
	staysOpen := (r.joins || r.thorough) && len(n.rows) <= fewRows*n.width()*(n.positives+n.negatives)
	closes := len(fresh) > 0 && !slices.ContainsFunc(literal.Args, isOpen) && !staysOpen
	r.found = append(r.found, &refinement{parent: n, literal: literal, sorts: slices.Clone(fresh), layer: layer, closes: closes})
}

// join calls visit for each row of the parent with each answer to the literal there. If that returns true, it goes on to the next example.
func (l *learner) join(r *refinement, visit func(row, answer []flat.Term) bool) (steps int) {
	n, heads, width := r.parent, len(l.headSorts), r.parent.width()
	call, done := slices.Clone(r.literal.Args), flat.Term(-1)
	var fromHead, fromRow [][2]int // a column, and where its value is
	for column, t := range r.literal.Args {
		switch {
		case !t.IsVariable():
		case t.Number() < heads:
			fromHead = append(fromHead, [2]int{column, t.Number()})
		case t.Number() < len(n.sorts):
			fromRow = append(fromRow, [2]int{column, 1 + t.Number() - n.open})
		default:
			call[column] = bias.Open
		}
	}
	arity := max(len(call), 1)
	for i := 0; i < len(n.rows); i += width {
		row := n.rows[i : i+width]
		if row[0] == done {
			continue
		}
		for _, from := range fromHead {
			call[from[0]] = l.heads[row[0]][from[1]]
		}
		for _, from := range fromRow {
			call[from[0]] = row[from[1]]
		}
		answers := l.candidates(r.literal.Relation, call)
		steps += 3
		for ; len(answers) > 0 && row[0] != done; answers = answers[arity:] {
			steps++
			if agrees(call, answers) && visit(row, answers) {
				done = row[0]
			}
		}
		if r.closes {
			done = row[0]
		}
	}
	return steps
}

func (l *learner) count(r *refinement) (steps int) {
	return l.join(r, func(row, _ []flat.Term) bool {
		if l.isPositive(int(row[0])) {
			r.positives++
		} else {
			r.negatives++
		}
		return true
	})
}

// child returns the node for a refinement, or nil if it has too many solutions to be of use.
func (l *learner) child(r *refinement) *node {
	p := r.parent
	n := &node{body: r.body(), sorts: slices.Concat(p.sorts, r.sorts), open: p.open, positives: r.positives, negatives: r.negatives}
	n.layers = slices.Concat(p.layers, slices.Repeat([]int{r.layer}, len(r.sorts)))
	var fresh []int
	for column, t := range r.literal.Args {
		if t.IsVariable() {
			n.layers[t.Number()] = min(n.layers[t.Number()], r.layer)
		}
		if t.IsVariable() && t.Number() >= len(p.sorts) {
			fresh = append(fresh, column)
		}
	}
	kept := p.width()
	if r.closes {
		n.open, kept = len(p.sorts), 1
	}
	const rowsForEachExample, spareRows = 40, 2000
	most := (rowsForEachExample*(r.positives+r.negatives) + spareRows) * n.width()
	l.meter.Add(l.join(r, func(row, answer []flat.Term) bool {
		n.rows = append(n.rows, row[:kept]...)
		for _, column := range fresh {
			n.rows = append(n.rows, answer[column])
		}
		return len(n.rows) > most
	}) + len(n.rows))
	if len(n.rows) > most {
		return nil
	}
	return n
}

// signature is the same for nodes whose solutions are, whatever the order of their literals and variables.
// Two that differ may seldom agree, which only loses a branch of the search.
func (n *node) signature() (sum uint64) {
	mix := func(x uint64) uint64 {
		x *= 0x9E3779B97F4A7C15
		return (x ^ x>>31) * 0xD6E8FEB86659FD93
	}
	for row := range slices.Chunk(n.rows, n.width()) {
		h := mix(uint64(row[0]) + 1)
		for i, t := range row[1:] {
			h += mix(uint64(t+1)<<24 | uint64(n.sorts[n.open+i]))
		}
		sum += mix(h ^ h>>29)
	}
	for v, layer := range n.layers[:n.open] {
		if layer == flat.Unlinked {
			sum += mix(uint64(v) + 7)
		}
	}
	return sum
}
