package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// TestDocs runs the console blocks of the manual. Each page gets a copy of the examples. A line
// that starts with "$ " is a command, the lines up to the next one are its output, and a line
// "..." stands for any lines.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			require.NoError(t, err)
			folder := t.TempDir()
			require.NoError(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")))
			for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
				for _, exchange := range strings.Split("\n"+block[1], "\n$ ")[1:] {
					command, want, _ := strings.Cut(exchange, "\n")
					assert.Regexp(t, outputPattern(want), runInShell(t, folder, command), command)
				}
			}
			for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(string(text), -1) {
				_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
				assert.NoError(t, err)
			}
		})
	}
}

func runInShell(t *testing.T, folder, command string) string {
	cmd := exec.Command("sh", "-c", strings.Replace(command, "go run ./cmd/theta", "theta", 1))
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &output, &output
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return output.String()
}

func outputPattern(want string) string {
	pattern := `\A`
	for line := range strings.Lines(strings.TrimRight(want, "\n")) {
		if line = strings.TrimSuffix(line, "\n"); strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + `\n`
		}
	}
	return pattern + `\z`
}

func TestEveryCommandHasHelpAndAnExample(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		assert.NotEmpty(t, cmd.Short, cmd.CommandPath())
		assert.Contains(t, cmd.Example, cmd.CommandPath())
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand(newApp()))
}
