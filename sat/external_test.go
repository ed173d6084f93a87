//go:build unix

package sat_test

import (
	"compress/gzip"
	"context"
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/sat"
)

func script(text string) sat.External {
	return sat.External{Path: "sh", Args: []string{"-c", text, "sh"}}
}

func TestExternalAnswers(t *testing.T) {
	cnf := new(sat.CNF)
	cnf.Add(1)
	cnf.Add(-2)
	got, err := script(`grep -q 'p cnf 2 2' "$1" && printf 's SATISFIABLE\nv 1\nv -2 0\n'; exit 10`).Solve(t.Context(), cnf)
	require.NoError(t, err)
	assert.Equal(t, sat.Model{false, true, false}, got.Model)

	got, err = script(`test -s {} && echo s UNSATISFIABLE`).Solve(t.Context(), cnf)
	require.NoError(t, err)
	assert.False(t, got.Satisfiable)

	for text, want := range map[string]string{
		`echo hello`:                               "printed neither",
		`echo UNSATISFIABLE`:                       "printed neither",
		`echo s UNSATISFIABLE; exit 30`:            "no clear answer",
		`echo SATISFIABLE; exit 10`:                "neither printed a model",
		`exit 20`:                                  "printed neither",
		`echo s UNKNOWN`:                           "no clear answer",
		`echo s UNSATISFIABLE; exit 10`:            "no clear answer",
		`echo s UNSATISFIABLE; kill -9 $$`:         "killed",
		`echo s SATISFIABLE; echo v 1 2 0`:         "falsifies clause 2",
		`echo s SATISFIABLE; echo v 1 -7 0`:        "not a literal",
		`echo s SATISFIABLE; echo s UNSATISFIABLE`: "no clear answer",
	} {
		_, err := script(text).Solve(t.Context(), cnf)
		assert.ErrorContains(t, err, want, text)
	}
	_, err = sat.External{Path: filepath.Join(t.TempDir(), "missing")}.Solve(t.Context(), cnf)
	assert.ErrorContains(t, err, "no such file")
}

func TestTheProofOfAnExternalSolver(t *testing.T) {
	byName := filepath.Join(t.TempDir(), "kissat")
	require.NoError(t, os.WriteFile(byName, []byte("#!/bin/sh\ntest $# = 3 && echo 0 >\"$3\"\necho s UNSATISFIABLE\n"), 0o700))
	for _, solver := range []sat.External{{Path: byName, Args: []string{"-q"}}, script(`test -s "$1" && echo 0 >{proof}; echo s UNSATISFIABLE`)} {
		require.True(t, solver.WritesProofs())
		got, err := solver.Solve(t.Context(), new(sat.CNF))
		require.NoError(t, err)
		assert.Nil(t, got.Proof)
		solver.Proof = true
		got, err = solver.Solve(t.Context(), new(sat.CNF))
		require.NoError(t, err)
		plain, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, got.Proof))
		require.NoError(t, err)
		proof, err := io.ReadAll(plain)
		require.NoError(t, err)
		assert.Equal(t, "0\n", string(proof))
	}
	assert.False(t, sat.External{Path: "minisat"}.WritesProofs())
	assert.False(t, sat.External{Path: "cadical", Args: []string{"{}", "mine.drat"}}.WritesProofs())
}

func TestTheConventionsOfClaspAndMiniSat(t *testing.T) {
	for name, solver := range map[string]sat.External{
		"clasp":                      {Path: "clasp"},
		"minisat":                    {Path: "minisat"},
		"minisat with a result file": {Path: "minisat", Args: []string{"-verb=0", "{}", "/dev/stdout"}},
		"like clasp": script(`if grep -q '^2 0' "$1"; then echo s UNSATISFIABLE; exit 20; fi
			echo v 1 -2 0; echo s SATISFIABLE; exit 30`),
		"like minisat": script(`if grep -q '^2 0' "$1"; then echo UNSATISFIABLE; exit 20; fi
			test -n "$2" && printf 'SAT\n1 -2 0\n' >"$2"; echo SATISFIABLE; exit 10`),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := exec.LookPath(solver.Path)
			if err != nil {
				t.Skip("not installed")
			}
			cnf := new(sat.CNF)
			cnf.Add(1)
			cnf.Add(-2)
			got, err := solver.Solve(t.Context(), cnf)
			require.NoError(t, err)
			assert.Equal(t, sat.Model{false, true, false}, got.Model)
			cnf.Add(2)
			got, err = solver.Solve(t.Context(), cnf)
			require.NoError(t, err)
			assert.False(t, got.Satisfiable)
		})
	}
}

// The solver's child holds a named pipe open, so the pipe ends only when that child has.
func TestCancellationEndsTheChildrenOfASolver(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := make(chan error)
	go func() {
		_, err := sat.External{Path: "sh", Args: []string{"-c", `sleep 3600 >"$0" & wait`, pipe}}.Solve(ctx, new(sat.CNF))
		stopped <- err
	}()
	reader, err := os.Open(pipe)
	require.NoError(t, err)
	defer reader.Close()
	cancel()
	assert.True(t, limits.Stopped(<-stopped))
	_, err = reader.Read(make([]byte, 1))
	assert.ErrorContains(t, err, "EOF")
}
