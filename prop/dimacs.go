package prop

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

// dimacsReader reads a CNF as a query over the predicates x1, x2, ….
type dimacsReader struct {
	query             *Query
	promised          int // the number of clauses in the header
	clauses, literals []Formula
	// labels are names for certain. A phrase is one only if every variable has a comment.
	labels, phrases map[int]string
	last            source.Position // the last number
}

func hasDIMACSName(name string) bool {
	extension := input.Ext(name)
	return extension == ".cnf" || extension == ".dimacs"
}

// hasDIMACSHeader reports whether "p cnf" follows the comments. No line of a valid query begins so.
func hasDIMACSHeader(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != 'c' {
			return dimacsHeader.MatchString(line)
		}
	}
	return false
}

var (
	dimacsHeader = regexp.MustCompile(`^p\s+cnf\b`)
	// sizeRemark is what follows the number in a comment such as "c 2 variables and 1 clause".
	sizeRemark = regexp.MustCompile(`^(variable|var|clause|literal)s?\b|^(?i:variable|var|clause|literal)s?\b.*\s\d`)
)

func parseDIMACS(file *source.File) (*Query, error) {
	r := dimacsReader{query: &Query{Graph: NewGraph()}, labels: map[int]string{}, phrases: map[int]string{}}
	offset := 0
	for line := range strings.Lines(file.Text) {
		text := strings.TrimLeftFunc(line, unicode.IsSpace)
		at := source.Position{File: file, Offset: offset + len(line) - len(text)}
		offset += len(line)
		var err error
		switch {
		case text == "":
		case text[0] == '%':
			return r.finish(file)
		case text[0] == 'c':
			r.readComment(text)
		case text[0] == 'p':
			err = r.readHeader(text, at)
		default:
			err = r.readLiterals(text, at)
		}
		if err != nil {
			return nil, err
		}
	}
	return r.finish(file)
}

// readComment keeps the name in "c 1 Name". Feature-model tools mark their helper variables with a $.
func (r *dimacsReader) readComment(line string) {
	words := strings.Fields(line)
	if len(words) < 3 || words[0] != "c" {
		return
	}
	v, err := strconv.Atoi(strings.TrimSuffix(words[1], "$"))
	text := strings.Join(words[2:], " ")
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case err != nil || sizeRemark.MatchString(text):
	case len(words) > 3 && unicode.IsLower(first):
		r.phrases[v] = text // such as "c 3 pigeons in 2 holes"
	default:
		r.labels[v] = text
	}
}

func (r *dimacsReader) describesEveryVariable() bool {
	for i := range r.query.Predicates {
		if r.labels[i+1] == "" && r.phrases[i+1] == "" {
			return false
		}
	}
	return true
}

func (r *dimacsReader) readHeader(line string, at source.Position) error {
	if r.query.Place.File != nil {
		return at.Errorf("a second header; the first is at %s", r.query.Place)
	}
	words := append(strings.Fields(line), "", "", "", "")
	vars, varsErr := strconv.Atoi(words[2])
	clauses, clausesErr := strconv.Atoi(words[3])
	if words[0] != "p" || words[1] != "cnf" || varsErr != nil || clausesErr != nil || vars < 0 || clauses < 0 || words[4] != "" {
		return at.Errorf("expected the header: p cnf VARIABLES CLAUSES")
	}
	if vars > MaxPredicates {
		return at.Errorf("more variables than the limit of %d", MaxPredicates)
	}
	r.query.Place, r.query.Predicates, r.promised = at, make([]Predicate, vars), clauses
	return nil
}

func (r *dimacsReader) readLiterals(line string, at source.Position) error {
	q := r.query
	if q.Place.File == nil {
		return at.Errorf("expected the header before any clause: p cnf VARIABLES CLAUSES")
	}
	for word := range strings.FieldsSeq(line) {
		at.Offset += strings.Index(at.File.Text[at.Offset:], word)
		switch n, err := strconv.Atoi(word); {
		case err != nil:
			return at.Errorf("expected a literal or 0, found %.40q", word)
		case n > len(q.Predicates) || n < -len(q.Predicates):
			return at.Errorf("the literal %d is past the %d variables of the header", n, len(q.Predicates))
		case n == 0:
			r.clauses, r.literals = append(r.clauses, q.Graph.Or(r.literals...)), r.literals[:0]
		default:
			r.literals = append(r.literals, q.Graph.Var(max(n, -n)-1).NotIf(n < 0))
		}
		if len(r.clauses) > r.promised {
			// A stray 0 would otherwise be an empty clause, and make the query unsatisfiable.
			return at.Errorf("clause %d ends here, but the header promises %d; correct one of them", len(r.clauses), r.promised)
		}
		r.last = at
		at.Offset += len(word)
	}
	return nil
}

func (r *dimacsReader) finish(file *source.File) (*Query, error) {
	q := r.query
	switch {
	case q.Place.File == nil:
		return nil, file.Errorf(0, "expected the header: p cnf VARIABLES CLAUSES")
	case len(r.literals) > 0:
		return nil, r.last.Errorf("the last clause does not end in 0; the file may be cut short")
	case len(r.clauses) < r.promised:
		return nil, q.Place.Errorf("the header promises %d clauses and the file has %d; it may be cut short", r.promised, len(r.clauses))
	}
	if !r.describesEveryVariable() {
		clear(r.phrases)
	}
	for i := range q.Predicates {
		q.Predicates[i] = Predicate{Name: "x" + strconv.Itoa(i+1), Label: cmp.Or(r.labels[i+1], r.phrases[i+1]), Place: q.Place}
	}
	q.Formula = q.Graph.And(r.clauses...)
	q.Plan = q.Formula
	return q, nil
}
