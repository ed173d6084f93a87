package prolog

import (
	"sync"
	"sync/atomic"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// table has consecutive clauses of one predicate. All that is derived from them is made on demand.
type table struct {
	name   syntax.Predicate
	module *module
	source []syntax.Clause

	compiled sync.Once
	entries  []entry
	// byKey and byDigest have an index for each argument.
	byKey, byDigest []atomic.Pointer[index]
}

// entry lets a scan pass over most clauses that cannot match without touching them.
type entry struct {
	signature
	clause *clause
}

// signature has a byte of the key of each of the first eight arguments. The mask is 0 where there is a variable.
type signature struct{ bytes, mask uint64 }

// signatureOf takes arguments that are no bound variables.
func signatureOf(args []term) (s signature) {
	for i, arg := range args[:min(len(args), 8)] {
		key := arg.key()
		if key != 0 {
			s.bytes |= key >> 56 << (8 * i)
			s.mask |= 0xff << (8 * i)
		}
	}
	return s
}

// skip drops the entries before the first that may match.
func (s signature) skip(entries []entry) []entry {
	for i := range entries {
		e := &entries[i]
		if (e.bytes^s.bytes)&e.mask&s.mask == 0 {
			return entries[i:]
		}
	}
	return nil
}

// index has, for each hash of one argument, the clauses that may match, in their order.
type index struct {
	buckets map[uint64][]entry
	// rest has the clauses that may match whatever the hash is.
	rest []entry
}

// shortScan is the number of entries that take about as long to scan as a hash takes to look up.
const shortScan = 16

// candidates returns the fewest clauses that an index offers for a call.
func (t *table) candidates(args []term) []entry {
	t.compiled.Do(t.compile)
	best := t.entries
	for i := 0; i < len(args) && len(best) > shortScan; i++ {
		best = t.narrow(best, &t.byKey[i], i, args[i], term.key)
		if len(best) > shortScan && isA[*compound](args[i]) {
			best = t.narrow(best, &t.byDigest[i], i, args[i], digestOf)
		}
	}
	return best
}

func (t *table) narrow(best []entry, cached *atomic.Pointer[index], place int, arg term, hash func(term) uint64) []entry {
	wanted := hash(arg)
	if wanted == 0 {
		return best
	}
	ix := cached.Load()
	if ix == nil {
		// Goroutines that meet here build equal indexes, so it does not matter whose is kept.
		ix = t.newIndex(place, hash)
		cached.Store(ix)
	}
	bucket, ok := ix.buckets[wanted]
	if !ok {
		bucket = ix.rest
	}
	if len(bucket) < len(best) {
		return bucket
	}
	return best
}

func (t *table) newIndex(place int, hash func(term) uint64) *index {
	// A clause with a variable goes into every bucket. Beyond this many copies of the table, scanning is the lesser evil.
	const maxCopies = 8
	ix := &index{buckets: map[uint64][]entry{}}
	room := maxCopies * len(t.entries)
	for _, e := range t.entries {
		key := hash(e.clause.head[place])
		if key == 0 {
			ix.rest = append(ix.rest, e)
			room -= len(ix.buckets)
			for other, bucket := range ix.buckets {
				ix.buckets[other] = append(bucket, e)
			}
		} else {
			bucket, ok := ix.buckets[key]
			if !ok {
				bucket = append(bucket, ix.rest...)
				room -= len(bucket)
			}
			ix.buckets[key] = append(bucket, e)
		}
		if room < 0 {
			return &index{rest: t.entries}
		}
	}
	return ix
}

func (t *table) compile() {
	arity := t.name.Arity
	t.byKey, t.byDigest = make([]atomic.Pointer[index], arity), make([]atomic.Pointer[index], arity)
	t.entries = make([]entry, len(t.source))
	clauses, heads := make([]clause, len(t.source)), make([]term, arity*len(t.source))
	var im importer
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
		t.entries[i] = entry{signatureOf(c.head), c}
		if len(source.Body) > 0 || im.variables != nil {
			t.compileRule(c, source.Body, &im)
		}
	}
}
