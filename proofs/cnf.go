package proofs

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/sat"
)

// CNF is a list of clauses. As in DIMACS, variable v ≥ 1 is the literal v, and its negation is -v.
type CNF [][]int32

// MarshalText writes the clauses as DIMACS does, on one line and without a header.
func (c CNF) MarshalText() ([]byte, error) {
	var text []byte
	for _, clause := range c {
		for _, l := range clause {
			text = append(strconv.AppendInt(text, int64(l), 10), ' ')
		}
		text = append(text, "0 "...)
	}
	return bytes.TrimSpace(text), nil
}

// UnmarshalText reads what MarshalText wrote.
func (c *CNF) UnmarshalText(text []byte) error {
	*c = CNF{}
	var clause []int32
	for word := range bytes.FieldsSeq(text) {
		l, err := strconv.ParseInt(string(word), 10, 31)
		switch {
		case err != nil:
			return fmt.Errorf("%.20q is not a literal", word)
		case l == 0:
			*c, clause = append(*c, slices.Clone(clause)), clause[:0]
		default:
			clause = append(clause, int32(l))
		}
	}
	if len(clause) > 0 {
		return errors.New("the last clause does not end in 0")
	}
	return nil
}

func (c CNF) clauses() *sat.CNF {
	if c == nil {
		return nil
	}
	cnf := new(sat.CNF)
	for _, clause := range c {
		cnf.Add(literalsOf(clause)...)
	}
	return cnf
}

func literalsOf(numbers []int32) (literals []sat.Lit) {
	for _, l := range numbers {
		literals = append(literals, sat.Lit(l))
	}
	return literals
}
