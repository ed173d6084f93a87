package learn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/thetakit/thetakit/learn"
	"github.com/thetakit/thetakit/lgri/dataset"
)

func Example() {
	ctx := context.Background()
	set, err := dataset.Load(ctx, dataset.Files{Examples: "testdata/ancestor.pl"})
	if err != nil {
		log.Fatal(err)
	}
	task, err := set.Task(dataset.Choice{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := learn.Learn(ctx, task, learn.Options{Negatives: set.Negatives})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status)
	for _, clause := range result.Clauses() {
		fmt.Println(clause)
	}
	// Output:
	// exact
	// ancestor(A,B) :- parent(A,B).
	// ancestor(A,B) :- parent(A,C), ancestor(C,B).
}
