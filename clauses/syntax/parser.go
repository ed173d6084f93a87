package syntax

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Limits on one statement.
const (
	// MaxNesting is the most brackets and prefix operators that may be open at once.
	MaxNesting = 10_000
	// MaxLinks is the most operators and list cells in all, and so the most literals in a clause.
	MaxLinks = 1_000_000
)

// parser reads terms by precedence climbing.
type parser struct {
	lexer
	*dialect
	// separators has the marks that end the current term, in place of being operators: in an argument, the comma.
	separators string
	nesting    int
	links      int

	anonymousPrefix string
	anonymousCount  int

	pending []Term // the arguments of the terms that are still open
	slab    []Term // spare room, because one allocation for each fact would dominate reading
}

// dialect is what the directives so far say about how to read.
type dialect struct {
	operators operators
	// doubleQuotes and backQuotes are the values of those flags, or empty for their defaults.
	doubleQuotes, backQuotes string
}

func newParser(file *source.File, d *dialect) *parser {
	p := &parser{lexer: lexer{file: file, text: file.Text}, dialect: d}
	p.advance()
	return p
}

// ParseTerm reads one term, which has no full stop.
func ParseTerm(text string) (Term, error) {
	p := newParser(&source.File{Name: "term", Text: text}, &dialect{})
	t := p.term(clausePriority)
	if p.token.kind != endOfFile {
		p.unexpected("the end of the term")
	}
	return t, p.err
}

// statement reads a term up to its full stop, which stays the current token: an op/3
// directive must take effect, and a fault in the next statement must wait its turn.
func (p *parser) statement() Term {
	p.links, p.anonymousCount = 0, 0
	t := p.term(clausePriority)
	if p.token.kind != fullStop {
		p.unexpected("a comma or a full stop")
	}
	return t
}

func (p *parser) at(mark byte) bool {
	return p.token.kind == punctuation && p.token.text[0] == mark
}

func (p *parser) expect(mark byte, wanted string) {
	if !p.at(mark) {
		p.unexpected(wanted)
	}
	p.advance()
}

func (p *parser) unexpected(wanted string) {
	t := p.token
	switch {
	case t.kind == endOfFile:
		end := len(strings.TrimRightFunc(p.text, isLayout))
		p.fail(end, "expected %s, but the text ends here", wanted)
	case t.kind == fullStop:
		p.fail(t.start, "expected %s before the full stop", wanted)
	case p.at('(') && t.start > 0 && p.text[t.start-1] == ' ':
		p.fail(t.start, "expected %s: no space may come between a name and its (", wanted)
	case t.kind == bareName && t.text == ".":
		p.fail(t.start, "a full stop needs a space or a line end after it")
	case t.kind == bareName && t.text == ":-":
		p.fail(t.start, "expected %s before :-; the clause before may lack its full stop", wanted)
	default:
		p.fail(t.start, "expected %s before %.40s", wanted, p.text[t.start:p.next])
	}
}

func (p *parser) link() {
	p.links++
	if p.links > MaxLinks {
		p.fail(p.token.start, "this clause is over the limit of %d literals, operators and list elements", MaxLinks)
	}
}

// closeArguments moves the pending terms from index first on to a slice of their own.
func (p *parser) closeArguments(first int) []Term {
	const slabSize = 512
	n := len(p.pending) - first
	if n > len(p.slab) {
		p.slab = make([]Term, max(n, min(slabSize, len(p.text))))
	}
	args := p.slab[:n:n]
	p.slab = p.slab[n:]
	copy(args, p.pending[first:])
	p.pending = p.pending[:first]
	return args
}

func (p *parser) compound(name string, args ...Term) Term {
	p.pending = append(p.pending, args...)
	return Term{Name: name, Args: p.closeArguments(len(p.pending) - len(args))}
}

// foldRight joins the pending terms from index first on with a binary functor, innermost last.
func (p *parser) foldRight(name string, first int) Term {
	for len(p.pending) > first+1 {
		joined := Term{Name: name, Args: p.closeArguments(len(p.pending) - 2)}
		p.pending = append(p.pending, joined)
	}
	t := p.pending[first]
	p.pending = p.pending[:first]
	return t
}

