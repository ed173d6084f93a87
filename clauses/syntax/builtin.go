package syntax

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

// IsNegation reports whether the goal is \+ G or not(G).
func (t Term) IsNegation() bool {
	return t.Is(`\+`, 1) || t.Is("not", 1)
}

// IsDisjunction reports whether the goal is (A ; B), or (A | B), which runs in the same way.
func (t Term) IsDisjunction() bool {
	return t.Is(";", 2) || t.Is("|", 2)
}

func isControl(t Term) bool {
	switch t.Name {
	case ",", ";", "|", "->", "*->", ":-":
		return t.Is(t.Name, 2)
	case "!", "true":
		return t.Is(t.Name, 0)
	}
	return false
}

// swiPredicates has a line name/arity for each predicate that SWI-Prolog 9 has built in or loads on demand,
// and for those of its constraint and grammar libraries.
//
//go:embed swi-prolog.txt
var swiPredicates string

var swiPredicateSet = sync.OnceValue(func() map[string]bool {
	set := make(map[string]bool, strings.Count(swiPredicates, "\n"))
	for name := range strings.FieldsSeq(swiPredicates) {
		set[name] = true
	}
	return set
})

// BelongsToProlog reports whether SWI-Prolog supplies the predicate. If the input does not define it,
// reading it as an ordinary predicate without facts would silently make it false.
func (p Predicate) BelongsToProlog() bool {
	return p.Name == "call" || p == Predicate{":", 2} || swiPredicateSet()[p.Name+"/"+strconv.Itoa(p.Arity)]
}
