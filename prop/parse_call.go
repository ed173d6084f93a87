package prop

import (
	"fmt"
	"math/big"
	"slices"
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
	if !known && slices.Contains(cardinalityNames, name) {
		return p.parseCount(name, at)
	}
	if !known {
		nearest, _ := input.Nearest(name, append(p.registry.names(), cardinalityNames...))
		p.fail(at, "unknown predicate %s; the nearest known name is %s. A predicate of your own is a bare name, without arguments", name, nearest)
		return False
	}
	usage := fmt.Sprintf("%s takes %d arguments, as in %s(%s)", name, 1+len(s.parameters), name, s.example)
	p.parseVariable(usage)
	call := &Call{Kind: s.kind, Name: name, Definition: definition, languages: s.languages}
	var keys []string
	before := p.substitutions
	for _, parameter := range s.parameters {
		if !p.accept(",") {
			p.fail(p.here(), "%s", usage)
		}
		keys = append(keys, p.parseArgument(call, parameter))
	}
	if !p.accept(")") {
		p.fail(p.here(), "%s", usage)
	}
	if p.err != nil || p.idle {
		p.next()
		return False
	}
	arguments := call.finishArguments(keys)
	call.Text = p.input[at.Offset:p.end]
	// A name must fit on a line, and mean the same wherever it is read.
	if strings.Contains(call.Text, "\n") || p.substitutions != before || len(p.indices) > 0 {
		call.Text = fmt.Sprintf("%s(%s)", name, strings.TrimSuffix(p.variable+", "+arguments, ", "))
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
		n, percentage := p.parseAmount(parameter)
		if percentage {
			call.Threshold.Share = n.Quo(n, big.NewRat(100, 1))
		} else {
			call.Threshold.Count = asCount(n)
		}
	case lengthParameter, clustersParameter:
		n, _ := p.parseAmount(parameter)
		call.N = asCount(n)
	case distanceParameter:
		call.Distance, _ = p.parseAmount(parameter)
	case limitParameter:
		call.Limit, _ = p.parseAmount(parameter)
	case weightsParameter:
		call.Weights = p.parseWord("the name of a table of weights")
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
		p.failOnValue(at, "%v", err)
	}
	return spelling
}

// parseNumber reads a decimal number exactly.
func (p *parser) parseNumber(parameter parameter) *big.Rat {
	n, valid := decimal(p.take(isNumberRune))
	if !valid || p.take(isNameRune) != "" {
		p.fail(p.here(), "%v", parameter.unexpected())
	}
	return n
}

// decimal returns 0 for text that is not a decimal number.
func decimal(text string) (n *big.Rat, valid bool) {
	if len(text) <= maxDigits && strings.TrimFunc(text, isNumberRune) == "" {
		n, valid = new(big.Rat).SetString(text)
	}
	if !valid {
		return new(big.Rat), false
	}
	return n, true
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
	if text, found := p.parseString(); found {
		return Pattern{Text: text}, inStrings
	}
	if p.accept("false") {
		return Pattern{Nothing: true}, inConcepts
	}
	if !p.accept("{") {
		p.fail(p.here(), `expected a string in quotes such as "ab", or a set such as {a, "whole milk"}`)
	}
	var set Pattern
	parseLiteral := func() {
		items := &set.Items
		if p.accept("!") || p.accept("¬") || p.accept("~") {
			items = &set.Negated
		}
		item := p.parseWord("an item")
		if !p.idle {
			*items = append(*items, item)
		}
	}
	for first := true; !p.accept("}") && p.err == nil; first = false {
		if !first && !p.accept(",") {
			p.fail(p.here(), `expected , or }; an item with blanks is written in quotes, as "whole milk"`)
		}
		if ahead := p.peek(); ahead.atIndex() {
			p.next()
			p.repeat(parseLiteral)
		} else {
			parseLiteral()
		}
	}
	return setOf(set.Items, set.Negated)
}

func isWordRune(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`,;(){}"#`, r) }

func endsWord(rest string) bool {
	r, size := utf8.DecodeRuneInString(rest)
	return size == 0 || !isWordRune(r)
}

func (p *parser) parseWord(what string) string {
	if text, quoted := p.parseQuoted(); quoted {
		return text
	}
	if word, found := p.parseComputedWord(); found {
		return word
	}
	word := p.take(isWordRune)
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
