package prop

import "github.com/thetakit/thetakit/source"

// A cardinality constraint is a sequential counter. Cell (i, j) says that at least j of the operands
// from i on hold, and is operand i & cell (i+1, j-1) | cell (i+1, j). No operand is negated, so at_least
// of monotone operands is a monotone factor as written. Only the cells that the result depends on are made,
// which are k(n-k+1), and counters over the same operands share theirs.

const (
	// maxCounterNodes limits the graph of a query that has a counter.
	maxCounterNodes = 5_000_000
	// maxCounterCells limits the work on all counters, including the cells that they share.
	maxCounterCells = 20_000_000
)

type cardinality uint8

const (
	atLeast cardinality = iota
	atMost
	exactly
)

var cardinalityNames = []string{atLeast: "at_least", atMost: "at_most", exactly: "exactly"}

func (d *draft) count(kind cardinality, k int64, operands []Formula, at source.Position) Formula {
	k = min(k, int64(len(operands))+1) // so k+1 cannot overflow
	switch kind {
	case atLeast:
		return d.counter(k, operands, at)
	case atMost:
		return d.counter(k+1, operands, at).Not()
	}
	return d.query.Graph.And(d.counter(k, operands, at), d.counter(k+1, operands, at).Not())
}

// counter returns the formula that at least k operands hold.
func (d *draft) counter(k int64, operands []Formula, at source.Position) Formula {
	g, n := d.query.Graph, int64(len(operands))
	switch {
	case k <= 0:
		return True
	case k > n:
		return False
	case k == 1:
		return g.Or(operands...)
	case k == n:
		return g.And(operands...)
	}
	cells := k * (n - k + 1)
	d.counterCells += cells
	if int64(g.Len())+2*cells > maxCounterNodes {
		d.refuse(at, "counting to %d among %d operands passes the limit of %d gates", k, n, maxCounterNodes)
	} else if d.counterCells > maxCounterCells {
		d.refuse(at, "the counters of the query together pass the limit of %d cells", maxCounterCells)
	}
	if d.err != nil {
		return False
	}
	row := make([]Formula, k+1)
	row[0] = True
	for i := n - 1; i >= 0; i-- {
		for j := min(k, n-i); j >= max(1, k-i); j-- {
			row[j] = g.Or(g.And(operands[i], row[j-1]), row[j])
		}
	}
	return row[k]
}

// AtLeast returns the formula that k or more of the operands hold. It has about 2k(n-k+1) gates for n operands, and negates none of them.
func (b *Builder) AtLeast(k int, operands ...Formula) Formula { return b.counted(atLeast, k, operands) }

// AtMost returns the negation of AtLeast for k+1.
func (b *Builder) AtMost(k int, operands ...Formula) Formula { return b.counted(atMost, k, operands) }

// Exactly returns the conjunction of AtLeast and AtMost.
func (b *Builder) Exactly(k int, operands ...Formula) Formula { return b.counted(exactly, k, operands) }

func (b *Builder) counted(kind cardinality, k int, operands []Formula) Formula {
	for _, f := range operands {
		if !b.owns(f) {
			return False
		}
	}
	return b.count(kind, int64(k), operands, nowhere)
}
