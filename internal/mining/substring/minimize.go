package substring

// minimize merges equivalent states, by Valmari's form of Hopcroft's algorithm,
// which takes partial automata. It refines two partitions against each other: the
// states by the edges that leave them, and the edges by the states they enter.
func (s *Space) minimize(a *Set) *Set {
	blocks := newPartition(len(a.states), 2, func(q int) int {
		if a.states[q].accepts {
			return 1
		}
		return 0
	})
	cords := newPartition(len(a.edges), s.letters, func(e int) int { return int(a.edges[e].letter) })
	in := newIncoming(a)
	// One block may be left out: what it would tell apart, the others do.
	for block, cord := 1, 0; cord < len(cords.parts); cord++ {
		for _, e := range cords.members(cord) {
			if !s.Step(4) {
				return new(Set)
			}
			blocks.mark(in.sources[e])
		}
		blocks.split()
		for ; block < len(blocks.parts); block++ {
			for _, q := range blocks.members(block) {
				if !s.Step(4) {
					return new(Set)
				}
				for _, e := range in.to(q) {
					cords.mark(e)
				}
			}
			cords.split()
		}
	}

	numbers, next := make([]int32, len(a.states)), int32(0)
	successors := make([]int32, len(blocks.parts)) // of each block's number, so that zero means none yet
	for q, block := range blocks.partOf {
		if successors[block] == 0 {
			next++
			successors[block] = next
		}
		numbers[q] = successors[block] - 1
	}
	return s.renumber(a, numbers, len(blocks.parts))
}

// part is a range of partition.elements, with its marked elements at the front.
type part struct{ first, unmarked, end int32 }

// partition is a partition of the numbers below some bound that can be refined.
type partition struct {
	elements, placeOf, partOf []int32
	parts                     []part
	touched                   []int32 // parts with a marked element
}

// newPartition groups the elements by their class, a number below classes.
func newPartition(size, classes int, classOf func(int) int) *partition {
	p := &partition{elements: make([]int32, size), placeOf: make([]int32, size), partOf: make([]int32, size)}
	sizes, partOfClass := make([]int32, classes), make([]int32, classes)
	for e := range size {
		sizes[classOf(e)]++
	}
	first := int32(0)
	for class, n := range sizes {
		if n > 0 {
			partOfClass[class] = int32(len(p.parts))
			p.parts = append(p.parts, part{first, first, first})
			first += n
		}
	}
	for e := range size {
		p.partOf[e] = partOfClass[classOf(e)]
		end := &p.parts[p.partOf[e]].end
		p.elements[*end], p.placeOf[e] = int32(e), *end
		*end++
	}
	return p
}

func (p *partition) members(i int) []int32 { return p.elements[p.parts[i].first:p.parts[i].end] }

// mark may be called once for an element between two calls of split.
func (p *partition) mark(e int32) {
	own := &p.parts[p.partOf[e]]
	if own.unmarked == own.first {
		p.touched = append(p.touched, p.partOf[e])
	}
	other := p.elements[own.unmarked]
	p.elements[p.placeOf[e]], p.placeOf[other] = other, p.placeOf[e]
	p.elements[own.unmarked], p.placeOf[e] = e, own.unmarked
	own.unmarked++
}

// split parts the marked elements from the others. The smaller half becomes the
// new part, which is why each element is visited only a logarithmic number of times.
func (p *partition) split() {
	for _, i := range p.touched {
		whole := p.parts[i]
		kept := part{whole.first, whole.first, whole.unmarked}
		if whole.unmarked < whole.end {
			moved := part{whole.unmarked, whole.unmarked, whole.end}
			if kept.end-kept.first < moved.end-moved.first {
				kept, moved = moved, kept
			}
			for _, e := range p.elements[moved.first:moved.end] {
				p.partOf[e] = int32(len(p.parts))
			}
			p.parts = append(p.parts, moved)
		}
		p.parts[i] = kept
	}
	p.touched = p.touched[:0]
}
