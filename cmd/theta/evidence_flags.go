package main

import (
	"errors"
	"fmt"
	"os/exec"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/sat"
)

// addProofFlag adds --proof. The path stays empty unless a certificate is wanted.
func addProofFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "proof", "", "write a certificate to this `file`, for theta verify")
}

func (a *app) writeProof(path string, c proofs.Certificate) error {
	text, err := proofs.NewReader(c)
	if err != nil {
		return err
	}
	return a.writeFrom(path, text)
}

// solverFlag is --solver. Its Solver is nil unless the flag is given.
type solverFlag struct {
	sat.Solver
	command string
	words   []string
}

func addSolverFlag(cmd *cobra.Command, flag *solverFlag) {
	cmd.Flags().Var(flag, "solver", "run this DIMACS solver in place of the built-in one, with any arguments: 'cadical -q'; {} is its input, {proof} its proof")
}

// guardSolver keeps outputs off the program of --solver and the files among its arguments, which the run reads through it.
func (a *app) guardSolver(flag *pflag.Flag) {
	solver, isSolver := flag.Value.(*solverFlag)
	if !isSolver {
		return
	}
	for _, word := range solver.words {
		a.used.addPath(word, "--solver uses that file")
	}
}

func (f *solverFlag) String() string { return f.command }
func (*solverFlag) Type() string     { return "command" }

// Set splits the command into words as a shell would, but no shell runs and nothing is expanded.
func (f *solverFlag) Set(command string) error {
	words := []string{command} // a path may hold blanks
	if _, err := exec.LookPath(command); err != nil {
		words, err = shellquote.Split(command)
		if err != nil {
			return err
		}
	}
	if len(words) == 0 {
		return errors.New("name a solver")
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return fmt.Errorf("cannot run the solver: %w", err)
	}
	words[0] = path
	f.command, f.words, f.Solver = command, words, sat.External{Path: path, Args: words[1:]}
	return nil
}
