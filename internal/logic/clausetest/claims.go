package clausetest

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// mostVariables bounds the clauses that are grounded by brute force.
const mostVariables = 4

func isLarge(c syntax.Clause) bool {
	return len(syntax.Variables(c.Atoms()...)) > mostVariables || len(c.Atoms()) > 30
}

func isProlog(c syntax.Clause) bool {
	return slices.ContainsFunc(c.Body, func(goal syntax.Term) bool { return goal.IsDisjunction() || goal.Predicate().BelongsToProlog() })
}

func hasFunctions(c syntax.Clause) bool {
	return slices.ContainsFunc(c.Atoms(), func(atom syntax.Term) bool {
		return slices.ContainsFunc(atom.Args, func(arg syntax.Term) bool { return len(arg.Args) > 0 && !arg.IsGround() })
	})
}

// Without leaves out the ignored predicates, and those whose rules call one.
func Without(theory []syntax.Clause, ignore []syntax.Predicate) (rest []syntax.Clause, out []syntax.Predicate) {
	out = slices.Clone(ignore)
	uses := func(c syntax.Clause) bool {
		return slices.ContainsFunc(slices.Concat(c.Head, c.Calls()), func(atom syntax.Term) bool { return slices.Contains(out, atom.Predicate()) })
	}
	for range theory {
		for _, c := range theory {
			if c.IsDefinite() && uses(c) && !slices.Contains(out, c.Head[0].Predicate()) {
				out = append(out, c.Head[0].Predicate())
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(theory), uses), out
}

// Contradicts reports whether brute force shows that it is wrong to say that the theory implies the goal, or that it does not.
func Contradicts(theory []syntax.Clause, goal syntax.Clause, implied bool) bool {
	all := append(slices.Clip(theory), goal)
	switch {
	case slices.ContainsFunc(theory, isProlog):
		if !goal.IsGroundFact() {
			return false
		}
		outcome := Run(theory, goal.Head[0])
		return outcome == Succeeds && !implied || outcome == Fails && implied
	case len(all) > 40 || slices.ContainsFunc(all, isLarge):
		return false
	case !slices.ContainsFunc(theory, hasFunctions):
		return Implies(theory, goal) != implied
	case implied:
		return hasSmallCountermodel(theory, goal)
	}
	return followsFromInstances(theory, goal)
}

// followsFromInstances tries the instances over the subterms of the goal and the ground ones of the theory.
func followsFromInstances(theory []syntax.Clause, goal syntax.Clause) bool {
	domain := Terms("a")
	for i, c := range append(slices.Clip(theory), goal) {
		for _, atom := range c.Atoms() {
			for _, sub := range slices.Collect(atom.Subterms())[1:] {
				if (sub.IsGround() || i == len(theory)) && !slices.ContainsFunc(domain, sub.Equal) && len(domain) < 8 {
					domain = append(domain, sub)
				}
			}
		}
	}
	return refutes(theory, goal, domain, func(t syntax.Term) syntax.Term { return t })
}

// hasSmallCountermodel tries random meanings of the function symbols and the goal's variables over up to three individuals.
func hasSmallCountermodel(theory []syntax.Clause, goal syntax.Clause) bool {
	rng := rand.New(rand.NewPCG(1, 0))
	for attempt := range 12 {
		domain := Terms("0 1 2")[:1+attempt%3]
		for i := range domain {
			domain[i] = syntax.Compound("individual " + strconv.Itoa(i))
		}
		table := map[string]syntax.Term{}
		meaning := func(t syntax.Term) syntax.Term {
			return syntax.Fold(t, func(sub syntax.Term, args []syntax.Term) syntax.Term {
				if slices.ContainsFunc(domain, sub.Equal) {
					return sub
				}
				sub.Args = args
				if _, ok := table[sub.String()]; !ok {
					table[sub.String()] = domain[rng.IntN(len(domain))]
				}
				return table[sub.String()]
			})
		}
		if !refutes(theory, goal, domain, meaning) {
			return true
		}
	}
	return false
}

// Generalization is a claim about the least generalization of a task.
type Generalization struct {
	Task syntax.Task
	// Status is least, none, trivial or unknown.
	Status string
	Clause syntax.Clause
}

// IsContradicted reports whether the definitions show the claim to be false, given a sample of clauses to try against it.
func (g Generalization) IsContradicted(sample []syntax.Clause) bool {
	background, out := Without(g.Task.Background, g.Task.Ignore)
	isOut := func(atom syntax.Term) bool { return slices.Contains(out, atom.Predicate()) }
	var examples []syntax.Clause
	for _, e := range g.Task.Examples {
		examples = append(examples, syntax.Clause{Head: e.Head, Body: slices.DeleteFunc(slices.Clone(e.Body), isOut)})
	}
	input := slices.Concat(background, examples)
	constants := domainOf(input, syntax.Clause{})
	if len(input) > 40 || slices.ContainsFunc(append(input, g.Clause), isLarge) || len(constants) > 6 {
		return false
	}
	if slices.ContainsFunc(background, isProlog) {
		background = groundMeaning(background, constants)
		if background == nil {
			return false
		}
	}
	implies := func(c, d syntax.Clause) bool { return Implies(append(slices.Clip(background), c), d) }
	generalizes := func(c syntax.Clause) bool {
		isForeign := func(t syntax.Term) bool { return t.IsGround() && !slices.ContainsFunc(constants, t.Equal) }
		foreign := slices.ContainsFunc(c.Atoms(), func(atom syntax.Term) bool { return isOut(atom) || slices.ContainsFunc(atom.Args, isForeign) })
		inLanguage := g.Task.Clausal || c.IsDefinite() && c.Head[0].Predicate() == examples[0].Head[0].Predicate()
		return !foreign && inLanguage && (g.Task.Bias == nil || Admits(*g.Task.Bias, c)) &&
			!slices.ContainsFunc(examples, func(e syntax.Clause) bool { return !implies(c, e) })
	}
	switch {
	case g.Status == "trivial":
		return slices.ContainsFunc(examples, func(e syntax.Clause) bool { return !Implies(background, e) })
	case !generalizes(g.Clause):
		return true
	case g.Status == "least":
		return slices.ContainsFunc(slices.Concat(sample, examples), func(c syntax.Clause) bool { return generalizes(c) && !implies(c, g.Clause) })
	case g.Status == "none":
		// An example that generalizes all is least, and without recursion or modes the lgg of the saturations is.
		isTarget := func(atom syntax.Term) bool { return atom.Predicate() == g.Clause.Head[0].Predicate() }
		return slices.ContainsFunc(examples, generalizes) || !g.Task.Clausal && g.Task.Bias == nil &&
			!slices.ContainsFunc(background, func(c syntax.Clause) bool { return slices.ContainsFunc(c.Atoms(), isTarget) }) &&
			!slices.ContainsFunc(examples, func(c syntax.Clause) bool { return slices.ContainsFunc(c.Body, isTarget) })
	}
	return false
}

// groundMeaning returns the facts that Prolog proves over the constants, with the plain rules, or nil if a call does not end.
func groundMeaning(program []syntax.Clause, constants []syntax.Term) []syntax.Clause {
	meaning, known := []syntax.Clause{}, true
	for _, c := range program {
		if !c.IsDefinite() {
			return nil
		}
		meaning = append(meaning, plainWays(c)...)
		call := syntax.Compound(c.Head[0].Name)
		for i := range c.Head[0].Args {
			call.Args = append(call.Args, syntax.NthVariable(i))
		}
		Instances(syntax.Clause{Head: []syntax.Term{call}}, constants, func(fact syntax.Clause) {
			outcome := Run(program, fact.Head[0])
			known = known && (outcome == Succeeds || outcome == Fails)
			if outcome == Succeeds {
				meaning = append(meaning, fact)
			}
		})
	}
	if !known {
		return nil
	}
	return meaning
}

// plainWays returns the plain clauses that c is the disjunction of, once its equalities are solved.
func plainWays(c syntax.Clause) []syntax.Clause {
	for i, goal := range c.Body {
		with := func(goals ...syntax.Term) syntax.Clause {
			return syntax.Clause{Head: c.Head, Body: slices.Concat(c.Body[:i], goals, c.Body[i+1:])}
		}
		switch theta := (syntax.Substitution{}); {
		case goal.IsDisjunction():
			return slices.Concat(plainWays(with(goal.Args[0].Operands(",")...)), plainWays(with(goal.Args[1].Operands(",")...)))
		case goal.Is("=", 2) && unify(goal.Args[0], goal.Args[1], theta):
			return plainWays(with().Apply(theta))
		case goal.Predicate().BelongsToProlog():
			return nil
		}
	}
	return []syntax.Clause{c}
}
