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

// maxCount limits counts and lengths, so that sums of them cannot overflow.
const maxCount = 1_000_000_000_000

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
	if s.kind == MustLink || s.kind == MustNotLink {
		slices.Sort(call.Arguments)
		slices.Sort(keys)
		call.Objects, call.Arguments = [2]string(call.Arguments), nil
	}
	arguments := strings.Join(keys, ", ")
	if call.Text = p.input[at.Offset:p.end]; strings.Contains(call.Text, "\n") {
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

func (p *parser) internCall(call *Call, s signature, arguments string, at source.Position) Formula {
	call.key = s.name + "(" + arguments + ")"
	return p.query.Graph.Var(p.intern(call.key, Predicate{Name: call.Text, Antimonotone: s.antimonotone, Call: call, Place: at}))
}

func (p *parser) parseVariable(usage string) {
	if p.next(); p.token != nameToken {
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
	switch parameter {
	case thresholdParameter:
		const what = "a number of rows such as 10, or a percentage such as 2.5%"
		n, text := p.parseNumber(what)
		if !p.accept("%") {
			call.Threshold.Count = p.wholeNumber(n, 0, at, what)
			return text
		}
		if call.Threshold.Share = n.Quo(n, big.NewRat(100, 1)); n.Cmp(big.NewRat(1, 1)) > 0 {
			p.fail(at, "a percentage is at most 100%%")
		}
		return text + "%"
	case lengthParameter, clustersParameter:
		least, what := int64(0), "a length such as 3"
		if parameter == clustersParameter {
			least, what = 1, "a number of clusters, at least 1"
		}
		n, text := p.parseNumber(what)
		call.N = p.wholeNumber(n, least, at, what)
		return text
	case distanceParameter:
		var text string
		call.Distance, text = p.parseNumber("a distance such as 0.5")
		return text
	case constantParameter:
		var fits languages
		call.Constant, fits = p.parseConstant()
		if call.languages&fits == 0 {
			p.fail(at, "%s is for %s, such as {a, !b}%s", call.Name, call.languages, call.advice(fits))
		} else if call.Kind == Covers && call.Constant.Nothing {
			p.fail(at, "an example must be a consistent set of literals")
		}
		if call.languages &= fits; fits == inStrings {
			return call.Constant.Format(Strings)
		}
		return call.Constant.Format(Concepts)
	case dataParameter:
		if call.Data = p.parseWord("the name of a data set"); call.Data == "" {
			p.fail(at, "the name of a data set cannot be empty")
		}
		return FormatItem(call.Data)
	case itemParameter:
		call.Item = p.parseWord("an item")
		return FormatItem(call.Item)
	}
	word := p.parseWord("a name, a number or quoted text")
	call.Arguments = append(call.Arguments, word)
	return FormatItem(word)
}

// parseNumber reads a decimal number exactly, and also returns it without idle zeros.
func (p *parser) parseNumber(what string) (*big.Rat, string) {
	text := p.take(func(r rune) bool { return '0' <= r && r <= '9' || r == '.' })
	n, valid := new(big.Rat), false
	if len(text) <= 30 && p.take(isNameRune) == "" {
		_, valid = n.SetString(text)
	}
	if !valid {
		p.fail(p.here(), "expected %s", what)
		return new(big.Rat), ""
	}
	digits, _ := n.FloatPrec()
	return n, n.FloatString(digits)
}

func (p *parser) wholeNumber(n *big.Rat, least int64, at source.Position, what string) int64 {
	if !n.IsInt() || n.Cmp(big.NewRat(least, 1)) < 0 {
		p.fail(at, "expected %s", what)
	} else if n.Cmp(big.NewRat(maxCount, 1)) > 0 {
		p.fail(at, "the number is above the limit of %d", int64(maxCount))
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
	set.Items, set.Negated = sortedSet(set.Items), sortedSet(set.Negated)
	switch {
	case len(sortedSet(slices.Concat(set.Items, set.Negated))) < len(set.Items)+len(set.Negated):
		return Pattern{Nothing: true}, inConcepts
	case len(set.Negated) > 0:
		return set, inConcepts
	}
	return set, inSets
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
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
	if fits == inConcepts || alphabet.Length() == 0 {
		p.fail(at, `an alphabet is some letters, such as "ab", or some items, such as {a, b}`)
	}
	p.query.Alphabet, p.query.alphabetIsText = sortedSet(alphabet.Symbols()), fits == inStrings
	p.next()
}
