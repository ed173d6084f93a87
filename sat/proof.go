package sat

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/limits"
)

// The placeholders in the arguments of an external solver.
const cnfPlaceholder, proofPlaceholder = "{}", "{proof}"

// WritesProofs reports whether it is known how to ask the solver for a proof.
func (e External) WritesProofs() bool { return e.mentions(proofPlaceholder) || e.takesProofLast() }

func (e External) mentions(placeholder string) bool {
	return slices.ContainsFunc(e.Args, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

// takesProofLast knows two solvers by name, since others take a second file for the model, or for more clauses.
func (e External) takesProofLast() bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(e.Path)), ".exe")
	endsInCNF := !e.mentions(cnfPlaceholder) || e.Args[len(e.Args)-1] == cnfPlaceholder
	return (name == "cadical" || name == "kissat") && endsInCNF && !e.mentions(proofPlaceholder)
}

// arguments puts in the names of the files.
func (e External) arguments(cnfPath, proofPath string) (args []string) {
	paths := strings.NewReplacer(cnfPlaceholder, cnfPath, proofPlaceholder, proofPath)
	for _, arg := range e.Args {
		args = append(args, paths.Replace(arg))
	}
	if !e.mentions(cnfPlaceholder) {
		args = append(args, cnfPath)
	}
	if e.Proof && e.takesProofLast() {
		args = append(args, proofPath)
	}
	return args
}

// packFile returns nil if the solver has written nothing.
func packFile(ctx context.Context, path string) (*io.SectionReader, error) {
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return PackProof(ctx, file)
}

// PackProof turns a solver's proof into the text that a certificate has for it: gzip, and then base64.
// The text is kept in a temporary file without a name, for as long as the result is in use.
func PackProof(ctx context.Context, proof io.Reader) (*io.SectionReader, error) {
	return input.Spool(func(file io.Writer) error {
		buffered := bufio.NewWriterSize(file, 1<<16)
		text := base64.NewEncoder(base64.StdEncoding, buffered)
		compressed, err := gzip.NewWriterLevel(text, gzip.BestSpeed)
		for err == nil {
			_, err = io.CopyN(compressed, proof, 1<<20)
			err = cmp.Or(limits.Err(ctx), err)
		}
		if !errors.Is(err, io.EOF) {
			return err
		}
		return cmp.Or(compressed.Close(), text.Close(), buffered.Flush())
	})
}
