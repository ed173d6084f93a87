package search

import (
	"context"

	"github.com/thetakit/thetakit/internal/query/circuit"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// maxTableInputs is the most inputs for which format 1 lets a certificate ask for a truth table.
const maxTableInputs = 30

// Refutation proves what another solver has claimed: that the clauses are unsatisfiable.
func Refutation(ctx context.Context, cnf *sat.CNF) (proofs.CNF, error) {
	result, err := sat.Gophersat{Proof: true}.Solve(ctx, cnf)
	if err != nil {
		return nil, err
	}
	if result.Satisfiable {
		return nil, ErrInconsistent
	}
	return asEvidence(result.Refutation), nil
}

// Prover returns the solver to ask, and whether its "unsatisfiable" comes with a proof that is wanted. Such a solver
// has to get the very clauses that the checker builds, so that the last and hardest question is solved only once.
func Prover(solver sat.Solver, wanted bool) (_ sat.Solver, proves bool) {
	external, isExternal := solver.(sat.External)
	if !wanted || !isExternal || !external.WritesProofs() {
		return solver, false
	}
	external.Proof = true
	return external, true
}

// Prove gives a step its evidence that the clauses are unsatisfiable: the proof in a solver's answer
// about them, or if there is none a Refutation.
func Prove(ctx context.Context, step *proofs.Step, cnf *sat.CNF, answer sat.Result) (err error) {
	if answer.Proof != nil {
		step.SolverProof = &proofs.SolverProof{Proof: proofs.Packed{Text: answer.Proof}, Clauses: asEvidence(cnf)}
	} else {
		step.Refutation, err = Refutation(ctx, cnf)
	}
	return err
}

// proveCubes shows that no solution of a circuit lies outside the cubes.
func proveCubes(ctx context.Context, c *circuit.Circuit, cubes *sat.CNF) (*proofs.SolutionCubes, error) {
	cnf, copies := c.ChainCNF(0)
	for cube := range cubes.Clauses() {
		outside := make([]sat.Lit, len(cube))
		for i, l := range cube {
			outside[i] = copies[0].Inputs[l.Var()-1]
			if l > 0 {
				outside[i] *= -1
			}
		}
		cnf.Add(outside...)
	}
	lemmas, err := Refutation(ctx, cnf)
	return &proofs.SolutionCubes{Cubes: asEvidence(cubes), Refutation: lemmas}, err
}

func asEvidence(cnf *sat.CNF) proofs.CNF {
	clauses := make(proofs.CNF, 0, cnf.Len())
	for clause := range cnf.Clauses() {
		literals := make([]int32, len(clause))
		for i, l := range clause {
			literals[i] = int32(l)
		}
		clauses = append(clauses, literals)
	}
	return clauses
}
