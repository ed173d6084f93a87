package circuit

import (
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// Encoding is one copy of a circuit in clauses. Certificates depend on its numbering, which
// docs/certificates.md specifies, so that must not change within a format version.
type Encoding struct {
	// Inputs has a literal for each input.
	Inputs []sat.Lit
	nodes  []sat.Lit
}

// Of returns the literal that is equivalent to a formula of the circuit.
func (e Encoding) Of(f prop.Formula) sat.Lit {
	if f.Negated() {
		return -e.nodes[f.Node()]
	}
	return e.nodes[f.Node()]
}

// Encode adds Tseitin's clauses for the circuit, with one new variable for each node, in order.
func (c *Circuit) Encode(sink sat.Sink) Encoding {
	e := Encoding{Inputs: make([]sat.Lit, len(c.Inputs)), nodes: make([]sat.Lit, c.Len())}
	for node := range e.nodes {
		c.define(sink, e, prop.NodeFormula(node))
	}
	return e
}

// define gives a node a new variable in an encoding that has its operands.
func (c *Circuit) define(sink sat.Sink, e Encoding, f prop.Formula) {
	gate := sink.NewVar()
	e.nodes[f.Node()] = gate
	switch operands := c.Operands(f); c.Op(f) {
	case prop.OpFalse:
		sink.Add(-gate)
	case prop.OpVar:
		e.Inputs[c.Variable(f)] = gate
	case prop.OpAnd:
		long := append(make([]sat.Lit, 0, 1+len(operands)), gate)
		for _, operand := range operands {
			sink.Add(-gate, e.Of(operand))
			long = append(long, -e.Of(operand))
		}
		sink.Add(long...)
	case prop.OpXor:
		a, b := e.Of(operands[0]), e.Of(operands[1])
		sink.Add(-gate, a, b)
		sink.Add(-gate, -a, -b)
		sink.Add(gate, -a, b)
		sink.Add(gate, a, -b)
	}
}

// EncodeWithRules is Encode for a pattern in which all roots but the first hold.
func (c *Circuit) EncodeWithRules(sink sat.Sink) Encoding {
	e := c.Encode(sink)
	for _, rule := range c.Roots[1:] {
		sink.Add(e.Of(rule))
	}
	return e
}

// ExtendChain encodes one more pattern of an alternating chain (Definition 1.3.4), at or above the
// last one. The first root of the circuit is the query, which holds in the first, third, … pattern.
// Any other roots hold in all.
func (c *Circuit) ExtendChain(sink sat.Sink, chain []Encoding) []Encoding {
	next := c.EncodeWithRules(sink)
	sink.Add(next.Of(c.Roots[0].NotIf(len(chain)%2 == 1)))
	if len(chain) > 0 {
		for i, below := range chain[len(chain)-1].Inputs {
			sink.Add(-below, next.Inputs[i])
		}
	}
	return append(chain, next)
}

// ChainCNF returns clauses that are satisfiable iff the query has dimension above k, which is iff it
// has an alternating chain of 2k+1 patterns, and the encodings of those patterns.
func (c *Circuit) ChainCNF(k int) (*sat.CNF, []Encoding) {
	cnf := new(sat.CNF)
	var chain []Encoding
	for range 2*k + 1 {
		chain = c.ExtendChain(cnf, chain)
	}
	return cnf, chain
}
