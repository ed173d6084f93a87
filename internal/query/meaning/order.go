package meaning

import (
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// MoreGeneral reports whether p ⪰ other: whether p is a substring or a subset of it.
func MoreGeneral(p prop.Pattern, other prop.Pattern) bool {
	return other.Nothing || !p.Nothing && p.Others == 0 &&
		strings.Contains(other.Text, p.Text) && subset(p.Items, other.Items) && subset(p.Negated, other.Negated)
}

// Disjoint reports whether no example satisfies both concepts.
func Disjoint(p prop.Pattern, other prop.Pattern) bool {
	return p.Nothing || other.Nothing || intersect(p.Items, other.Negated) || intersect(p.Negated, other.Items)
}

// exhausts reports whether every example satisfies one of the two concepts.
func exhausts(p prop.Pattern, other prop.Pattern) bool {
	return p.Length() == 0 || other.Length() == 0 || p.Length() == 1 && other.Length() == 1 && Disjoint(p, other)
}

func contains(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

func subset(a, b []string) bool {
	return len(a) <= len(b) && !slices.ContainsFunc(a, func(item string) bool { return !contains(b, item) })
}

func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return contains(b, item) })
}
