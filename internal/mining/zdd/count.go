package zdd

import (
	"cmp"
	"math/big"
	"slices"
)

// Count returns the number of sets in f.
func (s *Store) Count(f Family) *big.Int {
	c := counter{store: s, counts: make([]uint64, max(f, Unit)+1)}
	c.counts[Unit] = 1
	count := c.count(f)
	if count&largeCount == 0 {
		return new(big.Int).SetUint64(count)
	}
	c.addLarge()
	n := &c.large[count&^largeCount]
	if s.Err() != nil {
		return new(big.Int)
	}
	return new(big.Int).Lsh(n.digits, uint(n.shift))
}

// largeCount marks a count that is an index into counter.large.
const largeCount = 1 << 63

type counter struct {
	store  *Store
	counts []uint64 // zero until known, since only Empty has no sets
	large  []large
	spare  []*big.Int // digits that are no longer needed, for use again
}

// large is the count of a family, as digits times 2 to the power of shift. An item that is free
// to be in or out doubles the count, and the shift lets it do so without making the digits longer.
type large struct {
	digits *big.Int
	shift  int32
	family Family
	users  int32 // branches that lead here from counts still to be added
}

// count finds the counts that fit a word, and lists the others.
func (c *counter) count(f Family) uint64 {
	if f == Empty || c.counts[f] != 0 || !c.store.Step(1) {
		return c.counts[f]
	}
	n := &c.store.nodes[f]
	low, high := c.count(n.low), c.count(n.high)
	if (low|high|(low+high))&largeCount == 0 {
		c.counts[f] = low + high
		return low + high
	}
	for _, branch := range [...]uint64{low, high} {
		if branch&largeCount != 0 {
			c.large[branch&^largeCount].users++
		}
	}
	c.counts[f] = largeCount | uint64(len(c.large))
	c.large = append(c.large, large{family: f})
	return c.counts[f]
}

// addLarge finds the large counts, from the last item to the first, and drops each after its last
// use. A count has up to a bit for each item, so keeping them all would take quadratic memory.
func (c *counter) addLarge() {
	nodes := c.store.nodes
	order := make([]Family, len(c.large))
	for i, n := range c.large {
		order[i] = n.family
	}
	slices.SortFunc(order, func(f, g Family) int { return cmp.Compare(nodes[g].item, nodes[f].item) })
	for _, f := range order {
		n, sum := nodes[f], &c.large[c.counts[f]&^largeCount]
		a, b := c.value(n.low), c.value(n.high)
		sum.digits, sum.shift = c.newDigits(), b.shift
		switch {
		case n.low == Empty:
			sum.digits.Set(b.digits)
		case n.low == n.high:
			sum.digits.Set(b.digits)
			sum.shift++
		case a.shift < b.shift:
			sum.digits.Lsh(b.digits, uint(b.shift-a.shift)).Add(sum.digits, a.digits)
			sum.shift = a.shift
		default:
			sum.digits.Lsh(a.digits, uint(a.shift-b.shift)).Add(sum.digits, b.digits)
		}
		c.release(n.low)
		c.release(n.high)
		if !c.store.Step(len(sum.digits.Bits())) {
			return
		}
	}
}

func (c *counter) value(f Family) large {
	if c.counts[f]&largeCount == 0 {
		return large{digits: new(big.Int).SetUint64(c.counts[f])}
	}
	return c.large[c.counts[f]&^largeCount]
}

func (c *counter) newDigits() *big.Int {
	if len(c.spare) == 0 {
		return new(big.Int)
	}
	digits := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	return digits
}

// release records one use of the count of f.
func (c *counter) release(f Family) {
	if c.counts[f]&largeCount == 0 {
		return
	}
	n := &c.large[c.counts[f]&^largeCount]
	n.users--
	if n.users == 0 {
		c.spare, n.digits = append(c.spare, n.digits), nil
	}
}
