package syntax

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/internal/source"
	"github.com/thetakit/thetakit/limits"
)

// Program is what a Prolog text holds. No directive is ever executed.
type Program struct {
	Clauses    []Clause
	Directives []Directive
}

// Directive is a goal written as :- Goal.
type Directive struct {
	Goal Term
	At   Position
	// After is the number of clauses that come before it.
	After int
}

// Parse reads the clauses of a text; name appears in errors. It does not follow includes.
func Parse(ctx context.Context, name, text string) ([]Clause, error) {
	r := reader{include: func(at Position, _ string) error {
		return at.Errorf("this text cannot include other files")
	}}
	err := r.read(ctx, source.New(name, text))
	return r.program.Clauses, err
}

// Load reads a file, or standard input if path is "-", and the files that it includes.
// Those are looked up beside it, with .pl added if needed, and each is read once.
func Load(ctx context.Context, path string) (Program, error) {
	file, err := source.Read(path)
	if err != nil {
		return Program{}, err
	}
	return LoadFile(ctx, file)
}

// LoadFile is Load for a file that has been read.
func LoadFile(ctx context.Context, file *source.File) (Program, error) {
	var r reader
	loaded := map[string]bool{filepath.Clean(file.Name): true}
	load := func(path string) error {
		if loaded[filepath.Clean(path)] {
			return nil
		}
		loaded[filepath.Clean(path)] = true
		included, err := source.Read(path)
		if err != nil {
			return err
		}
		return r.read(ctx, included)
	}
	r.include = func(at Position, name string) error {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(at.file.Name), name)
		}
		for _, candidate := range []string{name + ".pl", name} {
			if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
				return load(candidate)
			}
		}
		return at.Errorf("cannot include %s: there is no such file, with or without .pl", name)
	}
	err := r.read(ctx, file)
	return r.program, err
}

type reader struct {
	program    Program
	include    func(at Position, name string) error
	operators  operators
	conditions int // the :- if directives that are open
}

func (r *reader) read(ctx context.Context, file *source.File) error {
	p := newParser(file, &r.operators)
	r.program.Clauses = slices.Grow(r.program.Clauses, strings.Count(file.Text, ").\n"))
	for count := 0; p.token.kind != endOfFile; count++ {
		if count%1024 == 0 && ctx.Err() != nil {
			return limits.Err(ctx)
		}
		at := Position{file, p.token.start}
		t := p.statement()
		if p.err != nil || t.Is("end_of_file", 0) {
			break
		}
		if err := r.add(p, t, at); err != nil {
			return err
		}
		p.advance()
	}
	return p.err
}

func (r *reader) add(p *parser, t Term, at Position) error {
	switch {
	case t.Is(":-", 1) || t.Is("?-", 1):
		for _, goal := range t.Args[0].Operands(",") {
			if err := r.directive(goal, at); err != nil {
				return err
			}
		}
		return nil
	case r.conditions > 0:
		return at.Errorf("this clause depends on :- if, and directives are never executed: remove the condition")
	case t.Kind == Symbol && len(t.Args) > 0 && isPlainName(t.Name) && !isNegation(t):
		// Nearly every statement of a large file is a fact, which needs none of NewClause's work.
		p.push(t)
		r.program.Clauses = append(r.program.Clauses, Clause{Head: p.closeArguments(0), At: at})
		return nil
	}
	c, err := NewClause(t, at)
	r.program.Clauses = append(r.program.Clauses, c)
	return err
}

// directive handles the goals that change what is read, and keeps the rest for the caller.
func (r *reader) directive(goal Term, at Position) error {
	switch {
	case goal.Is("op", 3):
		return r.declareOperators(goal, at)
	case goal.Is(listCell, 2):
		return r.includeAll(goal, at)
	case goal.Is("consult", 1), goal.Is("include", 1), goal.Is("ensure_loaded", 1), goal.Is("use_module", 1):
		return r.includeAll(goal.Args[0], at)
	case goal.Is("assert", 1), goal.Is("asserta", 1), goal.Is("assertz", 1):
		return at.Errorf("directives are never executed, so this clause would be lost: write it as a clause")
	case goal.Is("if", 1):
		r.conditions++
	case goal.Is("endif", 0):
		r.conditions--
	case r.conditions <= 0:
		r.program.Directives = append(r.program.Directives, Directive{goal, at, len(r.program.Clauses)})
	}
	return nil
}

// oneOrMany returns the members of a list, or any other term on its own.
func oneOrMany(t Term) []Term {
	if members, _ := t.elements(); len(members) > 0 {
		return members
	}
	return []Term{t}
}

func (r *reader) declareOperators(goal Term, at Position) error {
	priority, err := strconv.Atoi(goal.Args[0].Name)
	for _, name := range oneOrMany(goal.Args[2]) {
		if err != nil || priority < 0 || priority > clausePriority || name.Name == "," ||
			!r.operators.declare(priority, goal.Args[1].Name, name.Name) {
			return at.Errorf("op/3 takes a priority from 0 to 1200, a type such as xfx, and a name")
		}
	}
	return nil
}

func (r *reader) includeAll(files Term, at Position) error {
	for _, file := range oneOrMany(files) {
		if file.Is("library", 1) {
			if file.Args[0].Is("clpfd", 0) {
				r.operators.declareConstraints()
			}
			continue
		}
		name, ok := pathOf(file)
		if !ok {
			return at.Errorf("cannot include %.60s: give the name of a file", file)
		}
		if err := r.include(at, name); err != nil {
			return err
		}
	}
	return nil
}

// pathOf reads a file name, which may be written as folder/file without quotes.
func pathOf(t Term) (string, bool) {
	var path string
	for _, part := range t.Operands("/") {
		if len(part.Args) > 0 || part.Kind == Variable {
			return "", false
		}
		path = filepath.Join(path, part.Name)
	}
	return path, true
}

// IsHousekeeping reports whether the directive only concerns a Prolog system, so that it can be skipped without a word.
func (d Directive) IsHousekeeping() bool {
	switch d.Goal.Name {
	case "dynamic", "discontiguous", "multifile", "table", "style_check", "set_prolog_flag", "module", "use_module",
		"encoding", "initialization", "meta_predicate", "public", "aleph", "use_rendering":
		return true
	}
	return false
}
