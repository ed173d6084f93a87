package prop

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Let is a name for a formula that other formulas use.
type Let struct {
	Name    string `json:"name"`
	Formula string `json:"formula"`
}

// Format writes a formula in the query language, with ASCII operators and the names of the
// predicates. Shared parts are written out each time; Print avoids that.
func (q *Query) Format(f Formula) string {
	p := printer{query: q}
	return p.format(f)
}

// fitsAsTree reports whether a formula has at most so many nodes, with shared parts counted each time.
func (g *Graph) fitsAsTree(f Formula, most int) bool {
	nodes := []Formula{f}
	for i := 0; i < len(nodes); i++ {
		if len(nodes)+len(g.Operands(nodes[i])) > most {
			return false
		}
		nodes = append(nodes, g.Operands(nodes[i])...)
	}
	return true
}

// Print writes formulas in space that is linear in their graph. A shared part gets a name, unless
// it is short. The names come in dependency order, and differ from all names of the query.
func (q *Query) Print(roots ...Formula) (lets []Let, formulas []string) { return q.print(nil, roots) }

// PrintNamed is Print, except that each part that is one of the Definitions is defined under its own name.
func (q *Query) PrintNamed(roots ...Formula) (lets []Let, formulas []string) {
	return q.print(q.definedNames(), roots)
}

// Brief writes formulas with the names of the Definitions, and no others. One that takes more than so many bytes is "".
func (q *Query) Brief(most int, roots ...Formula) (formulas []string) {
	p := printer{query: q, names: q.definedNames(), most: most}
	for _, f := range roots {
		text := p.format(f)
		if len(text) > most {
			text = ""
		}
		formulas = append(formulas, text)
	}
	return formulas
}

// Named is a formula with the name that let gave to it.
type Named struct {
	Name    string
	Formula Formula
}

// Definitions lists the names that let gave to formulas with an operator, parts before the whole.
// Of several names for a formula or its negation, it has the first in the alphabet.
func (q *Query) Definitions() (all []Named) {
	for name, f := range q.lets {
		if q.letGraph == q.Graph && q.Graph.Operands(f) != nil {
			all = append(all, Named{name, f})
		}
	}
	slices.SortFunc(all, func(a, b Named) int { return cmp.Or(a.Formula.Node()-b.Formula.Node(), cmp.Compare(a.Name, b.Name)) })
	return slices.CompactFunc(all, func(a, b Named) bool { return a.Formula.Node() == b.Formula.Node() })
}

func (q *Query) definedNames() map[Formula]string {
	names := map[Formula]string{}
	for _, d := range q.Definitions() {
		names[d.Formula] = d.Name
	}
	return names
}

func (q *Query) print(own map[Formula]string, roots []Formula) (lets []Let, formulas []string) {
	const short = 4     // literals, which are quicker to read than a name is to look up
	const deepest = 500 // levels in one formula, well within what parsers take
	g := q.Graph
	uses, negatedUses := make([]int, g.Len()), make([]int, g.Len())
	// use counts one occurrence. The operands of a disjunction are written under its negation.
	use := func(f Formula) {
		uses[f.Node()]++
		if f.Negated() {
			negatedUses[f.Node()]++
		}
	}
	usual := func(node int) Formula {
		f := NodeFormula(node)
		return f.NotIf(own[f] == "" && (own[f.Not()] != "" || 2*negatedUses[node] > uses[node]))
	}
	for _, f := range roots {
		use(f)
	}
	for node := g.Len() - 1; node > 0; node-- {
		if f := usual(node); uses[node] > 0 {
			for _, operand := range g.Operands(f) {
				use(operand.NotIf(f.Negated() && g.Op(f) == OpAnd))
			}
		}
	}
	p := printer{query: q, names: map[Formula]string{}}
	prefix, made := q.unusedPrefix(), 0
	size, depth := make([]int, g.Len()), make([]int, g.Len())
	for node := range size {
		f := usual(node)
		for _, operand := range g.Operands(f) {
			size[node] += max(size[operand.Node()], 1)
			depth[node] = max(depth[node], depth[operand.Node()]+1)
		}
		name := own[f]
		if name == "" && (uses[node] > 1 && size[node] > short || uses[node] > 0 && depth[node] > deepest) {
			made++
			name = prefix + strconv.Itoa(made)
		}
		if name != "" && uses[node] > 0 {
			lets = append(lets, Let{name, p.format(f)})
			p.names[f], size[node], depth[node] = name, 1, 0
		}
	}
	for _, f := range roots {
		formulas = append(formulas, p.format(f))
	}
	return lets, formulas
}

// unusedPrefix returns letters that no name of the query has before a number.
func (q *Query) unusedPrefix() string {
	taken := map[string]bool{}
	for _, p := range q.Predicates {
		taken[strings.ToLower(strings.TrimRight(p.Name, "0123456789"))] = true
	}
	for name := range q.lets {
		taken[strings.ToLower(strings.TrimRight(name, "0123456789"))] = true
	}
	prefix := "d"
	for taken[prefix] {
		prefix += "_"
	}
	return prefix
}

type printer struct {
	query *Query
	names map[Formula]string
	out   []byte
	// most, if positive, is the length past which the rest of a formula is left out.
	most int
}

func (p *printer) format(f Formula) string {
	p.out = p.out[:0]
	p.write(f, iffToken)
	return string(p.out)
}

// write adds parentheses if the operator of f is looser than the one around it.
func (p *printer) write(f Formula, around token) {
	g := p.query.Graph
	switch {
	case p.most > 0 && len(p.out) > p.most:
		return
	case p.names[f] != "":
		p.out = append(p.out, p.names[f]...)
		return
	case p.names[f.Not()] != "" || g.Op(f) == OpVar && f.Negated():
		p.out = append(p.out, '!')
		p.write(f.Not(), notToken)
		return
	case g.Op(f) == OpVar:
		p.out = append(p.out, p.query.Predicates[g.Variable(f)].Name...)
		return
	case g.Op(f) == OpFalse:
		p.out = strconv.AppendBool(p.out, f == True)
		return
	case g.Marked(f):
		if f.Negated() {
			p.out = append(p.out, '!')
		}
		p.out = append(p.out, '[')
		p.write(g.Operands(f)[0], iffToken)
		p.out = append(p.out, ']')
		return
	}
	operator, separator := andToken, " & "
	if g.Op(f) == OpXor {
		operator, separator = xorToken, " ^ "
	} else if f.Negated() {
		operator, separator = orToken, " | "
	}
	if operator < around {
		p.out = append(p.out, '(')
	}
	operands := g.Operands(f)
	for i, operand := range operands {
		if i > 0 {
			p.out = append(p.out, separator...)
		}
		// The negation of an exclusive or goes to one operand, and to a gate if there is one: it was likely a disjunction.
		takesSign := operator == orToken || i == 0 == (g.Op(operands[0]) == OpAnd)
		p.write(operand.NotIf(f.Negated() && takesSign), operator)
	}
	if operator < around {
		p.out = append(p.out, ')')
	}
}
