package zdd

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
)

const items = 8

// table is a family as one flag for each bit mask of items.
type table [1 << items]bool

func tabulate(member func(set int) bool) (t table) {
	for set := range t {
		t[set] = member(set)
	}
	return t
}

func (t table) some(test func(set int) bool) bool {
	for set, member := range t {
		if member && test(set) {
			return true
		}
	}
	return false
}

func listOf(set int) (list []int32) {
	for item := range int32(items) {
		if set>>item&1 == 1 {
			list = append(list, item)
		}
	}
	return list
}

func (t table) family(s *Store) Family {
	f := Empty
	for set, member := range t {
		if member {
			f = s.Union(f, s.Single(listOf(set)))
		}
	}
	return f
}

func randomTable(rng *rand.Rand) table {
	odds, required := 1<<rng.IntN(7), rng.IntN(1<<items)&rng.IntN(1<<items)&rng.IntN(1<<items)
	return tabulate(func(set int) bool { return set&required == required && rng.IntN(odds+1) == 0 })
}

func within(a, b int) bool { return a&^b == 0 }

func TestOperationsAgreeWithTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		s := NewStore(t.Context())
		a, b, size := randomTable(rng), randomTable(rng), rng.IntN(items+2)-1
		f, g := a.family(s), b.family(s)
		check := func(name string, got Family, want func(set int) bool) {
			require.Equal(t, tabulate(want), tabulate(func(set int) bool { return s.Contains(got, listOf(set)) }), name)
			require.Equal(t, tabulate(want).family(s), got, "%s is not canonical", name)
		}
		below := func(set int) bool { return a.some(func(other int) bool { return within(set, other) }) }
		above := func(set int) bool { return b.some(func(other int) bool { return within(other, set) }) }
		check("union", s.Union(f, g), func(set int) bool { return a[set] || b[set] })
		check("intersection", s.Intersect(f, g), func(set int) bool { return a[set] && b[set] })
		check("difference", s.Difference(f, g), func(set int) bool { return a[set] && !b[set] })
		check("subsets", s.Subsets(f), below)
		check("supersets", s.Supersets(f, g), func(set int) bool { return a[set] && above(set) })
		check("at most", s.AtMost(f, size), func(set int) bool { return a[set] && len(listOf(set)) <= size })

		convex := tabulate(func(set int) bool { return below(set) && above(set) })
		check("minimal", s.Minimal(convex.family(s)), func(set int) bool {
			return convex[set] && !convex.some(func(other int) bool { return other != set && within(other, set) })
		})
		check("maximal", s.maximal(convex.family(s), rng.Int32N(items)), func(set int) bool {
			return convex[set] && !convex.some(func(other int) bool { return other != set && within(set, other) })
		})

		count, core := int64(0), 1<<items-1
		for set, member := range a {
			if member {
				count, core = count+1, core&set
			}
		}
		require.Equal(t, count, s.Count(f).Int64())
		if count > 0 {
			require.Equal(t, listOf(core), s.Core(f))
		}
		other := NewStore(t.Context())
		listed := Empty
		for set := range s.Sets(f) {
			listed, count = other.Union(listed, other.Single(set)), count-1
		}
		require.Zero(t, count)
		require.Equal(t, f, s.Importer(other)(listed))
	}
}

func upTo(n int) []int32 {
	list := make([]int32, n)
	for i := range list {
		list[i] = int32(i)
	}
	return list
}

func TestCountPassesSixtyFourBits(t *testing.T) {
	s := NewStore(t.Context())
	for _, n := range []int{62, 63, 64, 65, 300} {
		assert.Equal(t, new(big.Int).Lsh(big.NewInt(1), uint(n)), s.Count(s.PowerSet(upTo(n))))
	}
}

func TestLongChainsAreNotRebuiltForEachItem(t *testing.T) {
	const n = 4000
	s := NewStore(t.Context())
	pairs := Empty // {i, i+n/2}, so that each high branch reaches far down the chain
	for i := int32(n/2 - 1); i >= 0; i-- {
		pairs = s.Node(i, pairs, s.Single([]int32{i + n/2}))
	}
	subsets := s.Subsets(pairs)
	require.EqualValues(t, 1+n+n/2, s.Count(subsets).Int64())
	require.Equal(t, pairs, s.Maximal(subsets))
	assert.Less(t, len(s.nodes), n*n/16)
}

func TestLimitsStopTheStore(t *testing.T) {
	ctx, cancel := limits.WithMemory(t.Context(), 1<<20)
	defer cancel()
	s := NewStore(ctx)
	s.AtMost(s.PowerSet(upTo(5000)), 2500)
	assert.ErrorIs(t, s.Err(), limits.ErrMemory)

	ctx, cancel = context.WithCancel(t.Context())
	s = NewStore(ctx)
	cancel()
	s.Maximal(s.AtMost(s.PowerSet(upTo(5000)), 2500))
	assert.ErrorIs(t, s.Err(), context.Canceled)
}
