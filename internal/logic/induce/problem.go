// Package induce learns a program from ground examples.
//
// A clause comes from a beam search among the generalizations of one positive example, so it has only literals of that
// example's saturation. All that the searches find goes into a pool, from which the smallest program is chosen.
// A recursive program is judged as a whole, by running it. Budgets count steps, so every run gives the same program.
package induce

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/bias"
	"github.com/thetakit/thetakit/internal/logic/datalog"
	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

// Problem is a learning task for one head mode.
type Problem struct {
	Model *datalog.Model
	// Caller is nil unless some predicates need Prolog.
	Caller *bias.Caller
	// Modes has no body mode for the target.
	Modes *bias.Modes
	Head  *bias.Mode
	// Positives and Negatives follow the head mode.
	Positives, Negatives []flat.Atom
	// Private has the individuals that stand for variables of an example, and so are no constants of a clause.
	Private map[flat.Term]bool
	// MaxVariables and MaxBody bound a clause.
	MaxVariables, MaxBody int
	// Generative asks for every variable of the head in the body, and not only for its outputs.
	Generative bool
	Recursive  bool
	// Noisy asks for the least sum of size and errors, in place of an exact fit.
	Noisy bool
	// Progress gets each program that is better than those before.
	Progress func([]Rule)
}

// Rule is a clause with the number of examples that it covers.
type Rule struct {
	flat.Clause
	Positive, Negative int
}

// Program is the answer of Learn. The counts of a recursive one, and of its rules, are 0.
type Program struct {
	Rules              []Rule
	Positive, Negative int
	Recursive          bool
}

// learner is the state of one problem. Examples are numbered with the positive ones first.
type learner struct {
	*Problem
	*store
	meter *work.Meter
	head  flat.Atom
	// heads has the values of the head's variables for each example.
	heads     [][]flat.Term
	headSorts []int32
	headRoles []syntax.Role
	// joins is set if a mode has two inputs, which may come from two parts that only it connects.
	joins bool
	// thorough keeps parts open in any case. Where a value is in many examples, only that way leads to a second term with it cheaply.
	thorough bool
	// penalty is the price of a false positive, where a literal and a false negative cost 1.
	penalty int
	// byPrecision ranks a beam by precision, and not by gain.
	byPrecision bool
	pool        []*candidate
	known       map[string]*candidate
}

// Learn returns the best program that it has found, even if the model's meter stops.
func Learn(p *Problem) Program {
	l := &learner{Problem: p, store: newStore(p), meter: p.Model.Meter, penalty: 1, known: map[string]*candidate{}}
	l.head = flat.Atom{Relation: p.Positives[0].Relation, Args: slices.Clone(p.Positives[0].Args)}
	var columns []int
	for column, place := range p.Head.Places {
		if place.IsVariable() {
			l.head.Args[column] = flat.Variable(len(columns))
			columns, l.headSorts, l.headRoles = append(columns, column), append(l.headSorts, place.Sort), append(l.headRoles, place.Role)
		}
	}
	for _, e := range slices.Concat(p.Positives, p.Negatives) {
		values := make([]flat.Term, len(columns))
		for i, column := range columns {
			values[i] = e.Args[column]
		}
		l.heads = append(l.heads, values)
	}
	l.joins = slices.ContainsFunc(p.Modes.Body, func(m *bias.Mode) bool {
		inputs := m.Columns(syntax.Input)
		return len(inputs) > 1 && !slices.Contains(l.headSorts, m.Places[inputs[0]].Sort)
	})
	var chosen []*candidate
	if p.Noisy {
		chosen = l.learnNoisy()
	} else {
		chosen = l.learnExact()
	}
	if p.Recursive {
		if rules := l.learnRecursive(l.cost(chosen)); rules != nil {
			return Program{Rules: rules, Recursive: true}
		}
	}
	positives, negatives := l.union(chosen)
	return Program{Rules: l.program(chosen), Positive: positives.count(), Negative: negatives.count()}
}

func (l *learner) program(chosen []*candidate) (rules []Rule) {
	for _, c := range chosen {
		rules = append(rules, Rule{l.clause(c.body), c.positives.count(), c.negatives.count()})
	}
	return rules
}

func (l *learner) clause(body []flat.Atom) flat.Clause {
	return flat.Clause{Head: []flat.Atom{l.head}, Body: body}
}

func (l *learner) isPositive(example int) bool { return example < len(l.Positives) }

// isComplete reports whether a body has the variables of the head that it must have.
func (l *learner) isComplete(body []flat.Atom) bool {
	for v, role := range l.headRoles {
		if (l.Generative || role == syntax.Output) && !slices.ContainsFunc(body, func(a flat.Atom) bool { return slices.Contains(a.Args, flat.Variable(v)) }) {
			return false
		}
	}
	return true
}

// candidate is a clause with what it covers among all examples.
type candidate struct {
	body                 []flat.Atom
	sorts                []int32 // by variable
	positives, negatives set
}

func (c *candidate) size() int { return 1 + len(c.body) }

func keyOf(body []flat.Atom) string {
	var key strings.Builder
	for _, a := range body {
		key.WriteString(a.Key())
	}
	return key.String()
}

// measure returns the candidate for a body, and whether it is new. Each part is run by itself.
func (l *learner) measure(body []flat.Atom, sorts []int32) (c *candidate, isNew bool) {
	key := keyOf(body)
	if c := l.known[key]; c != nil {
		return c, false
	}
	c = &candidate{body, sorts, newSet(len(l.Positives)), newSet(len(l.Negatives))}
	parts := flat.Components(body, func(t flat.Term) bool { return t.IsVariable() && t.Number() >= len(l.headSorts) })
	values, steps := slices.Repeat([]flat.Term{bias.Open}, max(flat.VariableCount(body), len(l.headSorts))), 0
	fails := func(part []flat.Atom) bool { return !l.solve(part, values, &steps, func() bool { return true }) }
	for e := 0; e < len(l.heads) && l.meter.Step(steps); e++ {
		copy(values, l.heads[e])
		steps = 0
		switch i := slices.IndexFunc(parts, fails); {
		case i >= 0:
			parts[0], parts[i] = parts[i], parts[0] // it is likely to fail on the next example too
		case l.isPositive(e):
			c.positives.add(e)
		default:
			c.negatives.add(e - len(l.Positives))
		}
	}
	if l.meter.Err() != nil {
		return c, false
	}
	l.known[key] = c
	return c, true
}

// set is a set of small numbers.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) add(n int)      { s[n/64] |= 1 << (n % 64) }
func (s set) has(n int) bool { return s[n/64]&(1<<(n%64)) != 0 }

func (s set) addAll(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s set) keepOnly(other set) {
	for i, word := range other {
		s[i] &= word
	}
}

func (s set) dropAll(other set) {
	for i, word := range other {
		s[i] &^= word
	}
}

func (s set) meets(other set) bool {
	for i, word := range other {
		if s[i]&word != 0 {
			return true
		}
	}
	return false
}

func (s set) count() int { return s.countWithout(nil) }

// countWithout counts the members that are not in the other set, which may be nil.
func (s set) countWithout(other set) (n int) {
	for i, word := range s {
		if other != nil {
			word &^= other[i]
		}
		n += bits.OnesCount64(word)
	}
	return n
}

func (s set) members() (members []int) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, 64*i+bits.TrailingZeros64(word))
		}
	}
	return members
}

// spread returns at most so many members of a list, evenly apart.
func spread(list []int, most int) []int {
	chosen := make([]int, min(most, len(list)))
	for i := range chosen {
		chosen[i] = list[i*len(list)/len(chosen)]
	}
	return chosen
}
