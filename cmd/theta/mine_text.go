package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// minePrinter streams the answer of mine, which may be far larger than memory.
type minePrinter struct {
	*mine.Result
	mineFlags
	ctx     context.Context
	options mine.Options
	data    []*mine.DataSet
	w       *bufio.Writer
	// stop is why mining or printing ended early, if it did.
	stop error
	cut  bool
}

func (p *minePrinter) print(a *app) error {
	p.w = a.output()
	switch {
	case a.json:
		p.json()
	case p.csv || p.list:
		// Standard output is for the table alone.
		for _, d := range p.data {
			a.notice("%s", describeData(d))
		}
		p.table(a)
	default:
		p.summary()
	}
	return p.stop
}

// until passes members on until the run is stopped or the output fails. If it
// leaves any out for a stop, it sets p.cut. A run that was stopped before it
// began to print may still print a little of each set.
func (p *minePrinter) until(members iter.Seq2[prop.Pattern, []int]) iter.Seq2[prop.Pattern, []int] {
	const interval, little = 16, 1024
	return func(yield func(prop.Pattern, []int) bool) {
		printed := 0
		for pattern, frequencies := range members {
			if printed++; printed%interval == 0 {
				if _, err := p.w.Write(nil); err != nil {
					return
				}
				if err := limits.Err(p.ctx); err != nil && (p.stop == nil || printed > little) {
					p.stop, p.cut = err, true
					return
				}
			}
			if !yield(pattern, frequencies) {
				return
			}
		}
	}
}

func describeData(d *mine.DataSet) string {
	noun := "item"
	if d.Language() == prop.Strings {
		noun = "letter"
	}
	return fmt.Sprintf("%s: %s, %s, from %s", d.Name, amount(big.NewInt(int64(d.Rows())), "row"), amount(big.NewInt(int64(d.Items())), noun), d.Source)
}

// amount writes a number, which is infinite if nil, with its noun.
func amount(n *big.Int, noun string) string {
	const mostDigits = 30
	if n == nil {
		return "infinitely many " + noun + "s"
	}
	digits := n.String()
	switch {
	case digits == "1":
		return "1 " + noun
	case len(digits) > mostDigits:
		return fmt.Sprintf("about %s.%se%d %ss", digits[:1], digits[1:3], len(digits)-1, noun)
	}
	return humanize.BigComma(n) + " " + noun + "s"
}

func (p *minePrinter) headline() string {
	components := amount(big.NewInt(int64(len(p.Components))), "component")
	switch {
	case p.Solutions == nil:
		return "stopped before the solutions were known"
	case p.stop != nil:
		components += " so far"
	case len(p.Components) == 0:
		return "no solutions"
	case p.options.Minimal:
		components += ", the fewest on this data"
	}
	if p.options.Count {
		return amount(p.Solutions.Size(), "solution") + " in " + components
	}
	return components
}

func (p *minePrinter) summary() {
	fmt.Fprintln(p.w, p.headline())
	for _, d := range p.data {
		fmt.Fprintln(p.w, describeData(d))
	}
	for i, c := range p.Components {
		formula := c.Formula
		if formula == "" {
			formula = "the most general version space among the solutions"
			if i > 0 {
				formula += " that remain"
			}
		}
		fmt.Fprintf(p.w, "\ncomponent %d: %s\n", i+1, formula)
		if p.options.Count {
			fmt.Fprintf(p.w, "  %s\n", amount(c.Members.Size(), "solution"))
		}
		p.border("G, the most general", c.G)
		p.border("S, the most specific", c.S)
		if c.Reason != "" {
			fmt.Fprintf(p.w, "  %s\n", c.Reason)
		}
	}
	if len(p.Definitions) > 0 && len(p.Components) > 0 && p.Components[0].Formula != "" {
		fmt.Fprintln(p.w, "\nwhere")
		for _, let := range p.Definitions {
			fmt.Fprintf(p.w, "  %s = %s\n", let.Name, let.Formula)
		}
	}
}

