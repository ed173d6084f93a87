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
type Rule struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// Rules lists rules of q: those that the user wrote, and then those that follow from the meaning of its predicates.
func Rules(q *prop.Query, written []prop.Rule, derived []admissibility.Rule) []Rule {
	rules := []Rule{}
	for _, rule := range written {
		// A rule that a program built has no text and no place.
		if rule.Text == "" {
			rule.Text = q.Format(rule.Formula)
		}
		reason := "given with the query"
		if rule.Place.File != nil {
			reason = "written at " + rule.Place.String()
		}
		rules = append(rules, Rule{rule.Text, reason})
	}
	for _, rule := range derived {
		rules = append(rules, Rule{rule.Format(q), rule.Reason})
	}
	return rules
}
