// Package answers has the pieces of JSON that several answers about queries share.
package answers

import "github.com/thetakit/thetakit/job"

// Scope says over which patterns an answer holds.
type Scope struct {
	Scope job.Scope `json:"scope"`
	// Incomplete says why some inadmissible patterns may have counted.
	Incomplete string `json:"incomplete,omitempty"`
}
