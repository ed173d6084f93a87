package theta_test

import (
	"cmp"
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

func TestThePapersExamples(t *testing.T) {
	for file, want := range map[string][2]int{
		"association":    {1, 1}, // 1.2.4
		"short-or-ab":    {2, 1}, // 1.3.3
		"one-component":  {1, 1}, // 1.4.2, 1.4.8
		"overlap":        {2, 1}, // 1.4.5, 1.4.11
		"two-components": {2, 2}, // 1.4.8
	} {
		q, err := prop.ReadQuery("../examples/queries/" + file + ".query")
		require.NoError(t, err)
		r, err := theta.Dimension(t.Context(), q, theta.Options{Certify: true, Explain: true})
		require.NoError(t, err)
		lowering := cmp.Or(r.Lowering, &theta.Lowering{Upper: r.Upper})
		assert.Equal(t, want, [2]int{lowering.Upper, r.Upper}, file)
		assert.Equal(t, want[0] > want[1], len(lowering.Derived) > 0, file)
	}
}

func printComponents(text string, options ...theta.Options) {
	q, err := prop.ParseQuery("q.query", text)
	if err != nil {
		panic(err)
	}
	d, err := theta.Decompose(context.Background(), q, options...)
	if err != nil {
		panic(err)
	}
	names := func(border theta.Border) (patterns [][]string) {
		for _, pattern := range border {
			patterns = append(patterns, q.Names(pattern))
		}
		return patterns
	}
	for i, subquery := range d.Subqueries() {
		fmt.Println(d.Query.Format(subquery), " G:", names(d.Components[i].G), " S:", names(d.Components[i].S))
	}
}

// Example 1.3.3: the solutions "", "a", "b" and "ab" are convex.
func ExampleDimension() {
	q, err := prop.ParseQuery("q.query", `alphabet "ab"
		query length_at_most(p, 1) | is_more_specific(p, "ab") & is_more_general(p, "ab")`)
	if err != nil {
		panic(err)
	}
	admissible, _ := theta.Dimension(context.Background(), q)
	structural, _ := theta.Dimension(context.Background(), q, theta.Structural())
	fmt.Println(admissible.Upper, structural.Upper)
	// Output: 1 2
}

// Example 1.4.5: the one chain that shows that the query is not convex.
func ExampleInTheta() {
	q, _ := prop.ParseQuery("q.query", "!m1 & !m2 & (!m3 | m4)")
	verdict, _ := theta.InTheta(context.Background(), q, 1)
	fmt.Println(verdict.Answer)
	for i := range verdict.Chain.Len() {
		fmt.Println(q.Names(verdict.Chain.Pattern(i)))
	}
	// Output:
	// no
	// []
	// [m3]
	// [m3 m4]
}

// Example 1.4.8.
func ExampleDecompose() {
	printComponents("m1 | m2 & !m3")
	printComponents("(!n1 | !n2) & (m1 | m2)")
	// Output:
	// m1  G: [[m1 m2 m3]]  S: [[m1]]
	// m2 & !m1 & !m3  G: [[m2]]  S: [[m2]]
	// (m1 | m2) & (!n1 | !n2)  G: [[n1 m1 m2] [n2 m1 m2]]  S: [[m1] [m2]]
}

// Example 1.4.7, by Theorem 1.4.6, and then Example 1.4.11, which adds what is true of strings.
func ExampleDecompose_literal() {
	const query = "query !m1 & !m2 & (!m3 | m4)"
	printComponents(query, theta.Literal())
	printComponents(query+" rule !m1 & !m2 -> !m3", theta.Literal())
	// Output:
	// m4 & !m1 & !m2  G: [[m3 m4]]  S: [[m4]]
	// !m1 & !m2 & !m3 & !m4  G: [[]]  S: [[]]
	// !m1 & !m2 & !m3  G: [[m4]]  S: [[]]
}

// Example 1.2.4 is one version space as it stands.
func ExampleCheckForm() {
	q, _ := prop.ParseQuery("q.query", "association(p, i, D1) & minimum_frequency(p, 10, D1) & !association(p, i, D2)")
	verdict, _ := theta.CheckForm(context.Background(), q, q, 1)
	fmt.Println(verdict.Answer)
	// Output: yes
}
