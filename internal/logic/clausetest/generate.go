package clausetest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Molecule draws a ground clause that describes a tree of labelled atoms with a few rings, and bonds in both directions.
func Molecule(rng *rand.Rand, name string, atoms int) syntax.Clause {
	var body []string
	bond := func(i, j int) {
		order := 1 + rng.IntN(5)/4
		body = append(body, fmt.Sprintf("bond%d(%s%d,%[2]s%[4]d), bond%[1]d(%[2]s%[4]d,%[2]s%[3]d)", order, name, i, j))
	}
	for i := range atoms {
		body = append(body, fmt.Sprintf("%c(%s%d)", "ccchhno"[rng.IntN(7)], name, i))
		if i > 0 {
			bond(i, i-1-rng.IntN(min(i, 3)))
		}
		if i%9 == 8 {
			bond(i, i-5)
		}
	}
	return Clause("active :- " + strings.Join(body, ", ") + ".")
}

// Orders writes a data set of about 17 facts for each order. An order is urgent iff it has a fragile and heavy parcel.
func Orders(rng *rand.Rand, orders int) (background, positives, negatives string) {
	var facts, yes, no strings.Builder
	for o := range orders {
		examples := &no
		for p := range 2 + rng.IntN(4) {
			parcel := fmt.Sprintf("p%d_%d", o, p)
			weight, build := []string{"light", "heavy"}[rng.IntN(2)], []string{"fragile", "sturdy", "soft"}[rng.IntN(3)]
			fmt.Fprintf(&facts, "has(o%d,%s).\n%s(%[2]s).\n%[4]s(%[2]s).\n", o, parcel, weight, build)
			fmt.Fprintf(&facts, "holds(%s,i%[1]s).\nkind%d(i%[1]s).\n", parcel, rng.IntN(4))
			if weight == "heavy" && build == "fragile" {
				examples = &yes
			}
		}
		fmt.Fprintf(examples, "urgent(o%d).\n", o)
	}
	return facts.String(), yes.String(), no.String()
}

// Clique returns the clause whose body is the complete graph on n variables. One does not
// subsume the next smaller, and the pigeonhole principle makes that very slow to find out.
func Clique(n int) syntax.Clause {
	var body []string
	for i := range n {
		for j := range n {
			if i != j {
				body = append(body, fmt.Sprintf("e(X%d,X%d)", i, j))
			}
		}
	}
	return Clause("h :- " + strings.Join(body, ", ") + ".")
}
