// Package source has the places in an input text, and the errors that point at them.
package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// File is named text whose lines end in "\n".
type File struct {
	Name string
	Text string
}

// New wraps text that is already in memory.
func New(name, text string) *File {
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return &File{Name: name, Text: strings.ReplaceAll(text, "\r", "\n")}
}

// Position is a place in a file. The zero value is nowhere, as for a value that a program built.
type Position struct {
	File *File
	// Offset counts bytes from the start of the text.
	Offset int
}

// Errorf returns an *Error at the place, or a plain error if it is nowhere.
func (p Position) Errorf(format string, args ...any) error {
	if p.File == nil {
		return fmt.Errorf(format, args...)
	}
	return p.File.Errorf(p.Offset, format, args...)
}

// String returns file:line, or nothing for nowhere. It takes time linear in the file.
func (p Position) String() string {
	if p.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File.Name, p.File.Line(p.Offset))
}

// Error is a fault at one place of an input. Lines and columns count from 1, columns in characters.
type Error struct {
	File         string
	Line, Column int
	Cause        string
	// Excerpt is the line, or the part of it around the column, and a second line with a caret.
	Excerpt string
}

func (e *Error) Error() string {
	if e.Line == 0 { // about a value that a program built
		return e.Cause
	}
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
