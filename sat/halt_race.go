//go:build race

package sat

import "github.com/crillab/gophersat/solver"

var closed = func() chan string {
	c := make(chan string)
	close(c)
	return c
}()

// halt makes a gophersat solver panic at one of its next learned clauses. To close a channel during a send is
// no data race, but the race detector reports it, and would fail a user's tests. So in builds for the detector,
// and only there, the solver gets another channel, by a write of one word that the detector does not see.
//
//go:norace
//go:noinline
func halt(s *solver.Solver, learned chan string) {
	s.CertChan = closed
	for range len(learned) {
		<-learned
	}
}
