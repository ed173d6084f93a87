package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Lengths are in pixels. The font is monospaced, so that widths can be told without it.
const (
	fontSize    = 13
	letterWidth = 8
	lineHeight  = 18
	margin      = 20
	nodeHeight  = 26
	nodeGap     = 12
	levelHeight = 72
	swatchWidth = 26
)

// canvas collects elements, and the room that they take.
type canvas struct {
	body          bytes.Buffer
	width, height int
}

// SVG returns the picture as a self-contained SVG file.
func (p *Picture) SVG() []byte {
	c := &canvas{height: margin}
	c.paragraph(margin, p.title, ` font-weight="bold"`)
	c.height += lineHeight
	if p.patterns != nil {
		c.lattice(p)
	} else {
		c.layers(p)
	}
	c.height += lineHeight
	for _, entry := range p.legend {
		x := margin
		if entry.swatch != nil {
			c.box(margin, c.height+2, swatchWidth, lineHeight-4, *entry.swatch)
			x += swatchWidth + letterWidth
		}
		c.paragraph(x, entry.text, "")
	}

	width, height := c.width+margin, c.height+margin
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="monospace" font-size="%d">`+"\n",
		width, height, fontSize)
	fmt.Fprintf(&out, "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n", escapeXML(p.title), &c.body)
	return out.Bytes()
}

func (c *canvas) lattice(p *Picture) {
	levels := p.levels()
	nodeWidth := func(mask int) int { return textWidth(p.patterns[mask].label) + 2*letterWidth }
	rowWidths, widest := make([]int, len(levels)), 0
	for i, level := range levels {
		rowWidths[i] = -nodeGap
		for _, mask := range level {
			rowWidths[i] += nodeWidth(mask) + nodeGap
		}
		widest = max(widest, rowWidths[i])
	}
	type point struct{ x, y int } // the middle of a node's top
	places := make([]point, len(p.patterns))
	for i, level := range levels {
		// Nodes are spread evenly over a share of the width that grows with their number.
		span := max(rowWidths[i], widest*(len(level)+1)/(len(levels[len(levels)/2])+1))
		gap := (span - rowWidths[i]) / len(level)
		x := margin + (widest-span+gap)/2
		for _, mask := range level {
			places[mask] = point{x + nodeWidth(mask)/2, c.height + i*levelHeight}
			x += nodeWidth(mask) + nodeGap + gap
		}
	}
	for _, e := range p.edges {
		from, to := places[e.general], places[e.specific]
		fmt.Fprintf(&c.body, `<line x1="%d" y1="%d" x2="%d" y2="%d"%s/>`+"\n", from.x, from.y+nodeHeight, to.x, to.y, stroke(e.style))
	}
	for mask, n := range p.patterns {
		at := places[mask]
		c.box(at.x-nodeWidth(mask)/2, at.y, nodeWidth(mask), nodeHeight, n.style)
		c.text(at.x, at.y+(nodeHeight-lineHeight)/2, n.label, fmt.Sprintf(` text-anchor="middle" fill="%s"`, n.ink))
	}
	c.height += (len(levels)-1)*levelHeight + nodeHeight
}

func (c *canvas) layers(p *Picture) {
	width := 0
	for _, layer := range p.layers {
		for _, line := range wrap(layer.label) {
			width = max(width, textWidth(line)+2*letterWidth)
		}
	}
	for i, layer := range p.layers {
		if i > 0 {
			fmt.Fprintf(&c.body, `<line x1="%d" y1="%d" x2="%[1]d" y2="%[3]d"%s/>`+"\n", margin+width/2, c.height, c.height+nodeGap, stroke(plain()))
			c.height += nodeGap
		}
		c.box(margin, c.height, width, len(wrap(layer.label))*lineHeight+nodeGap, layer.style)
		c.height += nodeGap / 2
		c.paragraph(margin+letterWidth, layer.label, fmt.Sprintf(` fill="%s"`, layer.ink))
		c.height += nodeGap / 2
	}
}

func (c *canvas) box(x, y, width, height int, s style) {
	fmt.Fprintf(&c.body, `<rect x="%d" y="%d" width="%d" height="%d" rx="6" fill="%s"%s/>`+"\n", x, y, width, height, s.fill, stroke(s))
	c.width = max(c.width, x+width)
}

// paragraph adds text at the bottom.
func (c *canvas) paragraph(x int, text, attributes string) {
	for _, line := range wrap(text) {
		c.text(x, c.height, line, attributes)
		c.width, c.height = max(c.width, x+textWidth(line)), c.height+lineHeight
	}
}

func (c *canvas) text(x, top int, line, attributes string) {
	fmt.Fprintf(&c.body, `<text x="%d" y="%d"%s>%s</text>`+"\n", x, top+fontSize, attributes, escapeXML(line))
}

func stroke(s style) string {
	attributes := fmt.Sprintf(` stroke="%s" stroke-width="%d"`, s.line, s.thickness)
	if s.dashed {
		attributes += ` stroke-dasharray="4 3"`
	}
	return attributes
}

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

func escapeXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder does not fail
	return out.String()
}

// wrap breaks text into a few lines, at blanks where it can, and cuts off the rest.
func wrap(text string) []string {
	const columns, mostLines = 90, 4 // about the width of a page, and enough to recognize a formula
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
