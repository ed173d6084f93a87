package main

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// patternHeader appends the names of the cells that patternCells writes.
func (p *minePrinter) patternHeader(cells []string) []string {
	cells = append(cells, "pattern", "length")
	for _, d := range p.Data {
		cells = append(cells, "frequency_"+d.Name)
	}
	if p.Language != prop.Strings {
		cells = append(cells, "items")
	}
	return cells
}

// patternCells appends a pattern, its length and its frequencies to a row of CSV, and then the items of an itemset.
func (p *minePrinter) patternCells(cells []string, pattern prop.Pattern, frequencies []int) []string {
	text := asText(pattern.Text)
	if p.Language != prop.Strings {
		text = pattern.Format(p.Language)
	}
	cells = append(cells, text, lengthCell(pattern))
	for _, frequency := range frequencies {
		cells = append(cells, strconv.Itoa(frequency))
	}
	if p.Language != prop.Strings {
		cells = append(cells, joinItems(pattern))
	}
	return cells
}

// lengthCell is empty for the concept false, which is longer than any number.
func lengthCell(pattern prop.Pattern) string {
	if pattern.Nothing {
		return ""
	}
	return strconv.FormatInt(pattern.Length(), 10)
}

// asText keeps a spreadsheet from running text as a formula.
func asText(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r\n'") {
		return "'" + text
	}
	return text
}

// joinItems writes items so that splitting at each | gives them back, a negated one after a !.
// Each item is guarded, since Text to Columns makes a cell of each.
func joinItems(pattern prop.Pattern) string {
	parts := make([]string, 0, len(pattern.Items)+len(pattern.Negated))
	for _, item := range pattern.Items {
		parts = append(parts, asText(escapeItem(item)))
	}
	for _, item := range pattern.Negated {
		parts = append(parts, "!"+escapeItem(item))
	}
	return strings.Join(parts, "|")
}

// misread matches the separator, a % that would pass for an escape, and a first letter that would pass for
// negation or for a quote around a formula. Any other % stays, so that "2% milk" needs no decoding.
var misread = regexp.MustCompile(`\||%[0-9a-fA-F]{2}|^["!]`)

// escapeItem escapes as a URL does, which every language can undo.
func escapeItem(item string) string {
	if !strings.ContainsAny(item, `|%"!`) {
		return item
	}
	return misread.ReplaceAllStringFunc(item, func(match string) string {
		return "%" + strings.ToUpper(strconv.FormatInt(int64(match[0]), 16)) + match[1:]
	})
}
