package theta

import (
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// question is a query as its scope sees it.
type question struct {
	Options
	// query has no rules or calls if the scope is structural, and has the checker's graph if a certificate
	// is wanted. Answers are about written, which is the user's, and has the same predicates.
	query, written *prop.Query
	// second is the formula of a second query, if there is one.
	second prop.Formula
	// model is nil if every pattern is admissible.
	model   *admissibility.Model
	subject proofs.Subject
	// secondText is set if a certificate is wanted and there is a second query.
	secondText *string
	notices    []string
	// steps, if positive, is the budget of each search.
	steps int64
}

// newFormQuestion is newQuestion for a question about how a query can be written, which is the same on all data.
func newFormQuestion(ctx context.Context, q, second *prop.Query, options []Options) (*question, error) {
	if jobs.Merge(options).Scope == proofs.Concrete {
		return nil, errors.New("the concrete scope is for dimensions and equivalence; Θk, forms, plans and pictures have the admissible or the structural one")
	}
	return newQuestion(ctx, q, second, options)
}

// newQuestion pools the query with a second one, if that is not nil. The question is nil if the input is bad.
// After a stop it has no model, and a search on it ends at once with the bounds that need none.
func newQuestion(ctx context.Context, q, second *prop.Query, options []Options) (*question, error) {
	resolved, err := resolve(options)
	if err != nil {
		return nil, err
	}
	n := &question{Options: resolved, query: q, subject: proofs.Subject{Scope: proofs.Structural}, notices: warnings(q)}
	if second != nil {
		n.notices = append(n.notices, warnings(second)...)
		n.query, n.second, err = prop.Pool(q, second)
		if err != nil {
			return nil, err
		}
	}
	if len(n.query.Rules) > 0 || n.query.HasCalls() {
		n.subject.Scope = n.Scope
	}
	isBuiltIn := func(p prop.Predicate) bool { return p.Call != nil && p.Call.Kind != prop.Registered }
	if n.subject.Scope == proofs.Concrete && !slices.ContainsFunc(n.query.Predicates, isBuiltIn) {
		n.subject.Scope = proofs.Admissible
	}
	n.written = n.query
	if n.Certify {
		if err := n.useClaim(q, second); err != nil {
			return nil, err
		}
	}
	if n.subject.Scope == proofs.Structural {
		n.query = n.query.Structural()
		return n, nil
	}
	n.model, err = admissibility.Derive(ctx, n.query)
	return unlessFailed(n, err)
}

func warnings(q *prop.Query) (texts []string) {
	for _, warning := range q.Warnings {
		texts = append(texts, warning.Error())
	}
	return texts
}

// unlessFailed keeps a result after a stop, and withholds it after any other error.
func unlessFailed[R any](result *R, err error) (*R, error) {
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	return result, err
}

// useClaim has the search work on the query that the checker will read from the claim, since the
// evidence has to follow that one's graph.
func (n *question) useClaim(q, second *prop.Query) error {
	for _, p := range n.query.Predicates {
		if p.Call != nil && p.Call.Kind == prop.Registered {
			return p.Place.Errorf("a certificate cannot have the registered predicate %s, which the checker does not know", p.Call.Name)
		}
	}
	n.subject.Query = q.Text()
	if second != nil {
		text := second.Text()
		n.secondText = &text
	}
	claimed, other, err := readClaim(n.subject.Query, n.secondText)
	if err != nil {
		return err
	}
	same := func(a, b prop.Predicate) bool { return a.Name == b.Name && a.Antimonotone == b.Antimonotone }
	if !slices.EqualFunc(claimed.Predicates, n.query.Predicates, same) {
		return errors.New("the query cannot have a certificate, because its predicates do not read back from its text as they are")
	}
	// Messages and labels still belong to the user's files.
	for i, p := range n.query.Predicates {
		claimed.Predicates[i].Label, claimed.Predicates[i].Place = p.Label, p.Place
	}
	if len(claimed.Rules) == len(n.query.Rules) {
		for i, rule := range n.query.Rules {
			claimed.Rules[i].Place = rule.Place
		}
	}
	n.query, n.second = claimed, other
	return nil
}

// readClaim parses the text of a claim, and pools it with a second one if that is not nil.
func readClaim(text string, second *string) (q *prop.Query, other prop.Formula, err error) {
	q, err = prop.ParseQuery("claim.query", text)
	if err != nil || second == nil {
		return q, prop.False, err
	}
	b, err := prop.ParseQuery("the second text of the claim", *second)
	if err != nil {
		return nil, prop.False, err
	}
	return prop.Pool(q, b)
}

// doubt says why the admissible patterns may have been overestimated, if they may.
func (n *question) doubt() string {
	if n.model == nil {
		return ""
	}
	if n.subject.Scope == proofs.Concrete {
		return n.model.Undefined()
	}
	return n.model.Doubt()
}
