package search

import "github.com/thetakit/thetakit/internal/work"

// thresholds decide when a search turns to its means for hard queries. Tests lower them, so that
// small queries get there too.
type thresholds struct {
	// quickTable is the most steps that are spent on a truth table before anything else is tried.
	quickTable int64
	// delays holds the steps after which each engine joins a race.
	delays [racers]int64
	// leafTrial is the most steps of the first try at each of several leaves.
	leafTrial int64
	// directNodes is the size at which a decomposition gives up building the diagram gate by gate,
	// if it can enumerate the solutions instead.
	directNodes int
}

var usualThresholds = thresholds{
	// Starting a race takes about as long.
	quickTable: work.Millisecond / 2,
	// Most queries are settled by then, and never pay for a second set of diagrams, or for the clauses of the alternatives.
	delays: [racers]int64{writtenOrderRacer: 1000 * work.Millisecond, alternativesRacer: 10 * work.Millisecond},
	// This settles an easy leaf, and is little to lose on a hard one, which starts again afterwards.
	leafTrial: 200 * work.Millisecond,
	// So many nodes are built in a fraction of a second, which is all that is lost.
	directNodes: 1 << 17,
}
