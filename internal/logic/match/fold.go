package match

import "slices"

// A folder finds the retractions that move only a few variables, by backtracking outwards from one of them.
// It needs no domains, so it takes time and memory linear in the atoms, and most of a large lgg folds away
// before the complete search, whose domains are quadratic, has to look at it.
type folder struct {
	*core
	target *Target
	places [][]place // by value
	// mapped has the image of each value: itself if it is fixed, or else undecided or dead.
	mapped []int32
	bound  []int32 // the values that the current attempt has decided
	agenda []place // the atoms that have a moved variable
	steps  int
}

const (
	undecided int32 = -1
	dead      int32 = -2
)

// place is an atom, seen from one of its arguments.
type place struct {
	table       *table
	row, column int32
}

// foldSteps is how many rows one variable's attempt may look at.
const foldSteps = 300

func (c *core) foldLocally() {
	for c.meter.Err() == nil {
		before := len(c.atoms)
		f := newFolder(c)
		f.pinForced()
		// Later variables fold onto earlier ones, whose rows come first in every index.
		for v := int32(len(f.mapped)) - 1; v >= 0 && c.meter.Check() == nil; v-- {
			if f.mapped[v] == undecided {
				f.fold(v)
			}
		}
		c.compact()
		if 8*len(c.atoms) >= 7*before {
			return
		}
	}
}

func newFolder(c *core) *folder {
	t := NewTarget(c.atoms, c.context)
	f := &folder{core: c, target: t, places: make([][]place, len(t.terms)), mapped: make([]int32, len(t.terms))}
	for v, term := range t.terms {
		f.mapped[v] = int32(v)
		if c.isMovable(term) {
			f.mapped[v] = undecided
		}
	}
	rows := map[*table]int32{}
	for _, a := range c.atoms {
		tab := t.tables[a.Relation]
		row := rows[tab]
		rows[tab]++
		for column, v := range tab.row(row) {
			if f.mapped[v] == undecided {
				f.places[v] = append(f.places[v], place{tab, row, int32(column)})
			}
		}
	}
	c.meter.Add(len(c.atoms) + len(c.context))
	return f
}

// pinForced pins the variables of each atom that can only map to itself, starting with the head of a clause.
func (f *folder) pinForced() {
	queue := slices.Concat(f.places...)
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		atom := p.table.row(p.row)
		if !slices.ContainsFunc(atom, f.isUndecided) || !f.isForced(p) {
			continue
		}
		for _, v := range atom {
			if f.isUndecided(v) {
				f.mapped[v], f.pinned[f.target.terms[v].Number()] = v, true
				queue = append(queue, f.places[v]...)
			}
		}
	}
}

func (f *folder) isUndecided(v int32) bool { return f.mapped[v] == undecided }

func (f *folder) isForced(p place) bool {
	const mostRows = 16 // among more rows, the atom is seldom the only one that agrees
	rows, found := f.candidates(p)
	if !found || len(rows) > mostRows {
		return p.table.size == 1
	}
	return !slices.ContainsFunc(rows, func(i int32) bool { return i != p.row && f.agrees(p, i) })
}

// candidates returns the shortest list of rows that agree with the atom in one decided argument, if it has one.
func (f *folder) candidates(p place) (rows []int32, found bool) {
	for j, v := range p.table.row(p.row) {
		if f.mapped[v] >= 0 {
			if with := f.target.indexed(p.table, j).rowsWith(f.mapped[v]); !found || len(with) < len(rows) {
				rows, found = with, true
			}
		}
	}
	return rows, found
}

func (f *folder) agrees(p place, i int32) bool {
	row := p.table.row(i)
	for j, v := range p.table.row(p.row) {
		if f.mapped[v] >= 0 && f.mapped[v] != row[j] {
			return false
		}
	}
	return true
}

func (f *folder) isDeadValue(v int32) bool { return f.mapped[v] == dead }

// fold tries to move v while one of its neighbours stays.
func (f *folder) fold(v int32) {
	f.steps = foldSteps
	defer func() { f.meter.Add(foldSteps - f.steps) }()
	for _, p := range f.places[v] {
		atom := p.table.row(p.row)
		if slices.ContainsFunc(atom, f.isDeadValue) {
			continue
		}
		for j, neighbour := range atom {
			rows := f.target.indexed(p.table, j).rowsWith(neighbour)
			// A neighbour in most rows, such as the molecule of every bond, says little about where v could go.
			if neighbour == v || len(rows) > foldSteps && len(atom) > 2 {
				continue
			}
			for _, i := range rows {
				f.steps--
				if f.steps < 0 || p.table.row(i)[p.column] != v && f.tryFold(p, i) {
					return
				}
			}
		}
	}
}

func (f *folder) tryFold(p place, i int32) bool {
	if !f.bind(p, i) || !f.extend(0) {
		f.rewind(0, 0)
		return false
	}
	for _, v := range f.bound {
		if to := f.mapped[v]; to == v {
			f.mapped[v] = undecided
		} else {
			f.mapped[v], f.image[f.target.terms[v].Number()] = dead, f.target.terms[to]
		}
	}
	f.bound, f.agenda = f.bound[:0], f.agenda[:0]
	return true
}

func (f *folder) rewind(bound, agenda int) {
	for _, v := range f.bound[bound:] {
		f.mapped[v] = undecided
	}
	f.bound, f.agenda = f.bound[:bound], f.agenda[:agenda]
}

// bind maps the atom to row i of its table, whose values must then stay where they are.
func (f *folder) bind(p place, i int32) bool {
	if !f.agrees(p, i) {
		return false
	}
	row := p.table.row(i)
	for j, v := range p.table.row(p.row) {
		if !f.decide(row[j], row[j]) || !f.decide(v, row[j]) {
			return false
		}
	}
	return true
}

func (f *folder) decide(v, to int32) bool {
	if f.isUndecided(v) {
		f.mapped[v] = to
		f.bound = append(f.bound, v)
		if to != v {
			f.agenda = append(f.agenda, f.places[v]...)
			f.steps -= len(f.places[v]) / 8
		}
	}
	return f.mapped[v] == to
}

// extend maps the atoms of the agenda from this index on.
func (f *folder) extend(next int) bool {
	for next < len(f.agenda) && slices.ContainsFunc(f.agenda[next].table.row(f.agenda[next].row), f.isDeadValue) {
		next++
	}
	if next == len(f.agenda) {
		return true
	}
	p, bound, agenda := f.agenda[next], len(f.bound), len(f.agenda)
	rows, _ := f.candidates(p)
	// A row that moves nothing more comes first.
	for _, moving := range [...]bool{false, true} {
		for _, i := range rows {
			f.steps--
			if f.steps < 0 {
				return false
			}
			if f.movesMore(p, i) != moving {
				continue
			}
			if f.bind(p, i) && f.extend(next+1) {
				return true
			}
			f.rewind(bound, agenda)
		}
	}
	return false
}

func (f *folder) movesMore(p place, i int32) bool {
	row := p.table.row(i)
	for j, v := range p.table.row(p.row) {
		if f.isUndecided(v) && row[j] != v {
			return true
		}
	}
	return false
}
