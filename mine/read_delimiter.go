package mine

import (
	"fmt"
	"iter"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
)

const delimiters = ",;\t"

// delimiter returns where the rows start and what separates their cells.
func (r *reader) delimiter() (start int, delimiter rune, err error) {
	text := r.file.Text
	if line, _, _ := strings.Cut(text, "\n"); len(line) == len("sep=;") && strings.HasPrefix(line, "sep=") {
		start, delimiter = min(len(line)+1, len(text)), rune(line[len(line)-1]) // Excel's way to say it
	}
	switch {
	case r.Delimiter != 0:
		delimiter = r.Delimiter
	case delimiter != 0:
	case input.Ext(r.file.Name) == ".tsv":
		delimiter = '\t'
		if !strings.Contains(text, "\t") && strings.ContainsAny(text, delimiters) {
			r.notice("a .tsv file is split at tabs, and this one has none%s", r.advice(withDelimiter(','), withDelimiter(';')))
		}
	default:
		delimiter, err = r.findDelimiter()
		return 0, delimiter, err
	}
	if !strings.ContainsRune(delimiters, delimiter) {
		return 0, 0, fmt.Errorf("%s: the delimiter must be a comma, a semicolon or a tab, not %q", r.file.Name, delimiter)
	}
	return start, delimiter, nil
}

// findDelimiter takes the only candidate that the file leaves. Any basket may lack the delimiter, so
// there each one that occurs is a candidate. In a table the header and every row have it, and so it
// lasts for more rows in a run than the punctuation of a title or of values.
func (r *reader) findDelimiter() (rune, error) {
	const enoughRows = 1000 // far more than any title has, and quick to scan
	var first, run, longest [len(delimiters)]int
	rows := 0
	for found := range r.separators() {
		for i, at := range found {
			if at < 0 {
				run[i] = 0
				continue
			}
			if longest[i] == 0 {
				first[i] = at
			}
			run[i]++
			longest[i] = max(longest[i], run[i])
		}
		rows++
		if rows == enoughRows && r.Format != Basket {
			break
		}
	}
	best, rival := 0, -1
	for i := 1; i < len(delimiters); i++ {
		switch {
		case longest[i] == 0:
		case longest[i] == longest[best], longest[best] > 0 && r.Format == Basket:
			rival = i
		case longest[i] > longest[best]:
			best, rival = i, -1
		}
	}
	if rival < 0 {
		return rune(delimiters[best]), nil
	}
	fault := r.file.Errorf(max(first[best], first[rival]), "both %q and %q could separate the cells", delimiters[best], delimiters[rival])
	if longest[rival] > longest[best] {
		best, rival = rival, best
	}
	return 0, r.doubt(fault, withDelimiter(rune(delimiters[best])), withDelimiter(rune(delimiters[rival])))
}

// separators yields, for each row that has any, an offset outside quotes of each of the delimiters, or -1.
func (r *reader) separators() iter.Seq[[len(delimiters)]int] {
	const comma, semicolon, tab = 0, 1, 2
	return func(yield func([len(delimiters)]int) bool) {
		text, none := r.file.Text, [...]int{-1, -1, -1}
		// A tab counts only between two cells' text: beside a comma or a line end it is padding,
		// unless an earlier row has shown that tabs separate cells.
		found, inCell, lastTab, tabbed := none, false, -1, false
		for at := 0; at < len(text) && r.Step(1); at++ {
			switch c := text[at]; {
			case c == '\n':
				if found != none && !yield(found) {
					return
				}
				tabbed = tabbed || found[tab] >= 0
				found, inCell, lastTab = none, false, -1
			case c == ',':
				found[comma], inCell, lastTab = at, false, -1
			case c == ';':
				found[semicolon], inCell, lastTab = at, false, -1
			case c == '\t' && tabbed:
				found[tab], inCell = at, false
			case c == '\t' && inCell:
				lastTab = at
			case c > ' ':
				if c == '"' && (!inCell || lastTab >= 0) { // only at the start of a cell does a quote open
					at = closingQuote(text, at)
				}
				found[tab], inCell, lastTab = max(found[tab], lastTab), true, -1
			}
		}
		if found != none {
			yield(found)
		}
	}
}

// closingQuote returns the offset of the quote that closes the one at open, or the end of the text.
func closingQuote(text string, open int) int {
	for at := open + 1; at < len(text); at++ {
		if text[at] != '"' {
			continue
		}
		if !strings.HasPrefix(text[at+1:], `"`) {
			return at
		}
		at++
	}
	return len(text)
}
