package layout

import "github.com/thetakit/thetakit/sat"

// Gates defines new variables in terms of others, with clauses in both directions.
type Gates struct{ sat.Sink }

// Vars returns new variables.
func (g Gates) Vars(n int) []sat.Lit {
	vars := make([]sat.Lit, n)
	for i := range vars {
		vars[i] = g.NewVar()
	}
	return vars
}

// Unary returns a number from 0 to n. Its variable i holds if the number is above i.
func (g Gates) Unary(n int) []sat.Lit {
	above := g.Vars(n)
	for i := 1; i < n; i++ {
		g.Add(-above[i], above[i-1])
	}
	return above
}

// Tie makes two literals equal.
func (g Gates) Tie(a, b sat.Lit) {
	g.Add(-a, b)
	g.Add(a, -b)
}

// And returns a new variable for a conjunction.
func (g Gates) And(operands ...sat.Lit) sat.Lit {
	gate := g.NewVar()
	unlessOneFails := []sat.Lit{gate}
	for _, operand := range operands {
		g.Add(-gate, operand)
		unlessOneFails = append(unlessOneFails, -operand)
	}
	g.Add(unlessOneFails...)
	return gate
}

// Or returns the negation of a new variable, for a disjunction.
func (g Gates) Or(operands ...sat.Lit) sat.Lit {
	negated := make([]sat.Lit, len(operands))
	for i, operand := range operands {
		negated[i] = -operand
	}
	return -g.And(negated...)
}

// Count returns the number of true literals in unary, up to most. It is Bailleux and Boufkhad's totalizer.
func (g Gates) Count(literals []sat.Lit, most int) []sat.Lit {
	if len(literals) <= 1 {
		return literals
	}
	half := len(literals) / 2
	return g.Sum(g.Count(literals[:half], most), g.Count(literals[half:], most), most)
}

// Sum adds two numbers in unary, up to most.
func (g Gates) Sum(a, b []sat.Lit, most int) []sat.Lit {
	sum := g.Vars(min(len(a)+len(b), most))
	for i := 0; i <= len(a); i++ {
		for j := 0; j <= len(b) && i+j <= len(sum); j++ {
			if i+j > 0 {
				g.Add(withDigit(withDigit([]sat.Lit{sum[i+j-1]}, a, i-1, -1), b, j-1, -1)...)
			}
			if i+j < len(sum) {
				g.Add(withDigit(withDigit([]sat.Lit{-sum[i+j]}, a, i, 1), b, j, 1)...)
			}
		}
	}
	return sum
}

// withDigit adds a digit of a number to a clause, unless it is past either end, where it would be false.
func withDigit(clause, number []sat.Lit, i int, sign sat.Lit) []sat.Lit {
	if i < 0 || i >= len(number) {
		return clause
	}
	return append(clause, sign*number[i])
}
