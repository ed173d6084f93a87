package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// External runs a program that follows the SAT competition's conventions: it gets the name of a
// DIMACS file as its last argument, or in place of "{}" in one, and prints an "s" line and "v" lines.
// Its models are checked. Its "unsatisfiable" is taken on trust.
type External struct {
	Path string
	Args []string
}

// Solve implements Solver.
func (e External) Solve(ctx context.Context, cnf *prop.CNF) (Result, error) {
	result, err := e.run(ctx, cnf)
	if stop := limits.Err(ctx); stop != nil {
		return Result{}, stop
	}
	if err != nil {
		return Result{}, fmt.Errorf("solver %s: %w", e.Path, err)
	}
	return result, nil
}

func (e External) run(ctx context.Context, cnf *prop.CNF) (Result, error) {
	file, err := os.CreateTemp("", "theta-*.cnf")
	if err != nil {
		return Result{}, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(cnf.WriteDIMACS(file), file.Close()); err != nil {
		return Result{}, err
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = strings.ReplaceAll(arg, "{}", file.Name())
	}
	if slices.Equal(args, e.Args) {
		args = append(args, file.Name())
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, e.Path, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 200*time.Millisecond
	err = runWithChildren(cmd)
	if cmd.ProcessState == nil {
		return Result{}, err
	}
	code := cmd.ProcessState.ExitCode()
	if code != 0 && code != exitSatisfiable && code != exitUnsatisfiable {
		return Result{}, fmt.Errorf("ended with %s: %.200q", cmd.ProcessState, bytes.TrimSpace(stderr.Bytes()))
	}
	return readAnswer(stdout.String(), code, cnf)
}

const exitSatisfiable, exitUnsatisfiable = 10, 20

func readAnswer(output string, code int, cnf *prop.CNF) (Result, error) {
	var verdicts []string
	model := make(Model, cnf.Vars+1)
	for line := range strings.Lines(output) {
		if verdict, ok := strings.CutPrefix(line, "s "); ok {
			verdicts = append(verdicts, strings.TrimSpace(verdict))
		}
		values, ok := strings.CutPrefix(line, "v ")
		if !ok {
			continue
		}
		for word := range strings.FieldsSeq(values) {
			n, err := strconv.Atoi(word)
			if err != nil || n > cnf.Vars || n < -cnf.Vars {
				return Result{}, fmt.Errorf("printed %.20q, which is not a literal of the formula", word)
			}
			model[max(n, -n)] = n > 0
		}
	}
	switch verdict := strings.Join(slices.Compact(verdicts), ", "); {
	case verdict == "SATISFIABLE" && code != exitUnsatisfiable:
		return satisfied("it", cnf, model)
	case verdict == "UNSATISFIABLE" && code != exitSatisfiable:
		return Result{}, nil
	case verdict == "":
		return Result{}, errors.New(`printed neither "s SATISFIABLE" nor "s UNSATISFIABLE"`)
	default:
		return Result{}, fmt.Errorf("gave no clear answer: it printed %.60q and ended with status %d", verdict, code)
	}
}
