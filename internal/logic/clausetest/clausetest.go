// Package clausetest has what the tests of the clause packages share: random clauses,
// and the definitions of subsumption and implication, run by brute force.
package clausetest

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Program reads clauses that are known to be well formed.
func Program(text string) []syntax.Clause {
	clauses, err := syntax.Parse(context.Background(), "test.pl", text)
	if err != nil {
		panic(err)
	}
	return clauses
}

// Clause reads one clause that is known to be well formed.
func Clause(text string) syntax.Clause {
	return Program(text)[0]
}

// Terms reads terms that are separated by blanks.
func Terms(text string) []syntax.Term {
	return Clause("terms(" + strings.Join(strings.Fields(text), ",") + ").").Head[0].Args
}

// Shape says what random clauses are made of. The arguments of the atoms in Heads and Bodies only give their arities.
type Shape struct {
	Heads, Bodies, Terms []syntax.Term
}

// NewShape reads the three lists as Terms does.
func NewShape(heads, bodies, terms string) Shape {
	return Shape{Terms(heads), Terms(bodies), Terms(terms)}
}

// Clause draws a clause with so many positive and negative literals, some of which may be the same.
func (s Shape) Clause(rng *rand.Rand, heads, body int) syntax.Clause {
	return syntax.Clause{Head: s.atoms(rng, s.Heads, heads), Body: s.atoms(rng, s.Bodies, body)}
}

// Definite draws n definite clauses with bodies of a length in the range.
func (s Shape) Definite(rng *rand.Rand, n, shortest, longest int) []syntax.Clause {
	clauses := make([]syntax.Clause, n)
	for i := range clauses {
		clauses[i] = s.Clause(rng, 1, shortest+rng.IntN(longest-shortest+1))
	}
	return clauses
}

func (s Shape) atoms(rng *rand.Rand, choices []syntax.Term, n int) []syntax.Term {
	var atoms []syntax.Term
	for range n {
		atom := choices[rng.IntN(len(choices))]
		atom.Args = slices.Clone(atom.Args)
		for i := range atom.Args {
			atom.Args[i] = s.Terms[rng.IntN(len(s.Terms))]
		}
		atoms = append(atoms, atom)
	}
	return atoms
}

// Subsumes tries each literal of d for each literal of c.
func Subsumes(c, d syntax.Clause) bool {
	atoms := c.Atoms()
	var from func(i int, theta syntax.Substitution) bool
	from = func(i int, theta syntax.Substitution) bool {
		if i == len(atoms) {
			return true
		}
		side := d.Body
		if i < len(c.Head) {
			side = d.Head
		}
		return slices.ContainsFunc(side, func(atom syntax.Term) bool {
			extended := maps.Clone(theta)
			return extended.Match(atoms[i], atom) && from(i+1, extended)
		})
	}
	return from(0, syntax.Substitution{})
}

// Implies grounds a function-free theory over its constants and the goal's terms, and runs DPLL.
func Implies(theory []syntax.Clause, goal syntax.Clause) bool {
	return refutes(theory, goal, domainOf(theory, goal), func(t syntax.Term) syntax.Term { return t })
}

// refutes reports whether the instances of the theory over the domain contradict the negated goal, once each argument has its meaning.
func refutes(theory []syntax.Clause, goal syntax.Clause, domain []syntax.Term, meaning func(syntax.Term) syntax.Term) bool {
	numbers := map[string]int{}
	encode := func(c syntax.Clause) (clause []int) {
		for i, atom := range c.Atoms() {
			text := atom.Name
			for _, arg := range atom.Args {
				text += "\x00" + meaning(arg).String()
			}
			if numbers[text] == 0 {
				numbers[text] = len(numbers) + 1
			}
			clause = append(clause, numbers[text])
			if i >= len(c.Head) {
				clause[i] = -clause[i]
			}
		}
		return clause
	}
	var ground [][]int
	for _, l := range encode(goal) {
		ground = append(ground, []int{-l})
	}
	for _, c := range theory {
		Instances(c, domain, func(instance syntax.Clause) { ground = append(ground, encode(instance)) })
	}
	return !satisfiable(ground)
}

func domainOf(theory []syntax.Clause, goal syntax.Clause) (domain []syntax.Term) {
	for i, c := range append(slices.Clip(theory), goal) {
		for _, atom := range slices.Concat(c.Head, c.Calls()) {
			for _, t := range atom.Args {
				if (t.IsGround() || i == len(theory)) && !slices.ContainsFunc(domain, t.Equal) {
					domain = append(domain, t)
				}
			}
		}
	}
	if len(domain) == 0 {
		return Terms("anything")
	}
	return domain
}

// Instances visits every instance of c over the domain.
func Instances(c syntax.Clause, domain []syntax.Term, visit func(syntax.Clause)) {
	theta := syntax.Substitution{}
	var bind func(names []string)
	bind = func(names []string) {
		if len(names) == 0 {
			visit(c.Apply(theta))
			return
		}
		for _, theta[names[0]] = range domain {
			bind(names[1:])
		}
	}
	bind(syntax.Variables(c.Atoms()...))
}

func satisfiable(clauses [][]int) bool {
	if len(clauses) == 0 {
		return true
	}
	for _, l := range slices.MinFunc(clauses, func(a, b []int) int { return len(a) - len(b) }) {
		var rest [][]int
		for _, c := range clauses {
			if !slices.Contains(c, l) {
				rest = append(rest, slices.DeleteFunc(slices.Clone(c), func(m int) bool { return m == -l }))
			}
		}
		if satisfiable(rest) {
			return true
		}
	}
	return false
}
