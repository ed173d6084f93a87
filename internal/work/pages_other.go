//go:build !linux

package work

// Table makes a slice that will be read at random.
func Table[T any](length, capacity int) []T { return make([]T, length, capacity) }
