package theta_test

import (
	"context"
	"fmt"
	"log"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// Example 1.4.2: one call solves the query as it is written, and its DNF takes four.
func ExampleComparePlans() {
	q, err := prop.ReadQuery("../examples/plans/one-call.query")
	if err != nil {
		log.Fatal(err)
	}
	plans, err := theta.ComparePlans(context.Background(), q)
	if err != nil {
		log.Fatal(err)
	}
	for _, plan := range []*theta.Plan{plans.Given, plans.DNF} {
		fmt.Println(plan.Calls, plans.Query.Format(plan.Formula))
	}
	// Output:
	// 1 [(a1 | a2) & (m1 | m2)]
	// 4 [a1 & m1] | [a1 & m2] | [a2 & m1] | [a2 & m2]
}

// Example 1.4.8: the union of two overlapping version spaces splits into two disjoint ones.
func ExampleGVS() {
	set := func(text string) theta.GVS {
		q, err := prop.ParseQuery("q", text)
		if err != nil {
			log.Fatal(err)
		}
		return theta.NewGVS(q)
	}
	union, err := set("m1").Union(set("m2 & !m3"))
	if err != nil {
		log.Fatal(err)
	}
	spaces, err := union.Components(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, space := range spaces {
		fmt.Println("G:", space.Query().Names(space.G[0]), "S:", space.Query().Names(space.S[0]))
	}
	// Output:
	// G: [m1 m2 m3] S: [m1]
	// G: [m2] S: [m2]
}
