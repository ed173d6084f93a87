// Package partition is union-find.
package partition

// Partition divides the numbers below its length into classes.
type Partition []int32

// New returns n classes of one number each.
func New(n int) Partition {
	p := make(Partition, n)
	for i := range p {
		p[i] = int32(i)
	}
	return p
}

// Find returns the least number in the class of x.
func (p Partition) Find(x int) int {
	for int(p[x]) != x {
		p[x] = p[p[x]]
		x = int(p[x])
	}
	return x
}

// Join merges the classes of two numbers.
func (p Partition) Join(x, y int) {
	x, y = p.Find(x), p.Find(y)
	p[max(x, y)] = int32(min(x, y))
}