// term reads a term whose principal operator has at most this priority.
func (p *parser) term(limit int) Term {
	p.descend()
	t, priority := p.primary(limit)
	t, _ = p.operatorsAfter(t, priority, limit)
	p.nesting--
	return t
}

func (p *parser) descend() {
	p.nesting++
	if p.nesting > MaxNesting {
		p.fail(p.token.start, "this term is nested over the limit of %d levels", MaxNesting)
	}
}

// enclosed reads a term of any priority, up to one of the separators. As in SWI-Prolog, pos(h :- b) needs no more brackets.
func (p *parser) enclosed(separators string) Term {
	outer := p.separators
	p.separators = separators
	t := p.term(clausePriority)
	p.separators = outer
	return t
}

// atOperator reports whether the token could be an infix or a postfix operator here.
func (p *parser) atOperator() bool {
	return p.token.kind == bareName || (p.at(',') || p.at('|')) && strings.IndexByte(p.separators, p.token.text[0]) < 0
}

func (p *parser) operatorsAfter(left Term, priority, limit int) (Term, int) {
	fits := func(op operator) bool { return op.priority > 0 && op.priority <= limit && priority <= op.left }
	for p.atOperator() {
		name := p.token.text
		switch infix, postfix := p.operators.asInfix(name), p.operators.postfix[name]; {
		case fits(infix):
			left, priority = p.infix(left, name, infix), infix.priority
		case fits(postfix):
			p.link()
			p.advance()
			left, priority = p.compound(name, left), postfix.priority
		default:
			return left, priority
		}
	}
	return left, priority
}

// infix reads the right operand. A chain such as a, b, c is read in a loop, so that its length is not nesting.
func (p *parser) infix(left Term, name string, op operator) Term {
	first := len(p.pending)
	p.push(left)
	p.descend()
	for again := true; again; {
		p.link()
		p.advance()
		right, priority := p.primary(op.right)
		right, priority = p.operatorsAfter(right, priority, op.priority-1)
		again = op.right == op.priority && priority <= op.left && p.atOperator() && p.token.text == name
		if !again {
			right, _ = p.operatorsAfter(right, priority, op.right)
		}
		p.push(right)
	}
	p.nesting--
	return p.foldRight(name, first)
}

func (p *parser) primary(limit int) (t Term, priority int) {
	switch p.token.kind {
	case bareName, quotedName:
		return p.named(limit)
	case variableName:
		return p.variable(), 0
	case integerNumber, floatNumber, rationalNumber:
		return p.numeral(""), 0
	case doubleQuoted:
		return p.quotation(cmp.Or(p.doubleQuotes, "string")), 0
	case backQuoted:
		return p.quotation(cmp.Or(p.backQuotes, "codes")), 0
	default:
		return p.bracketed(), 0
	}
}

// quotation reads quoted text as a string, an atom, or a list of codes or of chars.
func (p *parser) quotation(reading string) Term {
	t := Term{Name: p.token.text}
	switch reading {
	case "string":
		t.Kind = String
	case "codes", "chars":
		first := len(p.pending)
		for _, r := range t.Name {
			p.link()
			if reading == "codes" {
				p.push(Term{Kind: Integer, Name: strconv.Itoa(int(r))})
			} else {
				p.push(Term{Name: string(r)})
			}
			if p.err != nil {
				break
			}
		}
		p.push(List())
		t = p.foldRight(listCell, first)
	}
	p.advance()
	return t
}

func (p *parser) numeral(sign string) Term {
	t := Term{Kind: Float, Name: sign + p.token.text}
	switch p.token.kind {
	case rationalNumber:
		t.Kind = Rational
	case integerNumber:
		t.Kind = Integer
	}
	if t.Name == "-0" || t.Name == "-"+notANumber {
		t.Name = p.token.text
	}
	if isWordChar(p.peek(p.next)) {
		word := p.text[p.token.start:p.wordEnd(p.next)]
		p.fail(p.token.start, "a name that starts with a digit needs quotes: '%.40s'", word)
	}
	p.advance()
	return t
}

