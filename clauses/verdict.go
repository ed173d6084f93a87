package clauses

import (
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/job"
)

// Verdict tells whether one goal is implied, and why. In its evidence the goal's variables stand for themselves.
type Verdict struct {
	// Outcome has the answer for this goal. Its notices and its certificate are those of all the goals.
	job.Outcome `json:"-"`
	// Steps has, for Yes, instances of the clauses that contradict the negated goal, given the facts.
	// For definite function-free clauses they are a derivation, in order.
	Steps []syntax.Clause `json:"steps,omitempty"`
	// Countermodel has, for No, atoms from which the definite clauses generate a model in which the goal is false.
	// With function symbols its domain is finite, and '$theta:other' stands for every term that the question does not have.
	Countermodel []syntax.Term `json:"countermodel,omitempty"`
	// Exhausted is set for a No that has no countermodel: every attempt at a proof came to a dead end.
	Exhausted bool `json:"-"`
	// Ran is set if the answer is that of running the goal as Prolog, which leaves no evidence.
	// Undecided then means that the run passed its budget of steps.
	Ran bool `json:"ran,omitempty"`
	// Raised describes the error that ended the run, which counts as No.
	Raised string `json:"raised,omitempty"`

	// lemmas lead from Steps to the contradiction by unit propagation, where that takes more than one go.
	lemmas []syntax.Clause
}

func verdictOf(answer Answer) Verdict { return Verdict{Outcome: job.Outcome{Answer: answer}} }

func answerOf(holds bool) Answer {
	if holds {
		return Yes
	}
	return No
}

// Verdicts has one verdict for each goal.
type Verdicts []Verdict

// Outcome answers whether all the goals are implied.
func (v Verdicts) Outcome() job.Outcome {
	all := job.Outcome{Answer: Yes}
	for _, verdict := range v {
		verdict.Answer = all.Answer.And(verdict.Answer)
		all = verdict.Outcome
	}
	return all
}

// MarshalJSON writes what theta implies prints.
func (v Verdicts) MarshalJSON() ([]byte, error) {
	results := make([]*bool, len(v))
	for i, verdict := range v {
		results[i] = verdict.Answer.Bool()
	}
	return jobs.Marshal(struct {
		Results  []*bool   `json:"results"`
		Evidence []Verdict `json:"evidence"`
	}{results, v})
}

// Matrix has an answer for each pair of a general and a specific clause, at [general][specific].
type Matrix [][]Answer

// Outcome answers whether all the pairs hold.
func (m Matrix) Outcome() job.Outcome {
	all := Yes
	for _, row := range m {
		for _, answer := range row {
			all = all.And(answer)
		}
	}
	return job.Outcome{Answer: all}
}

// MarshalJSON writes what theta subsumes prints.
func (m Matrix) MarshalJSON() ([]byte, error) {
	// A call of Answer.MarshalJSON for each pair would take longer than most tests of subsumption.
	values, results := [...]*bool{No: new(false), Yes: new(true)}, make([][]*bool, len(m))
	for h, row := range m {
		results[h] = make([]*bool, len(row))
		for e, answer := range row {
			results[h][e] = values[answer]
		}
	}
	return jobs.Marshal(map[string][][]*bool{"results": results})
}
