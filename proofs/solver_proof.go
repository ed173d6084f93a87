package proofs

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"

	"github.com/thetakit/thetakit/limits"
)

// SolverProof is a refutation as a SAT solver wrote it. It comes with the clauses that the solver got, so its
// numbering owes nothing to the order in which the checker builds or simplifies its own.
type SolverProof struct {
	// Proof refutes Clauses, in DRAT or LRAT, as text or binary.
	Proof Packed `json:"gzip"`
	// Clauses must each follow from the clauses of the step, by unit propagation.
	Clauses CNF `json:"clauses"`
}

// Packed is a file after gzip and base64. It may be far larger than the memory.
type Packed struct{ Text *io.SectionReader }

// text returns a reader of its own, so that checks can run at the same time.
func (p Packed) text() io.Reader {
	if p.Text == nil {
		return bytes.NewReader(nil)
	}
	return io.NewSectionReader(p.Text, 0, p.Text.Size())
}

func (p Packed) unpack() (io.Reader, error) {
	return gzip.NewReader(base64.NewDecoder(base64.StdEncoding, p.text()))
}

// MarshalText loads the text. [NewReader] does without that.
func (p Packed) MarshalText() ([]byte, error) { return io.ReadAll(p.text()) }

// UnmarshalText keeps the text in memory. [Read] does without that.
func (p *Packed) UnmarshalText(text []byte) error {
	p.Text = io.NewSectionReader(bytes.NewReader(bytes.Clone(text)), 0, int64(len(text)))
	return nil
}

// ErrSolverProof is in the error of a check that fails within a solver's proof.
var ErrSolverProof = errors.New("the solver's proof does not refute the clauses")

// refutes checks the evidence of a step against the clauses that the checker has built for it.
func (s *Step) refutes(ctx context.Context, p *propagator) error {
	if s.SolverProof == nil {
		return p.refute(ctx, s.Refutation)
	}
	clauses := s.SolverProof.Clauses
	if err := clauses.checkVariables(p.vars); err != nil {
		return fmt.Errorf("the solver's clauses use %w", err)
	}
	for i, clause := range clauses {
		if err := limits.Err(ctx); err != nil {
			return err
		}
		if !p.implies(clause) {
			return fmt.Errorf("clause %d of those that the solver got does not follow from the claim", i+1)
		}
	}
	err := s.SolverProof.check(ctx)
	if err != nil && !limits.Stopped(err) {
		return fmt.Errorf("%w: %w", ErrSolverProof, err)
	}
	return err
}

// check tries each format in which the beginning of the proof can be read. Only a very short proof has several.
func (s *SolverProof) check(ctx context.Context) error {
	const beginning = 1 << 16
	proof, err := s.Proof.unpack()
	if err != nil {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(proof, beginning))
	if err != nil {
		return err
	}
	var failure error
	for _, format := range proofFormats {
		if !format.reads(head) {
			continue
		}
		err := s.replay(ctx, format)
		if err == nil || limits.Stopped(err) {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return cmp.Or(failure, errors.New("it is neither DRAT nor LRAT"))
}

// clauseStore is the live clauses of a proof. They stay satisfiable if the first ones are.
type clauseStore interface {
	// grow makes room for the variables up to last.
	grow(last int)
	// assume adds a clause without a reason.
	assume(id int64, clause []int32)
	// follows reports whether adding the clause of a step keeps the clauses satisfiable.
	follows(step *proofStep) bool
	forget(step *proofStep)
	hasConflict() bool
}

// bytesPerVariable is about what a store needs for a variable that is in no clause, while its tables grow.
const bytesPerVariable = 160

func (s *SolverProof) replay(ctx context.Context, format proofFormat) error {
	proof, err := s.Proof.unpack()
	if err != nil {
		return err
	}
	var store clauseStore = newDRATStore()
	if format.hinted {
		store = newLRATStore()
	}
	for i, clause := range s.Clauses {
		store.grow(lastVariable(clause))
		store.assume(int64(i+1), clause)
	}
	steps, mostVariables := format.reader(stoppable{ctx, proof}), limits.Memory(ctx)/bytesPerVariable
	for n := int64(1); !store.hasConflict(); n++ {
		if n%(1<<16) == 0 {
			limits.Report(ctx, "checking step %d of the solver's proof", n)
		}
		step, err := steps.next()
		if err := cmp.Or(limits.Err(ctx), err); errors.Is(err, io.EOF) {
			return errors.New("it ends without a conflict")
		} else if err != nil {
			return fmt.Errorf("step %d: %w", n, err)
		}
		last := lastVariable(step.clause)
		if int64(last) > mostVariables {
			return limits.ErrMemory
		}
		store.grow(last)
		switch {
		case step.deletes:
			store.forget(step)
		case store.follows(step):
			store.assume(step.id, step.clause)
		default:
			return fmt.Errorf("step %d does not follow", n)
		}
	}
	return nil
}

// stoppable lets a limit end a single step, which a small compressed file can make as long as it likes.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := limits.Err(s.ctx); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}

func lastVariable(clause []int32) (last int) {
	for _, l := range clause {
		last = max(last, variableOf(l))
	}
	return last
}
