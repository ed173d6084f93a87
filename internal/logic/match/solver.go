package match

import (
	"slices"

	"github.com/thetakit/thetakit/internal/logic/flat"
	"github.com/thetakit/thetakit/internal/work"
)

// Solver holds the memory of a search, so that many small ones allocate nothing.
// Only one goroutine may use it at a time. Once its meter stops, its results mean nothing.
type Solver struct {
	meter   *work.Meter
	pattern *Pattern
	target  *Target
	tables  []*table // by the pattern's number of the relation
	words   int

	domains []uint64
	sizes   []int32
	weights []int32 // how often each slot took part in a failure

	queue     []int32
	queued    []bool
	clock     int64
	changedAt []int64
	revisedAt []int64
	supported []uint64

	trail   []change
	saved   []uint64
	savedAt []int64
	epoch   int64

	all        []int32
	failures   int // how many more the current attempt may have
	retraction *retraction
}

// NewSolver returns a solver that charges its work to the meter.
func NewSolver(meter *work.Meter) *Solver {
	return &Solver{meter: meter}
}

// Exists reports whether some substitution maps the pattern into the target.
func (s *Solver) Exists(p *Pattern, t *Target) bool {
	return s.load(p, t) && s.settle() && s.solve()
}

// Substitution returns what the last successful search found: the image of each variable by its number.
func (s *Solver) Substitution() []flat.Term {
	var theta []flat.Term
	for slot, t := range s.pattern.terms {
		if t.IsVariable() {
			if missing := t.Number() + 1 - len(theta); missing > 0 {
				theta = append(theta, make([]flat.Term, missing)...)
			}
			theta[t.Number()] = s.image(int32(slot))
		}
	}
	return theta
}

func (s *Solver) image(slot int32) flat.Term {
	return s.target.terms[s.domain(slot).next(0)]
}

// Each finds one substitution for each value of the tuple, all of whose terms must occur in the pattern.
// It passes over the values that wanted refuses, if it is not nil, and stops when yield returns false.
func (s *Solver) Each(p *Pattern, t *Target, tuple []flat.Term, wanted func(values []flat.Term) bool, yield func(theta []flat.Term) bool) {
	values := make([]flat.Term, len(tuple))
	var choose func(i int) bool
	choose = func(i int) bool {
		if i == len(tuple) {
			return wanted != nil && !wanted(values) || !s.solve() || yield(s.Substitution())
		}
		slot := int32(slices.Index(p.terms, tuple[i]))
		for v := s.domain(slot).next(0); v >= 0; v = s.domain(slot).next(v + 1) {
			mark := s.mark()
			values[i] = t.terms[v]
			more := !s.assign(slot, v) || !s.propagate() || choose(i+1)
			s.undo(mark)
			if !more || s.meter.Err() != nil {
				return false
			}
		}
		return true
	}
	if s.load(p, t) && s.settle() {
		choose(0)
	}
}

// load gives each slot the values that occur in all of its columns, and reports whether each has one.
func (s *Solver) load(p *Pattern, t *Target) bool {
	s.pattern, s.target, s.words, s.retraction = p, t, t.words, nil
	s.tables = s.tables[:0]
	for _, relation := range p.relations {
		tab := t.tables[relation]
		if tab == nil {
			return false
		}
		if !tab.prepared {
			t.prepare(tab)
		}
		s.tables = append(s.tables, tab)
	}
	n := len(p.terms)
	// The trail may come to hold every domain a few times over.
	const bytesPerWord = 4 * 8
	if s.meter.Reserve(int64(n)*int64(s.words)*bytesPerWord) != nil {
		return false
	}
	s.meter.Add(n * s.words)
	s.domains, s.sizes = zeroed(s.domains, n*s.words), zeroed(s.sizes, n)
	for slot := range int32(n) {
		if !s.loadDomain(slot) {
			return false
		}
	}
	s.weights, s.queued = zeroed(s.weights, n), zeroed(s.queued, n)
	s.changedAt, s.savedAt, s.revisedAt = zeroed(s.changedAt, n), zeroed(s.savedAt, n), zeroed(s.revisedAt, len(p.constraints))
	s.trail, s.saved, s.queue, s.clock, s.epoch = s.trail[:0], s.saved[:0], s.queue[:0], 0, 0
	return true
}

func (s *Solver) loadDomain(slot int32) bool {
	domain := s.domain(slot)
	columns := s.pattern.columns[slot]
	if term := s.pattern.terms[slot]; term.IsVariable() {
		copy(domain, s.tables[columns[0].relation].columns[columns[0].column].support)
	} else if v, ok := s.target.values[term]; ok {
		domain.add(v)
	}
	for _, c := range columns {
		domain.intersect(s.tables[c.relation].columns[c.column].support)
	}
	s.sizes[slot] = domain.count()
	return s.sizes[slot] > 0
}

// settle reaches arc consistency from scratch. It starts at the smallest domain,
// whose wave narrows the others before they are revised at their full size.
func (s *Solver) settle() bool {
	if len(s.sizes) == 0 {
		return true
	}
	smallest := slices.Min(s.sizes)
	for _, limit := range [...]int32{smallest, int32(len(s.target.terms))} {
		for slot, size := range s.sizes {
			if size <= limit && s.changedAt[slot] == 0 {
				s.enqueue(int32(slot))
			}
		}
		if !s.propagate() {
			return false
		}
	}
	return true
}
