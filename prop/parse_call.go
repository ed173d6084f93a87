package prop

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

// Arguments have a syntax of their own, since items may be keywords or hold operators. These
// methods read it from the input directly, after the current token, and parseCall scans on at the end.

// parseCall reads the arguments of a call. The current token is its opening parenthesis.
func (p *parser) parseCall(name string, at source.Position) Formula {
	s, definition, known := p.registry.lookUp(name)
	if !known {
		nearest, _ := input.Nearest(name, p.registry.names())
		p.fail(at, "unknown predicate %s; the nearest known name is %s. A predicate of your own is a bare name, without arguments", name, nearest)
		return False
	}
	usage := fmt.Sprintf("%s takes %d arguments, as in %s(%s)", name, 1+len(s.parameters), name, s.example)
	p.parseVariable(usage)
	call := &Call{Kind: s.kind, Name: name, Definition: definition, languages: s.languages}
	var keys []string
	for _, parameter := range s.parameters {
		if !p.accept(",") {
			p.fail(p.here(), "%s", usage)
		}
		keys = append(keys, p.parseArgument(call, parameter))
	}
	if !p.accept(")") {
		p.fail(p.here(), "%s", usage)
	}
	if p.err != nil {
		return False
	}
	arguments := call.finishArguments(keys)
	call.Text = p.input[at.Offset:p.end]
	if strings.Contains(call.Text, "\n") {
		call.Text = fmt.Sprintf("%s(%s, %s)", name, p.variable, arguments) // a name must fit on a line
	}
	p.next()
	if name != equivalentName {
		return p.internCall(call, s, arguments, at)
	}
	var halves []Formula
	for _, half := range []string{"is_more_general", "is_more_specific"} {
		s, _, _ := p.registry.lookUp(half)
		c := *call
		c.Kind, c.Name, c.Text = s.kind, half, half+strings.TrimPrefix(call.Text, name)
		halves = append(halves, p.internCall(&c, s, arguments, at))
	}
	return p.query.Graph.And(halves...)
}

func (p *parser) parseVariable(usage string) {
	p.next()
	if p.token != nameToken {
		p.fail(p.here(), "the first argument is the pattern variable: %s", usage)
	} else if p.variable != "" && p.variable != p.text {
		p.fail(p.here(), "the pattern variable is %s here and %s before; a query is about one pattern", p.text, p.variable)
	}
	p.variable = p.text
}

// accept consumes a piece of text if it comes next.
func (p *parser) accept(text string) bool {
	found := strings.HasPrefix(p.skipBlanks(), text)
	if found {
		p.end += len(text)
	}
	return found
}

// parseArgument stores an argument in the call, and returns it in a normal spelling.
func (p *parser) parseArgument(call *Call, parameter parameter) string {
	p.skipBlanks()
	at := p.here()
	var fits languages
	switch parameter {
	case thresholdParameter:
		n := p.parseNumber(parameter)
		if p.accept("%") {
			call.Threshold.Share = n.Quo(n, big.NewRat(100, 1))
		} else {
			call.Threshold.Count = asCount(n)
		}
	case lengthParameter, clustersParameter:
		call.N = asCount(p.parseNumber(parameter))
	case distanceParameter:
		call.Distance = p.parseNumber(parameter)
	case constantParameter:
		call.Constant, fits = p.parseConstant()
	case dataParameter:
		call.Data = p.parseWord("the name of a data set")
	case itemParameter:
		call.Item = p.parseWord("an item")
	default:
		call.Arguments = append(call.Arguments, p.parseWord("a name, a number or quoted text"))
	}
	spelling, err := call.checkArgument(parameter, fits)
	if err != nil {
		p.fail(at, "%v", err)
	}
	return spelling
}

// parseNumber reads a decimal number exactly.
func (p *parser) parseNumber(parameter parameter) *big.Rat {
	text := p.take(func(r rune) bool { return '0' <= r && r <= '9' || r == '.' })
	n, valid := new(big.Rat), false
	if len(text) <= maxDigits && p.take(isNameRune) == "" {
		_, valid = n.SetString(text)
	}
	if !valid {
		p.fail(p.here(), "%v", parameter.unexpected())
		return new(big.Rat)
	}
	return n
}

// asCount turns a fraction into a count that is too small, and a huge number into one that is too large.
func asCount(n *big.Rat) int64 {
	switch {
	case !n.IsInt():
		return -1
	case !n.Num().IsInt64():
		return maxCount + 1
	}
	return n.Num().Int64()
}

// parseConstant reads a string, a set, or the concept false, and returns the languages that have it.
func (p *parser) parseConstant() (Pattern, languages) {
	if text, quoted := p.parseQuoted(); quoted {
		return Pattern{Text: text}, inStrings
	}
	if p.accept("false") {
		return Pattern{Nothing: true}, inConcepts
	}
	if !p.accept("{") {
		p.fail(p.here(), `expected a string in quotes such as "ab", or a set such as {a, "whole milk"}`)
	}
	var set Pattern
	for more := !p.accept("}"); more && p.err == nil; more = !p.accept("}") {
		if len(set.Items)+len(set.Negated) > 0 && !p.accept(",") {
			p.fail(p.here(), `expected , or }; an item with blanks is written in quotes, as "whole milk"`)
		}
		if p.accept("!") || p.accept("¬") || p.accept("~") {
			set.Negated = append(set.Negated, p.parseWord("an item"))
		} else {
			set.Items = append(set.Items, p.parseWord("an item"))
		}
	}
	return setOf(set.Items, set.Negated)
}

func (p *parser) parseWord(what string) string {
	if text, quoted := p.parseQuoted(); quoted {
		return text
	}
	word := p.take(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`,;(){}"#`, r) })
	if word == "" {
		p.fail(p.here(), "expected %s", what)
	}
	return word
}

// parseQuoted reads text in straight quotes, or in those that word processors put in their place.
func (p *parser) parseQuoted() (text string, quoted bool) {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if !p.accept(quotes[0]) {
			continue
		}
		var out strings.Builder
		for rest := p.input[p.end:]; rest != "" && rest[0] != '\n'; {
			if after, closed := strings.CutPrefix(rest, quotes[1]); closed {
				p.end = len(p.input) - len(after)
				return out.String(), true
			}
			r, _, after, err := strconv.UnquoteChar(rest, quotes[0][0])
			if err != nil || !utf8.ValidRune(r) {
				p.fail(source.Position{File: p.file, Offset: len(p.input) - len(rest)}, `unknown escape; a backslash is written \\`)
				return "", true
			}
			out.WriteRune(r)
			rest = after
		}
		p.fail(p.here(), "this quote is not closed on its line")
		return "", true
	}
	return "", false
}

func (p *parser) parseAlphabet() {
	p.skipBlanks()
	at := p.here()
	alphabet, fits := p.parseConstant()
	p.setAlphabet(alphabet, fits, at)
	p.next()
}
