package theta

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/thetakit/thetakit/internal/query/search"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
	"github.com/thetakit/thetakit/source"
)

// Solved is an exported question, and what a solver has made of it: either Model or Refutation.
type Solved struct {
	// CNF is the text of [ChainProblem.WriteDIMACS].
	CNF *source.File
	// Model is the solver's output, with "v" lines, or a result file of MiniSat.
	Model *source.File
	// Refutation is its proof in DRAT or LRAT, as text or binary. It is read once, and never held in memory.
	Refutation io.Reader
}

// ImportAnswer is [InTheta] with the search done elsewhere, on the clauses that [ExportChain] gave for the same query, k and scope.
// Nothing in solved is trusted: a model or a refutation that fails its check is bad input.
func ImportAnswer(ctx context.Context, q *prop.Query, k int, solved Solved, options ...Options) (*Verdict, error) {
	if solved.CNF == nil || (solved.Model == nil) == (solved.Refutation == nil) {
		return nil, errors.New("an answer needs the exported clauses, and either a model or a refutation")
	}
	asked, err := resolve(options)
	if err != nil {
		return nil, err
	}
	if solved.Refutation != nil {
		// Only the checker reads refutations, and only as part of a certificate.
		options = []Options{asked, WithProof()}
	}
	n, err := newChainQuestion(ctx, q, k, options)
	if n == nil {
		return nil, err
	}
	found := search.Unsearched(n.query)
	var evidence proofs.QueryEvidence
	var problem *ChainProblem
	if err == nil {
		problem, err = n.exported(ctx, k, solved.CNF)
	}
	switch {
	case err != nil:
	case solved.Model != nil:
		found.Chain, err = n.importChain(ctx, problem, solved.Model)
	default:
		evidence.Bound, err = n.importBound(ctx, problem, solved.Refutation)
	}
	v := &Verdict{Result: n.result(found), aboutDimension: true}
	holds := solved.Model == nil
	if err == nil && !holds && (asked.Certify || v.Doubt != "") {
		evidence.Chain = n.chainEvidence(ctx, &v.Result)
		if evidence.Chain == nil {
			err = cmp.Or(limits.Err(ctx), limits.Exceeded("the answer rests on a pattern that may not be admissible: %s", v.Doubt))
		}
	}
	certificate := &proofs.Membership{Claim: proofs.MembershipClaim{Subject: n.subject, Theta: &k, Holds: holds}, Evidence: evidence}
	if err == nil && (holds || asked.Certify) {
		limits.Report(ctx, "checking the answer")
		err = certificate.Check(ctx)
	}
	if err != nil {
		return unlessFailed(v, err)
	}
	v.Answer = job.AnswerOf(holds)
	if holds {
		v.Upper = min(v.Upper, k)
	}
	if asked.Certify {
		v.Certificate = certificate
	}
	return v, nil
}

// exported builds the clauses again, with the rules that the file lists, and confirms that they are those of the file.
func (n *question) exported(ctx context.Context, k int, file *source.File) (*ChainProblem, error) {
	title, _, _ := strings.Cut(file.Text, "\n")
	var fileK int
	var scope string
	if _, err := fmt.Sscanf(strings.TrimSuffix(title, ")."), strings.TrimSuffix(titleFormat, ")."), &fileK, &scope); err != nil {
		return nil, fmt.Errorf("%s: this is not an exported question, or its comments were removed", file.Name)
	}
	if fileK != k {
		return nil, fmt.Errorf("%s: the clauses were exported for Θ%d, not for Θ%d", file.Name, fileK, k)
	}
	if job.Scope(scope) != n.subject.Scope {
		return nil, fmt.Errorf("%s: the clauses were exported in the scope %.20q, and the question has the scope %q", file.Name, scope, n.subject.Scope)
	}
	mismatch := fmt.Errorf("%s: these are not the clauses of this query: the query, one of its parameters or the file has changed since the export", file.Name)
	var forbidden [][]prop.Literal
	clauses := file.Text
	for strings.HasPrefix(clauses, "c") {
		var comment string
		comment, clauses, _ = strings.Cut(clauses, "\n")
		if text, isRule := strings.CutPrefix(comment, rulePrefix); isRule {
			literals, ok := readRule(n.query, text)
			if !ok {
				return nil, mismatch
			}
			forbidden = append(forbidden, literals)
		}
	}
	problem, err := n.chainProblem(ctx, k, forbidden)
	if err != nil {
		return nil, err
	}
	var expected strings.Builder
	if err := problem.CNF.WriteDIMACS(&expected); err != nil {
		return nil, err
	}
	if strings.TrimSpace(clauses) != strings.TrimSpace(expected.String()) {
		return nil, mismatch
	}
	return problem, nil
}

// importChain returns the chain of a model. The clauses say all but what the built-in predicates mean.
func (n *question) importChain(ctx context.Context, problem *ChainProblem, output *source.File) (search.Chain, error) {
	model, err := sat.ReadModel(problem.CNF, output.Text)
	if err != nil {
		return search.Chain{}, fmt.Errorf("%s: not a model of the clauses: %w", output.Name, err)
	}
	chain := search.ChainOf(model, problem.patterns)
	for i := 0; n.query.HasCalls() && i < chain.Len(); i++ {
		realization, err := n.model.Realize(ctx, chain.Pattern(n.query, i))
		if err != nil {
			return search.Chain{}, err
		}
		if realization.Broken != nil {
			return search.Chain{}, limits.Exceeded("pattern %d of the model is inadmissible, by a rule that the exported clauses lack", i+1)
		}
	}
	return chain, nil
}

// importBound returns the evidence of a refutation, unchecked.
func (n *question) importBound(ctx context.Context, problem *ChainProblem, refutation io.Reader) (*proofs.Bound, error) {
	if problem.k > len(n.query.Predicates) {
		// The format has no refutations this far up, where counting does without one.
		return &proofs.Bound{Whole: &proofs.Step{Rule: proofs.ByCounting}}, nil
	}
	limits.Report(ctx, "compressing the solver's proof")
	packed, err := sat.PackProof(ctx, refutation)
	if err != nil {
		return nil, err
	}
	step := &proofs.Step{Rule: proofs.ByRefutation, Dimension: problem.k}
	return &proofs.Bound{Whole: step, Forbidden: problem.forbidden}, search.Prove(ctx, step, problem.CNF, sat.Result{Proof: packed})
}
