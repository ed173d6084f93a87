package clauses

import "github.com/thetakit/thetakit/job"

// Answer is yes, no or undecided, as for every job.
type Answer = job.Answer

// The answers.
const (
	Undecided = job.Undecided
	No        = job.No
	Yes       = job.Yes
)
