package main

import (
	"bufio"
	"encoding/json"
	"fmt"

	"github.com/thetakit/thetakit/internal/jobs"
)

// report is an answer. Its JSON form is that of the library's result in it, or else its exported fields.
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
	data, err := marshal(r)
	if err == nil {
		a.stdout.Write(data) // a failure sticks, and the next write returns it
		err = a.stdout.WriteByte('\n')
	}
	if err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}

// marshal takes a result's JSON as it is. Package json would scan all of it again, which for a large answer is slow.
func marshal(r report) ([]byte, error) {
	if result, ok := r.(json.Marshaler); ok {
		return result.MarshalJSON()
	}
	return jobs.Marshal(r)
}

// notice prints a warning or a remark on standard error.
func (a *app) notice(format string, args ...any) {
	a.progress.above(withFlags(fmt.Sprintf(format, args...)))
}

// undecided is the report of a command that was stopped before it knew anything.
type undecided struct {
	Status string `json:"status"`
	Reason string `json:"reason"`
}

// text is empty, since the reason goes to standard error.
func (undecided) text(*bufio.Writer) {}
