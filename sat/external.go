package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thetakit/thetakit/limits"
)

// External runs a program that follows the SAT competition's conventions: it gets the name of a
// DIMACS file as its last argument, or in place of "{}" in one, and prints an "s" line and "v" lines.
// MiniSat's older conventions work too: a bare verdict, and the model in a file that is named after the input.
// Its models are checked. Its "unsatisfiable" is taken on trust.
type External struct {
	Path string
	// Args may have "{proof}" for the file to which the solver writes DRAT or LRAT. CaDiCaL and Kissat need not be told.
	Args []string
	// Proof asks for Result.Proof.
	Proof bool
}

// Solve implements Solver.
func (e External) Solve(ctx context.Context, cnf *CNF) (Result, error) {
	result, err := e.run(ctx, cnf)
	if stop := limits.Err(ctx); stop != nil {
		return Result{}, stop
	}
	if err != nil {
		return Result{}, fmt.Errorf("solver %s: %w", e.Path, err)
	}
	return result, nil
}

func (e External) run(ctx context.Context, cnf *CNF) (Result, error) {
	folder, err := os.MkdirTemp("", "theta-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(folder)
	file, err := os.Create(filepath.Join(folder, "question.cnf"))
	if err != nil {
		return Result{}, err
	}
	if err := errors.Join(cnf.WriteDIMACS(file), file.Close()); err != nil {
		return Result{}, err
	}
	proofPath := filepath.Join(folder, "proof")
	args := e.arguments(file.Name(), proofPath)
	first, err := e.ask(ctx, args)
	if err != nil {
		return Result{}, err
	}
	if !first.withholdsModel() {
		result, err := first.result(cnf)
		if err == nil && !result.Satisfiable && e.Proof {
			result.Proof, err = packFile(ctx, proofPath)
		}
		return result, err
	}
	// Other solvers take a second file for a proof, so it is offered only to one that has answered as MiniSat does.
	modelPath := filepath.Join(folder, "model")
	second, err := e.ask(ctx, append(args, modelPath))
	if err != nil {
		return Result{}, err
	}
	model, err := os.ReadFile(modelPath)
	if err != nil {
		return Result{}, errors.New("found the clauses satisfiable, but neither printed a model nor wrote one to a second file")
	}
	second.read(string(model))
	return second.result(cnf)
}

// ReadModel takes the model from what a solver has printed or saved, and checks it against the clauses.
func ReadModel(cnf *CNF, output string) (Model, error) {
	var r reply
	r.read(output)
	if r.verdict() == unsatisfiable {
		return nil, errors.New(`it says "unsatisfiable", which only the solver's proof can show`)
	}
	if r.values == nil {
		return nil, errors.New(`it has no "v" lines`)
	}
	r.verdicts = []string{satisfiable}
	result, err := r.result(cnf)
	return result.Model, err
}

// The exit codes of a solver that has an answer. Clasp ends in exitOnlyModel if it has also seen that there is no other model.
const exitSatisfiable, exitUnsatisfiable, exitOnlyModel = 10, 20, 30

const satisfiable, unsatisfiable = "SATISFIABLE", "UNSATISFIABLE"

// reply is what one run of a solver has said.
type reply struct {
	code     int
	verdicts []string
	// bare is set if a verdict came without its "s".
	bare bool
	// values are the lines of the model.
	values []string
}

func (e External) ask(ctx context.Context, args []string) (*reply, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, e.Path, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 200*time.Millisecond
	err := runWithChildren(cmd)
	if cmd.ProcessState == nil {
		return nil, err
	}
	r := &reply{code: cmd.ProcessState.ExitCode()}
	if !slices.Contains([]int{0, exitSatisfiable, exitUnsatisfiable, exitOnlyModel}, r.code) {
		return nil, fmt.Errorf("ended with %s: %.200q", cmd.ProcessState, bytes.TrimSpace(stderr.Bytes()))
	}
	r.read(stdout.String())
	return r, nil
}

func (r *reply) read(output string) {
	previous := ""
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "s "):
			r.verdicts = append(r.verdicts, strings.TrimSpace(line[2:]))
		case strings.HasPrefix(line, "v "):
			r.values = append(r.values, line[2:])
		case previous == "SAT":
			r.values = append(r.values, line)
		case line == satisfiable, line == unsatisfiable && r.code == exitUnsatisfiable:
			// A bare word could be part of a log, so the verdict that cannot be checked needs its exit code too.
			r.verdicts, r.bare = append(r.verdicts, line), true
		}
		previous = line
	}
}

func (r *reply) verdict() string { return strings.Join(slices.Compact(slices.Clone(r.verdicts)), ", ") }

func (r *reply) withholdsModel() bool { return r.bare && r.verdict() == satisfiable && r.values == nil }

func (r *reply) result(cnf *CNF) (Result, error) {
	model := make(Model, cnf.Vars+1)
	for word := range strings.FieldsSeq(strings.Join(r.values, " ")) {
		n, err := strconv.Atoi(word)
		if err != nil || n > cnf.Vars || n < -cnf.Vars {
			return Result{}, fmt.Errorf("printed %.20q, which is not a literal of the formula", word)
		}
		model[max(n, -n)] = n > 0
	}
	verdict := r.verdict()
	switch {
	case verdict == satisfiable && r.code != exitUnsatisfiable:
		return satisfied("it", cnf, model)
	case verdict == unsatisfiable && (r.code == 0 || r.code == exitUnsatisfiable):
		return Result{}, nil
	case verdict == "":
		return Result{}, errors.New(`printed neither "s SATISFIABLE" nor "s UNSATISFIABLE"`)
	}
	return Result{}, fmt.Errorf("gave no clear answer: it printed %.60q and ended with status %d", verdict, r.code)
}
