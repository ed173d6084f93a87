package theta

import (
	"context"
	"fmt"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// ChainProblem is the question whether a query is outside Θk, as clauses.
type ChainProblem struct {
	// Outcome has Yes if the clauses were written, and never a certificate.
	job.Outcome
	// CNF is satisfiable iff there is an alternating chain of 2k+1 admissible patterns. It is nil after a stop.
	CNF *sat.CNF
	// Holds has, for each of those patterns, a literal for each predicate that says that it holds.
	Holds [][]sat.Lit
}

// ExportChain states for any SAT solver whether the dimension of a query is above k.
func ExportChain(ctx context.Context, q *prop.Query, k int, options ...Options) (*ChainProblem, error) {
	if err := checkClass(k); err != nil {
		return nil, err
	}
	n, err := newFormQuestion(ctx, q, nil, options)
	if n == nil {
		return nil, err
	}
	problem := &ChainProblem{Outcome: job.Outcome{Scope: n.subject.Scope, Notices: n.notices}}
	if err != nil {
		return problem, err
	}
	if n.query.HasCalls() {
		// Too many rules to list are no obstacle: those that decide this question are enough.
		complete, err := n.model.Complete(ctx)
		if err == nil && !complete {
			_, _, err = n.decide(ctx, n.query, 0, k)
		}
		if err != nil {
			return unlessFailed(problem, fmt.Errorf("deriving the rules: %w", err))
		}
	}
	lattice := circuit.Lattice(n.query, modelForSearch{n.model}.Forbidden())
	// Each pattern has a copy of the circuit, and a node or operand becomes a few short clauses.
	const bytesPerNode = 64
	if int64(2*k+1)*int64(lattice.Size())*bytesPerNode > limits.Memory(ctx) {
		return problem, limits.ErrMemory
	}
	problem.Answer = job.Yes
	var copies []circuit.Encoding
	problem.CNF, copies = lattice.ChainCNF(k)
	for _, pattern := range copies {
		holds := make([]sat.Lit, len(pattern.Inputs))
		for v := range holds {
			holds[v] = circuit.Lit(n.query, pattern, prop.Literal{Predicate: v, Holds: true})
		}
		problem.Holds = append(problem.Holds, holds)
	}
	return problem, nil
}
