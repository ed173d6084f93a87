package theta

import (
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/job"
)

type rowJSON struct {
	Values     map[string]int64 `json:"values"`
	Predicates int              `json:"predicates"`
	K          *int             `json:"k,omitempty"`
	Holds      *job.Answer      `json:"holds,omitempty"`
	*rowDimensionJSON
	*Bounds
	answers.Scope
}

type rowDimensionJSON struct {
	Status    string `json:"status"`
	Dimension *int   `json:"dimension"`
}

// BoundsDimension reports whether the bounds in a Row are those of the query, and not of a difference of two formulas.
func (c FamilyClaim) BoundsDimension() bool { return c.Form == nil && c.Other == nil }

// MarshalJSON writes what a sweep of theta dim, check or equiv prints.
func (t *Table) MarshalJSON() ([]byte, error) {
	out := struct {
		Status     string      `json:"status,omitempty"`
		Holds      *job.Answer `json:"holds,omitempty"`
		Scope      job.Scope   `json:"scope,omitempty"`
		Rows       []rowJSON   `json:"rows"`
		Refutation *Verdict    `json:"refutation,omitempty"`
	}{Scope: t.Scope, Rows: make([]rowJSON, len(t.Rows)), Refutation: t.Refutation}
	if t.claim.IsEmpty() {
		out.Status = status(t.Answer == job.Yes)
	} else {
		out.Holds = &t.Answer
	}
	for i, row := range t.Rows {
		out.Rows[i] = row.json(t.claim)
	}
	return jobs.Marshal(out)
}

func (r Row) json(claim FamilyClaim) rowJSON {
	out := rowJSON{Values: map[string]int64{}, Predicates: r.Predicates, K: r.K, Scope: answers.Scope{Scope: r.Scope, Incomplete: r.Doubt}}
	for _, v := range r.Values {
		out.Values[v.Name] = v.Integer
	}
	if claim.BoundsDimension() {
		out.Bounds = &Bounds{r.Lower, r.Upper}
	}
	if !claim.IsEmpty() {
		out.Holds = &r.Answer
		return out
	}
	out.rowDimensionJSON = &rowDimensionJSON{Status: status(r.Lower == r.Upper)}
	if r.Lower == r.Upper {
		out.Dimension = &r.Lower
	}
	return out
}
