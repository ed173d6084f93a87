package prop

import (
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// The words of families are not reserved. Each counts only where a text without families could not have it:
// "param" before a name, "in" after one, an operator in the place of an operand, and [ right after a name.

// textParameters is what a reader knows about the parameters of its text.
type textParameters struct {
	shared *Parameters
	// declared has the parameters with a statement, and mentioned the first place at which a name was looked for as one.
	declared  map[string]bool
	mentioned map[string]source.Position
	// borrowed has the parameters without a statement, and fixes the statements whose values came from outside.
	borrowed Values
	fixes    []fix
}

// fix puts a value in place of input[start:end], which is the default of a parameter or its absence.
type fix struct {
	start, end int
	integer    int64
}

// peek returns the scanner as it will be one token on.
func (s *scanner) peek() scanner {
	ahead := *s
	ahead.next()
	return ahead
}

func (p *parser) atParam() bool {
	return p.token == nameToken && p.text == "param" && p.peek().token == nameToken
}

// parseParam reads a name with its default, if it has one. The current token is the one before the name.
func (p *parser) parseParam() {
	p.next()
	name, at, start := p.text, p.here(), p.end
	if p.token != nameToken {
		p.expected("the name of a parameter")
	}
	if early, found := p.mentioned[name]; p.declared[name] {
		p.fail(at, "the parameter %s is declared a second time", name)
	} else if found {
		p.fail(early, "%s is used before its param at %s", name, at)
	}
	s, isSet := p.shared.settings[name]
	isGiven, end := isSet && s.defaultAt.File == nil, start
	if p.accept("=") {
		var byDefault int64
		p.unless(isGiven, func() { byDefault = p.parseInteger() })
		end = p.end
		if !isSet {
			s = setting{byDefault, at}
		} else if !isGiven && byDefault != s.integer {
			p.fail(at, "%s is %d here, and %d at %s; set it for both", name, byDefault, s.integer, s.defaultAt)
		}
	} else if !isSet {
		p.failUnset(at, name, "the parameter "+name+" has no value")
	}
	if p.err != nil {
		return
	}
	if isSet {
		p.fixes = append(p.fixes, fix{start, end, s.integer})
	}
	p.declared[name], p.shared.settings[name], p.shared.used[name] = true, s, true
	p.query.Parameters = append(p.query.Parameters, Value{name, s.integer})
	p.next()
}

func (p *parser) failUnset(at source.Position, name, cause string) {
	if p.err == nil {
		p.err = &UnsetError{name, p.file.Errorf(at.Offset, "%s", cause)}
	}
	p.skipRest()
}

// lookUp returns the value of an index, or else of a parameter.
func (p *parser) lookUp(name string, at source.Position) (v indexValue, found bool) {
	if v, isIndex := p.index(name); isIndex {
		return v, true
	}
	s, isSet := p.shared.settings[name]
	if _, seen := p.mentioned[name]; !seen {
		p.mentioned[name] = at
		if isSet && !p.declared[name] {
			p.shared.used[name] = true
			p.borrowed = append(p.borrowed, Value{name, s.integer})
			p.query.Parameters = append(p.query.Parameters, Value{name, s.integer})
		}
	}
	if isSet {
		p.substitutions++
	}
	return indexValue{integer: s.integer}, isSet
}

// fixedText returns the input with all values from outside written into it, so that on its own it reads as it did here.
func (p *parser) fixedText() string {
	if len(p.borrowed)+len(p.fixes) == 0 {
		return p.input
	}
	var out strings.Builder
	if len(p.borrowed) > 0 {
		fmt.Fprintf(&out, "param %s;\n", p.borrowed)
	}
	done := 0
	for _, f := range p.fixes {
		fmt.Fprintf(&out, "%s = %d", p.input[done:f.start], f.integer)
		done = f.end
	}
	return out.String() + p.input[done:]
}
