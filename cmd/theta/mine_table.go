package main

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// table prints the solutions, or with --csv alone the borders.
func (p *minePrinter) table(a *app) {
	if p.options.Count || p.options.Minimal {
		a.notice("%s", p.headline())
	}
	if !p.csv {
		p.heading("")
		for _, members := range p.Parts() {
			for pattern, frequencies := range p.Until(members.Stream(true)) {
				p.row("", pattern.Format(p.Language), frequencies)
			}
		}
		return
	}

	out := csv.NewWriter(p) // it writes through, so its errors stick to p
	defer out.Flush()
	cells := []string{"component", "set", "pattern", "length"}
	for _, d := range p.Data {
		cells = append(cells, "frequency_"+d.Name)
	}
	_ = out.Write(cells)
	write := func(component int, name string, set *mine.Set) {
		if set == nil {
			return
		}
		for pattern, frequencies := range p.Until(set.Stream(true)) {
			cells = append(cells[:0], strconv.Itoa(component), name, p.cell(pattern), lengthCell(pattern))
			for _, frequency := range frequencies {
				cells = append(cells, strconv.Itoa(frequency))
			}
			_ = out.Write(cells)
		}
	}
	for i, c := range p.Components {
		if p.options.List {
			write(i+1, "solution", c.Members)
			continue
		}
		write(i+1, "G", c.G)
		write(i+1, "S", c.S)
		if c.Reason != "" {
			a.notice("note: component %d: %s", i+1, c.Reason)
		}
	}
}

// lengthCell is empty for the concept false, which is longer than any number.
func lengthCell(pattern prop.Pattern) string {
	if pattern.Nothing {
		return ""
	}
	return strconv.FormatInt(pattern.Length(), 10)
}

// cell writes a pattern so that a spreadsheet takes it as text, not as a formula.
func (p *minePrinter) cell(pattern prop.Pattern) string {
	if p.Language != prop.Strings {
		return pattern.Format(p.Language)
	}
	if start := strings.TrimLeft(pattern.Text, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r\n'") {
		return "'" + pattern.Text
	}
	return pattern.Text
}
