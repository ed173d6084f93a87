package clausetest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Bodies lists the atoms that the bodies of a Task are drawn from.
func Bodies(recursive bool) string {
	if recursive {
		return "e(_,_) e(_,_) q(_) r(_) p(_) p(_)"
	}
	return "e(_,_) e(_,_) q(_) r(_)"
}

// Task draws a small definite task for p/1. Its examples have bodies, or are facts over a background with facts.
func Task(rng *rand.Rand, recursive, withBodies bool) syntax.Task {
	bodies := Bodies(recursive)
	task := syntax.Task{Background: NewShape(bodies, bodies, "X Y X Y a").Definite(rng, rng.IntN(4), rng.IntN(2), 2)}
	if withBodies {
		task.Examples = NewShape("p(_)", bodies, "X Y Z X Y Z a").Definite(rng, 2+rng.IntN(2), 2, 4)
		return task
	}
	task.Background = append(task.Background, NewShape(Bodies(false), bodies, "a b c d").Definite(rng, 3+rng.IntN(6), 0, 0)...)
	task.Examples = NewShape("p(_)", bodies, "a b c").Definite(rng, 2+rng.IntN(2), 0, 0)
	return task
}

// Bias reads modes that are known to be well formed.
func Bias(depth int, modes string) *syntax.Bias {
	bias := &syntax.Bias{Depth: depth}
	for _, c := range Program(modes) {
		if _, err := bias.Declare(c.Head[0], c.At); err != nil {
			panic(err)
		}
	}
	return bias
}

// RandomBias draws modes for a Task, over the types s and t.
func RandomBias(rng *rand.Rand) *syntax.Bias {
	choices := strings.Fields("e(+s,-s) e(+s,-s) e(-s,+s) e(+s,+s) e(+s,-t) e(+t,-s) e(+s,#k) e(a,-t) q(+s) q(+t) r(+s) r(-s) r(#k) p(+s)")
	modes := "modeh(p(+s))."
	for range 2 + rng.IntN(5) {
		modes += " modeb(" + choices[rng.IntN(len(choices))] + ")."
	}
	return Bias(rng.IntN(3), modes)
}

// Admits reports whether some assignment of the types s and t puts c in the language.
func Admits(bias syntax.Bias, c syntax.Clause) (admitted bool) {
	names := syntax.Variables(c.Atoms()...)
	variables := syntax.Clause{Head: []syntax.Term{syntax.Compound("types", Terms(strings.Join(slices.Concat(names, []string{"s"}), " "))...)}}
	Instances(variables, Terms("s t"), func(instance syntax.Clause) {
		types := map[string]syntax.Term{}
		for i, name := range names {
			types[name] = instance.Head[0].Args[i]
		}
		admitted = admitted || slices.ContainsFunc(bias.Head, func(head syntax.Mode) bool { return follows(bias, head, c, types) })
	})
	return admitted
}

// follows is the definition of the language of one head mode.
func follows(bias syntax.Bias, head syntax.Mode, c syntax.Clause, types map[string]syntax.Term) bool {
	linked := map[string]bool{}
	fits := func(m syntax.Mode, atom syntax.Term, isHead bool) bool {
		return atom.Name == m.Name && slices.EqualFunc(m.Places, atom.Args, func(place syntax.Place, arg syntax.Term) bool {
			if !place.IsVariable() {
				return arg.IsGround() && (place.Role == syntax.Constant || arg.Equal(place.Type))
			}
			return arg.Kind == syntax.Variable && types[arg.Name].Equal(place.Type) && (isHead || place.Role == syntax.Output || linked[arg.Name])
		})
	}
	if !c.IsDefinite() || !fits(head, c.Head[0], true) {
		return false
	}
	for i, place := range head.Places {
		linked[c.Head[0].Args[i].Name] = linked[c.Head[0].Args[i].Name] || place.Role == syntax.Input
	}
	var placed []syntax.Term
	for range cmp.Or(bias.Depth, len(c.Body)) {
		placed = slices.DeleteFunc(slices.Clone(c.Body), func(atom syntax.Term) bool {
			return !slices.ContainsFunc(bias.Body, func(m syntax.Mode) bool { return fits(m, atom, false) })
		})
		for _, name := range syntax.Variables(placed...) {
			linked[name] = true
		}
	}
	return len(placed) == len(c.Body)
}
