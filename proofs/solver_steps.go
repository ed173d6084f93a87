package proofs

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// proofFormat is DRAT, or with hints LRAT.
type proofFormat struct{ hinted, binary bool }

var proofFormats = []proofFormat{{false, false}, {true, false}, {false, true}, {true, true}}

// proofStep adds a clause, or deletes. DRAT deletes its clause, and LRAT the clauses that its hints name.
type proofStep struct {
	deletes bool
	id      int64
	clause  []int32
	hints   []int64
}

// stepReader reads a proof one step at a time. Its first error sticks, and all numbers are 0 from then on.
type stepReader struct {
	proofFormat
	in   *bufio.Reader
	step proofStep
	err  error
}

var (
	errGarbled  = errors.New("it is garbled")
	errCutShort = errors.New("it is cut short")
)

func (f proofFormat) reader(proof io.Reader) *stepReader {
	return &stepReader{proofFormat: f, in: bufio.NewReaderSize(proof, 1<<16)}
}

// reads reports whether a proof in this format can begin so.
func (f proofFormat) reads(head []byte) bool {
	for r := f.reader(bytes.NewReader(head)); ; {
		if _, err := r.next(); err != nil {
			return !errors.Is(err, errGarbled)
		}
	}
}

// next returns a step that is valid until the next call, or io.EOF.
func (r *stepReader) next() (*proofStep, error) {
	if !r.binary {
		r.skipComments()
	}
	if _, err := r.in.Peek(1); err != nil {
		return nil, err
	}
	s := &r.step
	s.clause, s.hints = s.clause[:0], s.hints[:0]
	r.begin(s)
	if !r.hinted || !s.deletes {
		for l := r.number(); l != 0; l = r.number() {
			r.expect(-1<<30 < l && l < 1<<30)
			s.clause = append(s.clause, int32(l))
		}
	}
	if r.hinted {
		for id := r.number(); id != 0; id = r.number() {
			s.hints = append(s.hints, id)
		}
	}
	if !r.binary {
		// Without the ends of lines, a step of LRAT would read as two of DRAT.
		r.expect(r.accept('\n') || r.peek() < 0)
	}
	return s, r.err
}

// begin reads what comes before the lists of a step.
func (r *stepReader) begin(s *proofStep) {
	if r.binary {
		mark, _ := r.in.ReadByte() // next has seen it
		s.deletes = mark == 'd'
		r.expect(s.deletes || mark == 'a')
	}
	if r.hinted && (!r.binary || !s.deletes) {
		s.id = r.number()
	}
	if !r.binary {
		s.deletes = r.accept('d')
	}
}

func (r *stepReader) expect(wellFormed bool) {
	if !wellFormed && r.err == nil {
		r.err = errGarbled
	}
}

func (r *stepReader) number() int64 {
	if r.err != nil {
		return 0
	}
	if !r.binary {
		return r.decimal()
	}
	// The lowest bit is the sign.
	n, err := binary.ReadUvarint(r.in)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		r.err = errCutShort
		return 0
	}
	r.expect(err == nil && n != 1)
	return int64(n>>1) * (1 - 2*int64(n&1))
}

func (r *stepReader) decimal() (n int64) {
	sign, digits := int64(1), 0
	if r.accept('-') {
		sign = -1
	}
	for c := r.peek(); '0' <= c && c <= '9' && r.err == nil; c = r.peek() {
		r.expect(n < math.MaxInt64/10)
		n, digits = 10*n+int64(c-'0'), digits+1
		r.skip()
	}
	if digits == 0 && r.peek() < 0 {
		r.err = errCutShort
	}
	r.expect(digits > 0)
	return sign * n
}

// peek returns the next byte, or -1 if there is none.
func (r *stepReader) peek() int {
	next, err := r.in.Peek(1)
	if err != nil {
		return -1
	}
	return int(next[0])
}

func (r *stepReader) skip() { _, _ = r.in.ReadByte() } // peek has seen the byte

// accept skips blanks, and then a character if it is the next.
func (r *stepReader) accept(wanted int) bool {
	c := r.peek()
	for ; c == ' ' || c == '\t' || c == '\r'; c = r.peek() {
		r.skip()
	}
	if c == wanted {
		r.skip()
	}
	return c == wanted
}

func (r *stepReader) skipComments() {
	for {
		if r.accept('c') {
			for r.peek() >= 0 && r.peek() != '\n' {
				r.skip()
			}
		}
		if !r.accept('\n') {
			return
		}
	}
}
