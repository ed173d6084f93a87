//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// longAnswer asks for far more output than a pipe holds.
var longAnswer = []string{"export", "cnf", "-e", "a ^ b ^ c", "--theta", "5000"}

func pipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, reader.Close())
		assert.NoError(t, writer.Close())
	})
	return reader, writer
}

func requireUndecided(t *testing.T, err error) {
	var exit *exec.ExitError
	require.ErrorAs(t, err, &exit)
	require.Equal(t, int(exitUndecided), exit.ExitCode())
}

func TestAnInterruptStopsARunWhosePipeIsFull(t *testing.T) {
	t.Parallel()
	reader, writer := pipe(t)
	var messages bytes.Buffer
	cmd := exec.Command("theta", longAnswer...)
	cmd.Stdout, cmd.Stderr = writer, &messages
	require.NoError(t, cmd.Start())
	_, err := reader.Read(make([]byte, 1)) // the work is done, and only printing is left
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	requireUndecided(t, cmd.Wait())
	assert.Contains(t, messages.String(), "interrupted before the output was read")
}

func TestTheTimeLimitStopsARunWhoseMessagesShareTheFullPipe(t *testing.T) {
	t.Parallel()
	_, writer := pipe(t)
	cmd := exec.Command("theta", append([]string{"--timeout", "300ms"}, longAnswer...)...)
	cmd.Stdout, cmd.Stderr = writer, writer
	requireUndecided(t, cmd.Run())
}

func TestTheTimeLimitStopsARunWhoseFileIsAPipeWithoutAReader(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	answer, err := exec.Command("theta", "dim", "-e", "a", "--proof", path, "--timeout", "300ms").Output()
	requireUndecided(t, err)
	assert.Contains(t, string(answer), "dimension 1")
}

func TestTheReasonForAStopGoesToStandardError(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{
		"--json=false": "",
		"--json":       `{"status":"undecided","reason":"the time limit of 1ms was reached"}` + "\n",
	} {
		silent, _ := pipe(t)
		var messages bytes.Buffer
		cmd := exec.Command("theta", "dim", "-", "--timeout", "1ms", flag)
		cmd.Stdin, cmd.Stderr = silent, &messages
		answer, err := cmd.Output()
		requireUndecided(t, err)
		assert.Equal(t, want, string(answer))
		assert.Equal(t, "undecided: the time limit of 1ms was reached\n", messages.String())
	}
}
