// Package job has what all of thetakit's questions share: the form of a call, and the form of its answer.
//
// A job is a function such as theta.Dimension, mine.Mine or lgri.Generalize:
//
//		result, err := Job(ctx, input, options...)
//
//	  - The options are values of the package's Options type, of which a call needs none. Where there are several, each
//	    field comes from the last one that sets it. Certify and Solver mean the same in every package that has them.
//	  - The result embeds an [Outcome], and marshals to the JSON that the command theta prints.
//	  - If the input is bad, the result is nil. If a limit or the context stops the job, the result has what is
//	    known so far, and limits.Stopped is true of the error.
//
// Jobs print nothing, change none of their arguments, and are safe for concurrent use.
package job

import (
	"encoding/json"

	"github.com/thetakit/thetakit/proofs"
)

// Answer is yes, no or undecided.
type Answer uint8

// The answers. The zero value is Undecided.
const (
	Undecided Answer = iota
	No
	Yes
)

// AnswerOf returns Yes or No.
func AnswerOf(holds bool) Answer {
	if holds {
		return Yes
	}
	return No
}

func (a Answer) String() string {
	return [...]string{"undecided", "no", "yes"}[a]
}

// And is the answer to both questions together: any No decides it, and otherwise any Undecided leaves it open.
func (a Answer) And(b Answer) Answer {
	if a == No || b == No {
		return No
	}
	return min(a, b)
}

// Bool returns nil for Undecided.
func (a Answer) Bool() *bool {
	if a == Undecided {
		return nil
	}
	return new(a == Yes)
}

// MarshalJSON writes true, false or null.
func (a Answer) MarshalJSON() ([]byte, error) { return json.Marshal(a.Bool()) }

// Scope says what an answer ranges over: which patterns, or which clauses.
type Scope = proofs.Scope

// Outcome is the part of a result that is the same for every job.
type Outcome struct {
	// Answer is Yes if the claim holds or the object was found, and No if it does not hold or there is no such object.
	Answer Answer
	Scope  Scope
	// Notices are about input that is valid, but may not mean what was intended.
	Notices []string
	// Certificate is set if Certify asked for one and no limit got in the way. It has passed the checker.
	Certificate proofs.Certificate
}
