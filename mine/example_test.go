package mine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

func ExampleMine() {
	q, err := prop.ParseQuery("q", "minimum_frequency(p, 2, Sold) & maximum_frequency(p, 0, Returned)")
	if err != nil {
		log.Fatal(err)
	}
	data := []*mine.DataSet{
		mine.NewItemsets("Sold", [][]string{{"tent", "pegs", "rope"}, {"tent", "pegs", "rope"}, {"rope"}}),
		mine.NewItemsets("Returned", [][]string{{"tent"}, {"pegs", "rope"}}),
	}
	result, err := mine.Mine(context.Background(), q, data, mine.Options{Count: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Solutions.Size(), "solutions")
	for _, component := range result.Components {
		for p := range component.G.All() {
			fmt.Println("G:", p.Items)
		}
		for p, frequencies := range component.S.Frequencies() {
			fmt.Println("S:", p.Items, frequencies)
		}
	}
	// Output:
	// 3 solutions
	// G: [pegs tent]
	// G: [rope tent]
	// S: [pegs rope tent] [2 0]
}

// The rare strings of the paper's Example 1.2.3 are infinitely many, and still have a finite G.
func ExampleMine_strings() {
	q, err := prop.ParseQuery("q", "maximum_frequency(p, 2, D)")
	if err != nil {
		log.Fatal(err)
	}
	d := mine.NewStrings("D", []string{"abc", "abd", "cd", "d", "cd"})
	result, err := mine.Mine(context.Background(), q, []*mine.DataSet{d}, mine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	rare := result.Components[0]
	for p := range rare.G.All() {
		fmt.Print(p.Text, " ")
	}
	fmt.Println(rare.Members.Finite(), rare.Members.Contains(prop.Pattern{Text: "dada"}))
	// Output: a b cc cd dc dd false true
}

func ExampleRead() {
	classes, err := mine.Read(context.Background(), "Plants", "../examples/mining/plants.csv",
		mine.ReadOptions{Format: mine.Table, SplitBy: "outcome"})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range classes {
		fmt.Println(d.Name, d.Rows(), d.Items())
	}
	// Output:
	// Plants_thrived 10 9
	// Plants_wilted 10 10
}

func ExampleResult_MarshalJSON() {
	q, _ := prop.ParseQuery("q", "minimum_frequency(p, 2, D)")
	result, _ := mine.Mine(context.Background(), q, []*mine.DataSet{mine.NewItemsets("D", [][]string{{"a", "b"}, {"a"}})})
	text, _ := json.Marshal(result)
	var answer struct{ Components []struct{ S [][]string } }
	fmt.Println(json.Unmarshal(text, &answer), result.Answer, answer.Components[0].S)
	// Output: <nil> yes [[a]]
}
