package prolog

import (
	"cmp"
	"math"
	"unicode/utf8"
)

// smallValue evaluates the commonest patterns without building them. Operands within 32 bits cannot overflow.
func smallValue(t term, slots []term) (value int64, ok bool) {
	switch t := t.(type) {
	case integer:
		return int64(t), true
	case slot:
		i, isInteger := deref(slots[t]).(integer)
		return int64(i), isInteger
	case *pattern:
		if len(t.args) != 2 {
			return 0, false
		}
		x, isSmall := smallValue(t.args[0], slots)
		y, isOtherSmall := smallValue(t.args[1], slots)
		if !isSmall || !isOtherSmall || !isShort(x) || !isShort(y) {
			return 0, false
		}
		switch t.functor.name {
		case "+":
			return x + y, true
		case "-":
			return x - y, true
		case "*":
			return x * y, true
		case "mod":
			if x >= 0 && y > 0 {
				return x % y, true
			}
		}
	}
	return 0, false
}

func isShort(x int64) bool { return math.MinInt32 <= x && x <= math.MaxInt32 }

// evaluate takes the arguments of a function from right to left, as SWI-Prolog does: that decides which error is raised.
func (m *Machine) evaluate(t term) (number, bool) {
	value, isNumber := numberOf(t)
	if isNumber && value.big == nil {
		return value, true
	}
	type open struct {
		function *compound
		left     int // how many of its arguments have no value yet
	}
	var pathRoom [8]open
	var valueRoom [8]number
	path, values := pathRoom[:0], valueRoom[:0]
	for m.spend(2 * stepsPerCell) {
		c, isCompound := t.(*compound)
		if isCompound && !c.is(listCell, 2) {
			path = append(path, open{c, len(c.args)})
		} else {
			values = append(values, m.constantValue(t))
		}
		for m.isRunning() && len(path) > 0 && path[len(path)-1].left == 0 {
			function := path[len(path)-1].function
			first := len(values) - len(function.args)
			values, path = append(values[:first], m.apply(function, values[first:])), path[:len(path)-1]
		}
		if !m.isRunning() {
			break
		}
		if len(path) == 0 {
			return values[0], true
		}
		top := &path[len(path)-1]
		top.left--
		t = deref(top.function.args[top.left])
	}
	return number{}, false
}

func (m *Machine) isRunning() bool { return m.ball == nil && m.err == nil }

var namedNumbers = map[string]number{
	"pi": inexact(math.Pi), "e": inexact(math.E), "inf": inexact(math.Inf(1)), "nan": inexact(math.NaN()),
	"epsilon": inexact(0x1p-52),
}

func (m *Machine) constantValue(t term) number {
	switch t := t.(type) {
	case *atom:
		value, ok := namedNumbers[t.name]
		if !ok {
			m.unknownFunction(t, 0)
		}
		return value
	case text:
		return m.characterValue(string(t), t)
	case *compound:
		first, isAtom := deref(t.args[0]).(*atom)
		code, isInteger := deref(t.args[0]).(integer)
		switch {
		case !isAtom && (!isInteger || code < 0):
			m.typeError("character", deref(t.args[0]))
		case !isA[emptyList](deref(t.args[1])):
			m.raise(structure("type_error", emptyList{}, t))
		case isAtom:
			return m.characterValue(first.name, first)
		}
		return whole(int64(code))
	}
	value, ok := numberOf(t)
	if !ok {
		m.typeError("evaluable", t)
	}
	m.spend(stepsPerCell * value.words())
	return value
}

func (m *Machine) characterValue(s string, culprit term) number {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 || size < len(s) {
		m.typeError("character", culprit)
	}
	return whole(int64(r))
}

// unknownFunction tells what SWI-Prolog may evaluate, depending on its build, which stops the machine, from what is an error there too.
func (m *Machine) unknownFunction(name *atom, arity int) {
	indicator := name.name + "/" + exportLeaf(integer(arity)).Name
	switch indicator {
	case "random/1", "random_float/0", "cputime/0", "realtime/0", "rationalize/1", "powm/3", "nexttoward/2", "roundtoward/2", "getbit/2", "lsb/1", "popcount/1",
		"log2/1", "log/2", "cot/1", "acot/1", "trunc/1", "succ/1", "plus/2", "max_integer/0", "min_integer/0":
		m.unsupported("the arithmetic function " + indicator)
	default:
		m.typeError("evaluable", structure("/", name, integer(arity)))
	}
}

// apply takes the values of the arguments with the last one first.
func (m *Machine) apply(function *compound, values []number) (result number) {
	known := false
	switch len(values) {
	case 1:
		result, known = m.unary(function.functor.name, values[0])
	case 2:
		result, known = m.binary(function.functor.name, values[1], values[0])
	}
	if !known {
		m.unknownFunction(function.functor, len(values))
	}
	return result
}

func is(m *Machine, args []term) bool {
	if isA[integer](args[1]) {
		return m.unify(args[0], args[1])
	}
	value, ok := m.evaluate(args[1])
	return ok && m.unify(args[0], value.term())
}

// comparison makes a test such as < from the orders that it accepts. Only =\= holds of NaN.
func comparison(accepts func(order int) bool) builtin {
	return func(m *Machine, args []term) bool {
		switch x := args[0].(type) {
		case integer:
			y, ok := args[1].(integer)
			if ok {
				return accepts(cmp.Compare(x, y))
			}
		case float:
			y, ok := args[1].(float)
			if ok && !math.IsNaN(x.value()-y.value()) {
				return accepts(cmp.Compare(x.value(), y.value()))
			}
		}
		x, ok := m.evaluate(args[0])
		if !ok {
			return false
		}
		y, ok := m.evaluate(args[1])
		if x.isNaN() || y.isNaN() {
			return ok && accepts(-1) && accepts(1)
		}
		return ok && accepts(x.compare(y))
	}
}
