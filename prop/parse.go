package prop

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// The limits of a query. They are far above any real one, and keep bad input from exhausting the stack or the memory.
const (
	// maxNesting limits parentheses, marks and negations inside each other.
	maxNesting = 100_000
	// maxDepth limits the depth of a formula with its let names expanded. Each ^ and <-> of a row adds one.
	maxDepth = 1_000_000
	// MaxPredicates limits the predicates of a query.
	MaxPredicates = 2_000_000
	// maxQueryBytes limits the text.
	maxQueryBytes = 256 << 20
)

// ParseQuery reads the query language, or DIMACS if the name ends in .cnf or .dimacs, perhaps before .gz.
// Parameters have their defaults. A fault in the text is a *source.Error, or wraps one.
func ParseQuery(name, text string) (*Query, error) { return new(Registry).ParseQuery(name, text) }

// ReadQuery is ParseQuery for a file of UTF-8, or of UTF-16 with a byte order mark. The path "-" is standard input.
// A pipe has no extension, so a file of any name is DIMACS if it begins as DIMACS does.
func ReadQuery(path string) (*Query, error) {
	f, err := ReadFamily(path)
	if err != nil {
		return nil, err
	}
	return f.Query()
}

// ParseQuery is like the function of that name, and also knows the registered predicates.
func (r *Registry) ParseQuery(name, text string) (*Query, error) {
	return r.NewFamily(name, text).Query()
}

// parser keeps its first error. From then on it sees only the end of the input, so that every loop ends.
type parser struct {
	scanner
	draft
	textParameters
	repetition
	file     *source.File
	registry *Registry

	variable string // the pattern variable of the calls so far
	nesting  int
	operands []Formula // a stack of the rows of operands that are being read
}

func newParser(file *source.File, registry *Registry, shared *Parameters) *parser {
	return &parser{
		scanner: newScanner(file.Text), draft: newDraft(), file: file, registry: registry,
		textParameters: textParameters{shared: shared, declared: map[string]bool{}, mentioned: map[string]source.Position{}},
		repetition:     repetition{indices: map[string]indexValue{}},
	}
}

// enter begins a level of nesting, and leave ends it.
func (p *parser) enter(at source.Position) {
	p.nesting++
	if p.nesting > maxNesting {
		p.fail(at, "the formula is nested deeper than the limit of %d levels", maxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) here() source.Position { return source.Position{File: p.file, Offset: p.start} }

func (p *parser) fail(at source.Position, format string, args ...any) {
	p.refuse(at, format, args...)
	p.skipRest()
}

func (p *parser) next() {
	if p.err != nil {
		p.skipRest()
	}
	p.scanner.next()
}

func (p *parser) skipRest() {
	p.start, p.end, p.token = len(p.input), len(p.input), endToken
}

// expected fails at the current token.
func (p *parser) expected(what string) {
	if p.err != nil {
		return
	}
	at, found := p.here(), strconv.Quote(p.text[:min(len(p.text), 40)])
	switch {
	case p.token == endToken:
		at.Offset, found = len(strings.TrimRight(p.input, " \t\n")), "the end of the input"
	case p.token > semicolonToken:
		found = "the keyword " + found
	case strings.HasPrefix(p.input[p.start:], "//") || p.text == "%":
		found += "; a comment starts with #"
	case p.text == "-":
		found += "; a name has no hyphens, and negation is written !"
	case p.text == "cnf":
		found += "; DIMACS is read from a file that ends in .cnf, or from standard input"
	case p.text == "0" || p.text == "1":
		found += "; the constants are true and false"
	}
	p.fail(at, "expected %s, found %s", what, found)
}

func (p *parser) expect(t token, what string) {
	if p.token != t {
		p.expected(what)
	}
	p.next()
}

// expectedNext fails at what follows the current token, without the hints that fit only a formula.
func (p *parser) expectedNext(what string) {
	p.next()
	if p.token >= endToken {
		p.expected(what)
	}
	p.fail(p.here(), "expected %s, found %.40q", what, p.text)
}

// require consumes a piece of text that has to come next.
func (p *parser) require(text, what string) {
	if !p.accept(text) {
		p.expectedNext(what)
	}
}

func (p *parser) parseFile() {
	for p.next(); p.token != endToken; {
		if p.token == semicolonToken {
			p.next()
			continue
		}
		p.parseStatement()
		if p.token < endToken && !p.atParam() {
			p.expected("an operator, or the next statement after ; or a keyword such as query")
		}
	}
	q := p.query
	if q.Place.File == nil {
		p.expected("a query")
	}
	if p.err != nil {
		return
	}
	p.err = q.finish()
	q.parsed, q.text = q.snapshot(), p.fixedText()
}

func (p *parser) parseStatement() {
	q, keyword, at := p.query, p.token, p.here()
	if p.atParam() {
		for more := true; more; more = p.token == commaToken {
			p.parseParam()
		}
		return
	}
	switch keyword {
	case letToken:
		p.next()
		p.each(p.parseLet)
	case ruleToken:
		p.next()
		p.each(func() { p.parseRule(at) })
	case monotoneToken, antimonotoneToken:
		for more := true; more; more = p.token == commaToken {
			p.next()
			p.each(func() { p.parseDeclaration(keyword == antimonotoneToken) })
		}
	case languageToken:
		p.once(&q.languagePlace, "language statement")
		p.next()
		language := slices.Index(languageNames[:], p.text)
		if language < 0 {
			p.expected("strings, itemsets, concepts or clusterings")
			return
		}
		q.Language, q.languageDeclared = Language(language), true
		p.next()
	case alphabetToken:
		p.once(&q.alphabetPlace, "alphabet")
		p.parseAlphabet()
	default:
		p.once(&q.Place, "query")
		if keyword == queryToken {
			p.next()
		}
		q.Plan = p.parseFormula()
	}
}

func (p *parser) parseRule(at source.Position) {
	start, before := p.start, p.substitutions
	f := p.parseFormula()
	if p.idle || p.err != nil {
		return
	}
	text := p.textSince(start)
	// The rules of a family are told apart by their values, unless that would make them long.
	const mostNodes = 50
	if p.substitutions != before && p.query.Graph.fitsAsTree(f, mostNodes) {
		text = p.query.Format(f)
		p.spendOnName(text, at)
	}
	p.query.Rules = append(p.query.Rules, Rule{f, at, text})
}

// textSince returns the input from an offset to the end of the token before the current one, cut short at a line end.
func (p *parser) textSince(offset int) string {
	text, _, cut := strings.Cut(p.input[offset:max(offset, p.previousEnd)], "\n")
	if cut {
		return text + " ..."
	}
	return text
}

// once records the place of a statement that a file has at most one of.
func (p *parser) once(place *source.Position, what string) {
	if place.File != nil {
		p.fail(p.here(), "a second %s; the first is at %s", what, place)
	}
	*place = p.here()
}

func (p *parser) parseLet() {
	at := p.here()
	name := p.parseName("a name after let")
	p.expect(equalsToken, "= after the name")
	f := p.parseFormula()
	if p.err == nil && !p.idle {
		p.define(name, f, at)
	}
}

func (p *parser) parseDeclaration(antimonotone bool) {
	at := p.here()
	name := p.parseName("the name of a predicate")
	if p.token == openToken {
		p.fail(at, notDeclarable, name)
	}
	if p.err == nil && !p.idle {
		p.declare(name, antimonotone, at)
	}
}
