package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// Error is a fault at one place of an input. Lines and columns count from 1, columns in characters.
type Error struct {
	File         string
	Line, Column int
	Cause        string
	// Excerpt is the line, or the part of it around the column, and a second line with a caret.
	Excerpt string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s\n%s", e.File, e.Line, e.Column, e.Cause, e.Excerpt)
}

// Line returns the number of the line that holds a byte offset.
func (f *File) Line(offset int) int {
	return 1 + strings.Count(f.Text[:min(offset, len(f.Text))], "\n")
}

// Errorf returns an error at a byte offset of the text.
func (f *File) Errorf(offset int, format string, args ...any) *Error {
	offset = max(0, min(offset, len(f.Text)))
	before := f.Text[strings.LastIndexByte(f.Text[:offset], '\n')+1 : offset]
	after, _, _ := strings.Cut(f.Text[offset:], "\n")
	return &Error{
		File:    f.Name,
		Line:    f.Line(offset),
		Column:  1 + utf8.RuneCountInString(before),
		Cause:   fmt.Sprintf(format, args...),
		Excerpt: excerpt(before, after),
	}
}

func excerpt(before, after string) string {
	const reach = 60 // bytes shown on each side of the caret
	if len(before) > reach {
		before = "..." + strings.ToValidUTF8(before[len(before)-reach:], "")
	}
	if len(after) > reach {
		after = strings.ToValidUTF8(after[:reach], "") + "..."
	}
	cells := 0
	for _, r := range before {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			cells += 2
		} else if !unicode.Is(unicode.Mn, r) {
			cells++
		}
	}
	// Control characters would move the caret, or command the terminal.
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, before+after)
	return "  " + line + "\n  " + strings.Repeat(" ", cells) + "^"
}

// Nearest returns the first candidate at the least edit distance from word, ignoring case, and
// that distance. A candidate that has word as one of its words, as "whole milk" has "milk", is at
// distance 1. It returns "" if there are no candidates.
func Nearest(word string, candidates []string) (nearest string, distance int) {
	const longest = 200 // the distance takes quadratic time, and no name is this long
	fold := func(s string) string { return strings.ToLower(s[:min(len(s), longest)]) }
	word = fold(word)
	for i, candidate := range candidates {
		d := levenshtein.ComputeDistance(word, fold(candidate))
		if slices.Contains(strings.Fields(fold(candidate)), word) {
			d = min(d, 1)
		}
		if i == 0 || d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}
