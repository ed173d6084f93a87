package proofs

import (
	"hash/maphash"
	"slices"
)

// dratStore checks DRAT. Its formula is what the propagator holds: the units of the trail, and the clauses as those
// have simplified them. Each step is judged against that very formula, and so keeps it satisfiable. A unit is never
// deleted, not even with its reason, and a deletion that misses or hits another clause only leaves another such formula.
type dratStore struct {
	*propagator
	// live finds a clause by the hash of its literals as the proof gave them.
	live map[uint64]storedClause
	seed maphash.Seed
	// since has, for each variable, a place among the clauses before which it does not occur.
	since []int
	// dead counts the words of deleted clauses, whose first literal is 0.
	dead   int
	buffer []int32
}

type storedClause struct{ at, copies int }

func newDRATStore() *dratStore {
	return &dratStore{propagator: newPropagator(0), live: map[uint64]storedClause{}, seed: maphash.MakeSeed(), since: []int{0}}
}

func (d *dratStore) hasConflict() bool { return d.refuted }

func (d *dratStore) grow(last int) {
	for d.vars < last {
		d.newVar()
		d.since = append(d.since, len(d.clauses))
	}
}

func (d *dratStore) clauseAt(at int) []int32 { return d.clauses[at+1:][:d.clauses[at]] }

func (d *dratStore) hash(clause []int32) uint64 {
	d.buffer = append(d.buffer[:0], clause...)
	slices.Sort(d.buffer)
	var sum uint64
	for _, l := range slices.Compact(d.buffer) {
		sum += maphash.Comparable(d.seed, l)
	}
	return sum
}

func (d *dratStore) assume(_ int64, clause []int32) {
	key := d.hash(clause)
	stored := d.live[key]
	if stored.copies == 0 {
		stored.at = len(d.clauses)
		d.add(clause...)
		if stored.at == len(d.clauses) {
			return // the trail says it all
		}
	}
	d.live[key] = storedClause{stored.at, stored.copies + 1}
}

// follows accepts a clause that unit propagation implies, or all of whose resolvents on its first literal it implies.
// Then a model that falsifies the clause stays one when that literal is flipped.
func (d *dratStore) follows(step *proofStep) bool {
	if d.implies(step.clause) {
		return true
	}
	// The resolvent with a unit is the clause itself.
	if len(step.clause) == 0 || d.isTrue(-step.clause[0]) {
		return false
	}
	opposite := -step.clause[0]
	for at := d.since[variableOf(opposite)]; at < len(d.clauses); at += 1 + int(d.clauses[at]) {
		other := d.clauseAt(at)
		i := slices.Index(other, opposite)
		if other[0] != 0 && i >= 0 && !d.implies(slices.Concat(step.clause, other[:i], other[i+1:])) {
			return false
		}
	}
	return true
}

func (d *dratStore) forget(step *proofStep) {
	key := d.hash(step.clause)
	stored := d.live[key]
	if stored.copies > 1 {
		d.live[key] = storedClause{stored.at, stored.copies - 1}
	}
	if stored.copies != 1 {
		return
	}
	delete(d.live, key)
	clause := d.clauseAt(stored.at)
	for _, l := range clause[:2] {
		d.watches[slot(l)] = slices.DeleteFunc(d.watches[slot(l)], func(w watch) bool { return w.clause == stored.at })
	}
	clause[0], d.dead = 0, d.dead+1+len(clause)
	if 2*d.dead > len(d.clauses)+d.vars {
		d.compact()
	}
}

// compact closes the gaps that deleted clauses have left.
func (d *dratStore) compact() {
	moved, kept := make(map[int]int, len(d.live)), make([]int32, 0, len(d.clauses))
	for v := range d.since {
		d.since[v] = len(d.clauses) - d.dead
	}
	for at := 0; at < len(d.clauses); at += 1 + int(d.clauses[at]) {
		clause := d.clauseAt(at)
		if clause[0] == 0 {
			continue
		}
		for _, l := range clause {
			d.since[variableOf(l)] = min(d.since[variableOf(l)], len(kept))
		}
		moved[at] = len(kept)
		kept = append(append(kept, d.clauses[at]), clause...)
	}
	for key, stored := range d.live {
		d.live[key] = storedClause{moved[stored.at], stored.copies}
	}
	for _, list := range d.watches {
		for i := range list {
			list[i].clause = moved[list[i].clause]
		}
	}
	d.clauses, d.dead = kept, 0
}
