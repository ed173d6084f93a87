package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

// Files names the inputs. Only Examples is required, and "-" is standard input.
type Files struct {
	// Examples is a Popper folder, an Aleph .b file, or a file of examples, which may hold a whole data set.
	Examples string
	// Background has files that add to the data set's own.
	Background []string
	// Negatives adds negative examples.
	Negatives string
	// Modes has declarations or a Popper bias, which replace the data set's own.
	Modes string
}

// Set is a loaded data set.
type Set struct {
	Background []syntax.Clause
	Positives  []syntax.Clause
	// Negatives is nil if the data set has none, and no file of them was given.
	Negatives []syntax.Clause
	// Notices says what was read but not applied.
	Notices []string

	name     string
	language language
	// isGILPS is set if the examples have weights.
	isGILPS bool
	folds   map[source.Position]int
}

// Load reads a data set.
func Load(ctx context.Context, files Files) (*Set, error) {
	s := &Set{name: files.Examples}
	if err := s.loadOwn(ctx, files.Examples); err != nil {
		return nil, err
	}
	if stem, ok := strings.CutSuffix(files.Examples, ".f"); ok && len(files.Background) == 0 && exists(stem+".b") {
		s.notice("%s: read without a background; name %s.b to load the whole Aleph data set", files.Examples, stem)
	}
	for _, path := range files.Background {
		if err := s.loadBackground(ctx, path); err != nil {
			return nil, err
		}
	}
	if files.Negatives != "" {
		if err := s.loadNegatives(ctx, files.Negatives); err != nil {
			return nil, err
		}
	}
	if files.Modes != "" {
		s.language = language{}
		if err := s.loadModes(ctx, files.Modes); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Clauses reads a plain file of clauses, and returns a notice for the directives that it does not know.
func Clauses(ctx context.Context, path string) (clauses []syntax.Clause, notices []string, err error) {
	program, err := syntax.Load(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	var s Set
	err = s.takeDirectives(program.Directives)
	return program.Clauses, s.Notices, err
}

// Premises is Clauses for a background or a hypothesis. The examples of an Aleph file are no part of that.
func Premises(ctx context.Context, path string) (clauses []syntax.Clause, notices []string, err error) {
	var s Set
	err = s.loadBackground(ctx, path)
	return s.Background, s.Notices, err
}

func (s *Set) notice(format string, args ...any) {
	s.Notices = append(s.Notices, fmt.Sprintf(format, args...))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Set) loadOwn(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return s.loadPopper(ctx, path)
	}
	if input.Ext(path) == ".b" {
		return s.loadAleph(ctx, path)
	}
	return s.loadExamples(ctx, path)
}

func (s *Set) loadPopper(ctx context.Context, folder string) error {
	s.name = orCompressed(filepath.Join(folder, "exs.pl"))
	if !exists(s.name) {
		return fmt.Errorf("%s: a folder must be a Popper data set, with exs.pl, bk.pl and bias.pl, and there is no exs.pl", folder)
	}
	if err := s.loadBackground(ctx, orCompressed(filepath.Join(folder, "bk.pl"))); err != nil {
		return err
	}
	if err := s.loadExamples(ctx, s.name); err != nil {
		return err
	}
	bias := orCompressed(filepath.Join(folder, "bias.pl"))
	if !exists(bias) {
		s.notice("%s: there is no bias.pl, so every predicate and constant may be used", folder)
		return nil
	}
	return s.loadModes(ctx, bias)
}

func (s *Set) loadAleph(ctx context.Context, path string) error {
	if err := s.loadBackground(ctx, path); err != nil {
		return err
	}
	stem := path[:strings.LastIndex(strings.ToLower(path), ".b")]
	s.name = orCompressed(stem + ".f")
	if err := s.loadExamples(ctx, s.name); err != nil || !exists(orCompressed(stem+".n")) {
		return err
	}
	return s.loadNegatives(ctx, orCompressed(stem+".n"))
}

// orCompressed returns the path with .gz added if only that file exists.
func orCompressed(path string) string {
	if !exists(path) && exists(path+".gz") {
		return path + ".gz"
	}
	return path
}

func (s *Set) loadBackground(ctx context.Context, path string) error {
	program, err := s.read(ctx, path)
	if err != nil {
		return err
	}
	sections := bySection(program)
	if examples := slices.Concat(sections[positive], sections[negative]); len(examples) > 0 {
		s.notice("%s: skipped %d examples in this file of background", examples[0].At, len(examples))
	}
	program.Clauses = sections[unmarked]
	if s.Background == nil {
		s.Background = withDeclared(program)
	} else {
		s.Background = append(s.Background, withDeclared(program)...)
	}
	return nil
}

// loadExamples reads a file in which, if any clause is marked as an example, the others are background.
func (s *Set) loadExamples(ctx context.Context, path string) error {
	sorted, directives, err := s.readExamples(ctx, path)
	if err != nil {
		return err
	}
	if len(sorted[positive]) == 0 {
		sorted[positive], sorted[unmarked] = sorted[unmarked], nil
	}
	s.Positives = append(s.Positives, sorted[positive]...)
	s.Negatives = append(s.Negatives, sorted[negative]...)
	s.Background = withDeclared(syntax.Program{Clauses: append(s.Background, sorted[unmarked]...), Directives: directives})
	if n := len(sorted[unmarked]); n > 0 && !s.language.isDeclared() {
		s.notice("%s: took %d clauses that are not marked as examples as background", sorted[unmarked][0].At, n)
	}
	return nil
}

func (s *Set) loadNegatives(ctx context.Context, path string) error {
	sorted, _, err := s.readExamples(ctx, path)
	if err != nil {
		return err
	}
	if n := len(sorted[positive]); n > 0 {
		s.notice("%s: skipped %d positive examples in this file of negative ones", sorted[positive][0].At, n)
	}
	// The same file is often given twice: for its positives, and for its negatives.
	known := map[string]bool{}
	for _, e := range s.Negatives {
		known[e.String()] = true
	}
	isKnown := func(e syntax.Clause) bool { return len(known) > 0 && known[e.String()] }
	added := sorted[negative]
	if len(sorted[positive]) == 0 {
		added = slices.Concat(added, sorted[unmarked])
	} else if n := len(sorted[unmarked]); n > 0 {
		s.notice("%s: skipped %d clauses that are not marked as examples in this file of negative ones", sorted[unmarked][0].At, n)
	}
	added = slices.DeleteFunc(added, isKnown)
	s.Negatives = append(append([]syntax.Clause{}, s.Negatives...), added...)
	return nil
}
