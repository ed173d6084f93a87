package prolog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// maxRecursion is the depth down to which terms are walked by recursion, which is faster. Loops take over below it.
const maxRecursion = 256

// importer turns the reader's terms into the machine's.
type importer struct {
	arena *arena
	// variables has those of the current clause or goal. It is made on demand.
	variables map[string]*variable
	// constants lets the facts of a table share their constants. It may be nil.
	constants map[constant]term
}

type constant struct {
	kind syntax.Kind
	name string
}

func (im *importer) term(t *syntax.Term, depth int) term {
	switch {
	case len(t.Args) == 0:
		return im.leaf(t)
	case depth > maxRecursion:
		return syntax.Fold(*t, func(sub syntax.Term, args []term) term {
			if len(args) == 0 {
				return im.leaf(&sub)
			}
			return digested(&compound{functor: im.arena.atom(sub.Name), args: slices.Clone(args)})
		})
	}
	c := im.arena.compound(im.arena.atom(t.Name), len(t.Args))
	for i := range t.Args {
		c.args[i] = im.term(&t.Args[i], depth+1)
	}
	return digested(c)
}

// digested gives c its digest, if all its arguments have one.
func digested(c *compound) *compound {
	digest := c.key()
	for _, arg := range c.args {
		part := digestOf(arg)
		if part == 0 {
			return c
		}
		digest = mix(digest*31 + part)
	}
	c.digest = digest
	return c
}

// digestOf returns a hash of the whole of t, or 0 unless t is known to be ground.
func digestOf(t term) uint64 {
	switch t := t.(type) {
	case *compound:
		return t.digest
	case *pattern:
		return 0
	}
	return t.key()
}

func (im *importer) leaf(t *syntax.Term) term {
	switch {
	case t.Kind == syntax.Variable:
		return im.variable(t.Name)
	case im.constants == nil && t.Kind == syntax.Symbol:
		return im.arena.atom(t.Name)
	case im.constants == nil:
		return importConstant(t)
	}
	shared := im.constants[constant{t.Kind, t.Name}]
	if shared == nil {
		shared = importConstant(t)
		im.constants[constant{t.Kind, t.Name}] = shared
	}
	return shared
}

func (im *importer) variable(name string) *variable {
	if im.variables == nil {
		im.variables = map[string]*variable{}
	}
	v := im.variables[name]
	if v == nil {
		v = &variable{age: int64(len(im.variables))}
		im.variables[name] = v
	}
	return v
}

func importConstant(t *syntax.Term) term {
	switch t.Kind {
	case syntax.Integer, syntax.Rational:
		value, err := strconv.Atoi(t.Name)
		if err != nil {
			return exact(t.Rat()).term()
		}
		return integer(value)
	case syntax.Float:
		return newFloat(t.Float64())
	case syntax.String:
		return text(t.Name)
	case syntax.EmptyList:
		return emptyList{}
	default:
		return newAtom(t.Name)
	}
}

// export turns a term into one of the reader's. The result is of no use if the machine has stopped.
func (m *Machine) export(t term) syntax.Term {
	t = deref(t)
	if !isA[*compound](t) {
		return exportLeaf(t)
	}
	type row struct {
		from []term
		to   []syntax.Term
	}
	root := make([]syntax.Term, 1)
	for rows := []row{{[]term{t}, root}}; len(rows) > 0; {
		top := &rows[len(rows)-1]
		from, to := deref(top.from[0]), &top.to[0]
		top.from, top.to = top.from[1:], top.to[1:]
		if len(top.from) == 0 {
			rows = rows[:len(rows)-1]
		}
		c, ok := from.(*compound)
		switch {
		case !ok:
			*to = exportLeaf(from)
		case !m.spend(2 * stepsPerCell * len(c.args)):
			return syntax.Term{}
		default:
			*to = syntax.Term{Name: c.functor.name, Args: make([]syntax.Term, len(c.args))}
			rows = append(rows, row{c.args, to.Args})
		}
	}
	return root[0]
}

func exportLeaf(t term) syntax.Term {
	switch t := t.(type) {
	case *atom:
		return syntax.Term{Name: t.name}
	case *variable:
		return syntax.Var("_" + strconv.FormatInt(t.age, 10))
	case integer:
		return syntax.IntTerm(int64(t))
	case float:
		return syntax.FloatTerm(t.value())
	case text:
		return syntax.Term{Kind: syntax.String, Name: string(t)}
	case ratio:
		if t.isInteger() {
			return syntax.Term{Kind: syntax.Integer, Name: t.value().Num().String()}
		}
		return syntax.Term{Kind: syntax.Rational, Name: strings.Replace(t.value().String(), "/", "r", 1)}
	}
	return syntax.List()
}
