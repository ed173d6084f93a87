package prop

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// The reader and the Builder both pass each argument of a call through this file, which checks it
// and gives it one spelling. Calls with the same spelling are one predicate.

const (
	// maxCount limits counts and lengths, so that sums of them cannot overflow.
	maxCount = 1_000_000_000_000
	// maxDigits limits the text of a number, so that exact arithmetic on it stays cheap.
	maxDigits = 30
)

// expectations say what each kind of number has to be.
var expectations = map[parameter]string{
	thresholdParameter: "a number of rows such as 10, or a percentage such as 2.5%",
	lengthParameter:    "a length such as 3",
	clustersParameter:  "a number of clusters, at least 1",
	distanceParameter:  "a distance such as 0.5",
	limitParameter:     "a weight such as 12.50, which is not negative",
}

func (p parameter) unexpected() error { return errors.New("expected " + expectations[p]) }

// checkArgument returns the spelling of an argument. For a constant, fits has the languages that it belongs to.
// A word is the last of c.Arguments.
func (c *Call) checkArgument(p parameter, fits languages) (spelling string, err error) {
	switch p {
	case thresholdParameter:
		if c.Threshold.Share == nil {
			return spellCount(p, c.Threshold.Count, 0)
		}
		if c.Threshold.Share.Cmp(big.NewRat(1, 1)) > 0 {
			return "", errors.New("a percentage is at most 100%")
		}
		spelling, err = spellDecimal(p, new(big.Rat).Mul(c.Threshold.Share, big.NewRat(100, 1)))
		return spelling + "%", err
	case lengthParameter:
		return spellCount(p, c.N, 0)
	case clustersParameter:
		return spellCount(p, c.N, 1)
	case distanceParameter:
		return spellDecimal(p, c.Distance)
	case limitParameter:
		return spellDecimal(p, c.Limit)
	case weightsParameter:
		if c.Weights == "" {
			return "", errors.New("the name of a table of weights cannot be empty")
		}
		return FormatItem(c.Weights), nil
	case constantParameter:
		return c.checkConstant(fits)
	case dataParameter:
		if c.Data == "" {
			return "", errors.New("the name of a data set cannot be empty")
		}
		return FormatItem(c.Data), nil
	case itemParameter:
		return FormatItem(c.Item), nil
	}
	return FormatItem(c.Arguments[len(c.Arguments)-1]), nil
}

func spellCount(p parameter, n, least int64) (string, error) {
	switch {
	case n < least:
		return "", p.unexpected()
	case n > maxCount:
		return "", fmt.Errorf("the number is above the limit of %d", int64(maxCount))
	}
	return strconv.FormatInt(n, 10), nil
}

func spellDecimal(p parameter, n *big.Rat) (string, error) {
	if n == nil || n.Sign() < 0 {
		return "", p.unexpected()
	}
	digits, exact := n.FloatPrec()
	spelling := n.FloatString(digits)
	if !exact || len(spelling) > maxDigits {
		return "", fmt.Errorf("the number cannot be written as a decimal of at most %d characters", maxDigits)
	}
	return spelling, nil
}

// checkConstant also narrows the languages of the call to those of its constant.
func (c *Call) checkConstant(fits languages) (string, error) {
	switch {
	case c.languages&fits == 0:
		return "", fmt.Errorf("%s is for %s, such as {a, !b}%s", c.Name, c.languages, c.advice(fits))
	case c.Kind == Covers && c.Constant.Nothing:
		return "", errors.New("an example must be a consistent set of literals")
	}
	c.languages &= fits
	if fits == inStrings {
		return c.Constant.Format(Strings), nil
	}
	return c.Constant.Format(Concepts), nil
}

// setOf returns the set with some items and negated items, and the languages that have it.
func setOf(items, negated []string) (Pattern, languages) {
	set := Pattern{Items: sortedSet(items), Negated: sortedSet(negated)}
	switch {
	case len(sortedSet(slices.Concat(set.Items, set.Negated))) < len(set.Items)+len(set.Negated):
		return Pattern{Nothing: true}, inConcepts
	case len(set.Negated) > 0:
		return set, inConcepts
	}
	return set, inSets
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// finishArguments returns the spelling of all arguments, given that of each. The two objects of a link have no order.
func (c *Call) finishArguments(spellings []string) string {
	if c.Kind == MustLink || c.Kind == MustNotLink {
		slices.Sort(c.Arguments)
		slices.Sort(spellings)
		c.Objects, c.Arguments = [2]string(c.Arguments), nil
	}
	return strings.Join(spellings, ", ")
}
