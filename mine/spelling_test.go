package mine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

func TestQueriesMeetDataInAnySpelling(t *testing.T) {
	spellings := []string{"cr\u00e8me x", "cre\u0300me\u00a0x"}
	for _, inData := range spellings {
		for _, inQuery := range spellings {
			result := counted(t, `minimum_frequency(p, 2, "`+inQuery+`") & is_more_specific(p, {"`+inQuery+`"})`,
				mine.NewItemsets(inData, [][]string{{inData}, {inData, "jam"}}))
			assert.Equal(t, []string{`{"crème x"} / {"crème x"}`}, borders(result))
			assert.True(t, result.Solutions.Contains(prop.Pattern{Items: []string{inData}}))

			result = counted(t, `minimum_frequency(p, 1, D) & equivalent(p, "`+inQuery+`")`, mine.NewStrings("D", []string{inData}))
			assert.Equal(t, []string{`"crème x" / "crème x"`}, borders(result))
			assert.True(t, result.Solutions.Contains(prop.Pattern{Text: inData}))
		}
	}
}

func TestTwoSpellingsInOneQueryMeanTheSame(t *testing.T) {
	const composed, decomposed = "is_more_specific(p, {cr\u00e8me})", "is_more_specific(p, {cre\u0300me, cr\u00e8me})"
	d := transactions("D", "cr\u00e8me jam")
	assert.Empty(t, borders(counted(t, composed+" ^ "+decomposed, d)))
	assert.Equal(t, []string{"{} / {crème, jam}"}, borders(counted(t, "!"+composed+" | "+decomposed, d)))
}

func TestAnAlphabetWithASeparateAccent(t *testing.T) {
	result := counted(t, "alphabet \"te\u0301\"; query minimum_frequency(p, 1, D)", mine.NewStrings("D", []string{"\u00e9t\u00e9s"}))
	assert.Equal(t, []string{`"" / "été"`}, borders(result))
}

func TestCaseDoesNotMatterWithFASTA(t *testing.T) {
	fasta, err := mine.Parse(t.Context(), "D", "d.fa", ">1\nACgt\n>2\nacGT\n", mine.ReadOptions{})
	require.NoError(t, err)
	for query, want := range map[string][]string{
		`minimum_frequency(p, 2, D) & is_more_specific(p, "cG")`:                          {`"CG" / "ACGT"`},
		`alphabet "acC"; query minimum_frequency(p, 2, D)`:                                {`"" / "AC"`},
		`is_more_specific(p, "a") & !is_more_specific(p, "A")`:                            nil,
		`equivalent(p, "a") & is_more_general(p, "A") | equivalent(p, "AcG")`:             {`"A" / "A"`, `"ACG" / "ACG"`},
		`(is_more_general(p, "a") ^ is_more_general(p, "A")) | equivalent(p, "t") & true`: {`"T" / "T"`},
	} {
		assert.Equal(t, want, borders(counted(t, query, fasta...)), query)
	}

	q := parse(t, `minimum_frequency(p, 2, D) & minimum_frequency(p, 1, E) & is_more_specific(p, "g")`)
	result, err := mine.Mine(t.Context(), q, append(fasta, mine.NewStrings("E", []string{"cgg"})), mine.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{`"G" / "CG"`}, borders(result))
	assert.Equal(t, []string{"data set E is read in upper case, like the FASTA data beside it"}, result.Notices)
	assert.True(t, result.Solutions.Contains(prop.Pattern{Text: "cg"}))
	assert.Equal(t, "g", q.Predicates[2].Call.Constant.Text, "the caller's query is not changed")
}
