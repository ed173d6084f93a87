package main

import (
	"encoding/csv"
	"strconv"

	"github.com/thetakit/thetakit/mine"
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
	if p.options.Top > 0 {
		p.rankingTable(out)
		return
	}
	cells := p.patternHeader([]string{"component", "set"})
	_ = out.Write(cells)
	write := func(component, name string, set *mine.Set) {
		if set == nil {
			return
		}
		for pattern, frequencies := range p.Until(set.Stream(true)) {
			cells = p.patternCells(append(cells[:0], component, name), pattern, frequencies)
			_ = out.Write(cells)
		}
	}
	if p.options.Closed {
		write("", "closed", p.Solutions)
	}
	for i, c := range p.Components {
		if p.options.List {
			write(strconv.Itoa(i+1), "solution", c.Members)
			continue
		}
		write(strconv.Itoa(i+1), "G", c.G)
		write(strconv.Itoa(i+1), "S", c.S)
		if c.Reason != "" {
			a.notice("note: component %d: %s", i+1, c.Reason)
		}
	}
}
