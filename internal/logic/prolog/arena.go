package prolog

// arena has the first terms and frames of a call, and hands out the same memory again in the next.
// Nothing in it outlives a call, since answers are exported. So a short call leaves no garbage, while
// a long one goes on to Go's heap, where the collector frees what it no longer needs. The zero arena is all heap.
type arena struct {
	variables pool[variable]
	atoms     pool[atom]
	compounds pool[compound]
	frames    pool[frame]
	terms     pool[term]
}

// maxPool keeps an arena within about a megabyte, so that it stays in the processor's cache.
const maxPool = 1 << 13

// pool hands out items that still have their old contents.
type pool[T any] struct {
	items []T
	used  int // goes on counting past the end
}

// recycle takes everything back. After a call that overflowed, it grows, or else drops the contents, which may lead to much of the heap.
func (p *pool[T]) recycle() {
	switch {
	case p.used <= len(p.items):
	case len(p.items) < maxPool:
		p.items = make([]T, min(2*p.used, maxPool))
	default:
		clear(p.items)
	}
	p.used = 0
}

func (a *arena) recycle() {
	a.variables.recycle()
	a.atoms.recycle()
	a.compounds.recycle()
	a.frames.recycle()
	a.terms.recycle()
}

func (p *pool[T]) take() *T {
	p.used++
	if p.used > len(p.items) {
		return new(T)
	}
	return &p.items[p.used-1]
}

func (a *arena) row(length int) []term {
	p := &a.terms
	p.used += length
	if p.used > len(p.items) {
		return make([]term, length)
	}
	return p.items[p.used-length : p.used : p.used]
}

// compound leaves the arguments to be filled in.
func (a *arena) compound(functor *atom, arity int) *compound {
	if a.compounds.used >= len(a.compounds.items) {
		a.compounds.used, a.terms.used = a.compounds.used+1, a.terms.used+arity
		return newCompound(functor, arity)
	}
	c := a.compounds.take()
	c.functor, c.args, c.digest = functor, a.row(arity), 0
	return c
}

func (a *arena) atom(name string) *atom {
	if name == listCell {
		return listFunctor
	}
	fresh := a.atoms.take()
	fresh.name, fresh.hash = name, hashOf(name)
	return fresh
}
