package mine

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The two ways to write a number. Thousands come in groups of three after a digit that is not 0.
var (
	withPoint = regexp.MustCompile(`^([1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?|\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	withComma = regexp.MustCompile(`^([1-9]\d{0,2}([. '’]\d{3})+(,\d*)?|\d+,?\d*|,\d+)([eE][-+]?\d+)?$`)
)

// readNumber returns the value of a cell under a decimal mark, or NaN. It ignores signs of currency and percent.
func readNumber(cell string, mark rune) float64 {
	isUnit := func(r rune) bool { return r == ' ' || r == '%' || unicode.Is(unicode.Sc, r) }
	digits, sign := strings.TrimFunc(cell, isUnit), 1.0
	switch first, size := utf8.DecodeRuneInString(digits); first {
	case '-', '−':
		digits, sign = digits[size:], -1
	case '+':
		digits = digits[size:]
	}
	digits = strings.TrimFunc(digits, isUnit)
	form, plain := withPoint, strings.Trim(digits, "0123456789")
	if mark == ',' {
		form = withComma
	}
	if plain != "" && plain != string(mark) && !form.MatchString(digits) { // most cells need no match
		return math.NaN()
	}
	x, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch {
		case r == mark:
			return '.'
		case strings.ContainsRune(".,'’ ", r):
			return -1
		}
		return r
	}, digits), 64)
	if err != nil {
		return math.NaN()
	}
	return sign * x
}

// numbers returns the number that each value of the column spells, or NaN. Values such as 1,234 go with the others in
// the column. If those do not tell, the delimiter does, and doubtful is such a value.
func (c *tableColumn) numbers() (numbers []float64, doubtful int) {
	r, values := c.reader, c.values.names
	points, commas := make([]float64, len(values)), make([]float64, len(values))
	votes, doubtful := 0, noValue // for the comma
	for i := 0; i < len(values) && r.Step(64); i++ {
		points[i] = readNumber(values[i], '.')
		commas[i] = points[i]
		if strings.ContainsAny(values[i], ".,") {
			commas[i] = readNumber(values[i], ',')
		}
		switch noPoint, noComma := math.IsNaN(points[i]), math.IsNaN(commas[i]); {
		case noPoint && noComma:
		case noPoint:
			votes, points[i] = votes+1, commas[i]
		case noComma:
			votes, commas[i] = votes-1, points[i]
		case points[i] != commas[i] && doubtful == noValue:
			doubtful = i
		}
	}
	if votes != 0 || r.Decimal != 0 {
		doubtful = noValue
	}
	if r.Decimal == ',' || r.Decimal == 0 && (votes > 0 || votes == 0 && r.separator == ';') {
		return commas, doubtful
	}
	return points, doubtful
}
