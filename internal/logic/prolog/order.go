package prolog

import (
	"cmp"
	"slices"
	"strings"
)

// The ranks of the standard order of terms.
const (
	variableRank = iota
	numberRank
	textRank
	emptyListRank
	atomRank
	compoundRank
)

func rankOf(t term) int {
	switch t.(type) {
	case *variable:
		return variableRank
	case text:
		return textRank
	case emptyList:
		return emptyListRank
	case *atom:
		return atomRank
	case *compound:
		return compoundRank
	}
	return numberRank
}

// compare orders terms in the standard order.
func (m *Machine) compare(a, b term) int {
	var room [8]rowPair
	for rows := room[:0]; m.spend(stepsPerVisit); {
		a, b = deref(a), deref(b)
		order := compareFunctors(a, b)
		if order != 0 {
			return order
		}
		x, isCompound := a.(*compound)
		if isCompound && a != b {
			rows = append(rows, rowPair{x.args, b.(*compound).args})
		}
		if len(rows) == 0 {
			break
		}
		var left, right *term
		left, right, rows = takePair(rows)
		a, b = *left, *right
	}
	return 0
}

func compareFunctors(a, b term) int {
	order := cmp.Compare(rankOf(a), rankOf(b))
	if order != 0 {
		return order
	}
	switch x := a.(type) {
	case *variable:
		return cmp.Compare(x.age, b.(*variable).age)
	case text:
		return cmp.Compare(x, b.(text))
	case emptyList:
		return 0
	case *atom:
		return strings.Compare(x.name, b.(*atom).name)
	case *compound:
		y := b.(*compound)
		return cmp.Or(cmp.Compare(len(x.args), len(y.args)), strings.Compare(x.functor.name, y.functor.name))
	}
	x, _ := numberOf(a)
	y, _ := numberOf(b)
	order = x.compare(y)
	switch {
	case order != 0:
		return order
	case x.isFloat && y.isFloat:
		return cmp.Compare(int64(a.(float)), int64(b.(float))) // -0.0 comes before 0.0
	case x.isFloat:
		return -1
	case y.isFloat:
		return 1
	}
	return 0
}

// ordered makes a test such as @< from the orders that it accepts.
func ordered(accepts func(order int) bool) builtin {
	return func(m *Machine, args []term) bool { return accepts(m.compare(args[0], args[1])) }
}

var orderNames = [...]*atom{newAtom("<"), newAtom("="), newAtom(">")}

func compare3(m *Machine, args []term) bool {
	given, isAtom := args[0].(*atom)
	switch {
	case isAtom && !slices.ContainsFunc(orderNames[:], given.equals):
		return m.domainError("order", given)
	case !isAtom && !isA[*variable](args[0]):
		return m.typeError("atom", args[0])
	}
	return m.unify(args[0], orderNames[1+m.compare(args[1], args[2])])
}

// sortList sorts by the argument at a place, or by the whole term for place 0. Equal members keep their order.
func (m *Machine) sortList(list, result term, place, direction int, unique bool) bool {
	members, ok := m.members(list)
	if !ok {
		return false
	}
	type keyed struct {
		key, member term
		position    int
	}
	rows := make([]keyed, len(members))
	for i, member := range members {
		rows[i] = keyed{member, member, i}
		c, isCompound := member.(*compound)
		switch {
		case place == 0:
		case !isCompound:
			return m.typeError("compound", member)
		case place > len(c.args):
			return m.raise(structure("existence_error", newAtom("argument"), integer(place), member))
		default:
			rows[i].key = c.args[place-1]
		}
	}
	slices.SortFunc(rows, func(a, b keyed) int { return cmp.Or(direction*m.compare(a.key, b.key), a.position-b.position) })
	if unique {
		rows = slices.CompactFunc(rows, func(a, b keyed) bool { return m.compare(a.key, b.key) == 0 })
	}
	for i, row := range rows {
		members[i] = row.member
	}
	return m.unify(result, listOf(members[:len(rows)]))
}

func sort4(m *Machine, args []term) bool {
	place, ok := m.natural(args[0])
	if !ok {
		return false
	}
	order, isAtom := args[1].(*atom)
	if !isAtom {
		return m.typeError("atom", args[1])
	}
	switch order.name {
	case "@<", "@=<", "<", "=<":
		return m.sortList(args[2], args[3], place, 1, !strings.Contains(order.name, "="))
	case "@>", "@>=", ">", ">=":
		return m.sortList(args[2], args[3], place, -1, !strings.Contains(order.name, "="))
	}
	return m.domainError("order", order)
}

func keysort(m *Machine, args []term) bool {
	members, ok := m.members(args[0])
	for _, member := range members {
		if operands(member, "-") == nil {
			return m.typeError("pair", member)
		}
	}
	return ok && m.sortList(args[0], args[1], 1, 1, false)
}
