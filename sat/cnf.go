package sat

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
)

// Lit is a literal as DIMACS writes it: variable v ≥ 1 is v, and its negation is -v.
type Lit int32

// Var returns the variable of the literal.
func (l Lit) Var() int { return int(max(l, -l)) }

// Sink receives clauses. Both a CNF and an incremental solver are one.
type Sink interface {
	// NewVar returns a variable that no clause has used yet.
	NewVar() Lit
	// Add adds a clause. It does not keep the slice.
	Add(clause ...Lit)
}

// CNF is a list of clauses. The zero value is empty and ready for use.
type CNF struct {
	// Vars is the largest variable.
	Vars int
	lits []Lit
	ends []int
}

// NewVar implements Sink.
func (c *CNF) NewVar() Lit {
	c.Vars++
	return Lit(c.Vars)
}

// Add implements Sink.
func (c *CNF) Add(clause ...Lit) {
	for _, l := range clause {
		c.Vars = max(c.Vars, l.Var())
	}
	c.lits = append(c.lits, clause...)
	c.ends = append(c.ends, len(c.lits))
}

// Len returns the number of clauses.
func (c *CNF) Len() int { return len(c.ends) }

// Clauses yields the clauses in the order in which they were added. Callers must not change them.
func (c *CNF) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		start := 0
		for _, end := range c.ends {
			if !yield(c.lits[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// WriteDIMACS writes the header and the clauses.
func (c *CNF) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "p cnf %d %d\n", c.Vars, c.Len())
	var line []byte
	for clause := range c.Clauses() {
		line = append(appendClause(line[:0], clause), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

func appendClause(text []byte, clause []Lit) []byte {
	for _, l := range clause {
		text = append(strconv.AppendInt(text, int64(l), 10), ' ')
	}
	return append(text, '0')
}

// MarshalText writes the clauses as DIMACS does, on one line and without a header.
func (c *CNF) MarshalText() ([]byte, error) {
	var text []byte
	for clause := range c.Clauses() {
		text = append(appendClause(text, clause), ' ')
	}
	return text[:max(len(text)-1, 0)], nil
}

// UnmarshalText adds the clauses that MarshalText wrote.
func (c *CNF) UnmarshalText(text []byte) error {
	var clause []Lit
	for word := range bytes.FieldsSeq(text) {
		n, err := strconv.ParseInt(string(word), 10, 31)
		switch {
		case err != nil:
			return fmt.Errorf("%.20q is not a literal", word)
		case n == 0:
			c.Add(clause...)
			clause = clause[:0]
		default:
			clause = append(clause, Lit(n))
		}
	}
	if len(clause) > 0 {
		return errors.New("the last clause does not end in 0")
	}
	return nil
}
