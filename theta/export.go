package theta

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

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

	query     *prop.Query
	k         int
	forbidden [][]prop.Literal
	patterns  []circuit.Encoding
}

// ExportChain states for any SAT solver whether the dimension of a query is above k. [ImportAnswer] is the way back.
func ExportChain(ctx context.Context, q *prop.Query, k int, options ...Options) (*ChainProblem, error) {
	n, err := newChainQuestion(ctx, q, k, options)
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
			n.Certify = false
			_, _, err = n.decide(ctx, n.query, 0, k)
		}
		if err != nil {
			return unlessFailed(problem, fmt.Errorf("deriving the rules: %w", err))
		}
	}
	return n.chainProblem(ctx, k, modelForSearch{n.model}.Forbidden())
}

// newChainQuestion is on the checker's graph if the query can have a certificate, since one may be wanted of the answer.
func newChainQuestion(ctx context.Context, q *prop.Query, k int, options []Options) (*question, error) {
	if err := checkClass(k); err != nil {
		return nil, err
	}
	n, err := newFormQuestion(ctx, q, nil, append(slices.Clip(options), WithProof()))
	if n == nil {
		return newFormQuestion(ctx, q, nil, options)
	}
	return n, err
}

func (n *question) chainProblem(ctx context.Context, k int, forbidden [][]prop.Literal) (*ChainProblem, error) {
	problem := &ChainProblem{Outcome: job.Outcome{Scope: n.subject.Scope, Notices: n.notices}, query: n.written, k: k, forbidden: forbidden}
	lattice := circuit.Lattice(n.query, forbidden)
	// Each pattern has a copy of the circuit, and a node or operand becomes a few short clauses.
	const bytesPerNode = 64
	if int64(2*k+1)*int64(lattice.Size())*bytesPerNode > limits.Memory(ctx) {
		return problem, limits.ErrMemory
	}
	problem.Answer = job.Yes
	problem.CNF, problem.patterns = lattice.ChainCNF(k)
	for _, pattern := range problem.patterns {
		holds := make([]sat.Lit, len(pattern.Inputs))
		for v := range holds {
			holds[v] = circuit.Lit(n.query, pattern, prop.Literal{Predicate: v, Holds: true})
		}
		problem.Holds = append(problem.Holds, holds)
	}
	return problem, nil
}

// The comments of an exported file that are read back.
const (
	titleFormat = "c Unsatisfiable iff the dimension is at most %d (scope: %s)."
	rulePrefix  = "c impossible:"
)

// WriteDIMACS writes the clauses, after comments that explain them. Which rules are derived can differ from run to run
// and between versions, so the comments list them, and with the query that fixes the clauses.
func (p *ChainProblem) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, titleFormat+"\n", p.k, p.Scope)
	fmt.Fprintln(out, "c Each predicate holds in the patterns of the chain iff these literals do:")
	for v := range p.query.Predicates {
		fmt.Fprintf(out, "c   %s:", p.query.DisplayName(v))
		for _, pattern := range p.Holds {
			fmt.Fprint(out, " ", pattern[v])
		}
		fmt.Fprintln(out)
	}
	if len(p.forbidden) > 0 {
		fmt.Fprintln(out, "c The derived rules, over those predicates as numbered from 1:")
	}
	for _, literals := range p.forbidden {
		fmt.Fprint(out, rulePrefix)
		for _, l := range literals {
			number := l.Predicate + 1
			if !l.Holds {
				number = -number
			}
			fmt.Fprint(out, " ", number)
		}
		fmt.Fprintln(out)
	}
	if err := p.CNF.WriteDIMACS(out); err != nil {
		return err
	}
	return out.Flush()
}

// readRule reads what follows rulePrefix. It fails on a predicate that the query does not have.
func readRule(q *prop.Query, text string) (literals []prop.Literal, ok bool) {
	for word := range strings.FieldsSeq(text) {
		number, err := strconv.Atoi(word)
		if err != nil || number == 0 || number > len(q.Predicates) || number < -len(q.Predicates) {
			return nil, false
		}
		literals = append(literals, prop.Literal{Predicate: max(number, -number) - 1, Holds: number > 0})
	}
	return literals, true
}
