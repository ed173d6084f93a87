package clauses_test

import (
	"context"
	"fmt"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
)

func ExampleSubsumes() {
	ctx := context.Background()
	pair, _ := syntax.Parse(ctx, "pair.pl", "linked(X) :- edge(X,Y).  linked(a) :- edge(a,f(b)), red(a).")
	theta, ok, _ := clauses.Subsumes(ctx, pair[0], pair[1])
	fmt.Println(ok, theta["X"], theta["Y"])
	// Output: true a f(b)
}

func ExampleReduce() {
	ctx := context.Background()
	read, _ := syntax.Parse(ctx, "c.pl", "parent(X) :- child(X,Y), child(X,Z), young(Z).")
	reduced, _ := clauses.Reduce(ctx, read[0])
	fmt.Println(reduced)
	// Output: parent(X) :- child(X,Z), young(Z).
}

func ExampleLGG() {
	ctx := context.Background()
	examples, _ := syntax.Parse(ctx, "s.pl", "member(a,[a]).  member(b,[b,c]).")
	lgg, _ := clauses.LGG(ctx, examples)
	fmt.Println(lgg)
	// Output: member(A,[A|B]).
}

// A recursive clause implies more than it subsumes.
func ExampleImplies() {
	ctx := context.Background()
	read, _ := syntax.Parse(ctx, "c.pl", "p(f(X)) :- p(X).  p(f(f(X))) :- p(X).")
	verdicts, _ := clauses.Implies(ctx, read[:1], read[1:], clauses.Options{Evidence: clauses.Explained})
	fmt.Println(verdicts[0].Answer)
	fmt.Print(syntax.Format(verdicts[0].Steps))
	// Output:
	// yes
	// p(f(X)) :- p(X).
	// p(f(f(X))) :- p(f(X)).
}
