package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// Lengths are in pixels. The font is monospaced, so that widths can be told without it.
const (
	fontSize    = 13
	letterWidth = 8
	lineHeight  = 18
	margin      = 20
	nodeHeight  = 26
	nodeGap     = 12
	levelGap    = 46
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

func (b box) width() int  { return linesWidth(b.lines) + 2*letterWidth }
func (b box) height() int { return nodeHeight + (len(b.lines)-1)*lineHeight }

func (c *canvas) lattice(p *Picture) {
	places, routes := p.layOut()
	for i, e := range p.edges {
		for j := 1; j < len(routes[i]); j++ {
			from, to := routes[i][j-1], routes[i][j]
			c.line(margin+from.x, c.height+from.y, margin+to.x, c.height+to.y, e.style)
		}
	}
	top := c.height
	for i, n := range p.patterns {
		c.node(margin+places[i].x, top+places[i].y, n.width(), n.box)
		c.height = max(c.height, top+places[i].y+n.height())
	}
}

// node draws a box, given the middle of its top.
func (c *canvas) node(x, top, width int, b box) {
	c.box(x-width/2, top, width, b.height(), b.style)
	for i, line := range b.lines {
		c.text(x, top+(nodeHeight-lineHeight)/2+i*lineHeight, line, fmt.Sprintf(` text-anchor="middle" fill="%s"`, b.ink))
	}
}

// layers draws a band for each layer, with its link of the chain at the left. The links have equal widths.
func (c *canvas) layers(p *Picture) {
	linkWidth, bandWidth := 0, 0
	for _, l := range p.layers {
		bandWidth = max(bandWidth, l.width())
		if l.link != nil {
			linkWidth = max(linkWidth, l.link.width())
		}
	}
	x, above := margin+nodeGap+linkWidth/2, 0 // above is where the last link ends
	for i, l := range p.layers {
		height := l.height()
		if l.link != nil {
			height = max(height, l.link.height())
		}
		c.box(margin, c.height, linkWidth+bandWidth+2*nodeGap, height+2*nodeGap, l.style)
		for j, line := range l.lines {
			c.text(margin+linkWidth+2*nodeGap, c.height+nodeGap+(height-len(l.lines)*lineHeight)/2+j*lineHeight, line, "")
		}
		if l.link != nil {
			top := c.height + nodeGap + (height-l.link.height())/2
			if i > 0 {
				c.line(x, above, x, top, p.linkAbove(i))
			}
			fmt.Fprintf(&c.body, "<g><title>%s</title>\n", escapeXML(l.label))
			c.node(x, top, linkWidth, *l.link)
			c.body.WriteString("</g>\n")
			above = top + l.link.height()
		}
		c.height += height + 2*nodeGap + nodeGap/2
	}
}

func (c *canvas) line(x1, y1, x2, y2 int, s style) {
	fmt.Fprintf(&c.body, `<line x1="%d" y1="%d" x2="%d" y2="%d"%s/>`+"\n", x1, y1, x2, y2, stroke(s))
	c.width = max(c.width, x1, x2)
}

func (c *canvas) box(x, y, width, height int, s style) {
	fmt.Fprintf(&c.body, `<rect x="%d" y="%d" width="%d" height="%d" rx="6" fill="%s"%s/>`+"\n", x, y, width, height, s.fill, stroke(s))
	c.width = max(c.width, x+width)
}

// paragraph adds text at the bottom.
func (c *canvas) paragraph(x int, text, attributes string) {
	for _, line := range wrap(text, pageColumns) {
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

func escapeXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder does not fail
	return out.String()
}
