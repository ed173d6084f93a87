package main

import (
	"fmt"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/prop"
)

// json writes the answer as it is produced. Borders can have millions of
// members, and encoding/json would hold them all and take longer than mining.
func (p *minePrinter) json() {
	fmt.Fprintf(p.w, `{"language":"%s","data":[`, p.Language)
	for i, d := range p.data {
		p.comma(i)
		fmt.Fprintf(p.w, `{"name":%s,"file":%s,"rows":%d,"items":%d}`, appendJSON(nil, d.Name), appendJSON(nil, d.Source), d.Rows(), d.Items())
	}
	p.w.WriteString(`],"definitions":[`)
	for i, let := range p.Definitions {
		p.comma(i)
		fmt.Fprintf(p.w, `{"name":%s,"formula":%s}`, appendJSON(nil, let.Name), appendJSON(nil, let.Formula))
	}
	p.w.WriteString(`],`)
	p.jsonCount(p.Solutions)
	if p.options.Minimal && p.stop == nil {
		fmt.Fprintf(p.w, `"dimension":%d,`, len(p.Components))
	}
	p.w.WriteString(`"components":[`)
	for i, c := range p.Components {
		p.comma(i)
		p.jsonComponent(c)
	}
	p.w.WriteString(`],`)
	if p.list {
		p.jsonSolutions()
	}
	if p.stop != nil {
		fmt.Fprintf(p.w, `"status":"undecided","reason":%s}`+"\n", appendJSON(nil, p.stop.Error()))
		return
	}
	p.w.WriteString(`"status":"complete"}` + "\n")
}

func (p *minePrinter) comma(index int) {
	if index > 0 {
		p.w.WriteByte(',')
	}
}

func (p *minePrinter) jsonCount(set *mine.Set) {
	switch {
	case !p.options.Count || set == nil:
	case set.Finite():
		fmt.Fprintf(p.w, `"count":"%s",`, set.Size())
	default:
		p.w.WriteString(`"count":"infinite",`)
	}
}

func (p *minePrinter) jsonComponent(c mine.Component) {
	p.w.WriteByte('{')
	p.jsonCount(c.Members)
	if query := c.Query(); query != "" {
		fmt.Fprintf(p.w, `"query":%s`, appendJSON(nil, query))
	} else {
		p.w.WriteString(`"query":null`)
	}
	p.jsonBorder("G", c.G)
	p.jsonBorder("S", c.S)
	if c.Reason != "" {
		fmt.Fprintf(p.w, `,"reason":%s`, appendJSON(nil, c.Reason))
	}
	p.w.WriteByte('}')
}

func (p *minePrinter) jsonBorder(name string, border *mine.Set) {
	if border == nil {
		fmt.Fprintf(p.w, `,"%s":null`, name)
		return
	}
	array := func(members iter.Seq2[prop.Pattern, []int], element func([]byte, prop.Pattern, []int) []byte) {
		separator := byte('[') // a border is never empty
		for pattern, frequencies := range p.until(members) {
			p.w.Write(element(append(p.w.AvailableBuffer(), separator), pattern, frequencies))
			separator = ','
		}
		p.w.WriteByte(']')
	}
	p.cut = false
	fmt.Fprintf(p.w, `,"%s_size":"%s","%[1]s":`, name, border.Size())
	array(border.Stream(false), func(out []byte, pattern prop.Pattern, _ []int) []byte { return p.appendPattern(out, pattern) })
	if p.frequencies {
		fmt.Fprintf(p.w, `,"%s_frequencies":`, name)
		array(border.Stream(true), func(out []byte, _ prop.Pattern, frequencies []int) []byte {
			return p.appendFrequencies(out, frequencies)
		})
	}
	if p.cut {
		fmt.Fprintf(p.w, `,"%s_truncated":true`, name)
	}
}

func (p *minePrinter) jsonSolutions() {
	p.w.WriteString(`"solutions":[`)
	printed := 0
	for i, c := range p.Components {
		for pattern, frequencies := range p.until(c.Members.Stream(true)) {
			p.comma(printed)
			printed++
			out := p.appendPattern(append(p.w.AvailableBuffer(), `{"pattern":`...), pattern)
			out = strconv.AppendInt(append(out, `,"component":`...), int64(i+1), 10)
			out = p.appendFrequencies(append(out, `,"frequencies":`...), frequencies)
			p.w.Write(append(out, '}'))
		}
	}
	p.w.WriteString(`],`)
}

func (p *minePrinter) appendPattern(out []byte, pattern prop.Pattern) []byte {
	if p.Language == prop.Strings {
		return appendJSON(out, pattern.Text)
	}
	out = append(out, '[')
	for i, item := range pattern.Items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(out, item)
	}
	return append(out, ']')
}

func (p *minePrinter) appendFrequencies(out []byte, frequencies []int) []byte {
	out = append(out, '{')
	for i, frequency := range frequencies {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendInt(append(appendJSON(out, p.data[i].Name), ':'), int64(frequency), 10)
	}
	return append(out, '}')
}

// appendJSON appends text as a JSON string.
func appendJSON(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
