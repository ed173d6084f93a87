package parts

import (
	"slices"
)

// reader lists the facts of an example's tuples in one group.
type reader struct {
	*tuples
	group     *group
	graph     *graph
	incidence [][]int32
	// isFirst is set for the first example. A literal that it does not have is in no intersection, and needs no number.
	isFirst bool

	values []int32 // of the variables so far
	holds  []int   // the literals over those
	ends   []int32
	found  []facts
	seen   map[string]bool
	name   []byte
}

func (r *reader) read(head []int32) {
	for _, e := range r.graph.edges {
		if len(e.ends) == 0 {
			r.add(e)
		}
	}
	for _, v := range head {
		r.push(v)
	}
	r.complete()
}

func (r *reader) complete() {
	depth, before := len(r.values), len(r.holds)
	if depth == len(r.group.sorts) {
		r.record()
		return
	}
	for v := 0; v < len(r.graph.vertices) && r.meter.Err() == nil; v++ {
		if r.graph.vertices[v].sort == r.group.sorts[depth] {
			r.push(int32(v))
			r.complete()
			r.values, r.holds = r.values[:depth], r.holds[:before]
		}
	}
}

func (r *reader) record() {
	f := make(facts, len(r.group.literals)/64+1)
	for _, n := range r.holds {
		f[n/64] |= 1 << (n % 64)
	}
	r.name = f.appendTo(r.name[:0])
	if !r.seen[string(r.name)] {
		r.seen[string(r.name)], r.found = true, append(r.found, f)
	}
}

// push gives the next variable a value, and adds the literals that it completes.
func (r *reader) push(v int32) {
	r.values = append(r.values, v)
	r.meter.Step(30 + len(r.incidence[v]))
	facts(r.sets[r.graph.vertices[v].marks]).each(func(mark int) {
		r.ends = append(r.ends[:0], int32(len(r.values)-1))
		r.add(edge{r.marked[mark], r.ends})
	})
	var chosen [8]uint64 // a graph that suits has fewer than 512 vertices
	for _, u := range r.values {
		chosen[u/64] |= 1 << (u % 64)
	}
	for _, n := range r.incidence[v] {
		if e := r.graph.edges[n]; !slices.ContainsFunc(e.ends, func(u int32) bool { return chosen[u/64]&(1<<(u%64)) == 0 }) {
			r.ends = r.ends[:0]
			r.addVariants(e, false)
		}
	}
}

// addVariants puts for each further end any variable that has its value, with the last variable at least once.
func (r *reader) addVariants(e edge, hasLast bool) {
	end := len(r.ends)
	if end == len(e.ends) {
		if hasLast {
			r.add(edge{e.label, r.ends})
		}
		return
	}
	for variable, value := range r.values {
		if value == e.ends[end] {
			r.ends = append(r.ends[:end], int32(variable))
			r.addVariants(e, hasLast || variable == len(r.values)-1)
		}
	}
}

func (r *reader) add(e edge) {
	r.meter.Add(8)
	n, known := r.group.number[e.key()]
	if !known && r.isFirst {
		n, known = len(r.group.literals), true
		r.group.number[e.key()], r.group.literals = n, append(r.group.literals, edge{e.label, slices.Clone(e.ends)})
	}
	if known {
		r.holds = append(r.holds, n)
	}
}
