package admissibility_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/admissibility"
	"github.com/thetakit/thetakit/internal/query/oracle"
	"github.com/thetakit/thetakit/prop"
)

func derive(t testing.TB, text string) (*prop.Query, *admissibility.Model) {
	t.Helper()
	q, err := prop.ParseQuery("q", text)
	require.NoError(t, err, text)
	model, err := admissibility.Derive(t.Context(), q)
	require.NoError(t, err, text)
	return q, model
}

func TestAdmissibilityIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		text := oracle.TypedQuery(rng, 2+rng.IntN(6), 12)
		q, lazy := derive(t, text)
		_, eager := derive(t, text)
		complete, err := eager.Complete(t.Context())
		require.NoError(t, err)
		require.True(t, complete, text)
		admissible := oracle.Admissible(q)
		for point := range 1 << len(q.Predicates) {
			pattern := oracle.Pattern(q, point)
			got, err := lazy.Realize(t.Context(), pattern)
			require.NoError(t, err)
			// The oracle only tries short strings, so it can miss a pattern, but an instance speaks for itself.
			if got.Broken != nil {
				require.False(t, admissible(pattern), "%s\n%v\n%v", text, q.Names(pattern), got.Broken)
			} else {
				require.True(t, admissible(pattern) || got.Instance.Pattern.Length() > 9, "%s\n%v\n%+v", text, q.Names(pattern), got.Instance)
			}
			excluded := slices.ContainsFunc(eager.Rules(), func(r admissibility.Rule) bool { return breaks(r, pattern) })
			require.Equal(t, got.Broken != nil, excluded, text)
		}
	}
}

func TestCorners(t *testing.T) {
	for text, want := range map[string]bool{
		`is_more_specific(p, "ab") & is_more_specific(p, "cb") & length_at_most(p, 3)`:                     false,
		`is_more_specific(p, "ab") & is_more_specific(p, "bc") & length_at_most(p, 3)`:                     true,
		`is_more_specific(p, "éß") & is_more_specific(p, "ßé") & length_at_most(p, 3)`:                     true,
		`alphabet "a"; length_at_least(p, 3) & !is_more_specific(p, "aa")`:                                 false,
		`length_at_least(p, 1000000000) & !is_more_specific(p, "aa")`:                                      true,
		`length_at_most(p, 0) & !minimum_frequency(p, 100%, D)`:                                            false,
		`minimum_frequency(p, 60%, D) & maximum_frequency(p, 90%, D) & maximum_frequency(p, 1, D)`:         false,
		`minimum_frequency(p, 60%, D) & maximum_frequency(p, 90%, D) & maximum_frequency(p, 2, D)`:         true,
		`minimum_frequency(p, 5, D) & maximum_frequency(p, 2, E)`:                                          true,
		`covers(p, {a}) & !is_more_general(p, {a})`:                                                        false,
		`clusters_atmost(c, 2) & must_not_link(c, a, b) & must_not_link(c, b, d) & must_not_link(c, a, d)`: false,
	} {
		q, model := derive(t, text)
		found, err := model.Find(t.Context(), q.Formula)
		require.NoError(t, err)
		assert.Equal(t, want, found.Instance != nil, text)
		assert.Equal(t, want, len(found.Derived) == 0, text)
	}
}

func TestAPercentageAnywhereMakesItsDataSetNonEmpty(t *testing.T) {
	const query = "length_at_most(p, 0) & maximum_frequency(p, 0, D)"
	for text, want := range map[string]int{query: 0, query + " & minimum_frequency(p, 0%, D)": 2} {
		_, model := derive(t, text)
		assert.Len(t, model.Rules(), want)
	}
}

func TestABudgetLeavesThePatternAdmissible(t *testing.T) {
	q, model := derive(t, `alphabet "ab"; length_at_least(p, 1000000) & !is_more_specific(p, "aa")`)
	found, err := model.Find(t.Context(), q.Formula)
	require.NoError(t, err)
	assert.NotNil(t, found.Pattern)
	assert.Contains(t, model.Doubt(), "budget")
}

func TestARowOfThresholdsNeedsOneRuleForEachStep(t *testing.T) {
	var calls []string
	for n := 1; n <= 20; n++ {
		calls = append(calls, fmt.Sprintf("minimum_frequency(p, %d, D)", n*7%23))
	}
	_, model := derive(t, strings.Join(calls, " ^ "))
	assert.Len(t, model.Rules(), 19)
}

func TestContradictoryRulesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"rule a\nrule b\nrule !a\nquery a":                           "q:3:1: no pattern is admissible: this rule contradicts the rule at q:1\n",
		"rule a & !a\nquery a":                                       "never true",
		"rule length_at_most(p, 1) & length_at_least(p, 2)\nquery a": "the fact that no pattern has length at most 1 and has length at least 2",
	} {
		q, err := prop.ParseQuery("q", text)
		require.NoError(t, err)
		_, err = admissibility.Derive(t.Context(), q)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkDerive(b *testing.B) {
	for _, n := range []int{30, 300} {
		rng := rand.New(rand.NewPCG(1, 1))
		calls := make([]string, n)
		for i := range calls {
			items := make([]string, 1+rng.IntN(6))
			for j := range items {
				items[j] = fmt.Sprint("i", rng.IntN(30))
			}
			calls[i] = []string{
				"is_more_specific(p, {" + strings.Join(items, ",") + "})", "is_more_general(p, {" + strings.Join(items, ",") + "})",
				fmt.Sprintf("length_at_most(p, %d)", i/6), fmt.Sprintf("length_at_least(p, %d)", i/6),
				fmt.Sprintf("minimum_frequency(p, %d, D%d)", i, rng.IntN(3)), fmt.Sprintf("maximum_frequency(p, %d%%, D%d)", i/3, rng.IntN(3)),
			}[i%6]
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				derive(b, strings.Join(calls, " | "))
			}
		})
	}
}

// Example 1.4.11: two overlapping words need a length.
func ExampleModel_Find() {
	q, _ := prop.ParseQuery("q", `is_more_specific(p, "ab") & is_more_specific(p, "cb") & !length_at_least(p, 4)`)
	model, _ := admissibility.Derive(context.Background(), q)
	found, _ := model.Find(context.Background(), q.Formula)
	for _, rule := range found.Derived {
		fmt.Println(rule.Format(q))
		fmt.Println(rule.Reason)
	}
	// Output:
	// is_more_specific(p, "ab") & is_more_specific(p, "cb") -> length_at_least(p, 4)
	// no string contains "ab" and contains "cb" and has length below 4
}

func ExampleDerive_registered() {
	var registry prop.Registry
	_ = registry.Register(prop.Definition{
		Name: "price_at_most", Arguments: 1,
		Implies: func(p, q *prop.Call) bool {
			if p.Name != q.Name {
				return false
			}
			a, errA := strconv.Atoi(p.Arguments[0])
			b, errB := strconv.Atoi(q.Arguments[0])
			return errA == nil && errB == nil && a <= b
		},
	})
	q, _ := registry.ParseQuery("q", "price_at_most(p, 20) & !price_at_most(p, 5)")
	model, _ := admissibility.Derive(context.Background(), q)
	fmt.Println(model.Rules()[0].Format(q))
	// Output: price_at_most(p, 5) -> price_at_most(p, 20)
}

func breaks(rule admissibility.Rule, pattern []bool) bool {
	return !slices.ContainsFunc(rule.Forbids, func(l prop.Literal) bool { return pattern[l.Predicate] != l.Holds })
}
