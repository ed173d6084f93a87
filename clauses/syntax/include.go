package syntax

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

// unit is a file that Prolog loads on its own, together with the files that it pastes in by include/1.
type unit struct {
	name     string
	defines  []Predicate
	isModule bool
	exports  []Predicate
}

// define refuses a predicate that another unit has defined, because SWI-Prolog would forget the earlier clauses.
// Examples and modes are exempt, since the systems that read them collect them from all files.
func (r *reader) define(p Predicate, at source.Position) error {
	switch owner, known := r.owners[p]; {
	case !known:
		r.owners[p] = r.unit
		r.unit.defines = append(r.unit.defines, p)
	case owner != nil && owner != r.unit && !slices.Contains([]string{"example", "pos", "neg", "modeh", "modeb", "determination"}, p.Name):
		return at.Errorf("%s also has clauses in %s, which SWI-Prolog would forget here: to keep both, begin with :- multifile %[1]s.", p, owner.name)
	}
	return nil
}

// load reads the files of a directive such as consult(Files), include(File) or use_module(File, Imports).
func (r *reader) load(ctx context.Context, goal Term, at source.Position) error {
	files := goal
	if !goal.Is(listCell, 2) {
		files = goal.Args[0]
	}
	for _, file := range oneOrMany(files) {
		if file.Is("library", 1) {
			if file.Args[0].Is("clpfd", 0) {
				r.operators.declareConstraints()
			}
			continue
		}
		path, err := r.find(file, at)
		if err != nil {
			return err
		}
		loaded, err := r.loadOnce(ctx, path, goal.Is("include", 1))
		if err != nil {
			return err
		}
		if err := loaded.checkImports(goal, at); err != nil {
			return err
		}
	}
	return nil
}

// find returns the path of a file, whose name may be written as folder/file without quotes.
func (r *reader) find(file Term, at source.Position) (string, error) {
	switch {
	case r.loaded == nil:
		return "", at.Errorf("this text cannot include other files")
	case r.conditions > 0:
		return "", at.Errorf("whether this file is read depends on :- if, and directives are never executed: remove the condition")
	}
	var path string
	for _, part := range file.Operands("/") {
		if len(part.Args) > 0 || part.Kind == Variable {
			return "", at.Errorf("cannot include %.60s: give the name of a file", file)
		}
		path = filepath.Join(path, part.Name)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(at.File.Name), path)
	}
	for _, candidate := range []string{path + ".pl", path, path + ".pl.gz"} {
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
			return candidate, nil
		}
	}
	return "", at.Errorf("cannot include %s: there is no such file, with or without .pl", path)
}

// identity is the same for all the paths of one file.
func identity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (r *reader) loadOnce(ctx context.Context, path string, pasted bool) (*unit, error) {
	if earlier := r.loaded[identity(path)]; earlier != nil {
		return earlier, nil
	}
	file, err := input.Read(path)
	if err != nil {
		return nil, err
	}
	if !pasted {
		// The flags that a file sets end with it, and its operators stay.
		outer, before := r.unit, r.dialect
		r.unit, r.last = &unit{name: file.Name}, Predicate{}
		defer func() {
			r.unit, r.last = outer, Predicate{}
			r.doubleQuotes, r.backQuotes = before.doubleQuotes, before.backQuotes
		}()
	}
	r.loaded[identity(path)] = r.unit
	return r.unit, r.read(ctx, file)
}

// checkImports refuses a module with a predicate that its loader cannot see, since all clauses go into one program here.
func (u *unit) checkImports(goal Term, at source.Position) error {
	if !u.isModule || goal.Is("include", 1) {
		return nil
	}
	visible := u.exports
	if len(goal.Args) == 2 && !goal.Is(listCell, 2) {
		visible = indicated(goal.Args[1])
	}
	for _, p := range u.defines {
		if !slices.Contains(visible, p) {
			return at.Errorf("the module in %s has %s, which is not imported here, and modules are not kept apart: export and import it too", u.name, p)
		}
	}
	return nil
}
