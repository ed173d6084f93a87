package prolog

import (
	"slices"
	"sync/atomic"
)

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

// shortScan is the number of entries that take about as long to scan as a hash takes to look up.
const shortScan = 16

// maxIndexDepth is how far indexes look into compound arguments. A call may try every place down to there.
const maxIndexDepth = 4

// group has clauses whose heads agree on the functor at one place, or have a variable on the way there.
type group struct {
	entries []entry
	// path leads to that place. It is empty for the head itself.
	path []int
	// byKey and byDigest have an index for each argument of the functor, once a call has asked for it.
	byKey, byDigest []atomic.Pointer[index]
}

func newGroup(entries []entry, path []int, arity int) *group {
	return &group{entries, path, make([]atomic.Pointer[index], arity), make([]atomic.Pointer[index], arity)}
}

// index has, for each hash of one argument, the clauses that may match, in their order.
type index struct {
	buckets map[uint64][]entry
	// rest has the clauses that may match whatever the hash is.
	rest []entry
	// inner has a group for each large bucket of a functor.
	inner map[uint64]*group
}

func (ix *index) bucket(hash uint64) []entry {
	bucket, ok := ix.buckets[hash]
	if !ok {
		return ix.rest
	}
	return bucket
}

func shorter(a, b []entry) []entry {
	if len(b) < len(a) {
		return b
	}
	return a
}

// narrow returns the fewest clauses that any index offers for these arguments.
func (g *group) narrow(args []term) []entry {
	best := g.entries
	for i := 0; i < min(len(args), len(g.byKey)) && len(best) > shortScan; i++ {
		arg := deref(args[i])
		key := arg.key()
		if key == 0 {
			continue
		}
		ix := g.index(&g.byKey[i], i, term.key)
		best = shorter(best, ix.bucket(key))
		c, isCompound := arg.(*compound)
		if isCompound && c.digest != 0 && len(best) > shortScan {
			best = shorter(best, g.index(&g.byDigest[i], i, digestOf).bucket(c.digest))
		}
		if isCompound && len(best) > shortScan && ix.inner[key] != nil {
			best = shorter(best, ix.inner[key].narrow(c.args))
		}
	}
	return best
}

func (g *group) index(cached *atomic.Pointer[index], place int, hash func(term) uint64) *index {
	ix := cached.Load()
	if ix == nil {
		// Goroutines that meet here build equal indexes, so it does not matter whose is kept.
		ix = newIndex(g.entries, append(slices.Clip(g.path), place), hash)
		cached.Store(ix)
	}
	return ix
}

// at returns the part of the head that a path leads to, with its arguments. It is void if there is none.
func (c *clause) at(path []int) (part term, args []term) {
	args = c.head
	for _, place := range path {
		if place >= len(args) {
			return void{}, nil
		}
		part = args[place]
		_, args = callable(part)
		p, isPattern := part.(*pattern)
		if isPattern {
			args = p.args
		}
	}
	return part, args
}

func newIndex(entries []entry, path []int, hash func(term) uint64) *index {
	// A clause with a variable goes into every bucket. Beyond this many copies of the table, scanning is the lesser evil.
	const maxCopies = 8
	ix := &index{buckets: map[uint64][]entry{}, inner: map[uint64]*group{}}
	room := maxCopies * len(entries)
	for _, e := range entries {
		part, args := e.clause.at(path)
		key := hash(part)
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
			if len(args) > 0 && len(bucket) >= shortScan && len(path) < maxIndexDepth && ix.inner[key] == nil {
				ix.inner[key] = newGroup(nil, path, len(args))
			}
		}
		if room < 0 {
			return &index{rest: entries}
		}
	}
	for key, inner := range ix.inner {
		inner.entries = ix.buckets[key]
	}
	return ix
}
