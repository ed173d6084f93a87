package syntax

import (
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/internal/source"
)

// Limits on one statement. They bound the depth of every recursion over its terms.
const (
	// MaxNesting is the most brackets and prefix operators that may be open at once.
	MaxNesting = 10_000
	// MaxLinks is the most operators and list cells in all, and so the most literals in a clause.
	MaxLinks = 1_000_000
)

// parser reads terms by precedence climbing.
type parser struct {
	lexer
	operators *operators
	nesting   int
	links     int

	anonymousPrefix string
	anonymousCount  int

	pending []Term // the arguments of the terms that are still open
	slab    []Term // spare room, because one allocation for each fact would dominate reading
}

func newParser(file *source.File, table *operators) *parser {
	p := &parser{lexer: lexer{file: file, text: file.Text}, operators: table}
	p.advance()
	return p
}

// ParseTerm reads one term, which has no full stop.
func ParseTerm(text string) (Term, error) {
	p := newParser(&source.File{Name: "term", Text: text}, &operators{})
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
	if p.links++; p.links > MaxLinks {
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
	if p.nesting++; p.nesting > MaxNesting {
		p.fail(p.token.start, "this term is nested over the limit of %d levels", MaxNesting)
	}
	left, priority := p.primary(limit)
	left = p.operatorsAfter(left, priority, limit)
	p.nesting--
	return left
}

func (p *parser) operatorsAfter(left Term, priority, limit int) Term {
	for p.token.kind == bareName || limit >= commaPriority && (p.at(',') || p.at('|')) {
		name := p.token.text
		fits := func(op operator) bool { return op.priority > 0 && op.priority <= limit && priority <= op.left }
		if op := p.operators.asInfix(name); fits(op) {
			left, priority = p.infix(left, name, op), op.priority
		} else if op := p.operators.postfix[name]; fits(op) {
			p.link()
			p.advance()
			left, priority = p.compound(name, left), op.priority
		} else {
			break
		}
	}
	return left
}

// infix reads the right operand. A chain such as a, b, c is read in a loop, so that its length is not nesting.
func (p *parser) infix(left Term, name string, op operator) Term {
	first := len(p.pending)
	p.pending = append(p.pending, left)
	for {
		p.link()
		p.advance()
		right := p.term(op.priority - 1)
		chained := op.right == op.priority
		again := chained && p.token.text == name && (p.token.kind == bareName || p.token.kind == punctuation)
		if chained && !again {
			p.nesting++
			right = p.operatorsAfter(right, 0, op.right)
			p.nesting--
		}
		p.pending = append(p.pending, right)
		if !again {
			break
		}
	}
	if name == "|" {
		name = ";"
	}
	return p.foldRight(name, first)
}

func (p *parser) primary(limit int) (t Term, priority int) {
	token := p.token
	switch token.kind {
	case bareName, quotedName:
		return p.named(limit)
	case variableName:
		return p.variable(), 0
	case integerNumber, floatNumber:
		return p.numeral(""), 0
	case quotedString:
		p.advance()
		return Term{Kind: String, Name: token.text}, 0
	default:
		return p.bracketed(), 0
	}
}

func (p *parser) numeral(sign string) Term {
	t := Term{Kind: Float, Name: sign + p.token.text}
	if p.token.kind == integerNumber {
		t.Kind = Integer
		if t.Name == "-0" {
			t.Name = "0"
		}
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
	name, bare, follower := p.token.text, p.token.kind == bareName, p.peek(p.next)
	p.advance()
	switch {
	case follower == '(':
		first := p.sequence()
		p.expect(')', "a comma or )")
		return Term{Name: name, Args: p.closeArguments(first)}, 0
	case bare && name == "-" && isDigit(follower) && p.err == nil:
		return p.numeral("-"), 0
	case bare && p.startsOperand():
		if op := p.operators.asPrefix(name); op.priority > 0 {
			// Like most Prologs, accept an operator that is too loose for its place, as in f(dynamic a).
			return p.compound(name, p.term(min(op.right, limit))), min(op.priority, limit)
		}
	}
	return Term{Name: name}, 0
}

// startsOperand tells a prefix operator that is applied from one that is a constant, as in - = a.
func (p *parser) startsOperand() bool {
	switch p.token.kind {
	case endOfFile, fullStop:
		return false
	case punctuation:
		return p.at('(') || p.at('[') || p.at('{')
	case bareName:
		name := p.token.text
		return p.operators.asInfix(name).priority == 0 || p.operators.asPrefix(name).priority > 0 || p.peek(p.next) == '('
	default:
		return true
	}
}

// sequence reads the terms after an opening bracket on to pending, and returns the index of the first.
func (p *parser) sequence() int {
	first := len(p.pending)
	for more := true; more; more = p.at(',') {
		p.advance()
		p.push(p.argument())
	}
	return first
}

func (p *parser) push(t Term) {
	p.pending = append(p.pending, t)
}

// argument accepts operators of any priority but the comma, as SWI-Prolog does: pos(h :- b) needs no more brackets.
func (p *parser) argument() Term {
	t := p.term(argumentPriority)
	if p.token.kind != bareName {
		return t
	}
	name := p.token.text
	if p.operators.asInfix(name).priority <= commaPriority {
		return t
	}
	p.advance()
	p.nesting++
	t = p.compound(name, t, p.argument())
	p.nesting--
	return t
}

func (p *parser) bracketed() Term {
	switch {
	case p.at('('):
		p.advance()
		t := p.term(clausePriority)
		p.expect(')', "an operator or )")
		return t
	case p.at('['):
		return p.list()
	case p.at('{'):
		p.advance()
		t := Term{Name: "{}"}
		if !p.at('}') {
			t = p.compound("{}", p.term(clausePriority))
		}
		p.expect('}', "an operator or }")
		return t
	}
	p.unexpected("a term")
	return Term{}
}

func (p *parser) list() Term {
	first := len(p.pending)
	tail := Term{Name: emptyList}
	for p.advance(); !p.at(']') || len(p.pending) > first; p.advance() {
		p.link()
		p.push(p.argument())
		if !p.at(',') {
			break
		}
	}
	if p.at('|') {
		p.advance()
		tail = p.argument()
	}
	p.expect(']', "a comma, | or ]")
	p.push(tail)
	return p.foldRight(listCell, first)
}
