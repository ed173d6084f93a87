package admissibility

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// Rule says that no pattern, on any data, has all of some literals.
type Rule struct {
	Forbids []prop.Literal
	Reason  string
}

// excludes reports whether a pattern, which has a value for each predicate, breaks the rule.
func (r Rule) excludes(pattern []bool) bool {
	return !slices.ContainsFunc(r.Forbids, func(l prop.Literal) bool { return pattern[l.Predicate] != l.Holds })
}

// Format writes the rule as an implication in the query language.
func (r Rule) Format(q *prop.Query) string {
	write := func(l prop.Literal) string {
		if l.Holds {
			return q.Predicates[l.Predicate].Name
		}
		return "!" + q.Predicates[l.Predicate].Name
	}
	// A conclusion without a negation reads best.
	conclusion := len(r.Forbids) - 1
	for i, l := range r.Forbids {
		if !l.Holds {
			conclusion = i
		}
	}
	var premises []string
	for i, l := range r.Forbids {
		if i != conclusion {
			premises = append(premises, write(l))
		}
	}
	return strings.TrimPrefix(strings.Join(premises, " & ")+" -> "+write(r.Forbids[conclusion].Not()), " -> ")
}

func (m *Model) newRule(literals []prop.Literal) Rule {
	phrases := make([]string, len(literals))
	for i, l := range literals {
		phrases[i] = describe(m.query.Predicates[l.Predicate].Call, l.Holds, m.query.Language)
	}
	subject := [...]string{"pattern", "string", "itemset", "concept", "clustering"}[m.query.Language]
	if m.query.Alphabet != nil {
		subject += " over the alphabet"
	}
	return Rule{slices.Clone(literals), "no " + subject + " " + strings.Join(phrases, " and ")}
}

// describe says what it means for a pattern that a built-in predicate holds, or fails.
func describe(c *prop.Call, holds bool, language prop.Language) string {
	either := func(yes, no string) string {
		if holds {
			return yes
		}
		return no
	}
	constant, data := c.Constant.Format(language), prop.FormatItem(c.Data)
	threshold := fmt.Sprint(c.Threshold.Count)
	if share := c.Threshold.Share; share != nil {
		threshold = prop.FormatDecimal(new(big.Rat).Mul(share, big.NewRat(100, 1))) + "%"
	}
	weight := ""
	if c.Kind.Weighs() {
		weight = prop.FormatDecimal(c.Limit) + " in " + prop.FormatItem(c.Weights)
	}
	switch c.Kind {
	case prop.SumAtMost:
		return "has a sum " + either("of at most ", "above ") + weight
	case prop.SumAtLeast:
		return "has a sum " + either("of at least ", "below ") + weight
	case prop.MaxAtMost:
		return either("has no", "has an") + " item above " + weight
	case prop.MaxAtLeast:
		return either("has an", "has no") + " item of at least " + weight
	case prop.MinAtLeast:
		return either("has no", "has an") + " item below " + weight
	case prop.MinAtMost:
		return either("has an", "has no") + " item of at most " + weight
	case prop.MinimumFrequency:
		return "has frequency " + either("at least ", "below ") + threshold + " in " + data
	case prop.MaximumFrequency:
		return "has frequency " + either("at most ", "above ") + threshold + " in " + data
	case prop.Covers, prop.IsMoreGeneral:
		return either("is part of ", "is not part of ") + constant
	case prop.IsMoreSpecific:
		return either("contains ", "does not contain ") + constant
	case prop.Exhausts:
		return either("covers all", "misses some") + " examples outside " + constant
	case prop.Disjoint:
		return either("contradicts ", "is consistent with ") + constant
	case prop.LengthAtMost:
		return fmt.Sprint("has length ", either("at most ", "above "), c.N)
	case prop.LengthAtLeast:
		return fmt.Sprint("has length ", either("at least ", "below "), c.N)
	case prop.Association:
		return either("always occurs with ", "occurs without ") + prop.FormatItem(c.Item) + " in " + data
	case prop.ClustersAtMost:
		return fmt.Sprint("has ", either("at most ", "more than "), c.N, " clusters")
	case prop.WithinClusterDistanceAtMost:
		return either("has no", "has a") + " distance above " + prop.FormatDecimal(c.Distance) + " within a cluster"
	}
	holds = holds == (c.Kind == prop.MustLink)
	return either("links ", "separates ") + prop.FormatItem(c.Objects[0]) + either(" to ", " from ") + prop.FormatItem(c.Objects[1])
}
