package prolog

import (
	"sync"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// table has consecutive clauses of one predicate. All that is derived from them is made on demand.
type table struct {
	name   syntax.Predicate
	module *module
	source []syntax.Clause

	compiled sync.Once
	all      *group
}

// candidates returns the clauses that may match a call, in their order.
func (t *table) candidates(args []term) []entry {
	t.compiled.Do(t.compile)
	if len(t.all.entries) <= shortScan {
		return t.all.entries
	}
	return t.all.narrow(args)
}

func (t *table) compile() {
	arity := t.name.Arity
	t.all = newGroup(make([]entry, len(t.source)), nil, arity)
	clauses, heads := make([]clause, len(t.source)), make([]term, arity*len(t.source))
	im := importer{arena: &arena{}}
	if len(t.source) > shortScan {
		im.constants = map[constant]term{}
	}
	for i, source := range t.source {
		im.variables = nil
		c := &clauses[i]
		c.head, heads = heads[:arity], heads[arity:]
		for place := range c.head {
			c.head[place] = im.term(&source.Head[0].Args[place], 0)
		}
		t.all.entries[i] = entry{signatureOf(c.head), c}
		if len(source.Body) > 0 || im.variables != nil {
			t.compileRule(c, source.Body, &im)
		}
	}
}
