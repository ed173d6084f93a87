// Package jobs has the steps that every public job takes in the same way.
package jobs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

// Merge returns the options in one struct. Each field comes from the last of them that sets it.
func Merge[Options any](options []Options) (merged Options) {
	into := reflect.ValueOf(&merged).Elem()
	for _, o := range options {
		from := reflect.ValueOf(o)
		for i := range from.NumField() {
			if !from.Field(i).IsZero() {
				into.Field(i).Set(from.Field(i))
			}
		}
	}
	return merged
}

// Checked returns the certificate only if the checker accepts it.
func Checked(ctx context.Context, c proofs.Certificate) (proofs.Certificate, error) {
	limits.Report(ctx, "checking the certificate")
	switch err := c.Check(ctx); {
	case err == nil:
		return c, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%w before the certificate was checked", limits.Err(ctx))
	case limits.Stopped(err):
		return nil, fmt.Errorf("%w before the certificate was checked", err)
	case errors.Is(err, proofs.ErrSolverProof):
		return nil, err
	default:
		return nil, fmt.Errorf("internal error: the answer is withheld, because the checker rejects its certificate: %w", err)
	}
}

// Marshal is json.Marshal that leaves <, > and & as they are, since formulas and clauses are full of them.
func Marshal[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// WithNew adds the notices that have not been given yet.
func WithNew(notices []string, more ...string) []string {
	for _, notice := range more {
		if !slices.Contains(notices, notice) {
			notices = append(notices, notice)
		}
	}
	return notices
}
