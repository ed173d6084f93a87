package prop

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/source"
)

// Builder makes a query without any text. Its predicates are numbered in the order in which they
// are first made. A method that gets a bad value returns some formula, and Query reports the fault.
// A Builder is not safe for concurrent use.
type Builder struct {
	// Graph joins formulas with And, Or and Xor, and marks the subqueries of a plan with Mark.
	*Graph
	draft
	definitions map[string]*Definition
}

// nowhere is the place of all that a Builder makes.
var nowhere source.Position

// NewBuilder starts a query about patterns of a language. With AnyLanguage, the calls decide it.
func NewBuilder(language Language) *Builder {
	b := &Builder{draft: newDraft(), definitions: map[string]*Definition{}}
	b.Graph = b.query.Graph
	if language > Clusterings {
		b.refuse(nowhere, "there is no language %d", uint8(language))
	} else if language != AnyLanguage {
		b.query.Language, b.query.languageDeclared = language, true
	}
	return b
}

// Monotone returns the monotone predicate with a bare name, such as m or x[1,2].
func (b *Builder) Monotone(name string) Formula { return b.bare(name, false) }

// Antimonotone returns the anti-monotone predicate with a bare name.
func (b *Builder) Antimonotone(name string) Formula { return b.bare(name, true) }

func (b *Builder) bare(name string, antimonotone bool) Formula {
	b.err = cmp.Or(b.err, checkIndexedName(name))
	return b.Var(b.declare(name, antimonotone, nowhere))
}

// Call returns a predicate with arguments. Set the Kind and the fields that it takes; Name and Text are filled in.
// An empty Constant is the empty string if the builder is for Strings, and otherwise the empty set.
func (b *Builder) Call(given Call) Formula {
	s, err := b.signatureOf(given)
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return False
	}
	call, arguments, err := b.newCall(given, s)
	if err != nil {
		b.refuse(nowhere, "%s: %v", s.name, err)
		return False
	}
	return b.internCall(call, s, arguments, nowhere)
}

func (b *Builder) signatureOf(c Call) (signature, error) {
	if i := slices.IndexFunc(signatures, func(s signature) bool { return s.kind == c.Kind }); i >= 0 {
		return signatures[i], nil
	}
	d := c.Definition
	if c.Kind != Registered || d == nil {
		return signature{}, errors.New("a call needs a built-in Kind, or the Kind Registered with a Definition")
	}
	if other := b.definitions[d.Name]; other != nil && other != d {
		return signature{}, fmt.Errorf("the predicate %s has two definitions", d.Name)
	}
	if err := new(Registry).Register(*d); err != nil {
		return signature{}, err
	}
	if len(c.Arguments) != d.Arguments {
		return signature{}, fmt.Errorf("%s takes %d Arguments, and has %d", d.Name, d.Arguments, len(c.Arguments))
	}
	b.definitions[d.Name] = d
	return d.signature(), nil
}

// newCall moves the arguments out of given one at a time, so any that is left does not belong to the kind.
func (b *Builder) newCall(given Call, s signature) (call *Call, arguments string, err error) {
	if err := checkUTF8(slices.Concat(given.Arguments, given.Objects[:], []string{given.Data, given.Item, given.Weights})); err != nil {
		return nil, "", err
	}
	call = &Call{Kind: s.kind, Name: s.name, languages: s.languages}
	if s.kind == Registered {
		call.Definition, given.Definition = given.Definition, nil
	}
	spellings := make([]string, len(s.parameters))
	for i, p := range s.parameters {
		var fits languages
		if p == constantParameter {
			call.Constant, fits, err = b.constant(given.Constant)
			given.Constant = Pattern{}
		} else {
			call.takeArgument(&given, p, i)
		}
		if err == nil {
			spellings[i], err = call.checkArgument(p, fits)
		}
		if err != nil {
			return nil, "", err
		}
	}
	if given.hasArguments() {
		return nil, "", fmt.Errorf("a field is set that it does not take; a call reads like %s(%s)", s.name, s.example)
	}
	arguments = call.finishArguments(spellings)
	call.Text = s.name + "(" + strings.TrimSuffix("p, "+arguments, ", ") + ")"
	return call, arguments, nil
}

