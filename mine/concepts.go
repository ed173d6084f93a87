package mine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/thetakit/thetakit/internal/mining/itemset"
	"github.com/thetakit/thetakit/internal/mining/zdd"
	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/prop"
)

// conceptSpace is the language of conjunctive concepts: itemsets whose items are literals.
//
// The negation of an item has the rank after it. Were they far apart, the diagram of the consistent
// sets would be exponential. The concept false is the set of all literals and of the rank
// contradiction, which no row has. So a concept is more general than another exactly if it is a subset.
type conceptSpace struct {
	*itemsetSpace
	consistent zdd.Family // all concepts but false
	nothing    zdd.Family // only false
}

// contradiction is the first rank, so the root of a diagram parts false from the other concepts.
const contradiction = 0

// maxTruthValues limits rows times items. Each row has one literal of every item, however sparse
// the data is, and a search holds about 12 bytes for each.
const maxTruthValues = 50_000_000

func newConceptSpace(ctx context.Context, data []*DataSet, queried, alphabet []string) (*conceptSpace, error) {
	items, err := newItemsetSpace(ctx, data, queried, alphabet)
	if err != nil {
		return nil, err
	}
	s := &conceptSpace{itemsetSpace: items, consistent: zdd.Unit}
	s.rankLiterals()
	size, named := 0, len(s.literals)/2
	for i, d := range data {
		size += d.Rows()
		s.databases[i] = s.withNegations(s.databases[i])
	}
	if int64(size)*int64(named) > maxTruthValues {
		return nil, fmt.Errorf("concepts need a truth value for each of %d items in each of %d rows, above the limit of %d; "+
			"name the items that matter, as in: alphabet {a, b}", named, size, maxTruthValues)
	}
	for i := len(s.literals) - 2; i > 0; i -= 2 {
		rest := s.consistent
		s.consistent = s.Node(s.literals[i], s.Node(s.literals[i+1], rest, rest), rest)
	}
	s.nothing = s.Single(s.literals)
	s.everything = s.Union(s.consistent, s.nothing)
	return s, s.Err()
}

// rankLiterals replaces the ranks of items by those of literals. It reverses their order, since
// negations are the bulk of a row, and the rarest of them belong to the most frequent items.
func (s *conceptSpace) rankLiterals() {
	indexes, allowed := []int32{contradiction: -1}, []bool{contradiction: true}
	s.literals = []int32{contradiction}
	for old, index := range slices.Backward(s.indexes) {
		rank := int32(len(indexes))
		s.ranks[index], indexes, allowed = rank, append(indexes, index, index), append(allowed, s.allowed[old], s.allowed[old])
		if s.allowed[old] {
			s.literals = append(s.literals, rank, rank+1)
		}
	}
	s.indexes, s.allowed = indexes, allowed
}

// isNegation takes the rank of a literal.
func isNegation(rank int32) bool { return rank%2 == 0 }

// withNegations gives each negation that concepts may have the rows that lack its item.
func (s *conceptSpace) withNegations(items func() *itemset.Database) func() *itemset.Database {
	return sync.OnceValue(func() *itemset.Database {
		db := items()
		for i := 1; i < len(s.literals); i += 2 {
			db.Rows[s.literals[i+1]] = db.Lacking(s.literals[i])
		}
		return db
	})
}

// literalSet is set for a concept.
func (s *itemsetSpace) literalSet(p prop.Pattern) (ranks []int32, complete bool) {
	if meaning.Disjoint(p, p) {
		return s.literals, true
	}
	ranks, complete = s.set(p.Items)
	denied, completeToo := s.set(p.Negated)
	for _, rank := range denied {
		ranks = append(ranks, rank+1)
	}
	slices.Sort(ranks)
	return ranks, complete && completeToo
}

// parts returns the consistent members of f, and the rest.
func (s *conceptSpace) parts(f zdd.Family) (consistent, nothing zdd.Family) {
	consistent, rest := s.Split(f, contradiction)
	return consistent, s.Node(contradiction, zdd.Empty, rest)
}

func (s *conceptSpace) AtMost(among zdd.Family, length int) zdd.Family {
	consistent, _ := s.parts(among)
	return s.Store.AtMost(consistent, length)
}

func (s *conceptSpace) Minimal(convex zdd.Family) zdd.Family {
	consistent, nothing := s.parts(convex)
	if consistent == zdd.Empty {
		return nothing
	}
	return s.Store.Minimal(consistent)
}

func (s *conceptSpace) Maximal(convex zdd.Family) zdd.Family {
	consistent, nothing := s.parts(convex)
	if nothing != zdd.Empty {
		return nothing
	}
	return s.Store.Maximal(consistent)
}

func (s *conceptSpace) hull(f zdd.Family) zdd.Family {
	if _, nothing := s.parts(f); nothing != zdd.Empty {
		return s.everything
	}
	return s.Subsets(f)
}

// specializing keeps false even for a constant that the alphabet cannot spell.
func (s *conceptSpace) specializing(among zdd.Family, constant prop.Pattern) zdd.Family {
	_, nothing := s.parts(among)
	return s.Union(s.itemsetSpace.specializing(among, constant), nothing)
}

func (s *conceptSpace) frequent(among zdd.Family, in rows, threshold int) (zdd.Family, error) {
	among, _ = s.parts(among)
	if threshold == 1 {
		// In Mitchell's version space nothing bounds the length, and a search by prefixes would
		// meet the same rows along exponentially many of them.
		hull := s.Subsets(among)
		if literals := s.Singletons(hull); hull == s.Intersect(s.consistent, s.PowerSet(literals)) {
			return s.Intersect(among, itemset.Covering(s.Store, literals, s.databases[in.data]())), s.Err()
		}
	}
	return s.itemsetSpace.frequent(among, in, threshold)
}

// disjoint returns the concepts that share no example with the constant: false, and those that deny one of its literals.
func (s *solver[S]) disjoint(among S, constant prop.Pattern) S {
	if constant.Nothing {
		return among
	}
	found := s.specializing(among, prop.Pattern{Nothing: true})
	for _, denial := range denials(constant) {
		found = s.Union(found, s.specializing(among, denial))
	}
	return found
}

// exhausting returns the concepts that cover every example that the constant does not. Those examples
// have nothing in common unless the constant is a single literal.
func (s *solver[S]) exhausting(among S, constant prop.Pattern) S {
	switch constant.Length() {
	case 0:
		return among
	case 1:
		return s.generalizing(among, denials(constant)[0])
	}
	return s.AtMost(among, 0)
}

// denials returns the negation of each literal of a concept.
func denials(concept prop.Pattern) (denied []prop.Pattern) {
	for _, item := range concept.Items {
		denied = append(denied, prop.Pattern{Negated: []string{item}})
	}
	for _, item := range concept.Negated {
		denied = append(denied, prop.Itemset(item))
	}
	return denied
}
