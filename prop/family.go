package prop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

// Family is the text of a query that may have parameters. It stands for one query for each choice of their values.
// It is only read when it gets them, so that is when its faults show.
type Family struct {
	file     *source.File
	dimacs   bool
	registry *Registry
}

// NewFamily takes a text as ParseQuery does.
func NewFamily(name, text string) *Family { return new(Registry).NewFamily(name, text) }

// NewFamily is like the function of that name, and also knows the registered predicates.
func (r *Registry) NewFamily(name, text string) *Family {
	return &Family{source.New(name, text), hasDIMACSName(name), r}
}

// ReadFamily loads a file as ReadQuery does.
func ReadFamily(path string) (*Family, error) {
	file, err := input.Read(path)
	if err != nil {
		return nil, err
	}
	return &Family{file, hasDIMACSName(path) || hasDIMACSHeader(file.Text), new(Registry)}, nil
}

// Query returns the member for some values. They replace defaults, and each must belong to a parameter of the text.
func (f *Family) Query(values ...Value) (*Query, error) {
	parameters := NewParameters(values)
	q, err := parameters.Query(f)
	if err != nil {
		return nil, err
	}
	if err := parameters.CheckUsed(); err != nil {
		return nil, err
	}
	return q, nil
}

// Expression is the text of an integer expression in the parameters, such as (n+1)/2.
type Expression struct{ file *source.File }

// NewExpression takes a text, and the name under which its faults are reported.
func NewExpression(name, text string) *Expression { return &Expression{source.New(name, text)} }

// Value is a parameter with its value.
type Value struct {
	Name    string
	Integer int64
}

// Values are values for several parameters.
type Values []Value

// String writes the values as in "n = 5, k = 2".
func (values Values) String() string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprintf("%s = %d", v.Name, v.Integer)
	}
	return strings.Join(texts, ", ")
}

// UnsetError is the fault of a text that needs a value for a parameter, and has none.
type UnsetError struct {
	Name  string
	Fault *source.Error
}

func (e *UnsetError) Error() string { return e.Fault.Error() }
func (e *UnsetError) Unwrap() error { return e.Fault }

// Parameters reads the texts of one question, so that a name has the same value in all of them. A text sees
// the given values, and the defaults of the texts that were read before it. It is not safe for concurrent use.
type Parameters struct {
	given    Values
	settings map[string]setting
	// used has the parameters of the texts so far.
	used map[string]bool
	err  error
}

type setting struct {
	integer int64
	// defaultAt is nowhere for a value that was given.
	defaultAt source.Position
}

// NewParameters starts with some values.
func NewParameters(values Values) *Parameters {
	s := &Parameters{given: slices.Clone(values), settings: map[string]setting{}, used: map[string]bool{}}
	for _, v := range values {
		if _, repeated := s.settings[v.Name]; repeated {
			s.err = cmp.Or(s.err, fmt.Errorf("the parameter %s is set twice", v.Name))
		}
		s.settings[v.Name] = setting{integer: v.Integer}
	}
	return s
}

// Query reads a member of a family. A fault in the text is a *source.Error, or wraps one.
func (s *Parameters) Query(f *Family) (*Query, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case len(f.file.Text) > maxQueryBytes:
		return nil, f.file.Errorf(0, "the query is larger than the limit of %d MiB", maxQueryBytes>>20)
	case f.dimacs:
		return parseDIMACS(f.file)
	}
	p := newParser(f.file, f.registry, s)
	p.parseFile()
	if p.err != nil {
		return nil, p.err
	}
	return p.query, nil
}

// Integer evaluates an expression.
func (s *Parameters) Integer(e *Expression) (int64, error) {
	p := newParser(e.file, nil, s)
	n := p.parseInteger()
	if p.skipBlanks() != "" {
		p.expectedNext("an operator such as + or *")
	}
	return n, cmp.Or(s.err, p.err)
}

// CheckUsed returns an error if a value was given for a name that no text so far has as a parameter.
func (s *Parameters) CheckUsed() error {
	for _, v := range s.given {
		if s.used[v.Name] {
			continue
		}
		names := slices.Sorted(maps.Keys(s.used))
		if len(names) == 0 {
			return fmt.Errorf("%s is set, but the query has no parameters", v.Name)
		}
		return fmt.Errorf("%s is set, but is no parameter of the query, which has %s", v.Name, strings.Join(names, ", "))
	}
	return nil
}
