package mine

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/mining/substring"
	"github.com/thetakit/thetakit/prop"
)

// script translates between text and the letters of the automata, which stand for code points or for words.
type script interface {
	size() int
	appendWord(word []substring.Letter, text string) []substring.Letter
	appendText(text []byte, word []substring.Letter) []byte
	// pattern takes what appendText wrote.
	pattern(text []byte) prop.Pattern
}

// newScript takes the letters or words of the query and of the data, unless there is an alphabet.
func newScript(data []*DataSet, queried, alphabet []string) (script, error) {
	if hasWords(data) {
		return newVocabulary(data, queried)
	}
	var letters letterSet
	letters.add(alphabet...)
	if alphabet == nil {
		letters.add(queried...)
		for _, d := range data {
			letters.add(d.strings...)
		}
	}
	c := &codePoints{alphabet: letters.sorted(), letters: slices.Repeat([]substring.Letter{substring.Separator}, len(letters))}
	if len(c.alphabet) > maxLetters {
		return nil, fmt.Errorf("the query and the data have %d different letters, above the limit of %d", len(c.alphabet), maxLetters)
	}
	for i, letter := range c.alphabet {
		c.letters[letter] = substring.Letter(i)
	}
	return c, nil
}

// codePoints spells strings of letters.
type codePoints struct {
	alphabet []rune
	letters  []substring.Letter // by code point, up to the last of the alphabet
}

func (c *codePoints) size() int { return len(c.alphabet) }

func (c *codePoints) appendWord(word []substring.Letter, text string) []substring.Letter {
	for _, letter := range text {
		if int(letter) < len(c.letters) {
			word = append(word, c.letters[letter])
		} else {
			word = append(word, substring.Separator)
		}
	}
	return word
}

func (c *codePoints) appendText(text []byte, word []substring.Letter) []byte {
	for _, letter := range word {
		text = utf8.AppendRune(text, c.alphabet[letter])
	}
	return text
}

func (*codePoints) pattern(text []byte) prop.Pattern { return prop.Pattern{Text: string(text)} }
