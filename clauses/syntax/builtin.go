package syntax

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func isNegation(t Term) bool {
	return t.Is(`\+`, 1) || t.Is("not", 1)
}

func isControl(t Term) bool {
	switch t.Name {
	case ",", ";", "->", "*->", ":-":
		return len(t.Args) == 2
	case "!", "true":
		return len(t.Args) == 0
	}
	return false
}

// IsComparison reports whether Compare evaluates the predicate.
func (p Predicate) IsComparison() bool {
	switch p.Name {
	case "=", `\=`, "==", `\==`, "dif", "@<", "@>", "@=<", "@>=":
		return p.Arity == 2
	}
	return p.IsArithmetic()
}

// IsArithmetic reports whether the predicate is a comparison that holds only between numbers.
func (p Predicate) IsArithmetic() bool {
	switch p.Name {
	case "<", ">", "=<", ">=", "=:=", `=\=`:
		return p.Arity == 2
	}
	return false
}

// Compare evaluates the comparison with this name on two ground terms.
// An arithmetic one is false unless both are numbers.
func Compare(name string, a, b Term) bool {
	var order int
	switch {
	case !(Predicate{name, 2}).IsArithmetic():
		order = standardOrder(a, b)
	case a.IsNumber() && b.IsNumber():
		order = numericOrder(a, b)
	default:
		return false
	}
	switch strings.TrimPrefix(name, "@") {
	case "<":
		return order < 0
	case ">":
		return order > 0
	case "=<":
		return order <= 0
	case ">=":
		return order >= 0
	case "=", "==", "=:=":
		return order == 0
	}
	return order != 0
}

// numericOrder is exact: it turns to fractions where rounding to floats could hide a difference.
func numericOrder(a, b Term) int {
	x, _ := strconv.ParseFloat(a.Name, 64)
	y, _ := strconv.ParseFloat(b.Name, 64)
	if x != y || a.Name == b.Name {
		return cmp.Compare(x, y)
	}
	exact := func(t Term, rounded float64) *big.Rat {
		if t.Kind == Float {
			return new(big.Rat).SetFloat64(rounded)
		}
		value, _ := new(big.Rat).SetString(t.Name)
		return value
	}
	return exact(a, x).Cmp(exact(b, y))
}

// standardOrder is SWI-Prolog's: numbers, then strings, then atoms, then compound terms.
func standardOrder(a, b Term) int {
	if a.IsNumber() && b.IsNumber() {
		return cmp.Or(numericOrder(a, b), cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Name, b.Name))
	}
	rank := func(t Term) int {
		switch {
		case t.IsNumber():
			return 0
		case t.Kind == String:
			return 1
		}
		return 2 + len(t.Args)
	}
	if order := cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Args, b.Args, standardOrder)
}

// prologPredicates are those that a Prolog system or its libraries would supply. Reading one as an
// ordinary predicate without facts would silently make it false, so it counts only if the input defines it.
const prologPredicates = ` !/0 ->/2 *->/2 :/2 ^/2 is/2 =../2 =@=/2 \=@=/2 var/1 nonvar/1 atom/1 number/1 integer/1 float/1
 atomic/1 compound/1 callable/1 is_list/1 ground/1 string/1 functor/3 arg/3 copy_term/2 compare/3 call/1 call/2 call/3 call/4 call/5
 once/1 ignore/1 catch/3 throw/1 forall/2 findall/3 findall/4 bagof/3 setof/3 aggregate_all/3 assert/1 asserta/1 assertz/1
 retract/1 retractall/1 clause/2 current_predicate/1 recorded/3 nb_getval/2 b_getval/2 write/1 writeln/1 writeq/1 print/1 nl/0
 format/1 format/2 read/1 repeat/0 halt/0 atom_codes/2 atom_chars/2 atom_length/2 atom_concat/3 atom_number/2 atom_string/2
 sub_atom/5 char_code/2 char_type/2 number_codes/2 name/2 term_to_atom/2 upcase_atom/2 atomic_list_concat/2
 atomic_list_concat/3 string_concat/3 string_chars/2 string_codes/2 succ/2 plus/3 between/3 length/2 member/2 memberchk/2
 append/2 append/3 reverse/2 nth0/3 nth1/3 last/2 select/3 delete/3 subtract/3 intersection/3 union/3 subset/2 permutation/2
 flatten/2 sort/2 sort/4 msort/2 keysort/2 list_to_set/2 sumlist/2 sum_list/2 max_list/2 min_list/2 max_member/2 min_member/2
 numlist/3 maplist/2 maplist/3 maplist/4 include/3 exclude/3 foldl/4 random/1 random_between/3 unify_with_occurs_check/2 ins/2
 #=/2 #\=/2 #</2 #>/2 #=</2 #>=/2 `

func (p Predicate) belongsToProlog() bool {
	entry := " " + p.Name + "/" + strconv.Itoa(p.Arity)
	return strings.Contains(prologPredicates, entry+" ") || strings.Contains(prologPredicates, entry+"\n")
}
