package prop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Language is a pattern language (section 1.2).
type Language uint8

// The languages. With AnyLanguage, only what holds in all of them is known.
const (
	AnyLanguage Language = iota
	Strings
	Itemsets
	Concepts
	Clusterings
)

var languageNames = [...]string{"any language", "strings", "itemsets", "concepts", "clusterings"}

func (l Language) String() string { return languageNames[l] }

// languages is a set of Language.
type languages uint8

const (
	inStrings     languages = 1 << Strings
	inItemsets    languages = 1 << Itemsets
	inConcepts    languages = 1 << Concepts
	inClusterings languages = 1 << Clusterings
	inSets                  = inItemsets | inConcepts
	withLength              = inStrings | inSets
	inAll                   = withLength | inClusterings
)

func (s languages) String() string {
	var names []string
	for l := Strings; l <= Clusterings; l++ {
		if s&(1<<l) != 0 {
			names = append(names, l.String())
		}
	}
	return strings.Join(names, " or ")
}

// settleLanguage checks that the declarations and calls fit one language, and sets it if they decide it.
func (q *Query) settleLanguage() error {
	possible, because := inAll, ""
	if q.languageDeclared {
		possible, because = 1<<q.Language, cmp.Or(ifPlaced("the language statement at ", q.languagePlace), "the query")
	}
	narrow := func(to languages, what string, place source.Position, advice string) error {
		if possible&to == 0 {
			return place.Errorf("%s is for %s, but %s is for %s%s", what, to, because, possible, advice)
		}
		if possible&to != possible {
			possible, because = possible&to, what+ifPlaced(" at ", place)
		}
		return nil
	}
	if q.Alphabet != nil {
		fits := inSets
		if q.alphabetIsText {
			fits = inStrings
		}
		if err := narrow(fits, "the alphabet", q.alphabetPlace, `; letters are written "ab", and items {a, b}`); err != nil {
			return err
		}
	}
	for _, p := range q.Predicates {
		if p.Call == nil {
			continue
		}
		if err := narrow(p.Call.languages, p.Call.Text, p.Place, p.Call.advice(possible)); err != nil {
			return err
		}
		if outside, found := q.outsideAlphabet(p.Call); found {
			q.warn(p.Place, "%q is not in the alphabet, so no pattern contains it", outside)
		}
	}
	q.Language = AnyLanguage
	for l := Clusterings; l >= Strings; l-- {
		if possible == 1<<l || possible == inSets && l == Itemsets {
			q.Language = l
		}
	}
	return nil
}

// advice says what to write instead, if the call does not fit the languages.
func (c *Call) advice(possible languages) string {
	switch {
	case c.Kind == Association && possible == inStrings:
		return `; on strings it is not anti-monotone: in the data {"abc"}, "b" is always followed by c, and "bc" is not`
	case c.Kind.Weighs():
		return "; only the items of an itemset have weights"
	case c.Kind == Disjoint || c.Kind == Exhausts:
		return "; no two itemsets or strings are disjoint in the paper's sense. For a pattern without the item a, write !is_more_specific(p, {a})"
	case c.languages == inStrings && possible&inSets != 0:
		return `; a set of items is written {a, "whole milk"}`
	case c.languages == inSets && possible == inStrings:
		return `; a string is written in quotes, as "ab"`
	}
	return ""
}

// outsideAlphabet finds a letter or item that a pattern would have to contain, and cannot.
// A constant that patterns are only taken from, such as an example, may use others.
func (q *Query) outsideAlphabet(c *Call) (symbol string, found bool) {
	if q.Alphabet == nil || c.Kind != IsMoreSpecific {
		return "", false
	}
	for _, symbol := range c.Constant.Symbols() {
		if _, known := slices.BinarySearch(q.Alphabet, symbol); !known {
			return symbol, true
		}
	}
	return "", false
}
