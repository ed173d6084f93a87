package mine_test

import (
	"context"
	"fmt"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// A predicate of your own is mined beside the built-in ones. This one is monotone: a part of a basket from one aisle is from one aisle.
func ExampleMine_registered() {
	aisles := map[string]string{"milk": "dairy", "butter": "dairy", "bread": "bakery", "rolls": "bakery"}
	var registry prop.Registry
	err := registry.Register(prop.Definition{
		Name: "one_aisle",
		Holds: func(_ context.Context, p prop.Pattern, _ []string) (bool, error) {
			visited := map[string]bool{}
			for _, item := range p.Items {
				visited[aisles[item]] = true
			}
			return len(visited) <= 1, nil
		},
	})
	if err != nil {
		panic(err)
	}
	q, err := registry.ParseQuery("q", "minimum_frequency(p, 2, D) & one_aisle(p) & sum_at_least(p, price, 3)")
	if err != nil {
		panic(err)
	}
	ctx := context.Background()
	prices, err := mine.ParseWeights(ctx, "price", "prices.csv", "item,price\nmilk,1.10\nbutter,1.90\nbread,2.50\nrolls,0.40\n")
	if err != nil {
		panic(err)
	}
	sales := mine.NewItemsets("D", [][]string{{"milk", "butter", "bread", "rolls"}, {"milk", "butter", "bread", "rolls"}, {"milk"}})
	result, err := mine.Mine(ctx, q, []*mine.DataSet{sales}, mine.Options{Weights: []*mine.WeightTable{prices}})
	if err != nil {
		panic(err)
	}
	for p := range result.Solutions.All() {
		fmt.Println(p.Format(prop.Itemsets))
	}
	// Output:
	// {butter, milk}
}
