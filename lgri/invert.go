package lgri

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/limits"
)

// maxInversions is the most clauses that V returns. Nobody reads more, and there may be exponentially many.
const maxInversions = 10_000

// V inverts one step of resolution. It returns each most specific C2 that resolves with c1 to r: r with the
// complement of one literal of c1, under a substitution that maps the other literals of c1 into r. If that literal
// is c1's head, this is absorption; if it is in the body, C2 has one more positive literal than r. A variable that
// only the resolved literal has stays a variable. Steps that r already contains, with either sign, are left out.
// Each clause is followed by the textbook's form of it, which lacks the literals of r that c1 supplies, if there are any.
// If a limit stops it, it returns the clauses so far with the error.
func V(ctx context.Context, c1, r syntax.Clause) ([]syntax.Clause, error) {
	both, err := syntax.Normalize([]syntax.Clause{c1, r})
	if err != nil {
		return nil, err
	}
	c1, r = both[0], both[1]
	if err := errors.Join(c1.CheckLiterals(), r.CheckLiterals()); err != nil {
		return nil, err
	}
	var results []syntax.Clause
	seen := map[string]bool{}
	for _, atom := range r.Atoms() {
		seen["+"+atom.String()], seen["-"+atom.String()] = true, true
	}
	c1, r = distinctLiterals(renameApart(c1, r)), distinctLiterals(r)
	for i, resolved := range c1.Atoms() {
		rest, sign := syntax.Clause{Head: slices.Clone(c1.Head), Body: slices.Clone(c1.Body)}, "-"
		if i < len(c1.Head) {
			rest.Head = slices.Delete(rest.Head, i, i+1)
		} else {
			rest.Body, sign = slices.Delete(rest.Body, i-len(c1.Head), i-len(c1.Head)+1), "+"
		}
		var stop error
		err := clauses.Substitutions(ctx, rest, r, syntax.Variables(resolved), func(theta syntax.Substitution) bool {
			atom := theta.Apply(resolved)
			if key := sign + atom.String(); !seen[key] {
				seen[key] = true
				results = append(results, withLiteral(r, atom, sign == "+"))
				var own syntax.Clause
				own, stop = unsupplied(ctx, r, rest, resolved, theta)
				if stop == nil && len(own.Atoms()) < len(r.Atoms()) {
					results = append(results, withLiteral(own, atom, sign == "+"))
				}
			}
			return stop == nil && len(results) <= maxInversions
		})
		if len(results) > maxInversions {
			return results[:maxInversions], limits.Exceeded("there are more than the limit of %d clauses", maxInversions)
		}
		if err := cmp.Or(err, stop); err != nil {
			return results, err
		}
	}
	return results, nil
}

// unsupplied returns r without the literals that rest gives back in a resolution step. Theta maps rest into r, but the step
// binds only the variables of the resolved literal. If that loses a link of r, the literals with other variables stay.
func unsupplied(ctx context.Context, r, rest syntax.Clause, resolved syntax.Term, theta syntax.Substitution) (syntax.Clause, error) {
	unifier := syntax.Substitution{}
	for _, name := range syntax.Variables(resolved) {
		unifier[name] = theta.Apply(syntax.Var(name))
	}
	own, supplied := difference(r, rest.Apply(theta)), rest.Apply(unifier)
	resolvent := syntax.Clause{Head: slices.Concat(own.Head, supplied.Head), Body: slices.Concat(own.Body, supplied.Body)}
	_, restored, err := clauses.Subsumes(ctx, r, resolvent)
	if !restored {
		own = difference(r, supplied)
	}
	return own, err
}

func difference(c, d syntax.Clause) syntax.Clause {
	return syntax.Clause{Head: minus(c.Head, d.Head), Body: minus(c.Body, d.Body)}
}

func withLiteral(c syntax.Clause, atom syntax.Term, positive bool) syntax.Clause {
	if positive {
		return syntax.Clause{Head: append(slices.Clip(c.Head), atom), Body: c.Body}
	}
	return syntax.Clause{Head: c.Head, Body: append(slices.Clip(c.Body), atom)}
}

// renameApart gives the variables of c names that other does not use.
func renameApart(c, other syntax.Clause) syntax.Clause {
	taken := map[string]bool{}
	for _, name := range syntax.Variables(other.Atoms()...) {
		taken[name] = true
	}
	renaming, n := syntax.Substitution{}, 0
	for _, name := range syntax.Variables(c.Atoms()...) {
		for taken[syntax.NthVariable(n).Name] {
			n++
		}
		renaming[name] = syntax.NthVariable(n)
		n++
	}
	return c.Apply(renaming)
}

