// Package answers has the pieces of JSON that several answers about queries share.
package answers

import (
	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
)

// Scope says over which patterns an answer holds.
type Scope struct {
	Scope job.Scope `json:"scope"`
	// Incomplete says why some inadmissible patterns may have counted.
	Incomplete string `json:"incomplete,omitempty"`
}

// Rule is a rule in the query language, with the reason that it holds.
type Rule = admissibility.Statement

// Rules lists rules of q: those that the user wrote, and then those that follow from the meaning of its predicates.
func Rules(q *prop.Query, written []prop.Rule, derived []admissibility.Rule) []Rule {
	return admissibility.State(q, written, derived)
}