func (p *minePrinter) border(title string, border *mine.Set) {
	if border == nil {
		fmt.Fprintf(p.w, "  %s: none\n", title)
		return
	}
	fmt.Fprintf(p.w, "  %s: %s\n", title, amount(border.Size(), "pattern"))
	if p.show == 0 {
		return
	}
	p.heading("    ")
	shown := 0
	for pattern, frequencies := range p.until(border.Shortest(p.show)) {
		p.row("    ", abridged(pattern, p.Language), frequencies)
		shown++
	}
	if rest := new(big.Int).Sub(border.Size(), big.NewInt(int64(shown))); rest.Sign() > 0 {
		fmt.Fprintf(p.w, "    and %s\n", amount(rest, "other"))
	}
}

// abridged writes a pattern, or the start of a very long one.
func abridged(pattern prop.Pattern, language prop.Language) string {
	const items, letters = 40, 200
	switch length := pattern.Length(); {
	case language == prop.Itemsets && length > items:
		return fmt.Sprintf("%s and %s", prop.Pattern{Items: pattern.Items[:items]}.Format(language), amount(big.NewInt(length-items), "more item"))
	case language == prop.Strings && length > letters:
		return fmt.Sprintf("%.*q and %s", letters, pattern.Text, amount(big.NewInt(length-letters), "more letter"))
	}
	return pattern.Format(language)
}

// column writes a cell under the name of a data set, wide enough for any frequency in it.
func (p *minePrinter) column(d *mine.DataSet, cell string) {
	fmt.Fprintf(p.w, "%*s  ", max(len([]rune(d.Name)), len(strconv.Itoa(d.Rows()))), cell)
}

func (p *minePrinter) heading(indent string) {
	if len(p.data) == 0 {
		return
	}
	p.w.WriteString(indent)
	for _, d := range p.data {
		p.column(d, d.Name)
	}
	p.w.WriteString("pattern\n")
}

func (p *minePrinter) row(indent, pattern string, frequencies []int) {
	p.w.WriteString(indent)
	for i, frequency := range frequencies {
		p.column(p.data[i], strconv.Itoa(frequency))
	}
	p.w.WriteString(pattern)
	p.w.WriteByte('\n')
}

// table prints the solutions, or with --csv alone the borders.
func (p *minePrinter) table(a *app) {
	if p.options.Count || p.options.Minimal {
		a.notice("%s", p.headline())
	}
	if !p.csv {
		p.heading("")
		for _, c := range p.Components {
			for pattern, frequencies := range p.until(c.Members.Stream(true)) {
				p.row("", pattern.Format(p.Language), frequencies)
			}
		}
		return
	}

	out := csv.NewWriter(p.w) // it writes through, so its errors stick to p.w
	defer out.Flush()
	cells := []string{"component", "set", "pattern", "length"}
	for _, d := range p.data {
		cells = append(cells, "frequency_"+d.Name)
	}
	_ = out.Write(cells)
	write := func(component int, name string, set *mine.Set) {
		if set == nil {
			return
		}
		for pattern, frequencies := range p.until(set.Stream(true)) {
			cells = append(cells[:0], strconv.Itoa(component), name, p.cell(pattern), strconv.FormatInt(pattern.Length(), 10))
			for _, frequency := range frequencies {
				cells = append(cells, strconv.Itoa(frequency))
			}
			_ = out.Write(cells)
		}
	}
	for i, c := range p.Components {
		if p.list {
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

// cell writes a pattern so that a spreadsheet takes it as text, not as a formula.
func (p *minePrinter) cell(pattern prop.Pattern) string {
	if p.Language == prop.Itemsets {
		return pattern.Format(p.Language)
	}
	if start := strings.TrimLeft(pattern.Text, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r\n'") {
		return "'" + pattern.Text
	}
	return pattern.Text
}
