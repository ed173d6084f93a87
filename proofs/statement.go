package proofs

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/source"
)

// isLong reports whether a text is more than a person would read through in a terminal.
func isLong(text string) bool {
	return len(text) > 10_000 || strings.Count(text, "\n") > 200
}

// quoted indents a text, so that no line of it can pass for a verdict. Of a long text it gives the
// beginning, and the size and hash of the whole, since a rule further down may be what makes the claim true.
func quoted(text string) string {
	const shownLines, shownLetters = 10, 200
	lines := strings.Split(strings.TrimSpace(source.New("", text).Text), "\n")
	long := isLong(text)
	var shown []string
	for _, line := range lines {
		if long && len(shown) == shownLines {
			break
		}
		if long && utf8.RuneCountInString(line) > shownLetters {
			line = fmt.Sprintf("%.*s ...", shownLetters, line)
		}
		shown = append(shown, "    "+visible(line))
	}
	if long {
		shown = append(shown, fmt.Sprintf("  which is only the beginning of %d bytes, with the SHA-256 hash %x", len(text), sha256.Sum256([]byte(text))))
	}
	return strings.Join(shown, "\n")
}

// visible writes an escape for each character that cannot be seen or that would command a terminal,
// so that two different constants do not look the same.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\t' || r == '\n' || strconv.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}