// takeArgument moves argument i from another call. It copies numbers, which the caller could change later.
func (c *Call) takeArgument(from *Call, p parameter, i int) {
	switch p {
	case thresholdParameter:
		if from.Threshold.Share != nil {
			c.Threshold.Share, from.Threshold.Share = new(big.Rat).Set(from.Threshold.Share), nil
		} else {
			c.Threshold.Count, from.Threshold.Count = from.Threshold.Count, 0
		}
	case lengthParameter, clustersParameter:
		c.N, from.N = from.N, 0
	case distanceParameter:
		if from.Distance != nil {
			c.Distance, from.Distance = new(big.Rat).Set(from.Distance), nil
		}
	case limitParameter:
		if from.Limit != nil {
			c.Limit, from.Limit = new(big.Rat).Set(from.Limit), nil
		}
	case weightsParameter:
		c.Weights, from.Weights = from.Weights, ""
	case dataParameter:
		c.Data, from.Data = from.Data, ""
	case itemParameter:
		c.Item, from.Item = from.Item, ""
	case objectParameter:
		c.Arguments, from.Objects[i] = append(c.Arguments, from.Objects[i]), ""
	default:
		c.Arguments, from.Arguments = append(c.Arguments, from.Arguments[0]), from.Arguments[1:]
	}
}

func (c *Call) hasArguments() bool {
	return c.Threshold != Threshold{} || c.Data != "" || c.N != 0 || c.Item != "" || c.Objects != [2]string{} || c.Distance != nil ||
		c.Weights != "" || c.Limit != nil || c.Definition != nil || len(c.Arguments) > 0 || !reflect.DeepEqual(c.Constant, Pattern{})
}

// constant returns a pattern as the reader would have made it, and the languages that have it.
func (b *Builder) constant(p Pattern) (Pattern, languages, error) {
	isText, isSet := p.Text != "", len(p.Items)+len(p.Negated) > 0
	err := checkUTF8(slices.Concat(p.Items, p.Negated, []string{p.Text}))
	switch {
	case isText && isSet || p.Nothing && (isText || isSet) || len(p.Clusters) > 0 || p.Diameter != nil || p.Others != 0:
		return Pattern{}, 0, errors.New("a constant has only a Text, only Items and Negated, or only Nothing")
	case p.Nothing:
		return Pattern{Nothing: true}, inConcepts, nil
	case isText || !isSet && b.query.Language == Strings:
		return Pattern{Text: p.Text}, inStrings, err
	}
	set, fits := setOf(p.Items, p.Negated)
	return set, fits, err
}

// checkUTF8 refuses words that no text of a query could have.
func checkUTF8(words []string) error {
	for _, word := range words {
		if !utf8.ValidString(word) {
			return fmt.Errorf("%.40q is not valid UTF-8", word)
		}
	}
	return nil
}

// Let gives a call the name under which results list it, and returns the call.
func (b *Builder) Let(name string, call Formula) Formula {
	b.err = cmp.Or(b.err, checkIndexedName(name))
	if b.owns(call) && b.query.callAt(call) != nil {
		b.define(name, call, nowhere)
	} else {
		b.refuse(nowhere, "%s cannot name this formula, which is not a call", name)
	}
	return call
}

// Alphabet limits patterns to the letters of a string, or to the items of a set.
func (b *Builder) Alphabet(symbols Pattern) {
	alphabet, fits, err := b.constant(symbols)
	b.err = cmp.Or(b.err, err)
	if b.query.Alphabet != nil {
		b.refuse(nowhere, "a second alphabet")
	}
	b.setAlphabet(alphabet, fits, nowhere)
}

// Rule adds knowledge: a pattern in which the formula is false is not admissible.
func (b *Builder) Rule(f Formula) { b.query.Rules = append(b.query.Rules, Rule{Formula: f}) }

// owns reports whether a formula can be one of this builder's, and keeps a fault if not.
func (b *Builder) owns(f Formula) bool {
	if f.Node() >= b.Len() || len(b.vars) > len(b.query.Predicates) {
		b.refuse(nowhere, "a formula was not made from the predicates of this builder")
	}
	return b.err == nil
}

// Query returns the query for a formula, or the first fault of anything that the builder was given.
// The formulas made so far mean the same in its graph, and the builder can go on to make other queries.
func (b *Builder) Query(f Formula) (*Query, error) {
	rules := b.query.RuleFormulas()
	for _, root := range append(rules, f) {
		if b.owns(root) {
			b.checkDepth(root, nowhere)
		}
	}
	if b.err != nil {
		return nil, b.err
	}
	q := b.query.Clone()
	q.Plan, q.Marks = f, map[Formula]source.Position{}
	for node := range q.Graph.Len() {
		if q.Graph.Marked(NodeFormula(node)) {
			q.Marks[NodeFormula(node)] = nowhere
		}
	}
	_, texts := q.Print(rules...)
	for i, text := range texts {
		q.Rules[i].Text = text
	}
	if err := q.finish(); err != nil {
		return nil, err
	}
	return q, nil
}
