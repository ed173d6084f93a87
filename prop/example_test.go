package prop_test

import (
	"fmt"

	"github.com/thetakit/thetakit/prop"
)

func ExampleBuilder() {
	b := prop.NewBuilder(prop.Itemsets)
	common := b.Let("common", b.Call(prop.Call{Kind: prop.MinimumFrequency, Threshold: prop.Percent(2.5), Data: "Sales"}))
	jam := b.Call(prop.Call{Kind: prop.IsMoreSpecific, Constant: prop.Itemset("jam")})
	costly, heavy := b.Antimonotone("costly"), b.Antimonotone("heavy")
	b.Rule(b.Or(heavy.Not(), costly))

	q, err := b.Query(b.Or(b.Mark(b.And(common, costly.Not())), b.Mark(b.And(heavy, jam))))
	if err != nil {
		panic(err)
	}
	fmt.Println(q.Format(q.Formula))
	fmt.Println(q.Format(q.Plan))
	fmt.Println(q.Rules[0].Text)
	// Output:
	// common & !costly | heavy & is_more_specific(p, {jam})
	// [common & !costly] | [heavy & is_more_specific(p, {jam})]
	// !heavy | costly
}

func ExampleQuery_Lattice() {
	q, err := prop.ParseQuery("q", "antimonotone long; frequent & long")
	if err != nil {
		panic(err)
	}
	lattice := q.Lattice()
	fmt.Println(lattice.Format(lattice.Formula))
	for _, p := range lattice.Predicates {
		fmt.Println(p.Name, "is", p.Label)
	}
	// Output:
	// m2 & !m1
	// m1 is !long
	// m2 is frequent
}
