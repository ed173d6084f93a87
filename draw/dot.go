package draw

import (
	"bytes"
	"fmt"
	"strings"
)

// DOT returns the picture as a graph for Graphviz.
func (p *Picture) DOT() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "graph theta {\n  graph [label=%s, labelloc=t, labeljust=l, fontname=monospace];\n", quoteDOT(wrap(p.title, pageColumns)...))
	out.WriteString("  node [shape=box, fontname=monospace];\n")
	bottom := ""
	for i, n := range p.patterns {
		fmt.Fprintf(&out, "  p%d [label=%s, %s];\n", i, quoteDOT(n.lines...), boxAttributes(n.style))
		if n.rank == 0 {
			bottom = fmt.Sprint("p", i)
		}
	}
	for _, e := range p.edges {
		fmt.Fprintf(&out, "  p%d -- p%d [%s];\n", e.general, e.specific, lineAttributes(e.style, "solid"))
	}
	link := ""
	for i, l := range p.layers {
		fmt.Fprintf(&out, "  layer%d [label=%s, %s];\n", i, quoteDOT(l.lines...), boxAttributes(l.style))
		if i > 0 {
			fmt.Fprintf(&out, "  %s -- layer%d [style=invis, weight=10];\n", bottom, i)
		}
		bottom = fmt.Sprint("layer", i)
		if l.link == nil {
			continue
		}
		fmt.Fprintf(&out, "  link%d [label=%s, %s];\n", i, quoteDOT(l.link.lines...), boxAttributes(l.link.style))
		fmt.Fprintf(&out, "  {rank=same; link%d -- layer%[1]d [style=dotted];}\n", i)
		if i > 0 {
			fmt.Fprintf(&out, "  %s -- link%d [weight=10, %s];\n", link, i, lineAttributes(p.linkAbove(i), "solid"))
		}
		link = fmt.Sprint("link", i)
	}
	if len(p.legend) > 0 { // Graphviz refuses a table without rows
		p.writeLegendDOT(&out, bottom)
	}
	out.WriteString("}\n")
	return out.Bytes()
}

// writeLegendDOT hangs the legend below a node, if there is one.
func (p *Picture) writeLegendDOT(out *bytes.Buffer, bottom string) {
	out.WriteString("  legend [shape=plain, label=<<table border=\"0\">\n")
	for _, entry := range p.legend {
		swatch := "<td></td>"
		if s := entry.swatch; s != nil {
			swatch = fmt.Sprintf(`<td width="20" bgcolor="%s" color="%s" border="%d"%s></td>`,
				s.fill, s.line, s.thickness, map[bool]string{true: ` style="dashed"`}[s.dashed])
		}
		lines := wrap(entry.text, pageColumns)
		for i := range lines {
			lines[i] = strings.ReplaceAll(escapeXML(lines[i]), `\`, `\\`)
		}
		fmt.Fprintf(out, "    <tr>%s<td align=\"left\" balign=\"left\">%s</td></tr>\n", swatch, strings.Join(lines, "<br/>"))
	}
	out.WriteString("  </table>>];\n")
	if bottom != "" {
		fmt.Fprintf(out, "  %s -- legend [style=invis];\n", bottom)
	}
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

// quoteDOT makes a label of some lines. Graphviz reads both backslashes and entities in one.
func quoteDOT(lines ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	return `"` + escape.Replace(strings.Join(lines, "\n")) + `"`
}
