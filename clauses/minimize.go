package clauses

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
)

// Reduction is the answer of ReduceRelative and ReduceTheory.
type Reduction struct {
	// Outcome has Yes if nothing more can be dropped. Its notices name what was kept because an implication is undecided.
	job.Outcome
	// Clauses are equivalent to those given, relative to the background, even if a limit stopped the job.
	// They keep their order, and the order and names of their literals.
	Clauses []syntax.Clause
}

// MarshalJSON writes what theta reduce prints.
func (r *Reduction) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Clauses []syntax.Clause `json:"clauses"`
		Notices []string        `json:"notices,omitempty"`
	}{r.Clauses, r.Notices})
}

// ReduceRelative reduces each clause as Reduce does. If there is a background, it then drops a literal, last first, wherever
// the background and the clause imply the clause without it. Its limits are those of Implies, and it gives no certificate.
func ReduceRelative(ctx context.Context, background, clauses []syntax.Clause, options ...Options) (*Reduction, error) {
	return minimize(ctx, background, clauses, options, (*minimizer).dropLiterals)
}

// ReduceTheory is like ReduceRelative, but it also drops each clause, last first, that the background and the others imply.
func ReduceTheory(ctx context.Context, background, clauses []syntax.Clause, options ...Options) (*Reduction, error) {
	return minimize(ctx, background, clauses, options, (*minimizer).dropClauses, (*minimizer).dropLiterals)
}

type minimizer struct {
	Reduction
	background []syntax.Clause
	options    Options
}

func minimize(ctx context.Context, background, clauses []syntax.Clause, settings []Options, passes ...func(*minimizer, context.Context) error) (*Reduction, error) {
	if err := theory.Normalize(&background, &clauses); err != nil {
		return nil, err
	}
	options := jobs.Merge(settings)
	m := &minimizer{background: background, options: Options{Ignore: options.Ignore, Solver: options.Solver}}
	m.Answer, m.Clauses = Yes, append([]syntax.Clause{}, clauses...)
	for _, pass := range passes {
		err := pass(m, ctx)
		if limits.Stopped(err) {
			m.Answer = Undecided
			return &m.Reduction, err
		} else if err != nil {
			return nil, err
		}
	}
	return &m.Reduction, nil
}

// dropClauses needs only one pass: what the others do not imply, fewer of them do not imply either.
func (m *minimizer) dropClauses(ctx context.Context) error {
	for i := len(m.Clauses) - 1; i >= 0; i-- {
		limits.Report(ctx, "dropping implied clauses: %d left to test", i+1)
		verdicts, err := decide(ctx, slices.Concat(m.background, m.Clauses[:i], m.Clauses[i+1:]), m.Clauses[i:i+1], m.options)
		switch {
		case err != nil:
			return err
		case verdicts[0].Answer == Yes:
			m.Clauses = slices.Delete(m.Clauses, i, i+1)
		case verdicts[0].Answer == Undecided:
			m.undecided(m.Clauses[i], "this clause is kept, because it is undecided whether the rest implies it")
		}
	}
	return nil
}

func (m *minimizer) dropLiterals(ctx context.Context) (err error) {
	for i := 0; i < len(m.Clauses) && err == nil; i++ {
		limits.Report(ctx, "reduced %d of %d clauses", i, len(m.Clauses))
		m.Clauses[i], err = Reduce(ctx, m.Clauses[i])
		if err == nil && len(m.background) > 0 {
			m.Clauses[i], err = m.shorten(ctx, m.Clauses[i])
		}
	}
	return err
}

// shorten asks about all the literals at once, so that one model of the background serves them.
// A literal that is needed stays needed, so only the others are asked about again.
func (m *minimizer) shorten(ctx context.Context, c syntax.Clause) (syntax.Clause, error) {
	var doubtful []int
	for i := range c.Atoms() {
		doubtful = append(doubtful, i)
	}
	for len(doubtful) > 0 {
		var goals []syntax.Clause
		for _, i := range doubtful {
			goals = append(goals, without(c, i))
		}
		verdicts, err := decide(ctx, append(slices.Clip(m.background), c), goals, m.options)
		if err != nil {
			return c, err
		}
		var spare []int
		for n, i := range doubtful {
			switch verdicts[n].Answer {
			case No:
			case Yes:
				spare = append(spare, i)
			case Undecided:
				m.undecided(c, fmt.Sprintf("%.60s is kept, because it is undecided whether the clause needs it", c.Atoms()[i]))
			}
		}
		if len(spare) == 0 {
			break
		}
		c, doubtful = without(c, spare[len(spare)-1]), spare[:len(spare)-1]
	}
	return c, nil
}

func (m *minimizer) undecided(c syntax.Clause, notice string) {
	m.Answer, m.Notices = Undecided, append(m.Notices, noticeAbout(c, notice))
}

// noticeAbout names the clause by its place, or by its text if it was not read from a file.
func noticeAbout(c syntax.Clause, notice string) string {
	return fmt.Sprintf("%s: %s", cmp.Or(c.At.String(), fmt.Sprintf("%.60s", c)), notice)
}

// without returns c less one of its literals, counted as in c.Atoms.
func without(c syntax.Clause, i int) syntax.Clause {
	if i < len(c.Head) {
		c.Head = slices.Concat(c.Head[:i], c.Head[i+1:])
	} else {
		c.Body = slices.Concat(c.Body[:i-len(c.Head)], c.Body[i-len(c.Head)+1:])
	}
	return c
}
