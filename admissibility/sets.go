package admissibility

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/internal/sat/incremental"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// member is an item of an itemset, or a literal of a concept.
type member struct {
	item    string
	negated bool
}

func members(p prop.Pattern, negate bool) []member {
	var all []member
	for _, item := range p.Items {
		all = append(all, member{item, negate})
	}
	for _, item := range p.Negated {
		all = append(all, member{item, !negate})
	}
	return all
}

func setOf(all []member) prop.Pattern {
	var p prop.Pattern
	for _, m := range all {
		if m.negated {
			p.Negated = append(p.Negated, m.item)
		} else {
			p.Items = append(p.Items, m.item)
		}
	}
	slices.Sort(p.Items)
	slices.Sort(p.Negated)
	p.Items, p.Negated = slices.Compact(p.Items), slices.Compact(p.Negated)
	return p
}

// findSet looks for an itemset or a consistent concept. It is exact.
func findSet(ctx context.Context, s *shape, concepts bool, effort *atomic.Int64) (prop.Pattern, verdict) {
	var required []member
	bounded := s.alphabet != nil // whether the pattern is confined to members that have names
	for _, d := range s.demands {
		if d.Kind == prop.IsMoreSpecific && d.holds {
			required = append(required, members(d.Constant, false)...)
		}
		_, confines := container(d)
		bounded = bounded || confines && d.holds
	}
	// The monotone demands fail on every pattern if they fail on the most general candidate.
	least := setOf(required)
	for _, d := range s.demands {
		if isMonotone(d) && meaning.Holds(d.Call, prop.Instance{Pattern: least}) != d.holds {
			return prop.Pattern{}, impossible
		}
	}
	if least.Length() > s.length.most || meaning.Disjoint(least, least) || !within(least, s.alphabet) {
		return prop.Pattern{}, impossible
	}
	if s.admits(least) {
		return least, possible
	}
	// One item that no constant names meets every demand to lie outside a constant, and fills any length.
	for _, withOthers := range []bool{true, false} {
		if withOthers && bounded {
			continue
		}
		named := s.length
		if withOthers {
			if padded := pad(least, s.length); s.admits(padded) {
				return padded, possible
			}
			named = interval{0, s.length.most - 1}
		}
		p, verdict := solveSet(ctx, s, named, withOthers, concepts, effort)
		if withOthers {
			p = pad(p, s.length)
		}
		if verdict != impossible {
			return p, verdict
		}
	}
	return prop.Pattern{}, impossible
}

// isMonotone reports whether the demand stays met when the pattern gets more general.
func isMonotone(d demand) bool {
	return d.holds != (d.Kind == prop.IsMoreSpecific || d.Kind == prop.Disjoint)
}

func within(p prop.Pattern, alphabet []string) bool {
	return alphabet == nil || !slices.ContainsFunc(p.Symbols(), func(symbol string) bool {
		_, found := slices.BinarySearch(alphabet, symbol)
		return !found
	})
}

// pad adds at least one unnamed item or letter, and enough of them for the length.
func pad(p prop.Pattern, length interval) prop.Pattern {
	p.Others = max(length.least-p.Length(), 1)
	return p
}

// container returns the set c for which the predicate says "the pattern is part of c", if it says that.
func container(d demand) (c []member, says bool) {
	switch {
	case d.Kind == prop.Exhausts && d.Constant.Length() == 1:
		return members(d.Constant, true), true
	case d.Kind == prop.Exhausts:
		return nil, d.Constant.Length() > 0
	}
	return members(d.Constant, false), (d.Kind == prop.Covers || d.Kind == prop.IsMoreGeneral) && !d.Constant.Nothing
}

// solveSet picks the named members of the pattern by SAT. That is a hitting set problem in general.
func solveSet(ctx context.Context, s *shape, size interval, withOthers, concepts bool, effort *atomic.Int64) (prop.Pattern, verdict) {
	var cnf sat.CNF
	candidates := setCandidates(s, concepts)
	if size.least > int64(len(candidates)) || size.most < 0 {
		return prop.Pattern{}, impossible
	}
	variables := map[member]sat.Lit{}
	for _, m := range candidates {
		variables[m] = cnf.NewVar()
		if opposite, named := variables[member{m.item, !m.negated}]; named {
			cnf.Add(-opposite, -variables[m])
		}
	}
	never := cnf.NewVar()
	cnf.Add(-never)
	literals := func(set []member, sign sat.Lit) (row []sat.Lit) {
		for _, m := range set {
			row = append(row, sign*cmp.Or(variables[m], never))
		}
		return row
	}
	// some demands that one of the literals holds, or that none does.
	some := func(row []sat.Lit, holds bool) {
		if holds {
			cnf.Add(row...)
			return
		}
		for _, l := range row {
			cnf.Add(-l)
		}
	}
	for _, d := range s.demands {
		c, confines := container(d)
		switch {
		case confines && !withOthers:
			some(literals(slices.DeleteFunc(slices.Clone(candidates), memberOf(c)), 1), !d.holds)
		case confines:
		case d.Constant.Nothing || d.Kind == prop.Exhausts: // the same on all consistent concepts
			some([]sat.Lit{-never}, meaning.Holds(d.Call, prop.Instance{}) == d.holds)
		case d.Kind == prop.IsMoreSpecific:
			some(literals(c, -1), !d.holds)
		case d.Kind == prop.Disjoint:
			some(literals(members(d.Constant, true), 1), d.holds)
		}
	}
	const small = 1000 // literals, which take no longer than the rest of a search
	literalCount := 16 * cnf.Vars
	for clause := range cnf.Clauses() {
		literalCount += len(clause)
	}
	effort.Add(int64(max(literalCount-small, 0)))
	model, verdict := solveWithSize(ctx, &cnf, choices(&cnf, candidates, variables), size)
	if verdict != possible {
		return prop.Pattern{}, verdict
	}
	return setOf(slices.DeleteFunc(candidates, func(m member) bool { return !model.Holds(variables[m]) })), possible
}

// choices groups the variables of the candidates by item, and leaves out those that the clauses plainly forbid.
func choices(cnf *sat.CNF, candidates []member, variables map[member]sat.Lit) (groups [][]sat.Lit) {
	forced, place := map[sat.Lit]bool{}, map[string]int{}
	for _, l := range incremental.Forced(cnf) {
		forced[l] = true
	}
	for _, m := range candidates {
		if forced[-variables[m]] {
			continue
		}
		i, known := place[m.item]
		if !known {
			i, place[m.item], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], variables[m])
	}
	return groups
}

func memberOf(set []member) func(member) bool {
	has := make(map[member]bool, len(set))
	for _, m := range set {
		has[m] = true
	}
	return func(m member) bool { return has[m] }
}

// setCandidates returns the members that have a name and that the pattern may have.
func setCandidates(s *shape, concepts bool) []member {
	items := s.alphabet
	if items == nil {
		for _, d := range s.demands {
			items = append(items, d.Constant.Symbols()...)
		}
	}
	candidates := members(setOf(members(prop.Pattern{Items: items}, false)), false)
	if concepts {
		candidates = append(candidates, members(setOf(candidates), true)...)
	}
	for _, d := range s.demands {
		if c, confines := container(d); confines && d.holds {
			inside := memberOf(c)
			candidates = slices.DeleteFunc(candidates, func(m member) bool { return !inside(m) })
		}
	}
	return candidates
}
