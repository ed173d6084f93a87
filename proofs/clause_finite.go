package proofs

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// mostTableRows bounds the tables of the function symbols, and the text of the domain, of which 64 bytes count as a row.
const mostTableRows = 1 << 20

// interpretation gives the function symbols a meaning over a finite domain: the ground subterms of the theory, the
// subterms of the goal, and other. A term of the domain denotes itself, and any other term denotes other.
type interpretation struct {
	*vocabulary
	elements  *world
	functions []syntax.Predicate
	rows      float64
}

// finiteCountermodel checks a countermodel of a theory with function symbols. The rules look their values up in tables.
func (t *theory) finiteCountermodel(ctx context.Context, goal syntax.Clause, listed string) error {
	in := &interpretation{vocabulary: t.vocabulary, elements: newWorld(nil)}
	in.include(other)
	for _, atom := range slices.Concat(t.facts, goal.Atoms()) {
		in.include(atom.Args...)
	}
	flattened := &theory{vocabulary: t.vocabulary, facts: t.facts}
	for _, c := range t.plainRules() {
		flattened.premises = append(flattened.premises, premise{Clause: in.flatten(c)})
	}
	individuals := in.elements.individuals()
	for _, f := range in.functions {
		in.rows += math.Pow(float64(len(individuals)), float64(f.Arity))
	}
	if in.rows > mostTableRows {
		return errors.New("the tables of the function symbols are too large for a countermodel")
	}
	b := flattened.newBackground(nil)
	b.base.assume(in.elements.own...)
	for _, f := range in.functions {
		in.tabulate(b.base, f, individuals)
	}
	if err := b.evaluate(ctx); err != nil {
		return err
	}
	w, err := b.countermodel(ctx, nil, goal, listed)
	if err == nil && len(w.individuals()) != len(individuals) {
		return errors.New("the countermodel has an individual on which the function symbols are not defined")
	}
	return err
}

func (in *interpretation) include(terms ...syntax.Term) {
	for _, t := range terms {
		for sub := range t.Subterms() {
			if in.rows > mostTableRows {
				return
			}
			in.rows += float64(len(sub.String()) / 64)
			in.elements.add(member(in.term(sub)))
		}
	}
}

// flatten puts a variable for each compound term that has variables, and adds a goal that looks its value up.
func (in *interpretation) flatten(c syntax.Clause) syntax.Clause {
	var lookups []syntax.Term
	isVariable := func(t syntax.Term) bool { return t.Kind == syntax.Variable }
	replace := func(t syntax.Term, args []syntax.Term) syntax.Term {
		if !slices.ContainsFunc(args, isVariable) {
			return t
		}
		if !slices.Contains(in.functions, t.Predicate()) {
			in.functions = append(in.functions, t.Predicate())
		}
		value := syntax.Var(strconv.Itoa(len(lookups))) // no written variable starts with a digit
		lookups = append(lookups, tableRow(t.Name, args, value))
		return value
	}
	atoms := c.Atoms()
	for i, atom := range atoms {
		atoms[i].Args = nil
		for _, arg := range atom.Args {
			atoms[i].Args = append(atoms[i].Args, syntax.Fold(arg, replace))
		}
	}
	atoms = append(atoms, lookups...)
	for _, atom := range atoms {
		in.include(slices.DeleteFunc(slices.Clone(atom.Args), isVariable)...)
	}
	return syntax.Clause{Head: atoms[:len(c.Head)], Body: atoms[len(c.Head):]}
}

func tableRow(function string, args []syntax.Term, value syntax.Term) syntax.Term {
	return madeUp("value of "+function, append(slices.Clone(args), value)...)
}

func (in *interpretation) tabulate(w *world, f syntax.Predicate, individuals []term) {
	table := in.relationOf(tableRow(f.Name, make([]syntax.Term, f.Arity), other))
	values := map[string]term{}
	for _, t := range individuals {
		if application := in.written(t); application.Is(f.Name, f.Arity) {
			values[string(literal{table, in.literal(application).args}.appendKey(nil))] = t
		}
	}
	for args := range tuples(individuals, f.Arity) {
		value, inDomain := values[string(literal{table, args}.appendKey(nil))]
		if !inDomain {
			value = in.term(other)
		}
		w.add(literal{table, append(args, value)})
	}
}
