package admissibility

import (
	"context"
	"math/big"
	"slices"

	"github.com/thetakit/thetakit/internal/partition"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/sat"
)

// findClustering partitions the objects, which are sorted. It is exact. The data may hold further
// objects at any distance, so more clusters and any diameter are free.
func findClustering(ctx context.Context, demands []demand, objects []string) (prop.Pattern, verdict) {
	var p prop.Pattern
	clusters, linked := anyNumber(), partition.New(len(objects))
	var apart [][2]int
	var nearest *big.Rat
	for _, d := range demands {
		a, _ := slices.BinarySearch(objects, d.Objects[0])
		b, _ := slices.BinarySearch(objects, d.Objects[1])
		switch {
		case d.Kind == prop.ClustersAtMost:
			clusters.atMost(d.N, d.holds)
		case d.Kind == prop.WithinClusterDistanceAtMost && d.holds:
			if nearest == nil || d.Distance.Cmp(nearest) < 0 {
				nearest = d.Distance
			}
		case d.Kind == prop.WithinClusterDistanceAtMost:
			if p.Diameter == nil || d.Distance.Cmp(p.Diameter) >= 0 {
				p.Diameter = d.Distance
			}
		case d.holds == (d.Kind == prop.MustLink):
			linked.Join(a, b)
		default:
			apart = append(apart, [2]int{a, b})
		}
	}
	switch {
	case clusters.least > clusters.most, p.Diameter != nil && nearest != nil && nearest.Cmp(p.Diameter) <= 0:
		return p, impossible
	case p.Diameter != nil && nearest != nil:
		p.Diameter = nearest
	case p.Diameter != nil:
		p.Diameter = new(big.Rat).Add(p.Diameter, big.NewRat(1, 1))
	}
	for i, pair := range apart {
		apart[i] = [2]int{linked.Find(pair[0]), linked.Find(pair[1])}
		if apart[i][0] == apart[i][1] {
			return p, impossible
		}
	}
	colours, verdict := colour(ctx, len(objects), apart, clusters.most)
	if verdict != possible {
		return p, verdict
	}
	p.Clusters = make([][]string, len(objects))
	for i, object := range objects {
		c := colours[linked.Find(i)]
		p.Clusters[c] = append(p.Clusters[c], object)
	}
	p.Clusters = slices.DeleteFunc(p.Clusters, func(cluster []string) bool { return cluster == nil })
	p.Others = max(max(clusters.least, 1)-int64(len(p.Clusters)), 0)
	return p, possible
}

// colour gives each of n vertices one of at most k colours, so that the ends of each edge differ.
func colour(ctx context.Context, n int, edges [][2]int, k int64) ([]int, verdict) {
	colours, before := make([]int, n), make([][]int, n)
	for _, e := range edges {
		before[max(e[0], e[1])] = append(before[max(e[0], e[1])], min(e[0], e[1]))
	}
	for v := range colours {
		for slices.ContainsFunc(before[v], func(u int) bool { return colours[u] == colours[v] }) {
			colours[v]++
		}
	}
	if n == 0 || int64(slices.Max(colours)) < k {
		return colours, possible
	}
	var cnf sat.CNF
	has := func(v, c int) sat.Lit { return sat.Lit(v*int(k) + c + 1) }
	for v := range n {
		var some []sat.Lit
		for c := range min(int(k), v+1) { // colours are interchangeable, so vertex v needs only the first v+1
			some = append(some, has(v, c))
			for _, u := range before[v] {
				cnf.Add(-has(u, c), -has(v, c))
			}
		}
		cnf.Add(some...)
	}
	model, verdict := solve(ctx, &cnf)
	if verdict != possible {
		return nil, verdict
	}
	for v := range colours {
		for colours[v] = 0; !model.Holds(has(v, colours[v])); {
			colours[v]++
		}
	}
	return colours, possible
}
