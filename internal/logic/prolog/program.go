package prolog

import (
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Program is a set of predicates. It never changes, and goroutines may share it.
type Program struct {
	base *module
	// added has the predicates to which With gave clauses, each with all its clauses.
	added map[syntax.Predicate]*predicate
	// addedBits has the bit of each of those, so that most calls need not look in added.
	addedBits uint64
}

// module is a space of names: the user's, or the library's.
type module struct {
	predicates map[syntax.Predicate]*predicate
	// library is nil in the library, whose calls no definition of the user's can divert.
	library *module
}

// predicate has either a function or clauses.
type predicate struct {
	builtin builtin
	// tables has a table from Compile and one from each With.
	tables []*table
}

// Compile returns the program of the definite clauses. As in SWI-Prolog, they replace a library predicate of the
// same name, but clauses for a predicate of the ISO standard have no effect: see [IsProtected].
func Compile(clauses []syntax.Clause) *Program {
	user := &module{predicates: map[syntax.Predicate]*predicate{}, library: library()}
	user.define(clauses)
	return &Program{base: user}
}

// With returns the program that has these clauses after those of p. Both share their tables and indexes.
func (p *Program) With(clauses ...syntax.Clause) *Program {
	next := &Program{base: p.base, added: map[syntax.Predicate]*predicate{}, addedBits: p.addedBits}
	maps.Copy(next.added, p.added)
	for name, t := range p.base.tables(clauses) {
		next.added[name] = &predicate{tables: append(slices.Clip(p.tablesOf(name)), t)}
		next.addedBits |= bitOf(name)
	}
	return next
}

// Defines reports whether the program has clauses for the predicate that take effect.
func (p *Program) Defines(name syntax.Predicate) bool { return len(p.tablesOf(name)) > 0 }

func (p *Program) tablesOf(name syntax.Predicate) []*table {
	switch {
	case p.added[name] != nil:
		return p.added[name].tables
	case p.base.predicates[name] != nil:
		return p.base.predicates[name].tables
	}
	return nil
}

func bitOf(name syntax.Predicate) uint64 { return 1 << (hashOf(name.Name) >> 58) }

// lookup returns what a call from the user's module runs, or nil.
func (p *Program) lookup(name syntax.Predicate) *predicate {
	added := p.added[name]
	if added != nil {
		return added
	}
	return p.base.lookup(name)
}

func (mod *module) lookup(name syntax.Predicate) *predicate {
	own := mod.predicates[name]
	if own != nil || mod.library == nil {
		return own
	}
	// The library's helpers are not SWI-Prolog's, and that keeps them private.
	supplied := mod.library.predicates[name]
	if supplied == nil || !name.BelongsToProlog() {
		return nil
	}
	return supplied
}

func (mod *module) define(clauses []syntax.Clause) {
	for name, t := range mod.tables(clauses) {
		mod.predicates[name] = &predicate{tables: []*table{t}}
	}
}

// tables groups the clauses by predicate. It takes them in runs, as that is how they come.
func (mod *module) tables(clauses []syntax.Clause) map[syntax.Predicate]*table {
	tables := map[syntax.Predicate]*table{}
	for len(clauses) > 0 {
		if !clauses[0].IsDefinite() {
			clauses = clauses[1:]
			continue
		}
		name, length := clauses[0].Head[0].Predicate(), 1
		for length < len(clauses) && clauses[length].IsDefinite() && clauses[length].Head[0].Predicate() == name {
			length++
		}
		if mod.library == nil || !IsProtected(name) {
			if tables[name] == nil {
				tables[name] = &table{name: name, module: mod}
			}
			tables[name].source = append(tables[name].source, clauses[:length]...)
		}
		clauses = clauses[length:]
	}
	return tables
}
