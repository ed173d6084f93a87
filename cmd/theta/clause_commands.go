package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/theory"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/lgri/dataset"
)

func clauseCommands(a *app) []*cobra.Command {
	return []*cobra.Command{
		subsumesCommand(a), impliesCommand(a), reduceCommand(a), lggCommand(a),
		lgriCommand(a), learnCommand(a), saturateCommand(a), invertCommand(a), coverCommand(a),
	}
}

// backgroundFlags are --bk and --ignore.
type backgroundFlags struct {
	paths  []string
	ignore predicatesFlag
}

func (f *backgroundFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "bk", nil, "a `file` of background clauses; may be repeated")
	cmd.Flags().Var(&f.ignore, "ignore", "leave out these predicates, such as gteq/2,lteq/2, and those that depend on them")
}

// predicatesFlag is a list such as p/1,q/2, and may be repeated.
type predicatesFlag []syntax.Predicate

func (f *predicatesFlag) String() string { return strings.Join(theory.Names(*f), ",") }
func (*predicatesFlag) Type() string     { return "predicates" }

func (f *predicatesFlag) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		p, err := syntax.ParsePredicate(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		*f = append(*f, p)
	}
	return nil
}

// clauseReader reads the files of one command, and keeps the first error.
type clauseReader struct {
	*app
	stdinRead bool
	err       error
}

type clauseLoader func(context.Context, string) (clauses []syntax.Clause, notices []string, err error)

func (r *clauseReader) read(ctx context.Context, path string, load clauseLoader) []syntax.Clause {
	if path == "-" && r.stdinRead && r.err == nil {
		r.err = errStdinTwice
	}
	r.stdinRead = r.stdinRead || path == "-"
	if r.err != nil {
		return nil
	}
	read, notices, err := load(ctx, path)
	r.notices(notices)
	r.err = err
	return read
}

var errStdinTwice = errors.New("standard input can stand for only one file")

// program reads files of premises, which may be empty.
func (r *clauseReader) program(ctx context.Context, paths ...string) []syntax.Clause {
	var all [][]syntax.Clause
	for _, path := range paths {
		all = append(all, r.read(ctx, path, dataset.Premises))
	}
	return slices.Concat(all...)
}

// some reads a file that is of no use without a clause.
func (r *clauseReader) some(ctx context.Context, path string) []syntax.Clause {
	read := r.read(ctx, path, dataset.Clauses)
	if r.err == nil && len(read) == 0 {
		r.err = fmt.Errorf("%s: there are no clauses here", path)
	}
	return read
}

// goals is like some, but takes off pos(...) and neg(...).
func (r *clauseReader) goals(ctx context.Context, path string, premises ...[]syntax.Clause) []syntax.Clause {
	read := r.some(ctx, path)
	if r.err == nil {
		read, r.err = dataset.Unmark(read, slices.Concat(premises...))
	}
	return read
}

func (r *clauseReader) one(ctx context.Context, path string) syntax.Clause {
	read := r.some(ctx, path)
	if r.err == nil && len(read) > 1 {
		r.err = read[1].At.Errorf("this file must hold exactly one clause")
	}
	if r.err != nil {
		return syntax.Clause{}
	}
	return read[0]
}

func (a *app) notices(notices []string) {
	for _, notice := range notices {
		a.notice("%s", notice)
	}
}

// answerSoFar prints a report that a limit may have cut short, and passes on the reason.
func (a *app) answerSoFar(r report, code exitCode, stop error) error {
	if err := a.answer(r, code); err != nil {
		return err
	}
	return stop
}

func exitForAnswer(answer job.Answer) exitCode {
	if answer == job.Undecided {
		return exitUndecided
	}
	return exitFor(answer == job.Yes)
}

// writeClause writes a clause as Prolog, over several lines if it is long.
func writeClause(w *bufio.Writer, c syntax.Clause) {
	const width, indent = 100, "    "
	text := c.String()
	if len(text) <= width || len(c.Body) == 0 {
		fmt.Fprintln(w, text)
		return
	}
	bare := func(c syntax.Clause) string { return strings.TrimSuffix(c.String(), ".") }
	w.WriteString(bare(syntax.Clause{Head: c.Head}) + " :-")
	column := width
	for i := range c.Body {
		literal := bare(syntax.Clause{Head: c.Body[i : i+1]}) + ","
		if i == len(c.Body)-1 {
			literal = strings.TrimSuffix(literal, ",") + ".\n"
		}
		separator := " "
		column += len(literal) + 1
		if column > width {
			separator, column = "\n"+indent, len(indent)+len(literal)
		}
		w.WriteString(separator + literal)
	}
}

// writeSome writes the first few items, one to a line, and counts the rest.
func writeSome[T fmt.Stringer](w *bufio.Writer, prefix string, items []T) {
	const most = 20
	for _, item := range items[:min(len(items), most)] {
		fmt.Fprintf(w, "%s%s\n", prefix, item)
	}
	if len(items) > most {
		fmt.Fprintf(w, "  and %d more; --json lists them all\n", len(items)-most)
	}
}

// clausesReport is the answer of the commands that give a list of clauses.
type clausesReport struct {
	Clauses []syntax.Clause `json:"clauses"`
}

func (r clausesReport) text(w *bufio.Writer) {
	for _, c := range r.Clauses {
		writeClause(w, c)
	}
}
