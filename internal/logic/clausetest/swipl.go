package clausetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// SWIProlog loads a program into SWI-Prolog, calls main, and returns the lines that it prints.
// It skips the test if swipl is not installed.
func SWIProlog(t testing.TB, program string) []string {
	t.Helper()
	swipl, err := exec.LookPath("swipl")
	if err != nil {
		t.Skip("swipl is not installed")
	}
	path := filepath.Join(t.TempDir(), "oracle.pl")
	const preamble = ":- encoding(utf8).\n:- style_check(-singleton), style_check(-discontiguous), style_check(-no_effect).\n"
	if err := os.WriteFile(path, []byte(preamble+program), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), swipl, "-q", "-g", "set_stream(user_output,encoding(utf8)),main", "-t", "halt", path)
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("swipl: %v\n%.2000s", err, complaints.String())
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}
