package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/limits"
)

// refute checks a RUP refutation of the clauses: assuming the negation of each lemma must lead to a conflict
// by unit propagation, over the clauses and the lemmas before it, and so must assuming nothing at the end.
func (p *propagator) refute(ctx context.Context, lemmas CNF) error {
	if lemmas == nil {
		return errors.New("the refutation is missing")
	}
	if err := lemmas.checkVariables(p.vars); err != nil {
		return fmt.Errorf("the refutation uses %w", err)
	}
	for i, lemma := range lemmas {
		if err := limits.Err(ctx); err != nil {
			return err
		}
		if !p.implies(lemma) {
			return fmt.Errorf("lemma %d of the refutation does not follow by unit propagation", i+1)
		}
		p.add(lemma...)
	}
	if !p.refuted {
		return errors.New("the refutation does not end in a conflict")
	}
	return nil
}

// propagator is unit propagation with two watched literals, which are the first two of each clause.
// Between calls, the trail holds exactly what the clauses force.
type propagator struct {
	vars    int
	holds   []bool
	watches [][]watch
	clauses []int32 // each clause is its length, then its literals
	trail   []int32
	refuted bool
}

func newPropagator(vars int) *propagator {
	return &propagator{vars: vars, holds: make([]bool, 2*vars+2), watches: make([][]watch, 2*vars+2)}
}

func (p *propagator) newVar() int32 {
	p.vars, p.holds, p.watches = p.vars+1, append(p.holds, false, false), append(p.watches, nil, nil)
	return int32(p.vars)
}

// slot is the place of a literal in the tables.
func slot(l int32) int { return int(l<<1 ^ l>>31) }

type watch struct {
	clause int
	// other is a literal of the clause. While it holds, the clause need not be read.
	other int32
}

func (p *propagator) isTrue(l int32) bool { return p.holds[slot(l)] }

func (p *propagator) assign(l int32) {
	p.holds[slot(l)] = true
	p.trail = append(p.trail, l)
}

func (p *propagator) watch(l int32, w watch) {
	p.watches[slot(l)] = append(p.watches[slot(l)], w)
}

func (p *propagator) add(clause ...int32) {
	if p.refuted || slices.ContainsFunc(clause, p.isTrue) {
		return
	}
	open := slices.DeleteFunc(slices.Clone(clause), func(l int32) bool { return p.isTrue(-l) })
	slices.Sort(open)
	open = slices.Compact(open)
	switch len(open) {
	case 0:
		p.refuted = true
	case 1:
		p.assign(open[0])
		p.refuted = p.conflict(len(p.trail) - 1)
	default:
		p.watch(open[0], watch{len(p.clauses), open[1]})
		p.watch(open[1], watch{len(p.clauses), open[0]})
		p.clauses = append(append(p.clauses, int32(len(open))), open...)
	}
}

func (p *propagator) implies(lemma []int32) bool {
	forced, follows := len(p.trail), p.refuted
	for _, l := range lemma {
		if p.isTrue(l) {
			follows = true
		} else if !p.isTrue(-l) {
			p.assign(-l)
		}
	}
	follows = follows || p.conflict(forced)
	for _, l := range p.trail[forced:] {
		p.holds[slot(l)] = false
	}
	p.trail = p.trail[:forced]
	return follows
}

// conflict propagates the trail from position next on, and reports whether a clause becomes false.
func (p *propagator) conflict(next int) bool {
	for ; next < len(p.trail); next++ {
		falsified := -p.trail[next]
		list := &p.watches[slot(falsified)]
		kept := (*list)[:0]
		for i, w := range *list {
			if !p.isTrue(w.other) && p.moveWatch(&w, falsified) {
				continue
			}
			if p.isTrue(-w.other) {
				*list = slices.Delete(*list, len(kept), i)
				return true
			}
			if !p.isTrue(w.other) {
				p.assign(w.other)
			}
			kept = append(kept, w)
		}
		*list = kept
	}
	return false
}

// moveWatch watches another literal in place of a falsified one. If it does not, w.other is true,
// or is the only literal of the clause that may not be false.
func (p *propagator) moveWatch(w *watch, falsified int32) bool {
	clause := p.clauses[w.clause+1:][:p.clauses[w.clause]]
	w.other = clause[0] ^ clause[1] ^ falsified
	if p.isTrue(w.other) {
		return false
	}
	for i := 2; i < len(clause); i++ {
		if l := clause[i]; !p.isTrue(-l) {
			clause[0], clause[1], clause[i] = w.other, l, falsified
			p.watch(l, *w)
			return true
		}
	}
	return false
}
