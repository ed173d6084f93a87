package syntax

// Priorities that the reader and the printer agree on.
const (
	clausePriority   = 1200
	commaPriority    = 1000
	argumentPriority = 999
)

// operator gives the priority of an operator and the highest priorities of its operands.
// The zero value stands for a name that is not an operator.
type operator struct {
	priority, left, right int
}

func xfx(priority int) operator { return operator{priority, priority - 1, priority - 1} }
func xfy(priority int) operator { return operator{priority, priority - 1, priority} }
func yfx(priority int) operator { return operator{priority, priority, priority - 1} }

// standardInfix is SWI-Prolog's table.
func standardInfix(name string) operator {
	switch name {
	case ",":
		return xfy(commaPriority)
	case ":-", "-->", "=>":
		return xfx(clausePriority)
	case "|":
		return xfy(1105)
	case ";":
		return xfy(1100)
	case "->", "*->":
		return xfy(1050)
	case ":=":
		return xfx(800)
	case "=", `\=`, "==", `\==`, "@<", "@>", "@=<", "@>=", "=..", "is", "=:=", `=\=`, "<", ">", "=<", ">=",
		"=@=", `\=@=`, "as", ">:<", ":<":
		return xfx(700)
	case ":":
		return xfy(600)
	case "+", "-", `/\`, `\/`:
		return yfx(500)
	case "*", "/", "//", "mod", "rem", "div", "rdiv", "<<", ">>", "xor":
		return yfx(400)
	case "**":
		return xfx(200)
	case "^":
		return xfy(200)
	}
	return operator{}
}

// isPortableInfix reports whether Prolog systems, and the versions of SWI-Prolog, agree on the operator.
// The printer writes any other as name(a,b).
func isPortableInfix(name string) bool {
	switch name {
	case "|", ":", "xor", ":=", "as", ">:<", ":<", "=>":
		return false
	}
	return standardInfix(name).priority > 0
}

// standardPrefix is SWI-Prolog's table, and the two operators of isExtension.
func standardPrefix(name string) operator {
	switch name {
	case ":-", "?-":
		return xfx(clausePriority)
	case "dynamic", "discontiguous", "initialization", "multifile", "table", "meta_predicate", "public",
		"module_transparent", "volatile", "thread_local", "thread_initialization":
		return xfx(1150)
	case `\+`, "not":
		return xfy(900)
	case "#":
		return xfy(500)
	case "-", "+", `\`:
		return xfy(200)
	case "$":
		return xfx(1)
	}
	return operator{}
}

// isExtension reports whether the name is a prefix operator here but not in SWI-Prolog: #, which modes need,
// and not, which older data sets use. It acts as one only where SWI-Prolog would see a syntax error.
func (o *operators) isExtension(name string) bool {
	_, declared := o.prefix[name]
	return !declared && (name == "#" || name == "not")
}

// operators is the standard table, with the changes that a file has declared by op/3.
type operators struct {
	infix, prefix, postfix map[string]operator
}

func (o *operators) asInfix(name string) operator {
	if op, ok := o.infix[name]; ok {
		return op
	}
	return standardInfix(name)
}

func (o *operators) asPrefix(name string) operator {
	if op, ok := o.prefix[name]; ok {
		return op
	}
	return standardPrefix(name)
}

// declare applies op(priority, shape, name), and reports whether the shape is a known one.
func (o *operators) declare(priority int, shape, name string) bool {
	if o.infix == nil {
		o.infix, o.prefix, o.postfix = map[string]operator{}, map[string]operator{}, map[string]operator{}
	}
	switch shape {
	case "xfx":
		o.infix[name] = xfx(priority)
	case "xfy":
		o.infix[name] = xfy(priority)
	case "yfx":
		o.infix[name] = yfx(priority)
	case "fx":
		o.prefix[name] = xfx(priority)
	case "fy":
		o.prefix[name] = xfy(priority)
	case "xf":
		o.postfix[name] = xfx(priority)
	case "yf":
		o.postfix[name] = yfx(priority)
	default:
		return false
	}
	return true
}

// declareConstraints adds the operators of library(clpfd), so that a background which uses it
// can be read, and its other predicates used.
func (o *operators) declareConstraints() {
	for _, name := range []string{"#=", `#\=`, "#<", "#>", "#=<", "#>=", "in", "ins"} {
		o.declare(700, "xfx", name)
	}
	o.declare(450, "xfx", "..")
}
