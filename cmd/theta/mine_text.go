package main

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/thetakit/thetakit/internal/mining/listing"
	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// minePrinter streams the answer of mine, which may be far larger than memory.
type minePrinter struct {
	*mine.Result
	listing.Output
	mineFlags
	options mine.Options
}

func (p *minePrinter) print(a *app) error {
	p.Writer = a.output()
	for i, c := range p.Components {
		p.Components[i].Reason = withFlags(c.Reason)
	}
	switch {
	case a.json:
		err := p.WriteJSON(p.Context, p.Writer)
		p.WriteByte('\n')
		return cmp.Or(p.Stop, err)
	case p.csv || p.options.List:
		// Standard output is for the table alone.
		for _, d := range p.Data {
			a.notice("%s", describeData(d))
		}
		p.table(a)
	default:
		p.summary()
	}
	return p.Stop
}

func describeData(d *mine.DataSet) string {
	return fmt.Sprintf("%s: %s, %s, from %s", d.Name, amount(big.NewInt(int64(d.Rows())), "row"), amount(big.NewInt(int64(d.Items())), d.Unit()), d.Source)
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
	case p.Top != nil && p.Solutions == nil:
		return p.rankingHeadline()
	case p.Solutions != nil && p.options.Closed:
		return amount(p.Solutions.Size(), "closed solution")
	case p.Solutions == nil:
		return "stopped before the solutions were known"
	case p.Stop != nil:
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
	fmt.Fprintln(p, p.headline())
	for _, d := range p.Data {
		fmt.Fprintln(p, describeData(d))
	}
	if p.Top != nil && p.Solutions != nil {
		fmt.Fprintf(p, "\n%s\n", p.rankingHeadline())
	}
	if len(p.Top) > 0 {
		p.ranking()
	} else if p.options.Closed && p.Solutions != nil && p.Solutions.Size().Sign() > 0 {
		fmt.Fprintln(p)
		p.border("the shortest first", p.Solutions)
	}
	for i, c := range p.Components {
		formula := c.Formula
		if formula == "" {
			formula = "the most general version space among the solutions"
			if i > 0 {
				formula += " that remain"
			}
		}
		fmt.Fprintf(p, "\ncomponent %d: %s\n", i+1, formula)
		if p.options.Count {
			fmt.Fprintf(p, "  %s\n", amount(c.Members.Size(), "solution"))
		}
		p.border("G, the most general", c.G)
		if c.S == nil {
			fmt.Fprintln(p, "  S, the most specific: no finite one")
		} else {
			p.border("S, the most specific", c.S)
		}
		if c.Reason != "" {
			fmt.Fprintf(p, "  %s\n", c.Reason)
		}
	}
	p.chain()
	if len(p.Definitions) > 0 && len(p.Components) > 0 && p.Components[0].Formula != "" {
		fmt.Fprintln(p, "\nwhere")
		for _, let := range p.Definitions {
			fmt.Fprintf(p, "  %s = %s\n", let.Name, let.Formula)
		}
	}
}

func (p *minePrinter) chain() {
	if len(p.Chain) == 0 {
		return
	}
	fmt.Fprintf(p, "\n%s\n", chainHeading)
	p.heading(strings.Repeat(" ", len(chainSide(0))))
	for i, link := range p.Chain[:min(len(p.Chain), mostChainPatterns)] {
		p.row(chainSide(i), abridged(link.Pattern, p.Language), link.Frequencies)
	}
	writeChainRest(p.Writer, len(p.Chain))
}

func (p *minePrinter) border(title string, border *mine.Set) {
	if border == nil {
		fmt.Fprintf(p, "  %s: infinite\n", title)
		return
	}
	fmt.Fprintf(p, "  %s: %s\n", title, amount(border.Size(), "pattern"))
	if p.show == 0 {
		return
	}
	p.heading("    ")
	shown := 0
	for pattern, frequencies := range p.Until(border.Shortest(p.show)) {
		p.row("    ", abridged(pattern, p.Language), frequencies)
		shown++
	}
	if rest := new(big.Int).Sub(border.Size(), big.NewInt(int64(shown))); rest.Sign() > 0 {
		fmt.Fprintf(p, "    and %s\n", amount(rest, "other"))
	}
}

// abridged writes a pattern, or the start of a very long one.
func abridged(pattern prop.Pattern, language prop.Language) string {
	const items, letters = 40, 200
	switch length := pattern.Length(); {
	case language == prop.Itemsets && length > items:
		return fmt.Sprintf("%s and %s", prop.Pattern{Items: pattern.Items[:items]}.Format(language), amount(big.NewInt(length-items), "more item"))
	case language == prop.Concepts && length > items && !pattern.Nothing:
		start := prop.Pattern{Items: pattern.Items[:min(len(pattern.Items), items)]}
		start.Negated = pattern.Negated[:items-len(start.Items)]
		return fmt.Sprintf("%s and %s", start.Format(language), amount(big.NewInt(length-items), "more literal"))
	case pattern.Words && length > items:
		return fmt.Sprintf("%q and %s", strings.Join(pattern.Symbols()[:items], " "), amount(big.NewInt(length-items), "more word"))
	case language == prop.Strings && length > letters:
		return fmt.Sprintf("%.*q and %s", letters, pattern.Text, amount(big.NewInt(length-letters), "more letter"))
	}
	return pattern.Format(language)
}

// column writes a cell under the name of a data set, wide enough for any frequency in it.
func (p *minePrinter) column(d *mine.DataSet, cell string) {
	fmt.Fprintf(p, "%*s  ", max(len([]rune(d.Name)), len(strconv.Itoa(d.Rows()))), cell)
}

func (p *minePrinter) heading(indent string) {
	if len(p.Data) == 0 {
		return
	}
	p.WriteString(indent)
	for _, d := range p.Data {
		p.column(d, d.Name)
	}
	p.WriteString("pattern\n")
}

func (p *minePrinter) row(indent, pattern string, frequencies []int) {
	p.WriteString(indent)
	for i, frequency := range frequencies {
		p.column(p.Data[i], strconv.Itoa(frequency))
	}
	p.WriteString(pattern)
	p.WriteByte('\n')
}
