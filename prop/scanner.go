package prop

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type token uint8

// The binary operators come first, loosest first. Statement keywords come last.
const (
	iffToken token = iota
	impliesToken
	orToken
	xorToken
	andToken
	notToken
	trueToken
	falseToken
	nameToken
	openToken
	closeToken
	openMarkToken
	closeMarkToken
	commaToken
	equalsToken
	otherToken
	endToken
	semicolonToken
	letToken
	queryToken
	ruleToken
	monotoneToken
	antimonotoneToken
	languageToken
	alphabetToken
)

// symbols lists longer spellings before their prefixes.
var symbols = []struct {
	text  string
	token token
}{
	{"&&", andToken}, {"&", andToken}, {"!", notToken}, {"||", orToken}, {"|", orToken},
	{"(", openToken}, {")", closeToken}, {"^", xorToken}, {"=>", impliesToken}, {"=", equalsToken},
	{",", commaToken}, {";", semicolonToken}, {"->", impliesToken}, {"<->", iffToken}, {"<=>", iffToken},
	{"[", openMarkToken}, {"]", closeMarkToken}, {"~", notToken}, {`/\`, andToken}, {`\/`, orToken},
	{"¬", notToken}, {"∧", andToken}, {"∨", orToken}, {"⊕", xorToken}, {"→", impliesToken}, {"⇒", impliesToken},
	{"↔", iffToken}, {"⇔", iffToken}, {"⊤", trueToken}, {"⊥", falseToken},
}

var words = []struct {
	text  string
	token token
}{
	{"not", notToken}, {"and", andToken}, {"or", orToken}, {"xor", xorToken}, {"true", trueToken}, {"false", falseToken},
	{"let", letToken}, {"query", queryToken}, {"rule", ruleToken}, {"monotone", monotoneToken},
	{"antimonotone", antimonotoneToken}, {"language", languageToken}, {"alphabet", alphabetToken},
}

// scanner holds one token of look-ahead, which spans input[start:end].
type scanner struct {
	input      string
	start, end int
	// previousEnd is where the token before this one ended.
	previousEnd int
	token       token
	text        string
}

func newScanner(input string) scanner { return scanner{input: input} }

func isNameRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || r == '_'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// skipBlanks moves past blanks and comments, and returns what follows.
func (s *scanner) skipBlanks() string {
	for {
		rest := strings.TrimLeftFunc(s.input[s.end:], unicode.IsSpace)
		s.end = len(s.input) - len(rest)
		if !strings.HasPrefix(rest, "#") {
			s.start = s.end
			return rest
		}
		comment, _, _ := strings.Cut(rest, "\n")
		s.end += len(comment)
	}
}

// take consumes the longest run of runes that fit.
func (s *scanner) take(fits func(rune) bool) string {
	start := s.end
	for s.end < len(s.input) {
		r, size := utf8.DecodeRuneInString(s.input[s.end:])
		if !fits(r) {
			break
		}
		s.end += size
	}
	return s.input[start:s.end]
}

func (s *scanner) next() {
	s.previousEnd = s.end
	rest := s.skipBlanks()
	s.text = s.take(isNameRune)
	if s.text != "" {
		s.classifyWord()
		return
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol.text) {
			s.token, s.text, s.end = symbol.token, symbol.text, s.end+len(symbol.text)
			return
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	s.token, s.text, s.end = otherToken, rest[:size], s.end+size
	if size == 0 {
		s.token = endToken
	}
}

func (s *scanner) classifyWord() {
	// An accent may be typed as one character or as two, and looks the same.
	s.token, s.text = nameToken, norm.NFC.String(s.text)
	if '0' <= s.text[0] && s.text[0] <= '9' {
		s.token = otherToken
	}
	for _, word := range words {
		if len(word.text) == len(s.text) && (word.text == s.text || word.token < nameToken && strings.EqualFold(word.text, s.text)) {
			s.token = word.token
		}
	}
}

// checkName returns an error unless the scanner reads the text as one name, and as that very name.
func checkName(name string) error {
	s := newScanner(name)
	s.next()
	if s.token != nameToken || s.text != name {
		return fmt.Errorf("%q cannot be the name of a predicate", name)
	}
	return nil
}
