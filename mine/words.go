package mine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/internal/mining/substring"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// NewWords returns a data set of sequences of words, whose patterns are runs of words.
// The rows, and the constants of a query on them, are read in lower case and without punctuation.
func NewWords(name string, rows []string) *DataSet {
	return &DataSet{Name: name, language: prop.Strings, words: true, strings: spellAll(rows, spellWords)}
}

func hasWords(data []*DataSet) bool {
	return slices.ContainsFunc(data, func(d *DataSet) bool { return d.words })
}

// spellWords returns the words of a text in lower case, with one blank between each two. A word is a run of letters, digits
// and underscores. It goes on across an apostrophe or a hyphen, and across a point or a comma between digits.
func spellWords(text string) string {
	inWord := func(r rune) bool { return r == '_' || nameLetter(r) == r }
	letters := []rune(input.Normal(strings.ReplaceAll(strings.ToLower(text), "’", "'")))
	var out strings.Builder
	out.Grow(len(text))
	open := false
	for i, r := range letters {
		joins := open && i+1 < len(letters) && ((r == '\'' || r == '-') && inWord(letters[i+1]) ||
			(r == '.' || r == ',') && unicode.IsDigit(letters[i-1]) && unicode.IsDigit(letters[i+1]))
		if !joins && !inWord(r) {
			open = false
			continue
		}
		if !open && out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		open = true
	}
	return out.String()
}

// wordsOf returns the different words of the data, in order.
func wordsOf(data ...*DataSet) []string {
	var words dictionary
	for _, d := range data {
		for _, row := range d.strings {
			for word := range strings.FieldsSeq(row) {
				words.number(word)
			}
		}
	}
	slices.Sort(words.names)
	return words.names
}

// checkWords makes sure that a run on words has nothing that is about letters.
func checkWords(q *prop.Query, data []*DataSet) error {
	if !hasWords(data) {
		return nil
	}
	if i := slices.IndexFunc(data, func(d *DataSet) bool { return !d.words }); i >= 0 {
		return fmt.Errorf("data set %s has letters, but others have words", data[i].Name)
	}
	if q.Alphabet != nil {
		return errors.New("an alphabet is a set of letters, but the data has words")
	}
	return nil
}

// rulesFor keeps a decomposition from deriving rules about letters, such as that "cat" has "a", where the data has words.
func rulesFor(data []*DataSet) theta.Options {
	if hasWords(data) {
		return theta.Options{Scope: proofs.Structural}
	}
	return theta.Options{}
}

// vocabulary spells strings whose letters are words.
type vocabulary struct{ dictionary }

func newVocabulary(data []*DataSet, queried []string) (*vocabulary, error) {
	words, v := sortedSet(append(wordsOf(data...), queried...)), new(vocabulary)
	if len(words) > maxLetters {
		return nil, fmt.Errorf("the query and the data have %d different words, above the limit of %d", len(words), maxLetters)
	}
	for _, word := range words {
		v.number(word)
	}
	return v, nil
}

func (v *vocabulary) size() int { return len(v.names) }

func (v *vocabulary) appendWord(run []substring.Letter, text string) []substring.Letter {
	for word := range strings.FieldsSeq(text) {
		letter := substring.Separator
		if n, known := v.numbers[word]; known {
			letter = substring.Letter(n)
		}
		run = append(run, letter)
	}
	return run
}

func (v *vocabulary) appendText(text []byte, run []substring.Letter) []byte {
	for i, letter := range run {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, v.names[letter]...)
	}
	return text
}

func (*vocabulary) pattern(text []byte) prop.Pattern {
	return prop.Pattern{Text: string(text), Words: true}
}
