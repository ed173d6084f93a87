package admissibility

import (
	"context"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// Statement is a rule in the query language, with the reason that it holds.
type Statement struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// State writes rules of q: those that the user wrote, and then those that follow from the meaning of its predicates.
func State(q *prop.Query, written []prop.Rule, derived []Rule) []Statement {
	rules := []Statement{}
	for _, rule := range written {
		// A rule that a program built has no text and no place.
		if rule.Text == "" {
			rule.Text = q.Format(rule.Formula)
		}
		reason := "given with the query"
		if rule.Place.File != nil {
			reason = "written at " + rule.Place.String()
		}
		rules = append(rules, Statement{rule.Text, reason})
	}
	for _, rule := range derived {
		rules = append(rules, Statement{rule.Format(q), rule.Reason})
	}
	return rules
}

// Listing is the rules between the predicates of a query.
type Listing struct {
	// Outcome has Yes, or Undecided after a stop.
	job.Outcome
	// Complete says that the rules exclude every inadmissible pattern.
	Complete bool
	// Doubt, if not "", says why an inadmissible pattern may have been let through.
	Doubt string
	// Rules is nil if a stop came before the rules between pairs were known.
	Rules []Statement
}

// List returns the written rules of a query, and those that its predicates imply.
func List(ctx context.Context, q *prop.Query) (*Listing, error) {
	l := &Listing{Outcome: undecided(q.Warnings)}
	model, err := Derive(ctx, q)
	if err == nil {
		l.Complete, err = model.Complete(ctx)
		l.Doubt, l.Rules = model.Doubt(), State(q, q.Rules, model.Rules())
	}
	if err == nil {
		l.Answer = job.Yes
	} else if !limits.Stopped(err) {
		return nil, err
	}
	return l, err
}

// MarshalJSON writes what theta admissible prints.
func (l *Listing) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Complete bool `json:"complete"`
		answers.Scope
		Rules []Statement `json:"rules"`
	}{l.Complete, answers.Scope{Scope: l.Scope, Incomplete: l.Doubt}, l.Rules})
}

func undecided(warnings []*source.Error) job.Outcome {
	outcome := job.Outcome{Scope: proofs.Admissible}
	for _, warning := range warnings {
		outcome.Notices = append(outcome.Notices, warning.Error())
	}
	return outcome
}
