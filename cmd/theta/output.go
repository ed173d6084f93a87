package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// report is an answer. Its exported fields are its JSON form.
type report interface {
	// text writes the answer for people: the answer first, then the evidence. A failed write sticks to w.
	text(w *bufio.Writer)
}

// answer prints the report, as text or JSON, and sets the exit code.
func (a *app) answer(r report, code exitCode) error {
	a.output()
	a.code = code
	return a.print(r)
}

// output returns standard output, for a command that streams its answer.
func (a *app) output() *bufio.Writer {
	a.beginOutput()
	a.answered = true
	return a.stdout
}

func (a *app) beginOutput() {
	a.startOutput.Do(func() {
		a.writing.Lock()
		a.progress.stop()
	})
}

func (a *app) print(r report) error {
	if !a.json {
		r.text(a.stdout)
		return nil
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}

// notice prints a warning or a remark on standard error.
func (a *app) notice(format string, args ...any) {
	a.progress.above(fmt.Sprintf(format, args...))
}

// undecided is the report of a command that was stopped before it knew anything.
type undecided struct {
	Status string `json:"status"`
	Reason string `json:"reason"`
}

func (u undecided) text(w *bufio.Writer) { fmt.Fprintf(w, "%s: %s\n", u.Status, u.Reason) }

// writeFile writes a file whole or not at all. The path "-" is standard output.
func (a *app) writeFile(path string, data []byte) error {
	if path == "-" {
		if a.json {
			return errors.New("with --json, standard output holds the answer alone; name a file")
		}
		_, err := a.output().Write(data)
		return err
	}
	a.beginOutput()
	if err := a.replace(path, data); err != nil {
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func (a *app) replace(path string, data []byte) error {
	const permissions = 0o666 // less the umask; a file that exists keeps its own
	target, err := os.Stat(path)
	if err != nil {
		return maybe.WriteFile(path, data, permissions)
	}
	if !target.Mode().IsRegular() {
		return os.WriteFile(path, data, permissions) // a device or a pipe must not be renamed over
	}
	mentions := 0
	for _, word := range a.words {
		if other, err := os.Stat(word); err == nil && os.SameFile(target, other) {
			mentions++
		}
	}
	if mentions > 1 {
		return errors.New("the command also uses that file for something else")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, permissions)
}
