package proofs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/thetakit/thetakit/internal/input"
)

// proofOpening is the text before a solver's proof, which goes around package json: that would hold it in memory several
// times. Within a JSON string the quotes would be escaped. The proof is checked wherever it came from, so nothing rests on this.
const proofOpening = `"solver_proof":{"gzip":"`

// withOwnProof returns a copy of a certificate, and the solver's proof for its whole query, which can be
// changed without touching the original. That is nil if there is none.
func withOwnProof(c Certificate) (Certificate, *SolverProof) {
	var evidence *QueryEvidence
	switch original := c.(type) {
	case *Dimension:
		own := *original
		c, evidence = &own, &own.Evidence
	case *Membership:
		own := *original
		c, evidence = &own, &own.Evidence
	case *Equivalence:
		own := *original
		c, evidence = &own, &own.Evidence
	}
	if evidence == nil || evidence.Bound == nil || evidence.Bound.Whole == nil || evidence.Bound.Whole.SolverProof == nil {
		return c, nil
	}
	evidence.Bound = new(*evidence.Bound)
	evidence.Bound.Whole = new(*evidence.Bound.Whole)
	evidence.Bound.Whole.SolverProof = new(*evidence.Bound.Whole.SolverProof)
	return c, evidence.Bound.Whole.SolverProof
}

// NewReader returns the text of [Marshal], without loading a solver's proof.
func NewReader(c Certificate) (io.Reader, error) {
	c, proof := withOwnProof(c)
	var packed Packed
	if proof != nil {
		packed, proof.Proof = proof.Proof, Packed{}
	}
	text, err := Marshal(c)
	if err != nil {
		return nil, err
	}
	before, _, _ := bytes.Cut(text, []byte(proofOpening))
	at := min(len(before)+len(proofOpening), len(text))
	return io.MultiReader(bytes.NewReader(text[:at]), packed.text(), bytes.NewReader(text[at:])), nil
}

// Read is [Parse] for a file of any size. A solver's proof goes to a temporary file, and the rest may have 1 GiB.
func Read(name string, file io.Reader) (Certificate, error) {
	in := bufio.NewReaderSize(file, 1<<16)
	var text bytes.Buffer
	var packed Packed
	for ended := false; !ended; {
		piece, err := in.ReadSlice('"')
		text.Write(piece)
		switch {
		case text.Len() > input.MaxBytes:
			return nil, fmt.Errorf("%s: the file is larger than the limit of 1 GiB, without a solver's proof", name)
		case err == nil && packed.Text == nil && bytes.HasSuffix(text.Bytes(), []byte(proofOpening)):
			packed.Text, err = input.Spool(func(w io.Writer) error { return copyString(w, in) })
		}
		ended = errors.Is(err, io.EOF)
		if err != nil && !ended && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
	decoded, err := input.Decode(name, text.Bytes())
	if err != nil {
		return nil, err
	}
	c, err := Parse(name, decoded.Text)
	if err != nil || packed.Text == nil {
		return c, err
	}
	c, proof := withOwnProof(c)
	if proof == nil {
		return nil, notCertificate(decoded, errors.New("a solver's proof is out of place"))
	}
	proof.Proof = packed
	return c, nil
}

// copyString copies up to the next quote, which it leaves unread.
func copyString(w io.Writer, in *bufio.Reader) error {
	for {
		piece, stop := in.ReadSlice('"')
		if _, err := w.Write(bytes.TrimSuffix(piece, []byte(`"`))); err != nil {
			return err
		}
		if stop == nil {
			return in.UnreadByte()
		} else if !errors.Is(stop, bufio.ErrBufferFull) {
			return stop
		}
	}
}