// minus returns the atoms that are not among the others, once each.
func minus(atoms, others []syntax.Term) []syntax.Term {
	seen := map[string]bool{}
	for _, atom := range others {
		seen[atom.String()] = true
	}
	return slices.DeleteFunc(slices.Clone(atoms), func(atom syntax.Term) bool {
		text := atom.String()
		known := seen[text]
		seen[text] = true
		return known
	})
}

func distinctLiterals(c syntax.Clause) syntax.Clause {
	return difference(c, syntax.Clause{})
}

// Invention is the result of the W operator.
type Invention struct {
	Predicate syntax.Predicate
	// Common is the lgg of the two resolvents, with a literal of the invented predicate in its body.
	Common syntax.Clause
	// Definitions resolve with Common, on that literal, to the first and to the second resolvent.
	Definitions [2]syntax.Clause
}

// MarshalJSON writes what theta invert w prints.
func (i *Invention) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Predicate string          `json:"predicate"`
		Clauses   []syntax.Clause `json:"clauses"`
	}{i.Predicate.String(), []syntax.Clause{i.Common, i.Definitions[0], i.Definitions[1]}})
}

// W inverts two steps of resolution that share a clause, and invents the predicate that they resolve on.
// It is called name, with a number added if the resolvents use that name.
func W(ctx context.Context, r1, r2 syntax.Clause, name string) (*Invention, error) {
	resolvents, err := syntax.Normalize([]syntax.Clause{r1, r2})
	if err != nil {
		return nil, err
	}
	common, err := clauses.LGG(ctx, resolvents)
	if err != nil {
		return nil, err
	}
	var thetas [2]syntax.Substitution
	var remainders [2]syntax.Clause
	needed := map[string]bool{}
	variables := syntax.Variables(common.Atoms()...)
	for i, r := range resolvents {
		thetas[i], _, err = clauses.Subsumes(ctx, common, r)
		if err != nil {
			return nil, err
		}
		remainders[i] = difference(r, common.Apply(thetas[i]))
		markNeeded(needed, variables, thetas[i], remainders[i])
	}
	// The sorts are stable, so the first resolvent decides and the second breaks ties.
	sortByUse(variables, thetas[1], remainders[1])
	sortByUse(variables, thetas[0], remainders[0])
	invented := syntax.Compound(unusedName(name, resolvents))
	for _, v := range variables {
		if needed[v] {
			invented.Args = append(invented.Args, syntax.Var(v))
		}
	}
	result := &Invention{Predicate: invented.Predicate(), Common: withLiteral(common, invented, false)}
	for i, remainder := range remainders {
		result.Definitions[i] = syntax.Clause{Head: slices.Insert(remainder.Head, 0, thetas[i].Apply(invented)), Body: remainder.Body}
	}
	return result, nil
}

// sortByUse puts the variables in the order in which the remainder has their images, so that a definition reads
// invented(X,Y) :- father(X,Y). Those that it does not have come last.
func sortByUse(variables []string, theta syntax.Substitution, remainder syntax.Clause) {
	var terms []syntax.Term
	for _, atom := range remainder.Atoms() {
		terms = slices.AppendSeq(terms, atom.Subterms())
	}
	places := map[string]int{}
	for _, v := range variables {
		places[v] = slices.IndexFunc(terms, theta[v].Equal)
		if places[v] < 0 {
			places[v] = len(terms)
		}
	}
	slices.SortStableFunc(variables, func(a, b string) int { return cmp.Compare(places[a], places[b]) })
}

// markNeeded marks the variables that the invented predicate must carry for resolution to restore theta and the
// remainder. It can do without one whose image is a variable that neither another image nor the remainder has.
func markNeeded(needed map[string]bool, variables []string, theta syntax.Substitution, remainder syntax.Clause) {
	uses := map[string]int{}
	for _, name := range syntax.Variables(remainder.Atoms()...) {
		uses[name]++
	}
	for _, v := range variables {
		for _, name := range syntax.Variables(theta[v]) {
			uses[name]++
		}
	}
	for _, v := range variables {
		needed[v] = needed[v] || theta[v].Kind != syntax.Variable || uses[theta[v].Name] > 1
	}
}

func unusedName(name string, users []syntax.Clause) string {
	used := map[string]bool{}
	for _, c := range users {
		for _, atom := range c.Atoms() {
			used[atom.Name] = true
		}
	}
	unused := name
	for n := 1; used[unused]; n++ {
		unused = name + strconv.Itoa(n)
	}
	return unused
}
