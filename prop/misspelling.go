package prop

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/source"
)

// warn adds a warning, up to a number that a person would still read.
func (q *Query) warn(at source.Position, format string, args ...any) {
	const most = 10
	switch {
	case len(q.Warnings) >= most:
	case at.File == nil:
		q.Warnings = append(q.Warnings, &source.Error{Cause: fmt.Sprintf("warning: "+format, args...)})
	default:
		q.Warnings = append(q.Warnings, at.File.Errorf(at.Offset, "warning: "+format, args...))
	}
}

// warnOfMisspellings finds undeclared bare names that are one slip away from a declared or defined
// name. Such a name would silently be a new monotone predicate.
func (q *Query) warnOfMisspellings() {
	var known []string
	for _, p := range q.Predicates {
		if p.declared != nil {
			known = append(known, p.Name)
		}
	}
	known = append(known, slices.Sorted(maps.Keys(q.lets))...)
	if len(known) == 0 {
		return
	}
	near, families := map[string]string{}, map[string]string{}
	for _, name := range known {
		stem, _, indexed := strings.Cut(name, "[")
		if indexed && families[stem] != "" {
			continue
		} else if indexed {
			families[stem] = name
		}
		for _, slip := range slips(name) {
			near[slip] = name
		}
	}
	warned := map[string]bool{}
	for _, p := range q.Predicates {
		if p.Call != nil || p.declared != nil {
			continue
		}
		stem, _, indexed := strings.Cut(p.Name, "[")
		if member := families[stem]; indexed && member != "" {
			// A range that is one short is the likely slip. One warning for the family is enough.
			if !warned[stem] {
				q.warn(p.Place, "%s is not declared or defined as %s is, so it is a new monotone predicate", p.Name, member)
			}
			warned[stem] = true
			continue
		}
		for _, slip := range slips(p.Name) {
			if meant, found := near[slip]; found {
				q.warn(p.Place, "%s is not declared, so it is a new monotone predicate; did you mean %s?", p.Name, meant)
				break
			}
		}
	}
}

// slips returns a name in lower case, and that with any one letter left out. Two names share one
// of them if they differ by case, or by one wrong, missing or swapped letter. Short names and
// numbers differ on purpose, so they are not shortened, and nor are very long ones, whose slips take quadratic space.
func slips(name string) []string {
	name, _, indexed := strings.Cut(strings.ToLower(name), "[")
	suffix := ""
	if indexed {
		suffix = "[" // all members of a family have the same slips
	}
	found := []string{name + suffix}
	if stem := strings.TrimRightFunc(name, unicode.IsDigit); len(stem) < 4 || len(stem) > 64 {
		return found
	}
	for i, r := range name {
		if unicode.IsLetter(r) {
			found = append(found, name[:i]+name[i+len(string(r)):]+suffix)
		}
	}
	return found
}
