package draw

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// pageColumns is about the width of a page.
const pageColumns = 90

// textWidth counts the scripts of East Asia, and all after them, as double width.
func textWidth(text string) int {
	const firstWide = 0x2e80
	width := utf8.RuneCountInString(text)
	for _, letter := range text {
		if letter >= firstWide {
			width++
		}
	}
	return width * letterWidth
}

func linesWidth(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, textWidth(line))
	}
	return width
}

// wrap breaks text into a few lines, at blanks where it can, and cuts off the rest.
func wrap(text string, columns int) []string {
	const mostLines = 4 // enough to recognize a formula
	var lines []string
	for {
		line := fmt.Sprintf("%.*s", columns, text)
		blank := strings.LastIndexByte(line, ' ')
		switch {
		case len(line) == len(text):
			return append(lines, line)
		case len(lines) == mostLines-1:
			return append(lines, line+"…")
		case blank > 0:
			line = line[:blank]
		}
		lines, text = append(lines, line), strings.TrimPrefix(text[len(line):], " ")
	}
}

// wrapList breaks a list of names into lines, between the names. Only a name that is wider than a page is broken itself.
func wrapList(list string, columns int) []string {
	var lines []string
	for _, name := range splitList(list) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+name) <= columns*letterWidth {
			lines[last] += " " + name
		} else {
			lines = append(lines, wrap(name, pageColumns)...)
		}
	}
	return lines
}

// splitList cuts a list at the blanks after its commas, except among the arguments of a call.
func splitList(list string) (names []string) {
	open := 0
	for piece := range strings.SplitAfterSeq(list, ", ") {
		if open > 0 {
			names[len(names)-1] += piece
		} else {
			names = append(names, piece)
		}
		open = max(open+strings.Count(piece, "(")-strings.Count(piece, ")"), 0)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, " ")
	}
	return names
}
