package theta

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// Engine is a way to find the dimension. All engines give the same answers.
type Engine uint8

const (
	// Auto splits the query into independent parts, and tries the other engines, truth tables and local search on each.
	Auto Engine = iota
	// SAT asks a solver for ever longer chains.
	SAT
	// BDD computes downward closures on decision diagrams.
	BDD
)

// DefaultBorders is the size of the largest border that Decompose lists, unless told otherwise. Borders can be
// exponentially large, and the formulas say the same in little space, so it is about as much as a person would look through.
const DefaultBorders = 1000

// Options says how a question is asked. The zero value is ready for use.
type Options struct {
	// Scope is proofs.Concrete by default for Dimension and HasDimension, and proofs.Admissible for all else. Of the rest, only
	// Equivalent can be concrete. The scope proofs.Structural ignores the rules and the meaning of the predicates, and keeps only their
	// monotonicity. Without built-in predicates the answer says admissible, and without rules too it says structural.
	Scope job.Scope
	// Certify asks for a certificate.
	Certify bool
	// Engine finds the dimension. Decompose and ComparePlans have their own way, and ignore it.
	Engine Engine
	// Solver, if not nil, picks the engine SAT, with this solver.
	Solver sat.Solver
	// Explain asks Dimension for Result.Admissible and Result.Lowering, which take further searches.
	Explain bool
	// Literal asks for the paper's own shape of a form: that of Theorem 1.4.6 from Decompose, and that
	// of formula (1.6) in CheckForm.
	Literal bool
	// AnyForm asks Decompose for Decomposition.Short, and lets it answer with another minimal form where the
	// canonical one is too large. Literal overrides it, and ComparePlans and GVS.Components ignore it.
	AnyForm bool
	// Borders is the size of the largest border that Decompose lists. Zero means DefaultBorders, and a negative number lists none.
	Borders int
}

// WithEngine is short for Options{Engine: engine}.
func WithEngine(engine Engine) Options { return Options{Engine: engine} }

// WithSolver is short for Options{Solver: solver}.
func WithSolver(solver sat.Solver) Options { return Options{Solver: solver} }

// Structural is short for Options{Scope: proofs.Structural}.
func Structural() Options { return Options{Scope: proofs.Structural} }

// WithProof is short for Options{Certify: true}.
func WithProof() Options { return Options{Certify: true} }

// Literal is short for Options{Literal: true}.
func Literal() Options { return Options{Literal: true} }

// WithBorders sets Options.Borders, except that here 0 lists no border.
func WithBorders(limit int) Options { return Options{Borders: cmp.Or(limit, -1)} }

// concreteByDefault is for questions about the dimension itself.
func concreteByDefault(options []Options) []Options {
	return append([]Options{{Scope: proofs.Concrete}}, options...)
}

// resolve merges the options of a call, and replaces each default with what it stands for.
func resolve(options []Options) (Options, error) {
	o := jobs.Merge(options)
	o.Scope, o.Borders = cmp.Or(o.Scope, proofs.Admissible), max(cmp.Or(o.Borders, DefaultBorders), 0)
	switch {
	case !slices.Contains([]job.Scope{proofs.Structural, proofs.Admissible, proofs.Concrete}, o.Scope):
		return o, fmt.Errorf("the scope of a query is %s, %s or %s, not %q", proofs.Structural, proofs.Admissible, proofs.Concrete, o.Scope)
	case o.Engine > BDD:
		return o, fmt.Errorf("there is no engine %d", o.Engine)
	case o.Solver != nil && o.Engine == BDD:
		return o, errors.New("the BDD engine uses no SAT solver")
	case o.Solver != nil:
		o.Engine = SAT
	}
	return o, nil
}
