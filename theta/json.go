package theta

import (
	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/query/answers"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/prop"
)

// mostNames limits a chain in JSON. Its patterns take space that is quadratic in the number of
// predicates, so past a few megabytes it is given by its steps, which are linear.
const mostNames = 1_000_000

type chainJSON struct {
	Chain [][]string `json:"chain"`
	Steps [][]string `json:"steps,omitempty"`
}

func (c Chain) json() chainJSON {
	patterns := c.names(mostNames)
	if patterns == nil {
		return chainJSON{Steps: c.stepNames()}
	}
	return chainJSON{Chain: patterns}
}

func (r *Result) bounds() Bounds { return Bounds{r.Lower, r.Upper} }

func (r *Result) scopeJSON() answers.Scope { return answers.Scope{Scope: r.Scope, Incomplete: r.Doubt} }

func status(exact bool) string {
	if exact {
		return "exact"
	}
	return "bounds"
}

// MarshalJSON writes what theta dim prints. That command sets Options.Explain.
func (r *Result) MarshalJSON() ([]byte, error) {
	out := struct {
		Status    string `json:"status"`
		Dimension *int   `json:"dimension"`
		Bounds
		answers.Scope
		Admissible *Bounds                   `json:"admissible,omitempty"`
		Structural *Bounds                   `json:"structural,omitempty"`
		LoweredBy  []admissibility.Statement `json:"lowered_by,omitempty"`
		chainJSON
		Witness *Witness `json:"witness,omitempty"`
	}{Admissible: r.Admissible, Witness: r.Witness, Status: status(r.Exact()), Bounds: r.bounds(), Scope: r.scopeJSON(), chainJSON: r.Chain.json()}
	if r.Exact() {
		out.Dimension = &r.Lower
	}
	if l := r.Lowering; l != nil {
		out.Structural, out.LoweredBy = &Bounds{l.Lower, l.Upper}, admissibility.State(r.Chain.Query, l.Written, l.Derived)
	}
	return jobs.Marshal(out)
}

// MarshalJSON writes what theta check and theta equiv print.
func (v *Verdict) MarshalJSON() ([]byte, error) {
	out := struct {
		Holds job.Answer `json:"holds"`
		answers.Scope
		Reason         string         `json:"reason,omitempty"`
		Counterexample *[]string      `json:"counterexample,omitempty"`
		AcceptedBy     string         `json:"accepted_by,omitempty"`
		Instance       *prop.Instance `json:"instance,omitempty"`
		*Bounds
		*chainJSON
		Witness *Witness `json:"witness,omitempty"`
	}{Holds: v.Answer, Scope: v.scopeJSON(), Reason: v.Reason, Instance: v.Instance, Witness: v.Witness}
	if v.Counterexample != nil {
		out.Counterexample = new(v.Chain.Query.Names(v.Counterexample))
		out.AcceptedBy = "second"
		if v.FirstAccepts {
			out.AcceptedBy = "first"
		}
	}
	if v.aboutDimension {
		out.Bounds, out.chainJSON = new(v.bounds()), new(v.Chain.json())
	}
	return jobs.Marshal(out)
}

// MarshalJSON writes what theta decompose prints.
func (d *Decomposition) MarshalJSON() ([]byte, error) {
	type componentJSON struct {
		Monotone     string     `json:"monotone"`
		Antimonotone string     `json:"antimonotone"`
		G            [][]string `json:"G"`
		S            [][]string `json:"S"`
	}
	names := func(border Border) (patterns [][]string) {
		for _, pattern := range border {
			patterns = append(patterns, d.Query.Names(pattern))
		}
		return patterns
	}
	type shortJSON struct {
		AsWritten bool     `json:"as_written"`
		Disjuncts []string `json:"disjuncts"`
	}
	definitions, factors := d.Query.PrintNamed(append(d.Factors(), d.Short...)...)
	var short *shortJSON
	if d.Short != nil {
		short = &shortJSON{d.AsWritten, append([]string{}, factors[2*len(d.Components):]...)}
	}
	components := make([]componentJSON, len(d.Components))
	for i, c := range d.Components {
		components[i] = componentJSON{factors[2*i], factors[2*i+1], names(c.G), names(c.S)}
	}
	return jobs.Marshal(struct {
		Status string `json:"status"`
		Bounds
		answers.Scope
		Canonical   bool            `json:"canonical"`
		Disjoint    bool            `json:"disjoint"`
		Definitions []prop.Let      `json:"definitions"`
		Short       *shortJSON      `json:"short,omitempty"`
		Components  []componentJSON `json:"components"`
	}{status(d.Answer == job.Yes), d.bounds(), d.scopeJSON(), !d.Substitute, !d.Overlapping, append([]prop.Let{}, definitions...), short, components})
}

// MarshalJSON writes what theta plan prints.
func (p *Plans) MarshalJSON() ([]byte, error) {
	type faultJSON struct {
		Place  string `json:"place"`
		Reason string `json:"reason"`
	}
	type planJSON struct {
		Plan       *string `json:"plan"`
		Calls      int64   `json:"calls"`
		Bound      int64   `json:"bound"`
		UnionsOnly bool    `json:"unions_only"`
	}
	faults := make([]faultJSON, len(p.Faults))
	for i, fault := range p.Faults {
		faults[i] = faultJSON{fault.Place.String(), fault.Reason}
	}
	definitions, texts := p.Print()
	describe := func(plan *Plan) *planJSON {
		if plan == nil {
			return nil
		}
		out := &planJSON{Calls: plan.Calls, Bound: plan.Bound, UnionsOnly: plan.UnionsOnly}
		if plan.Written {
			out.Plan = new(texts[plan])
		}
		return out
	}
	return jobs.Marshal(struct {
		Holds     job.Answer  `json:"holds"`
		Faults    []faultJSON `json:"faults"`
		Completed bool        `json:"completed"`
		Given     *planJSON   `json:"given"`
		DNF       *planJSON   `json:"dnf"`
		Canonical *planJSON   `json:"canonical"`
		Bounds
		answers.Scope
		Definitions []prop.Let `json:"definitions"`
	}{
		p.Answer, faults, p.Completed, describe(p.Given), describe(p.DNF), describe(p.Canonical),
		p.bounds(), p.scopeJSON(), append([]prop.Let{}, definitions...),
	})
}
