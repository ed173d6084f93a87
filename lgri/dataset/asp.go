package dataset

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/source"
)

// A Popper bias is an answer set program. This file reads its facts and its plain rules, which are Datalog.

// statement is one rule or fact, without its comments and its full stop.
type statement struct {
	tokens []string
	at     source.Position
}

// aspToken matches a block comment, a line comment, a quoted text, a word, an operator of two signs, or any other sign.
var aspToken = regexp.MustCompile(`(?s:%\*.*?\*%)|%.*|"[^"\n]*"|'[^'\n]*'|[\pL\pN_]+|\.\.|:-|[!<>=]=|\S`)

func splitStatements(file *source.File) []statement {
	var statements []statement
	var current statement
	for _, span := range append(aspToken.FindAllStringIndex(file.Text, -1), nil) {
		switch {
		case span == nil || file.Text[span[0]:span[1]] == ".":
			if current.tokens != nil {
				statements = append(statements, current)
			}
			current = statement{}
		case file.Text[span[0]] != '%':
			if current.tokens == nil {
				current.at = source.Position{File: file, Offset: span[0]}
			}
			current.tokens = append(current.tokens, file.Text[span[0]:span[1]])
		}
	}
	return statements
}

func (s statement) String() string {
	var text strings.Builder
	for i, token := range s.tokens {
		if token == ":-" && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(token)
		if token == ":-" || token == "not" {
			text.WriteByte(' ')
		}
	}
	return text.String() + "."
}

// parts returns the tokens before and after :-.
func (s statement) parts() (head, body []string) {
	if neck := slices.Index(s.tokens, ":-"); neck >= 0 {
		return s.tokens[:neck], s.tokens[neck+1:]
	}
	return s.tokens, nil
}

// rules returns what the statement stands for, if it is a fact or a rule with only atoms and comparisons in its body.
// There are several if its head has a pool, as in p(a;b), or a range, as in p(1..3).
func (s statement) rules() (rules []syntax.Clause, plain bool) {
	r := aspReader{tokens: s.tokens}
	heads := r.term()
	var body []syntax.Term
	for more := r.take(":-"); more; more = r.take(",") {
		goal := r.term()
		if i := slices.IndexFunc(aspComparisons, func(c aspComparison) bool { return r.take(c.asp) }); i >= 0 {
			goal = combine(aspComparisons[i].prolog, [][]syntax.Term{goal, r.term()})
		}
		r.failed = r.failed || len(goal) != 1
		body = append(body, goal...)
	}
	for _, head := range heads {
		rules = append(rules, syntax.Clause{Head: []syntax.Term{head}, Body: body, At: s.at})
	}
	return rules, !r.failed && len(r.tokens) == 0
}

type aspComparison struct{ asp, prolog string }

var aspComparisons = []aspComparison{{"=", "="}, {"==", "="}, {"!=", `\=`}, {"<", "@<"}, {">", "@>"}, {"<=", "@=<"}, {">=", "@>="}}

// mostFacts bounds what one pool or range stands for, and what the rules of a bias derive.
const mostFacts = 1_000_000

// tuple is the name of a term such as (train,car).
const tuple = ""

type aspReader struct {
	tokens  []string
	nesting int
	failed  bool
}

func (r *aspReader) take(token string) bool {
	found := len(r.tokens) > 0 && r.tokens[0] == token
	if found {
		r.tokens = r.tokens[1:]
	}
	return found
}

// term returns each term that the next one stands for.
func (r *aspReader) term() []syntax.Term {
	if r.take("(") {
		return r.arguments(tuple)
	}
	first := r.word()
	switch {
	case first.Kind == syntax.Symbol && r.take("("):
		return r.arguments(first.Name)
	case !r.take(".."):
		return []syntax.Term{first}
	}
	from, errFrom := strconv.ParseInt(first.Name, 10, 32)
	to, errTo := strconv.ParseInt(r.word().Name, 10, 32)
	r.failed = r.failed || errFrom != nil || errTo != nil || to-from >= mostFacts
	var numbers []syntax.Term
	for n := from; n <= to && !r.failed; n++ {
		numbers = append(numbers, syntax.Term{Kind: syntax.Integer, Name: strconv.FormatInt(n, 10)})
	}
	return numbers
}

func (r *aspReader) word() syntax.Term {
	var text string
	if r.take("-") {
		text = "-"
	}
	if len(r.tokens) > 0 {
		text, r.tokens = text+r.tokens[0], r.tokens[1:]
	}
	if text == "_" {
		text += strconv.Itoa(len(r.tokens))
	}
	t, err := syntax.ParseTerm(text)
	r.failed = r.failed || err != nil || len(t.Args) > 0 || text == "not"
	return t
}

// arguments reads up to the closing bracket. A semicolon starts the arguments afresh, and (a) is a, but (a,) is a tuple.
func (r *aspReader) arguments(name string) (terms []syntax.Term) {
	r.nesting++
	r.failed = r.failed || r.nesting > syntax.MaxNesting
	for more := true; more && !r.failed; more = r.take(";") {
		var choices [][]syntax.Term
		endsInComma, size := true, 1
		for endsInComma && !r.failed && len(r.tokens) > 0 && r.tokens[0] != ")" && r.tokens[0] != ";" {
			choices = append(choices, r.term())
			endsInComma, size = r.take(","), size*len(choices[len(choices)-1])
			r.failed = r.failed || len(terms)+size > mostFacts
		}
		switch {
		case r.failed:
		case name == tuple && len(choices) == 1 && !endsInComma:
			terms = append(terms, choices[0]...)
		default:
			terms = append(terms, combine(name, choices)...)
		}
	}
	r.nesting--
	r.failed = r.failed || !r.take(")")
	return terms
}

// combine returns name(a, b, ...) for each way to choose its arguments.
func combine(name string, choices [][]syntax.Term) []syntax.Term {
	terms := []syntax.Term{syntax.Compound(name)}
	for _, options := range choices {
		var longer []syntax.Term
		for _, t := range terms {
			for _, option := range options {
				longer = append(longer, syntax.Compound(name, append(slices.Clip(t.Args), option)...))
			}
		}
		terms = longer
	}
	return terms
}
