package proofs_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/proofs"
)

// storedCertificates returns files that were written in format 1. They must verify in every later version.
func storedCertificates(t testing.TB) map[string]string {
	paths, err := filepath.Glob("../testdata/format1/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		files[path] = string(data)
	}
	return files
}

func TestStoredCertificatesVerify(t *testing.T) {
	for path, text := range storedCertificates(t) {
		c, err := proofs.Parse(path, text)
		require.NoError(t, err)
		assert.NoError(t, c.Check(t.Context()), path)
		_, err = proofs.Parse(path, text[:len(text)/2])
		assert.ErrorContains(t, err, "cut short")
	}
}

func TestAStreamedProofIsReadAndChecked(t *testing.T) {
	text := storedCertificates(t)[filepath.FromSlash("../testdata/format1/dim-lrat.json")]
	check := func(text string) error {
		c, err := proofs.Read("f", strings.NewReader(text))
		if err != nil {
			return err
		}
		return c.Check(t.Context())
	}
	const opening = `"gzip":"`
	before, after, _ := strings.Cut(text, opening)
	assert.NoError(t, check(text))
	assert.NoError(t, check(before+` "gzip": "`+after), "reformatted")
	assert.ErrorContains(t, check(before+opening+after[:40]), "cut short")
	assert.ErrorIs(t, check(before+opening+after[:40]+after[strings.IndexByte(after, '"'):]), proofs.ErrSolverProof)
	assert.ErrorContains(t, check(strings.Replace(text, "at_most(1", "at_most(2", 1)), "solver")
}

func TestFilesThatAreNotCertificates(t *testing.T) {
	for text, want := range map[string]string{
		``:              "not a certificate",
		`[1]`:           "not a certificate",
		`{"format": 1}`: "needs the fields",
		`{"format": 2, "kind": "dim", "claim": {}, "evidence": {}}`:                               "has format 2",
		`{"format": 1, "kind": "new", "claim": {}, "evidence": {}}`:                               "unknown kind",
		`{"format": 1, "kind": "dim", "claim": {"also": 1}, "evidence": {}}`:                      "unknown field",
		`{"format": 1, "kind": "dim", "claim": {"dimension": 7, "Dimension": 1}, "evidence": {}}`: "twice",
		`{"format": 1, "kind": "dim", "claim": {}, "evidence": {}, "Claim": {}}`:                  "twice",
		`{"format": 1, "kind": "dim", "\u212Aind": "dim", "claim": {}, "evidence": {}}`:           "twice",
		`{"format": 1, "kind": "dim", "claim ": {}, "claim": {}, "evidence": {}}`:                 "not just",
		strings.Repeat("[", 1_000_000):                                                            "not a certificate",
	} {
		_, err := proofs.Parse("f", text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzVerify(f *testing.F) {
	for _, text := range storedCertificates(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := proofs.Parse("f", text)
		if err != nil {
			return
		}
		require.NotEmpty(t, c.Statement())
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if c.Check(ctx) != nil {
			return
		}
		requireTrue(t, c)
		// What verifies must survive being written again.
		file, err := proofs.Marshal(c)
		require.NoError(t, err)
		c, err = proofs.Parse("f", string(file))
		require.NoError(t, err)
		require.NoError(t, c.Check(t.Context()))
	})
}

func ExampleParse() {
	certificate, err := proofs.Parse("proof.json", `{
		"format": 1, "kind": "dim",
		"claim": {"query": "m1 | m2 & !m3", "scope": "structural", "dimension": 2},
		"evidence": {"chain": {"steps": [["m2"], ["m3"], ["m1"]]}, "bound": {"whole": {"rule": "count"}}}
	}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(certificate.Statement())
	fmt.Println(certificate.Check(context.Background()))
	// Output:
	// the query has dimension 2, over all patterns, where the query is
	//     m1 | m2 & !m3
	// <nil>
}
