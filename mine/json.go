package mine

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/mining/listing"
	"github.com/thetakit/thetakit/prop"
)

// MarshalJSON writes what theta mine prints. For a large result, WriteJSON needs far less memory.
func (r *Result) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	if err := r.WriteJSON(context.Background(), &text); err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}

// WriteJSON writes the result as it is produced, since borders can have millions of members. If ctx ends
// meanwhile, the JSON is still whole and says what it leaves out, and limits.Stopped is true of the error.
func (r *Result) WriteJSON(ctx context.Context, w io.Writer) error {
	p := jsonWriter{r, listing.Output{Writer: bufio.NewWriterSize(w, 1<<16), Context: ctx, Stop: r.stop}}
	p.result()
	if err := p.Flush(); err != nil || errors.Is(p.Stop, r.stop) {
		return err
	}
	return p.Stop
}

type jsonWriter struct {
	*Result
	listing.Output
}

func (p *jsonWriter) result() {
	fmt.Fprintf(p, `{"language":"%s","data":[`, p.Language)
	for i, d := range p.Data {
		p.comma(i)
		fmt.Fprintf(p, `{"name":%s,"file":%s,"rows":%d,"items":%d}`, appendJSON(nil, d.Name), appendJSON(nil, d.Source), d.Rows(), d.Items())
	}
	p.WriteString(`],"definitions":[`)
	for i, let := range p.Definitions {
		p.comma(i)
		fmt.Fprintf(p, `{"name":%s,"formula":%s}`, appendJSON(nil, let.Name), appendJSON(nil, let.Formula))
	}
	p.WriteString(`],`)
	p.count(p.Solutions)
	if p.options.Minimal && p.Stop == nil {
		fmt.Fprintf(p, `"dimension":%d,`, len(p.Components))
		p.chain()
	}
	if p.options.Top > 0 {
		p.top()
	}
	if p.HasComponents() {
		p.WriteString(`"components":[`)
		for i, c := range p.Components {
			p.comma(i)
			p.component(c)
		}
		p.WriteString(`],`)
	}
	if p.options.List || p.options.Closed && !p.options.Count && p.options.Top == 0 {
		p.solutions()
	}
	if p.Stop != nil {
		fmt.Fprintf(p, `"status":"undecided","reason":%s}`, appendJSON(nil, p.Stop.Error()))
		return
	}
	p.WriteString(`"status":"complete"}`)
}

func (p *jsonWriter) comma(index int) {
	if index > 0 {
		p.WriteByte(',')
	}
}

func (p *jsonWriter) count(set *Set) {
	switch {
	case !p.options.Count || set == nil:
	case set.Finite():
		fmt.Fprintf(p, `"count":"%s",`, set.Size())
	default:
		p.WriteString(`"count":"infinite",`)
	}
}

func (p *jsonWriter) chain() {
	p.WriteString(`"chain":[`)
	for i, link := range p.Chain {
		p.comma(i)
		fmt.Fprintf(p, `{"pattern":%s,"solution":%t,"frequencies":%s}`, p.appendPattern(nil, link.Pattern), link.Solution, p.appendFrequencies(nil, link.Frequencies))
	}
	p.WriteString(`],`)
}

func (p *jsonWriter) top() {
	p.WriteString(`"top":[`)
	for i, r := range p.Top {
		p.comma(i)
		score := strconv.FormatFloat(r.Score, 'f', -1, 64)
		if math.IsInf(r.Score, 1) {
			score = `"infinite"`
		}
		fmt.Fprintf(p, `{"pattern":%s,"score":%s,"frequencies":%s}`, p.appendPattern(nil, r.Pattern), score, p.appendFrequencies(nil, r.Frequencies))
	}
	p.WriteString(`],`)
}

func (p *jsonWriter) component(c Component) {
	p.WriteByte('{')
	p.count(c.Members)
	if query := c.Query(); query != "" {
		fmt.Fprintf(p, `"query":%s`, appendJSON(nil, query))
	} else {
		p.WriteString(`"query":null`)
	}
	p.border("G", c.G)
	p.border("S", c.S)
	if c.Reason != "" {
		fmt.Fprintf(p, `,"reason":%s`, appendJSON(nil, c.Reason))
	}
	p.WriteByte('}')
}

func (p *jsonWriter) border(name string, border *Set) {
	if border == nil {
		fmt.Fprintf(p, `,"%s":null`, name)
		return
	}
	array := func(members iter.Seq2[prop.Pattern, []int], element func([]byte, prop.Pattern, []int) []byte) {
		separator := byte('[') // a border is never empty
		for pattern, frequencies := range p.Until(members) {
			p.Write(element(append(p.AvailableBuffer(), separator), pattern, frequencies))
			separator = ','
		}
		p.WriteByte(']')
	}
	p.Cut = false
	fmt.Fprintf(p, `,"%s_size":"%s","%[1]s":`, name, border.Size())
	array(border.Stream(false), func(out []byte, pattern prop.Pattern, _ []int) []byte { return p.appendPattern(out, pattern) })
	if p.options.Frequencies {
		fmt.Fprintf(p, `,"%s_frequencies":`, name)
		array(border.Stream(true), func(out []byte, _ prop.Pattern, frequencies []int) []byte {
			return p.appendFrequencies(out, frequencies)
		})
	}
	if p.Cut {
		fmt.Fprintf(p, `,"%s_truncated":true`, name)
	}
}

func (p *jsonWriter) solutions() {
	p.WriteString(`"solutions":[`)
	printed := 0
	for component, members := range p.Parts() {
		for pattern, frequencies := range p.Until(members.Stream(true)) {
			p.comma(printed)
			printed++
			out := p.appendPattern(append(p.AvailableBuffer(), `{"pattern":`...), pattern)
			if component > 0 {
				out = strconv.AppendInt(append(out, `,"component":`...), int64(component), 10)
			}
			out = p.appendFrequencies(append(out, `,"frequencies":`...), frequencies)
			p.Write(append(out, '}'))
		}
	}
	p.WriteString(`],`)
}

func (p *jsonWriter) appendPattern(out []byte, pattern prop.Pattern) []byte {
	switch {
	case p.Language == prop.Strings:
		return appendJSON(out, pattern.Text)
	case p.Language == prop.Itemsets:
		return appendItems(out, pattern.Items)
	case pattern.Nothing:
		return append(out, `{"nothing":true}`...)
	}
	out = appendItems(append(out, `{"items":`...), pattern.Items)
	return append(appendItems(append(out, `,"negated":`...), pattern.Negated), '}')
}

func appendItems(out []byte, items []string) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(out, item)
	}
	return append(out, ']')
}

func (p *jsonWriter) appendFrequencies(out []byte, frequencies []int) []byte {
	out = append(out, '{')
	for i, frequency := range frequencies {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendInt(append(appendJSON(out, p.Data[i].Name), ':'), int64(frequency), 10)
	}
	return append(out, '}')
}

// appendJSON appends text as a JSON string.
func appendJSON(out []byte, text string) []byte {
	out = append(out, '"')
	for len(text) > 0 && text[0] >= ' ' && text[0] < utf8.RuneSelf && text[0] != '"' && text[0] != '\\' {
		out, text = append(out, text[0]), text[1:]
	}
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
