package prolog

import "math"

// builtin is a predicate with at most one answer. No argument is a bound variable when it starts, and it may not keep the slice.
type builtin func(m *Machine, args []term) bool

// builtins has the predicates that are written in Go. Those whose names start with $ serve the library.
func builtins() map[string]builtin {
	less := func(order int) bool { return order < 0 }
	greater := func(order int) bool { return order > 0 }
	atMost := func(order int) bool { return order <= 0 }
	atLeast := func(order int) bool { return order >= 0 }
	equal := func(order int) bool { return order == 0 }
	unequal := func(order int) bool { return order != 0 }
	return map[string]builtin{
		"=/2":     func(m *Machine, args []term) bool { return m.unify(args[0], args[1]) },
		`\=/2`:    func(m *Machine, args []term) bool { return !m.unifiable(args[0], args[1]) },
		"throw/1": throw1,

		"var/1":      typeTest(isA[*variable]),
		"nonvar/1":   typeTest(func(t term) bool { return !isA[*variable](t) }),
		"atom/1":     typeTest(isA[*atom]),
		"string/1":   typeTest(isA[text]),
		"float/1":    typeTest(isA[float]),
		"compound/1": typeTest(isA[*compound]),
		"integer/1":  typeTest(isInteger),
		"rational/1": typeTest(func(t term) bool { return isA[integer](t) || isA[ratio](t) }),
		"number/1":   typeTest(func(t term) bool { return rankOf(t) == numberRank }),
		"atomic/1":   typeTest(isAtomic),
		"callable/1": typeTest(func(t term) bool { return isA[*atom](t) || isA[*compound](t) }),
		"is_list/1":  isList,
		"ground/1":   ground,

		"is/2": is,
		"</2":  comparison(less), ">/2": comparison(greater), "=</2": comparison(atMost),
		">=/2": comparison(atLeast), "=:=/2": comparison(equal), `=\=/2`: comparison(unequal),

		"compare/3": compare3,
		"@</2":      ordered(less), "@>/2": ordered(greater), "@=</2": ordered(atMost),
		"@>=/2": ordered(atLeast), "==/2": ordered(equal), `\==/2`: ordered(unequal),
		"sort/2":    func(m *Machine, args []term) bool { return m.sortList(args[0], args[1], 0, 1, true) },
		"msort/2":   func(m *Machine, args []term) bool { return m.sortList(args[0], args[1], 0, 1, false) },
		"sort/4":    sort4,
		"keysort/2": keysort,

		"functor/3":        functor3,
		"=../2":            univ,
		"copy_term/2":      func(m *Machine, args []term) bool { return m.unify(args[1], m.copyOf(args[0])) },
		"term_variables/2": termVariables,
		"$arg/3":           nthArgument,
		"$skip_list/3":     skipList3,

		"atom_codes/2":    spelling(asAtom, asCodes),
		"atom_chars/2":    spelling(asAtom, asChars),
		"atom_string/2":   conversion(asAtom, asString),
		"string_codes/2":  conversion(asString, asCodes),
		"string_chars/2":  conversion(asString, asChars),
		"name/2":          spelling(asNumberOrAtom, asCodes),
		"upcase_atom/2":   upperCase(asAtom),
		"downcase_atom/2": lowerCase(asAtom),
		"string_upper/2":  upperCase(asString),
		"string_lower/2":  lowerCase(asString),
		"atom_length/2":   textLength,
		"string_length/2": textLength,
		"char_code/2":     charCode,
		"split_string/4":  splitString,
		"$parse_number/2": parseNumber2,
		"$substring/4":    substring,
		"$join/3":         join,
		"$split/3":        split,

		"$unsupported/1": func(m *Machine, args []term) bool { return m.unsupported(exportLeaf(args[0]).Name) },
	}
}

func throw1(m *Machine, args []term) bool {
	if isA[*variable](args[0]) {
		return m.instantiationError()
	}
	return m.throw(args[0])
}

func typeTest(test func(term) bool) builtin {
	return func(_ *Machine, args []term) bool { return test(args[0]) }
}

func isInteger(t term) bool {
	r, isRatio := t.(ratio)
	return isA[integer](t) || isRatio && r.isInteger()
}

func isAtomic(t term) bool { return !isA[*variable](t) && !isA[*compound](t) }

func isList(m *Machine, args []term) bool {
	_, tail := m.skipList(args[0])
	return isA[emptyList](tail)
}

func skipList3(m *Machine, args []term) bool {
	length, tail := m.skipList(args[1])
	return m.unify(args[0], integer(length)) && m.unify(args[2], tail)
}

func ground(m *Machine, args []term) bool {
	return everyVariable(args[0], m.spend, func(*variable) bool { return false })
}

func termVariables(m *Machine, args []term) bool {
	var found []term
	seen := map[*variable]bool{}
	return everyVariable(args[0], m.spend, func(v *variable) bool {
		if !seen[v] {
			seen[v], found = true, append(found, v)
		}
		return m.spend(stepsPerCell)
	}) && m.unify(args[1], listOf(found))
}

// natural returns a count or a place, and raises an error for any other term. No budget reaches the value at which it is capped.
func (m *Machine) natural(t term) (value int, ok bool) {
	n, _ := numberOf(t)
	switch {
	case !isInteger(t):
		return 0, m.typeError("integer", t)
	case n.sign() < 0:
		return 0, m.domainError("not_less_than_zero", t)
	}
	return int(min(n.float(), math.MaxInt32)), true
}

func functor3(m *Machine, args []term) bool {
	switch t := args[0].(type) {
	case *compound:
		return m.unify(args[1], t.functor) && m.unify(args[2], integer(len(t.args)))
	case *variable:
	default:
		return m.unify(args[1], t) && m.unify(args[2], integer(0))
	}
	if !isAtomic(args[1]) {
		return m.typeError("atomic", args[1])
	}
	arity, ok := m.natural(args[2])
	name, isAtom := args[1].(*atom)
	switch {
	case !ok:
		return false
	case arity == 0:
		return m.unify(args[0], args[1])
	case !isAtom:
		return m.typeError("callable", args[1])
	case !m.spend(2 * stepsPerCell * arity):
		return false
	}
	c := newCompound(name, arity)
	for i := range c.args {
		c.args[i] = m.newVariable()
	}
	return m.unify(args[0], c)
}

func nthArgument(m *Machine, args []term) bool {
	_, own := callable(args[1])
	place, _ := args[0].(integer)
	return place >= 1 && int(place) <= len(own) && m.unify(args[2], own[place-1])
}

func univ(m *Machine, args []term) bool {
	switch t := args[0].(type) {
	case *compound:
		return m.spend(2*stepsPerCell*len(t.args)) && m.unify(args[1], listOf(append([]term{t.functor}, t.args...)))
	case *variable:
	default:
		return m.unify(args[1], listOf(args[:1]))
	}
	members, ok := m.members(args[1])
	switch {
	case !ok:
		return false
	case len(members) == 0:
		return m.domainError("non_empty_list", args[1])
	case len(members) == 1 && isAtomic(members[0]):
		return m.unify(args[0], members[0])
	}
	name, isAtom := members[0].(*atom)
	if !isAtom {
		return m.typeError("atom", members[0])
	}
	return m.unify(args[0], &compound{functor: name, args: members[1:]})
}
