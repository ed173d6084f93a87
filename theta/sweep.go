package theta

import (
	"cmp"
	"context"
	"fmt"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
)

// MaxRows limits the rows of a sweep.
const MaxRows = 1_000_000

// Range is the values that a parameter takes in a sweep.
type Range struct {
	Name   string
	Values []int64
}

// Series is a claim about a family, with the members to try.
type Series struct {
	FamilyClaim
	// Ranges give a row for each combination of their values. The last one changes fastest.
	Ranges []Range
	// Each, if set, gets every row as soon as it is known, with the evidence and the certificate, which the Table
	// does not keep. An error from it ends the sweep.
	Each func(Row, *Result) error
}

// Row is the answer for one member of a family.
type Row struct {
	Values prop.Values
	// Predicates is their number, and K is that of Member.
	Predicates int
	K          *int
	// Answer says whether the claim holds, or without one whether the bounds meet.
	Answer job.Answer
	// Lower, Upper, Scope and Doubt are those of the member's Result.
	Lower, Upper int
	Scope        job.Scope
	Doubt        string
}

// Table is the result of a sweep.
type Table struct {
	// Outcome has No if a row has, and Yes if all rows are there and have Yes. Its scope is structural only if that of
	// every row is. Its certificate is that of the Refutation.
	job.Outcome
	Rows []Row
	// Refutation is the verdict of the last row, if the claim is false there.
	Refutation *Verdict

	claim FamilyClaim
}

// Sweep finds the dimension of each member of a family, or checks a claim for each until it is false for one.
// If a limit leaves one row undecided while the context is live, the sweep goes on.
func Sweep(ctx context.Context, s Series, options ...Options) (*Table, error) {
	rows, err := countRows(s.Ranges)
	if err != nil {
		return nil, err
	}
	t := &Table{Outcome: job.Outcome{Answer: job.Yes}, claim: s.FamilyClaim}
	var stop error
	for i := 0; i < rows && t.Refutation == nil; i++ {
		values := valuesOfRow(s.Ranges, i)
		limits.Report(ctx, "row %d of %d: %s", i+1, rows, values)
		err := t.addRow(ctx, s, values, options)
		if err == nil {
			continue
		}
		if !limits.Stopped(err) {
			return nil, fmt.Errorf("%w\nwhere %s", err, values)
		}
		stop = cmp.Or(stop, fmt.Errorf("%w, at %s", err, values))
		if ctx.Err() != nil {
			if len(t.Rows) < rows {
				t.Answer = t.Answer.And(job.Undecided)
			}
			break
		}
	}
	if t.Refutation != nil && (t.Certificate != nil || !jobs.Merge(options).Certify) {
		return t, nil // one counterexample settles the claim, whatever was left open before it
	}
	return t, stop
}

func (t *Table) addRow(ctx context.Context, s Series, values prop.Values, options []Options) error {
	m, err := s.memberUnlessStopped(ctx, values)
	if err != nil {
		return err
	}
	var result *Result
	var verdict *Verdict
	if s.IsEmpty() {
		result, err = Dimension(ctx, m.Query, options...)
	} else {
		verdict, err = m.Check(ctx, options...)
		if verdict != nil {
			result = &verdict.Result
		}
	}
	if result == nil {
		t.Answer = job.Undecided
		return err
	}
	row := Row{values, len(result.Chain.Query.Predicates), m.K, result.Answer, result.Lower, result.Upper, result.Scope, result.Doubt}
	t.Rows, t.Answer = append(t.Rows, row), t.Answer.And(row.Answer)
	// The same warning about each of many members would bury the table.
	const mostNotices = 10
	t.Notices = jobs.WithNew(t.Notices, result.Notices...)
	t.Notices = t.Notices[:min(len(t.Notices), mostNotices)]
	if t.Scope == "" || row.Scope != proofs.Structural && t.Scope != proofs.Concrete {
		t.Scope = row.Scope
	}
	if row.Answer == job.No {
		t.Refutation, t.Certificate = verdict, result.Certificate
	}
	if s.Each != nil {
		return cmp.Or(s.Each(row, result), err)
	}
	return err
}

// memberUnlessStopped does not wait for the reader, which takes no context, so that a stop never costs the rows so far.
func (c FamilyClaim) memberUnlessStopped(ctx context.Context, values prop.Values) (*Member, error) {
	if err := limits.Err(ctx); err != nil {
		return nil, err
	}
	var m *Member
	done := make(chan error, 1)
	go func() {
		var err error
		m, err = c.Member(values)
		done <- err
	}()
	select {
	case err := <-done:
		return m, err
	case <-ctx.Done():
		return nil, limits.Err(ctx)
	}
}

func countRows(ranges []Range) (int, error) {
	rows := 1
	for _, r := range ranges {
		if len(r.Values) == 0 {
			return 0, fmt.Errorf("the range of %s is empty", r.Name)
		}
		if len(r.Values) > MaxRows/rows {
			return 0, fmt.Errorf("the sweep has more rows than the limit of %d", MaxRows)
		}
		rows *= len(r.Values)
	}
	return rows, nil
}

func valuesOfRow(ranges []Range, row int) prop.Values {
	values := make(prop.Values, len(ranges))
	for i := len(ranges) - 1; i >= 0; i-- {
		r := ranges[i]
		values[i], row = prop.Value{Name: r.Name, Integer: r.Values[row%len(r.Values)]}, row/len(r.Values)
	}
	return values
}
