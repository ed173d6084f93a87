package mine_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

func mineConcepts(t *testing.T, text string, data ...*mine.DataSet) (*mine.Result, error) {
	q, err := prop.ParseQuery("q", "language concepts\n"+text)
	require.NoError(t, err)
	return mine.Mine(t.Context(), q, data, mine.Options{Count: true})
}

// ownItems has rows of so many items each, which no other row has.
func ownItems(name string, rows, items int) *mine.DataSet {
	transactions := make([][]string, rows)
	for i := range rows * items {
		transactions[i/items] = append(transactions[i/items], fmt.Sprint(name, i))
	}
	return mine.NewItemsets(name, transactions)
}

func TestAVersionSpaceIsNotListedToFindItsBorders(t *testing.T) {
	result, err := mineConcepts(t, "query minimum_frequency(p, 100%, P) & maximum_frequency(p, 0, N)", ownItems("P", 2, 5), ownItems("N", 30, 10))
	require.NoError(t, err)
	// A solution denies some of the 10 items of each negative row, and one in G denies exactly one.
	power := func(base int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(30), nil) }
	require.Equal(t, power(1<<10-1), result.Solutions.Size())
	require.Equal(t, power(10), result.Components[0].G.Size())
	require.Equal(t, power(1), result.Components[0].S.Size())
}

func TestConceptsOnLargeSparseDataNeedAnAlphabet(t *testing.T) {
	data := ownItems("D", 8000, 1)
	_, err := mineConcepts(t, "query minimum_frequency(p, 1, D)", data)
	require.ErrorContains(t, err, "limit")
	result, err := mineConcepts(t, "alphabet {D0, D1}\nquery minimum_frequency(p, 1, D)", data)
	require.NoError(t, err)
	require.EqualValues(t, 3*3-1, result.Solutions.Size().Int64(), "all but {D0, D1} and false")
}

func TestJSONTellsANegationFromAnItemThatLooksLikeOne(t *testing.T) {
	result, err := mineConcepts(t, `query is_more_specific(p, {"!a", !a})`, mine.NewItemsets("D", [][]string{{"!a"}, {"a"}}))
	require.NoError(t, err)
	text, err := json.Marshal(result)
	require.NoError(t, err)
	require.Contains(t, string(text), `"G":[{"items":["!a"],"negated":["a"]}]`)
	require.Contains(t, string(text), `"S":[{"nothing":true}]`)
}
