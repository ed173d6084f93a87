package draw

import (
	"bytes"
	"fmt"
	"strings"
)

// DOT returns the picture as a graph for Graphviz.
func (p *Picture) DOT() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "graph theta {\n  graph [label=%s, labelloc=t, labeljust=l, fontname=monospace];\n", quoteDOT(p.title))
	out.WriteString("  node [shape=box, fontname=monospace];\n")
	bottom := ""
	for mask, n := range p.patterns {
		fmt.Fprintf(&out, "  p%d [label=%s, %s];\n", mask, quoteDOT(n.label), boxAttributes(n.style))
		bottom = "p0"
	}
	for _, e := range p.edges {
		fmt.Fprintf(&out, "  p%d -- p%d [%s];\n", e.general, e.specific, lineAttributes(e.style, "solid"))
	}
	// The layers and the legend each hang below what came before.
	column := func(name string, edgeStyle string) {
		if bottom != "" {
			fmt.Fprintf(&out, "  %s -- %s [style=%s];\n", bottom, name, edgeStyle)
		}
		bottom = name
	}
	for i, layer := range p.layers {
		fmt.Fprintf(&out, "  layer%d [label=%s, %s];\n", i, quoteDOT(layer.label), boxAttributes(layer.style))
		column(fmt.Sprint("layer", i), "solid")
	}
	out.WriteString("  legend [shape=plain, label=<<table border=\"0\">\n")
	for _, entry := range p.legend {
		swatch := "<td></td>"
		if s := entry.swatch; s != nil {
			swatch = fmt.Sprintf(`<td width="20" bgcolor="%s" color="%s" border="%d"%s></td>`,
				s.fill, s.line, s.thickness, map[bool]string{true: ` style="dashed"`}[s.dashed])
		}
		lines := wrap(entry.text)
		for i := range lines {
			lines[i] = strings.ReplaceAll(escapeXML(lines[i]), `\`, `\\`)
		}
		fmt.Fprintf(&out, "    <tr>%s<td align=\"left\" balign=\"left\">%s</td></tr>\n", swatch, strings.Join(lines, "<br/>"))
	}
	out.WriteString("  </table>>];\n")
	column("legend", "invis")
	out.WriteString("}\n")
	return out.Bytes()
}

func boxAttributes(s style) string {
	return fmt.Sprintf(`fillcolor="%s", fontcolor="%s", %s`, s.fill, s.ink, lineAttributes(s, "filled,rounded"))
}

func lineAttributes(s style, base string) string {
	if s.dashed {
		base += ",dashed"
	}
	return fmt.Sprintf(`color="%s", penwidth=%d, style="%s"`, s.line, s.thickness, base)
}

// quoteDOT makes a label of text. Graphviz reads both backslashes and entities in one.
func quoteDOT(text string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	return `"` + escape.Replace(strings.Join(wrap(text), "\n")) + `"`
}
