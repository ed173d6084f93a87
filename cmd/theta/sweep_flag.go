package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// setFlag is --set.
type setFlag struct {
	ranges []theta.Range
	// sweeps is set by how the values are written, not by their number, so that n=1..$N has one form of output.
	sweeps bool
}

func (*setFlag) String() string { return "" }
func (*setFlag) Type() string   { return "name=value" }

func (f *setFlag) Set(text string) error {
	name, list, found := strings.Cut(text, "=")
	r := theta.Range{Name: strings.TrimSpace(name)}
	if !found || r.Name == "" || strings.Contains(list, "=") {
		return errors.New("write n=5, n=1..20 or n=2,4,8, with one --set for each parameter")
	}
	if slices.ContainsFunc(f.ranges, func(other theta.Range) bool { return other.Name == r.Name }) {
		return fmt.Errorf("%s is set twice", r.Name)
	}
	for part := range strings.SplitSeq(list, ",") {
		first, last, err := parseRange(part)
		if err != nil {
			return err
		}
		// As an unsigned number, the difference is right even where it overflows.
		if uint64(last-first) >= uint64(theta.MaxRows-len(r.Values)) {
			return fmt.Errorf("more values than the limit of %d", theta.MaxRows)
		}
		for i := range last - first + 1 {
			r.Values = append(r.Values, first+i)
		}
	}
	f.ranges, f.sweeps = append(f.ranges, r), f.sweeps || strings.ContainsAny(list, ".,")
	return nil
}

func parseRange(text string) (first, last int64, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	first, badFirst := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
	last, badLast := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
	switch {
	case badFirst != nil || badLast != nil:
		return 0, 0, fmt.Errorf("%q is neither a whole number nor a range such as 1..20", text)
	case last < first:
		return 0, 0, fmt.Errorf("the range %s is empty; the smaller number comes first", text)
	}
	return first, last, nil
}

// first has the first value of each parameter, which outside a sweep is its only one.
func (f *setFlag) first() (values prop.Values) {
	for _, r := range f.ranges {
		values = append(values, prop.Value{Name: r.Name, Integer: r.Values[0]})
	}
	return values
}

// withSetAdvice names the flag, if an error is about a parameter without a value.
func withSetAdvice(err error) error {
	unset, isUnset := errors.AsType[*prop.UnsetError](err)
	if isUnset {
		return fmt.Errorf("%w\nTo give it a value, add --set %s=N", err, unset.Name)
	}
	return err
}
