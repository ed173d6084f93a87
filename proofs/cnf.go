package proofs

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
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

func variableOf(l int32) int { return max(int(l), -int(l)) }

// checkVariables returns an error if some literal is not over the variables from 1 to last.
func (c CNF) checkVariables(last int) error {
	for _, clause := range c {
		for _, l := range clause {
			if l == 0 || variableOf(l) > last {
				return fmt.Errorf("variable %d, and the formula has only %d", variableOf(l), last)
			}
		}
	}
	return nil
}
