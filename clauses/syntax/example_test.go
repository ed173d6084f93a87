package syntax_test

import (
	"context"
	"fmt"

	"github.com/thetakit/thetakit/clauses/syntax"
)

func ExampleParse() {
	clauses, _ := syntax.Parse(context.Background(), "plants.pl", `
		% A plant is a tree or a herb.
		tree(X) ; herb(X):-'plant'(X).`)
	fmt.Println(clauses[0], "at", clauses[0].At)

	_, err := syntax.Parse(context.Background(), "plants.pl", "plant(oak, ).")
	fmt.Println(err)
	// Output:
	// tree(X) ; herb(X) :- plant(X). at plants.pl:3
	// plants.pl:1:12: expected a term before )
	//   plant(oak, ).
	//              ^
}

func ExampleSubstitution_Apply() {
	term, _ := syntax.ParseTerm("append([H|T], L)")
	fmt.Println(syntax.Substitution{"H": syntax.Compound("a"), "T": syntax.Compound("[]")}.Apply(term))
	// Output: append([a],L)
}
