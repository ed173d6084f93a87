package datalog

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/logic/match"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/internal/work"
)

// Model is a set of true atoms over a domain. Variables may be members of the domain: they then act as
// Skolem constants. Only one goroutine may use it at a time, and its contents mean nothing once its meter stops.
type Model struct {
	Symbols *flat.Symbols
	Meter   *work.Meter
	solver  *match.Solver

	tables []*table // by relation
	// domain and numbers are unary relations. A rule ranges a variable over the domain by having one in its body.
	domain, numbers flat.Relation

	log     []entry // every atom, oldest first
	closed  int     // how much of the log the rules have seen
	reasons []reason
	values  []flat.Term // the substitutions of the reasons

	plain *ruleSet
}

type entry struct {
	relation flat.Relation
	row      int32
}

// reason is the rule instance that first derived an atom.
type reason struct {
	rule   *Rule
	values int
}

// Mark is a state of the model to return to.
type Mark struct {
	log, reasons, values int
}

// NewModel computes the least or stratified model of the definite part of the theory. Its domain is
// the constants of the theory and any that symbols already has.
func NewModel(meter *work.Meter, symbols *flat.Symbols, t *theory.Theory) *Model {
	m := &Model{Symbols: symbols, Meter: meter, solver: match.NewSolver(meter)}
	m.domain, m.numbers = symbols.Relation(theory.Auxiliary("domain", 1)), symbols.Relation(theory.Auxiliary("numbers", 1))
	m.log = make([]entry, 0, len(t.Facts))
	var room []flat.Term
	for _, fact := range t.Facts {
		atom := symbols.Ground(fact, room[:0])
		m.add(atom, none)
		room = atom.Args
		meter.Add(16)
		if meter.Check() != nil {
			break
		}
	}
	var plain []*Rule
	strata := make([][]*Rule, len(t.Strata))
	for i, stratum := range t.Strata {
		for _, r := range stratum {
			if rule := m.Compile(r); r.IsDefinite() {
				strata[i] = append(strata[i], rule)
				if r.IsPlain() {
					plain = append(plain, rule)
				}
			}
		}
	}
	if _, impure := t.Impurity(); impure && symbols.ConstantCount() == 0 {
		symbols.Constant(theory.Other()) // r(X) must make r(_) succeed, and nothing can be added to a stratified model later
	}
	for c := range symbols.ConstantCount() {
		m.Admit(flat.Term(c))
	}
	for _, stratum := range strata {
		m.closed = len(m.log)
		m.saturate(newRuleSet(stratum), stratum)
	}
	m.closed, m.plain = len(m.log), newRuleSet(plain)
	return m
}

func (m *Model) table(r flat.Relation) *table {
	for int(r) >= len(m.tables) {
		m.tables = append(m.tables, newTable(m.Symbols.Predicates()[len(m.tables)].Arity))
	}
	return m.tables[r]
}

// Contains reports whether the atom is true.
func (m *Model) Contains(a flat.Atom) bool {
	return m.table(a.Relation).find(a.Args) != none
}

func (m *Model) add(a flat.Atom, reason int32) {
	if t := m.table(a.Relation); t.find(a.Args) == none {
		m.log = append(m.log, entry{a.Relation, t.size()})
		t.push(a.Args, reason)
	}
}

// Admit adds terms to the domain.
func (m *Model) Admit(terms ...flat.Term) {
	for i, t := range terms {
		m.add(flat.Atom{Relation: m.domain, Args: terms[i : i+1]}, none)
		if !t.IsVariable() && m.Symbols.Term(t, nil).IsNumber() {
			m.add(flat.Atom{Relation: m.numbers, Args: terms[i : i+1]}, none)
		}
	}
}

// Assume makes the atoms true, without drawing consequences.
func (m *Model) Assume(atoms ...flat.Atom) {
	for _, a := range atoms {
		m.Admit(a.Args...)
		m.add(a, none)
	}
}

// Suppose assumes the body of the clause and admits the terms of its head. Since a domain is never empty,
// it admits variable 0 if there is no term at all. It returns the mark from before.
func (m *Model) Suppose(c flat.Clause) Mark {
	mark := m.Mark()
	for _, a := range c.Head {
		m.Admit(a.Args...)
	}
	m.Assume(c.Body...)
	if len(m.Domain()) == 0 {
		m.Admit(flat.Variable(0))
	}
	return mark
}

