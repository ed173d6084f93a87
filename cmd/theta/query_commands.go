package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/theta"
)

func queryCommands(a *app) []*cobra.Command {
	return []*cobra.Command{dimCommand(a), checkCommand(a), decomposeCommand(a), equivCommand(a), admissibleCommand(a)}
}

// searchFlags are the flags that the commands about dimension share.
type searchFlags struct {
	queryInput
	scope      scopeFlag
	structural bool
	witness    string
	engine     engineFlag
	solver     solverFlag
	proof      string
}

func (f *searchFlags) addScope(cmd *cobra.Command, queries int) {
	addQueryInput(cmd, &f.queryInput, queries)
	cmd.Flags().Var(&f.scope, "scope", "the patterns that count: all, those that obey the rules, or real ones on any data")
	cmd.Flags().BoolVar(&f.structural, "structural", false, "short for --scope structural: ignore rules and the meaning of built-in predicates")
	// The flag was just added, so this cannot fail.
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions(scopeNames, cobra.ShellCompDirectiveNoFileComp))
	cmd.MarkFlagsMutuallyExclusive("scope", "structural")
}

func (f *searchFlags) addWitness(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.witness, "witness", "", "write the data on which the query has this dimension into a `folder`, for theta mine")
}

func (f *searchFlags) addAll(cmd *cobra.Command, queries int) {
	f.addScope(cmd, queries)
	cmd.Flags().Var(&f.engine, "engine", "the engine; all give the same answer")
	// The flag was just added, so this cannot fail.
	_ = cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	addSolverFlag(cmd, &f.solver)
	addProofFlag(cmd, &f.proof)
}

func (f *searchFlags) options() theta.Options {
	options := theta.Options{Scope: job.Scope(f.scope), Engine: theta.Engine(f.engine), Solver: f.solver.Solver, Certify: f.proof != ""}
	if f.structural {
		options.Scope = proofs.Structural
	}
	return options
}

// conclude writes the certificate and prints the report of a search that has ended or was stopped.
func (a *app) conclude(r report, code exitCode, stop error, path string, certificate proofs.Certificate) error {
	if stop != nil && !limits.Stopped(stop) {
		return stop
	}
	var unwritten error
	if certificate != nil {
		unwritten = a.writeProof(path, certificate)
	} else if path != "" {
		a.notice("no certificate was written to %s", path)
	}
	return cmp.Or(a.answer(r, code), unwritten, stop)
}

var engineNames = []string{theta.Auto: "auto", theta.SAT: "sat", theta.BDD: "bdd"}

type engineFlag theta.Engine

func (e *engineFlag) String() string { return engineNames[*e] }
func (*engineFlag) Type() string     { return "auto|sat|bdd" }

func (e *engineFlag) Set(name string) error {
	i := slices.Index(engineNames, name)
	if i < 0 {
		return errors.New("the engines are auto, sat and bdd")
	}
	*e = engineFlag(i)
	return nil
}

var scopeNames = []string{string(proofs.Structural), string(proofs.Admissible), string(proofs.Concrete)}

type scopeFlag job.Scope

func (s *scopeFlag) String() string { return string(*s) }
func (*scopeFlag) Type() string     { return "structural|admissible|concrete" }

func (s *scopeFlag) Set(name string) error {
	if !slices.Contains(scopeNames, name) {
		return errors.New("the scopes are structural, admissible and concrete")
	}
	*s = scopeFlag(name)
	return nil
}
