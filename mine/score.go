package mine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
)

// Measure is a way to score a pattern that covers a of the rows of one class, A, and b of those of another, B.
type Measure uint8

const (
	// Frequency is a.
	Frequency Measure = iota + 1
	// ChiSquare is Pearson's χ², without correction, and 0 if a margin is empty. It is high for patterns of either class.
	ChiSquare
	// Growth is the share of A over the share of B. It is 0 if a is, and otherwise infinite if b is 0.
	Growth
	// WRAcc is the weighted relative accuracy for A: the share of all rows that are covered, times the gain in the share of A among them.
	WRAcc
	// Confidence is a / (a + b), and 0 if no row is covered.
	Confidence
)

var measureNames = []string{Frequency: "frequency", ChiSquare: "chi2", Growth: "growth", WRAcc: "wracc", Confidence: "confidence"}

func (m Measure) String() string { return measureNames[m] }

// Score says what patterns are ranked by.
type Score struct {
	Measure Measure
	// A and B name data sets. Frequency has no B.
	A, B string
	// Item, in place of B, makes Confidence that of the rule "a row of A with the pattern has this item". Patterns then lack the item.
	Item string
}

const scoreForms = "frequency:D, chi2:A,B, growth:A,B, wracc:A,B, confidence:A,B or confidence:D->item"

// ParseScore reads frequency:D, chi2:A,B, growth:A,B, wracc:A,B, confidence:A,B or confidence:D->item.
func ParseScore(text string) (Score, error) {
	name, arguments, _ := strings.Cut(input.Normal(text), ":")
	s := Score{Measure: Measure(max(slices.Index(measureNames, strings.ToLower(strings.TrimSpace(name))), 0))}
	data, item, isRule := strings.Cut(arguments, "->")
	a, b, hasTwo := strings.Cut(data, ",")
	s.A, s.B, s.Item = strings.TrimSpace(a), strings.TrimSpace(b), strings.TrimSpace(item)
	if !s.wellFormed() || isRule && s.Item == "" || hasTwo && s.B == "" {
		return s, fmt.Errorf("%q is not a score; write %s", text, scoreForms)
	}
	return s, nil
}

func (s Score) wellFormed() bool {
	switch {
	case s.Measure < Frequency || s.Measure > Confidence || s.A == "":
		return false
	case s.Item != "":
		return s.Measure == Confidence && s.B == ""
	}
	return (s.B == "") == (s.Measure == Frequency)
}

func (s Score) String() string {
	if s.Item != "" {
		return fmt.Sprintf("%s:%s->%s", s.Measure, s.A, s.Item)
	}
	return fmt.Sprintf("%s:%s", s.Measure, strings.Join(s.DataSets(), ","))
}

// DataSets returns the names that the score uses.
func (s Score) DataSets() []string {
	return slices.DeleteFunc([]string{input.Normal(s.A), input.Normal(s.B)}, func(name string) bool { return name == "" })
}

// rank orders patterns: by score, then by the rows that the score is about, and then the shorter first.
type rank struct {
	score         float64
	cover, length int
}

// compare is negative if r is the better one.
func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(other.score, r.score), cmp.Compare(other.cover, r.cover), cmp.Compare(r.length, other.length))
}

// scale is a measure for two classes of known size.
type scale struct {
	Measure
	rowsA, rowsB int
}

func (s scale) rank(a, b, length int) rank {
	r, rows := rank{cover: a, length: length}, float64(s.rowsA+s.rowsB)
	gain := float64(int64(a)*int64(s.rowsB) - int64(b)*int64(s.rowsA))
	switch {
	case s.Measure == Frequency:
		r.score = float64(a)
	case s.Measure == WRAcc:
		r.score = gain / (rows * rows)
	case s.Measure == ChiSquare:
		r.cover = a + b
		if gain != 0 {
			r.score = gain * gain * rows / (float64(s.rowsA) * float64(s.rowsB) * float64(a+b) * (rows - float64(a+b)))
		}
	case a == 0:
	case s.Measure == Confidence:
		r.score = float64(a) / float64(a+b)
	case b == 0:
		r.score = math.Inf(1)
	default:
		r.score = float64(a) * float64(s.rowsB) / (float64(b) * float64(s.rowsA))
	}
	return r
}

// best bounds the rank of any pattern that covers at most so many rows, and has at least this length. Each score is
// highest where all rows of one class are kept and none of the other. For χ² that is Morishita and Sese's bound.
func (s scale) best(a, b, length int) rank {
	r := s.rank(a, 0, length)
	if s.Measure == ChiSquare {
		r.score, r.cover = max(r.score, s.rank(0, b, length).score), a+b
	}
	return r
}