// Close adds what the theory's plain rules and the extra ones derive.
func (m *Model) Close(extra ...*Rule) {
	set := m.plain
	if len(extra) > 0 {
		set = newRuleSet(extra)
		set.parent = m.plain
	}
	m.saturate(set, extra)
}

// Adopt makes plain definite rules part of the theory, if closing the model under them takes at most so many steps.
func (m *Model) Adopt(rules []*Rule, steps int64) (adopted bool) {
	mark, set := m.Mark(), newRuleSet(rules)
	set.parent = m.plain
	if !m.Meter.Within(steps, func() { m.saturate(set, rules) }) {
		m.Undo(mark)
		return false
	}
	m.plain = set
	return true
}

// Mark returns the current state, which must be closed under the theory's rules.
func (m *Model) Mark() Mark {
	return Mark{len(m.log), len(m.reasons), len(m.values)}
}

// Undo returns to a state.
func (m *Model) Undo(to Mark) {
	for _, e := range slices.Backward(m.log[to.log:]) {
		m.tables[e.relation].pop()
	}
	m.log, m.reasons, m.values, m.closed = m.log[:to.log], m.reasons[:to.reasons], m.values[:to.values], to.log
}

// Domain returns the members of the domain. The slice is valid until the model changes.
func (m *Model) Domain() []flat.Term {
	return m.table(m.domain).rows
}

// Since returns the atoms that became true after the mark, or for the zero Mark all of them, oldest first.
// Those of auxiliary predicates are left out.
func (m *Model) Since(mark Mark) []flat.Atom {
	atoms := make([]flat.Atom, 0, len(m.log)-mark.log)
	var args []flat.Term
	for _, e := range m.log[mark.log:] {
		if !theory.IsAuxiliary(m.Symbols.Predicates()[e.relation]) {
			// The rows are copied, because Undo gives their room away.
			args = append(args, m.tables[e.relation].row(e.row)...)
			atoms = append(atoms, flat.Atom{Relation: e.relation})
		}
	}
	for i, a := range atoms {
		arity := m.tables[a.Relation].arity
		atoms[i].Args, args = args[:arity:arity], args[arity:]
	}
	return atoms
}

// atomsOf appends the atoms of a relation, which are valid until the next Undo.
func (m *Model) atomsOf(atoms []flat.Atom, r flat.Relation) []flat.Atom {
	t := m.table(r)
	for i := range t.size() {
		atoms = append(atoms, flat.Atom{Relation: r, Args: t.row(i)})
	}
	m.Meter.Add(4 * int(t.size()))
	return atoms
}

// Matching returns the true atoms that agree with a pattern in some columns. They are valid until the next Undo.
func (m *Model) Matching(pattern flat.Atom, columns []int) (atoms []flat.Atom) {
	t := m.table(pattern.Relation)
	x := t.indexOn(columns)
	t.update(x)
	for i := *x.bucket(pattern.Args); i != none; i = x.next[i] {
		if row := t.row(i); !slices.ContainsFunc(columns, func(c int) bool { return row[c] != pattern.Args[c] }) {
			atoms = append(atoms, flat.Atom{Relation: pattern.Relation, Args: row})
		}
	}
	m.Meter.Add(8 * len(atoms))
	slices.Reverse(atoms)
	return atoms
}

// maxComplement is the most tuples that Complement goes through.
const maxComplement = 1 << 18

// Complement returns the false atoms of a relation, unless there are too many tuples to go through.
func (m *Model) Complement(r flat.Relation) (atoms []flat.Atom, ok bool) {
	t := m.table(r)
	for tuples, i := 1, 0; i < t.arity; i++ {
		tuples *= len(m.Domain())
		if tuples > maxComplement {
			return nil, false
		}
	}
	flat.Tuples(m.Domain(), t.arity, func(tuple []flat.Term) bool {
		if t.find(tuple) == none {
			atoms = append(atoms, flat.Atom{Relation: r, Args: slices.Clone(tuple)})
		}
		m.Meter.Add(8)
		return true
	})
	return atoms, true
}
