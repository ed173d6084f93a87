package prop

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Wanted says which patterns of a query are looked for.
type Wanted struct {
	// Query is a copy of the query, with any further predicates that the text has. Formula is in its graph.
	Query   *Query
	Formula Formula
	// Concrete is set if the text was a string, an itemset or a concept. Formula then says that the pattern is that one.
	Concrete *Pattern
	// Own counts the first predicates of Query. The others only serve to spell out Concrete.
	Own int
	// Warnings are about the text, which is valid but may not mean what was intended.
	Warnings []*source.Error
}

var (
	// cutShort matches the ends of labels and patterns that were too long to print.
	cutShort = regexp.MustCompile(`(\.\.\. \d+ more( in --json)?\}?|…\}?|and [\d,]+ more (items?|letters?|that the query does not name))$`)
	// No formula begins as any of these does.
	jsonList    = regexp.MustCompile(`^\[\s*("|\]$)`)
	quotedText  = regexp.MustCompile(`^["'“‘]`)
	setOfItems  = regexp.MustCompile(`^(itemset|concept)\s*\{`)
	stepOfChain = regexp.MustCompile(`^then [+-]`)
)

// ReadWanted reads a formula, or a pattern as answers print it:
//
//	{m1, is_more_specific(p, "ab")}    a Label: these predicates hold, and no others
//	["m1", "m2"]                       the same in JSON
//	"ab"    {a, b}    {a, !b}          a concrete pattern
//	itemset {a}    concept {a}         a concrete pattern, even if a predicate has the name a
//
// The set {} is a label. Any other text with two readings is an error. A fault in the text is a *source.Error.
func (q *Query) ReadWanted(name, text string) (*Wanted, error) {
	r := wantedReader{q, source.New(name, text)}
	text = strings.TrimSpace(text)
	switch {
	case cutShort.MatchString(text):
		return nil, r.errorf("this pattern was cut short when it was printed, so part of it is unknown; the answer in JSON has all of it")
	case stepOfChain.MatchString(text):
		return nil, r.errorf("this is a step of a chain, which lists only what changes; the answer in JSON has each pattern whole")
	case jsonList.MatchString(text):
		var names []string
		if err := json.Unmarshal([]byte(text), &names); err != nil {
			return nil, r.errorf("expected a JSON list of names: %v", err)
		}
		return r.listed(names)
	case quotedText.MatchString(text), setOfItems.MatchString(text):
		return r.concrete()
	case strings.HasPrefix(text, "{"):
		return r.set(text)
	case text == "false" && q.Language == Concepts:
		return nil, r.errorf("false is both a formula and the concept that covers nothing; write (false) for the formula, or {a, !a} for the concept")
	}
	other, err := r.formula(r.file.Text)
	if err != nil {
		return nil, err
	}
	pooled, formula, err := Pool(q, other)
	if err != nil {
		return nil, err
	}
	return &Wanted{Query: pooled, Formula: formula, Own: len(pooled.Predicates), Warnings: other.Warnings}, nil
}

type wantedReader struct {
	query *Query
	file  *source.File
}

func (r wantedReader) errorf(format string, args ...any) error {
	return r.file.Errorf(0, format, args...)
}

// formula reads a text in which the parameters of the query have their values.
func (r wantedReader) formula(text string) (*Query, error) {
	return NewParameters(r.query.Parameters).Query(NewFamily(r.file.Name, text))
}

// constant reads the whole text as a concrete pattern.
func (r wantedReader) constant() (Pattern, languages, error) {
	p := newParser(r.file, new(Registry), NewParameters(r.query.Parameters))
	_ = p.accept("itemset") || p.accept("concept")
	pattern, fits := p.parseConstant()
	if p.skipBlanks() != "" {
		p.fail(p.here(), "expected the end of the pattern")
	}
	if p.err != nil {
		return Pattern{}, 0, p.err
	}
	return pattern, fits, nil
}

func (r wantedReader) concrete() (*Wanted, error) {
	q := r.query
	pattern, fits, err := r.constant()
	if err != nil {
		return nil, err
	}
	if q.Language != AnyLanguage && fits&(1<<q.Language) == 0 {
		return nil, r.errorf("this pattern is for %s, but the query is for %s", fits, q.Language)
	}
	spelling := pattern.Format(Concepts)
	if fits == inStrings {
		spelling = pattern.Format(Strings)
	}
	other, err := ParseQuery(r.file.Name, fmt.Sprintf("%s(p, %s)", equivalentName, spelling))
	if err != nil {
		return nil, err
	}
	pooled, formula, err := Pool(q, other)
	if err != nil {
		return nil, err
	}
	if outside, found := pooled.outsideAlphabet(&Call{Kind: IsMoreSpecific, Constant: pattern}); found {
		return nil, r.errorf("%q is not in the alphabet, so this is not a pattern of the query", outside)
	}
	return &Wanted{Query: pooled, Formula: formula, Concrete: &pattern, Own: len(q.Predicates)}, nil
}

// wantOnly asks for the pattern of q in which some predicates hold, and no others.
func wantOnly(q *Query, holding []int) *Wanted {
	q = q.Clone()
	literals := make([]Formula, len(q.Predicates))
	for v := range literals {
		literals[v] = q.Graph.Var(v).Not()
	}
	for _, v := range holding {
		literals[v] = q.Graph.Var(v)
	}
	return &Wanted{Query: q, Formula: q.Graph.And(literals...), Own: len(q.Predicates)}
}
