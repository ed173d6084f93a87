package lgri_test

import (
	"context"
	"fmt"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
)

// Example 2 of the paper.
func ExampleGeneralize() {
	ctx := context.Background()
	background, _ := syntax.Parse(ctx, "bk.pl", `
		plant(X) :- mushroom(X).
		plant(X) :- strawberry(X).
		not_poisonous(X) :- strawberry(X).`)
	examples, _ := syntax.Parse(ctx, "examples.pl", `
		food(X) :- tasty(X), strawberry(X).
		food(X) :- tasty(X), not_poisonous(X), mushroom(X).`)

	result, _ := lgri.Generalize(ctx, syntax.Task{Background: background, Examples: examples}, lgri.Options{})
	fmt.Println(result.Status, "among", result.Scope)
	fmt.Println(result.Clause)
	// Output:
	// least among all function-free clauses
	// food(A) :- tasty(A), not_poisonous(A), plant(A).
}

// Example 1 of the paper has no least generalization among all clauses, and the certificate proves it.
func ExampleGeneralize_none() {
	ctx := context.Background()
	read, _ := syntax.Parse(ctx, "example1.pl", "p(a) :- q(X).  p(b) :- q(X).  p(a).  p(b).")
	task := syntax.Task{Background: read[:2], Examples: read[2:], Clausal: true}

	result, _ := lgri.Generalize(ctx, task, lgri.Options{Certify: true})
	fmt.Println(result.Status, result.Witnesses, result.Certificate.Check(ctx))
	// Output: none [p(A) ; q(a) ; q(A) ; q(b). p(A) ; q(a) ; q(A) ; q(b) ; q(c).] <nil>
}

func ExampleSaturate() {
	ctx := context.Background()
	read, _ := syntax.Parse(ctx, "pets.pl", "pet(X) :- cat(X).  cuddly(X) :- cat(X), small(X).")
	saturations, _ := lgri.Saturate(ctx, syntax.Task{Background: read[:1], Examples: read[1:]}, lgri.Options{})
	fmt.Println(saturations.Clauses[0])
	// Output: cuddly(X) :- cat(X), small(X), pet(X).
}

func ExampleW() {
	ctx := context.Background()
	read, _ := syntax.Parse(ctx, "gran.pl", `
		grandfather(X,Z) :- father(X,Y), father(Y,Z).
		grandfather(X,Z) :- father(X,Y), mother(Y,Z).`)
	w, _ := lgri.W(ctx, read[0], read[1], "parent")
	fmt.Println(w.Common)
	fmt.Print(syntax.Format(w.Definitions[:]))
	// Output:
	// grandfather(A,B) :- father(A,C), parent(C,B).
	// parent(Y,Z) :- father(Y,Z).
	// parent(Y,Z) :- mother(Y,Z).
}

// A task can be built without any text, and a variable can have any name.
func ExampleGeneralize_values() {
	x := syntax.Var("x")
	is := syntax.Compound
	task := syntax.Task{
		Background: []syntax.Clause{syntax.Definite(is("pet", x), is("cat", x)), syntax.Definite(is("pet", x), is("dog", x))},
		Examples: []syntax.Clause{
			syntax.Definite(is("cuddly", x), is("cat", x), is("age", x, syntax.IntTerm(1))),
			syntax.Definite(is("cuddly", x), is("dog", x), is("age", x, syntax.IntTerm(1))),
		},
	}
	result, _ := lgri.Generalize(context.Background(), task, lgri.Options{Certify: true})
	fmt.Println(result.Answer, result.Clause, result.Certificate != nil)
	// Output: yes cuddly(A) :- age(A,1), pet(A). true
}
