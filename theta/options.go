package theta

import (
	"context"
	"errors"
	"slices"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Engine is a way to find the dimension. All engines give the same answers.
type Engine uint8

const (
	// Auto splits the query into independent parts, and races the other engines, truth tables and local search on each.
	Auto Engine = iota
	// SAT asks a solver for ever longer chains.
	SAT
	// BDD computes downward closures on decision diagrams.
	BDD
)

// Option changes how a question is asked.
type Option func(*settings)

type settings struct {
	engine     Engine
	solver     sat.Solver
	structural bool
	proof      bool
	literal    bool
	borders    int
}

// WithEngine picks the engine. The default is Auto.
func WithEngine(engine Engine) Option { return func(s *settings) { s.engine = engine } }

// WithSolver picks the engine SAT, with this solver.
func WithSolver(solver sat.Solver) Option { return func(s *settings) { s.solver = solver } }

// Structural ignores the rules and the meaning of the predicates, and keeps only their monotonicity.
func Structural() Option { return func(s *settings) { s.structural = true } }

// WithProof asks for a certificate. It has been checked when it is returned.
func WithProof() Option { return func(s *settings) { s.proof = true } }

// Literal asks for the paper's own shape of a form: that of Theorem 1.4.6 from Decompose, and that
// of formula (1.6) in CheckForm.
func Literal() Option { return func(s *settings) { s.literal = true } }

// DefaultBorders is the size of the largest border that Decompose lists, unless told otherwise.
const DefaultBorders = 1000

// WithBorders sets the size of the largest border that Decompose lists.
func WithBorders(limit int) Option { return func(s *settings) { s.borders = limit } }

// Scope says over which patterns an answer holds.
type Scope = proofs.Scope

// question is a query as its scope sees it.
type question struct {
	settings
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
}

// newQuestion pools the query with a second one, if that is not nil. Only a stop leaves it without its model.
func newQuestion(ctx context.Context, q, second *prop.Query, options []Option) (*question, error) {
	n := &question{settings: settings{borders: DefaultBorders}, query: q, subject: proofs.Subject{Scope: proofs.Structural}}
	for _, option := range options {
		option(&n.settings)
	}
	if n.solver != nil {
		if n.engine == BDD {
			return nil, errors.New("the BDD engine uses no SAT solver")
		}
		n.engine = SAT
	}
	var err error
	if second != nil {
		if n.query, n.second, err = prop.Pool(q, second); err != nil {
			return nil, err
		}
	}
	if !n.structural && (len(n.query.Rules) > 0 || n.query.HasCalls()) {
		n.subject.Scope = proofs.Admissible
	}
	n.written = n.query
	if n.proof {
		if err := n.useClaim(q, second); err != nil {
			return nil, err
		}
	}
	if n.subject.Scope == proofs.Structural {
		n.query = n.query.Structural()
		return n, nil
	}
	n.model, err = admissibility.Derive(ctx, n.query)
	return n, err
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
		return errors.New("the query cannot have a certificate, because its text has other predicates; build it with prop.Builder")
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
	return n.model.Doubt()
}
