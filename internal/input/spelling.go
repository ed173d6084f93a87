package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normal returns the one spelling of texts that look alike: accents are composed (NFC), and
// no-break and other special spaces are plain. Data and queries both pass through it, so that they meet.
func Normal(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.Map(plainSpace, text))
		}
	}
	return text
}

func plainSpace(r rune) rune {
	const firstAfterLatin1, last = '\u1680', '\u3000' // to spare most letters the search in the table
	if r == '\ufeff' {
		return -1 // a byte order mark, left inside by joining files
	}
	if r == '\u00a0' || firstAfterLatin1 <= r && r <= last && unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}
