package syntax

import (
	"context"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/source"
)

// Program is what a Prolog text holds. No directive is ever executed.
type Program struct {
	Clauses    []Clause
	Directives []Directive
}

// Directive is a goal written as :- Goal.
type Directive struct {
	Goal Term
	At   source.Position
	// After is the number of clauses that come before it.
	After int
}

// Parse reads the clauses of a text; name appears in errors. It does not follow includes.
func Parse(ctx context.Context, name, text string) ([]Clause, error) {
	var r reader
	err := r.readAll(ctx, source.New(name, text))
	return r.program.Clauses, err
}

// Load reads a file, or standard input if path is "-", and the files that it includes.
// Those are looked up beside it, with .pl added if needed, and each is read once.
func Load(ctx context.Context, path string) (Program, error) {
	file, err := input.Read(path)
	if err != nil {
		return Program{}, err
	}
	return LoadFile(ctx, file)
}

// LoadFile is Load for a file that has been read.
func LoadFile(ctx context.Context, file *source.File) (Program, error) {
	r := reader{loaded: map[string]*unit{}}
	err := r.readAll(ctx, file)
	return r.program, err
}

type reader struct {
	program Program
	dialect
	conditions int // the :- if directives that are open

	// loaded has the files so far. It is nil for a text that may not include any.
	loaded map[string]*unit
	unit   *unit
	// owners has the unit that defines each predicate, or nil for one that is declared multifile.
	owners map[Predicate]*unit
	last   Predicate // of the previous clause, since clauses come in runs
}

func (r *reader) readAll(ctx context.Context, file *source.File) error {
	r.unit, r.owners = &unit{name: file.Name}, map[Predicate]*unit{}
	if r.loaded != nil {
		r.loaded[identity(file.Name)] = r.unit
	}
	if err := r.read(ctx, file); err != nil {
		return err
	}
	return r.program.checkSideEffects()
}

func (r *reader) read(ctx context.Context, file *source.File) error {
	const statementsBetweenChecks = 1024
	p := newParser(file, &r.dialect)
	r.program.Clauses = slices.Grow(r.program.Clauses, strings.Count(file.Text, ").\n"))
	for count := 0; p.token.kind != endOfFile; count++ {
		if count%statementsBetweenChecks == 0 && ctx.Err() != nil {
			return limits.Err(ctx)
		}
		at := source.Position{File: file, Offset: p.token.start}
		t := p.statement()
		if p.err != nil || t.Is("end_of_file", 0) {
			break
		}
		if err := r.add(ctx, p, t, at); err != nil {
			return err
		}
		p.advance()
	}
	return p.err
}

func (r *reader) add(ctx context.Context, p *parser, t Term, at source.Position) error {
	switch {
	case t.Is(":-", 1) || t.Is("?-", 1):
		for _, goal := range t.Args[0].Operands(",") {
			if err := r.directive(ctx, unqualified(goal), at); err != nil {
				return err
			}
		}
		return nil
	case r.conditions > 0:
		return at.Errorf("this clause depends on :- if, and directives are never executed: remove the condition")
	case t.Kind == Symbol && t.Predicate() == r.last && isPlainName(t.Name):
		// Nearly every statement of a large file is a fact like the one before, which needs none of the checks.
		p.push(t)
		r.program.Clauses = append(r.program.Clauses, Clause{Head: p.closeArguments(0), At: at})
		return nil
	}
	c, err := NewClause(t, at)
	if err != nil {
		return err
	}
	r.program.Clauses = append(r.program.Clauses, c)
	if !c.IsDefinite() {
		return nil
	}
	r.last = c.Head[0].Predicate()
	return r.define(r.last, at)
}