func (p *parser) variable() Term {
	name := p.token.text
	if p.peek(p.next) == '(' {
		p.fail(p.token.start, "%.40s is a variable, so it cannot have arguments: start the name in lower case, or quote it", name)
	}
	p.advance()
	if name == "_" {
		name = p.anonymous()
	}
	return Term{Kind: Variable, Name: name}
}

// anonymous names a variable written as _, with a prefix that the file does not use.
func (p *parser) anonymous() string {
	if p.anonymousPrefix == "" {
		p.anonymousPrefix = "_G"
		for strings.Contains(p.text, p.anonymousPrefix) {
			p.anonymousPrefix += p.anonymousPrefix[1:]
		}
	}
	p.anonymousCount++
	return p.anonymousPrefix + strconv.Itoa(p.anonymousCount)
}

// named reads what starts with a name: a compound term, a negative number, a prefix operator or a constant.
func (p *parser) named(limit int) (t Term, priority int) {
	name, start, bare, follower := p.token.text, p.token.start, p.token.kind == bareName, p.peek(p.next)
	p.advance()
	switch {
	case follower == '(':
		first := p.sequence()
		p.expect(')', "a comma or )")
		if name == "." && len(p.pending) == first+2 {
			p.fail(start, "'.'/2 is a list in older Prologs and a dict's field in SWI-Prolog: write a list as [Head|Tail]")
		}
		return Term{Name: name, Args: p.closeArguments(first)}, 0
	case bare && name == "-" && isDigit(follower) && p.err == nil:
		return p.numeral("-"), 0
	case bare && p.startsOperand(name):
		op := p.operators.asPrefix(name)
		if op.priority > limit {
			p.fail(start, "the operator %s is too loose for this place: put brackets round it and its operand", name)
		}
		if op.priority > 0 {
			return p.compound(name, p.term(op.right)), op.priority
		}
	case bare && p.token.kind != punctuation && !p.operators.isExtension(name):
		// Prologs differ on whether dynamic = a compares a constant.
		if next := p.operators.asInfix(p.token.text); next.priority > 0 && p.operators.asPrefix(name).priority > next.left {
			p.fail(start, "%s is an operator: as a constant before %s, write it as (%[1]s)", name, p.token.text)
		}
	}
	return Term{Name: name}, 0
}

// startsOperand tells a prefix operator that is applied from one that is a constant, as in - = a.
func (p *parser) startsOperand(prefix string) bool {
	switch p.token.kind {
	case endOfFile, fullStop:
		return false
	case punctuation:
		return p.at('(') || p.at('[') || p.at('{')
	case quotedName:
		if p.token.text == "," || p.token.text == "|" {
			return p.operators.asPrefix(prefix).priority == 0 // SWI-Prolog takes these two as operators even in quotes
		}
		return true
	case bareName:
		name := p.token.text
		if p.operators.asInfix(name).priority == 0 {
			return true
		}
		return !p.operators.isExtension(prefix) && (p.operators.asPrefix(name).priority > 0 || p.peek(p.next) == '(')
	default:
		return true
	}
}

// sequence reads the terms after an opening bracket on to pending, and returns the index of the first.
func (p *parser) sequence() int {
	first := len(p.pending)
	for more := true; more; more = p.at(',') {
		p.advance()
		p.push(p.enclosed(","))
	}
	return first
}

func (p *parser) push(t Term) {
	p.pending = append(p.pending, t)
}

func (p *parser) bracketed() Term {
	switch {
	case p.at('('):
		p.advance()
		t := p.enclosed("")
		p.expect(')', "an operator or )")
		return t
	case p.at('['):
		return p.list()
	case p.at('{'):
		p.advance()
		t := Term{Name: "{}"}
		if !p.at('}') {
			t = p.compound("{}", p.enclosed(""))
		}
		p.expect('}', "an operator or }")
		return t
	}
	p.unexpected("a term")
	return Term{}
}

func (p *parser) list() Term {
	first := len(p.pending)
	tail := List()
	for p.advance(); !p.at(']') || len(p.pending) > first; p.advance() {
		p.link()
		p.push(p.enclosed(",|"))
		if !p.at(',') {
			break
		}
	}
	if p.at('|') {
		p.advance()
		tail = p.enclosed(",|")
	}
	p.expect(']', "a comma, | or ]")
	p.push(tail)
	return p.foldRight(listCell, first)
}
