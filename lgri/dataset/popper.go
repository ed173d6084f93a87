package dataset

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/source"
)

func (s statement) declaresPredicate() bool {
	return s.tokens[0] == "head_pred" || s.tokens[0] == "body_pred"
}

// popperBias has the facts of a bias.
type popperBias struct {
	heads, bodies     []declaredPredicate
	types, directions map[syntax.Predicate][]syntax.Term
	recursive         bool
	allTypes          []syntax.Term
	// single has the types of which a clause may have only one variable.
	single map[string]bool
	limits map[string]int
}

type declaredPredicate struct {
	syntax.Predicate
	at source.Position
}

func (s *Set) takePopperBias(ctx context.Context, statements []statement) error {
	facts, unused, err := deriveFacts(ctx, statements, []string{"head_pred", "body_pred", "type", "direction", "enable_recursion", "const", "include", "max_vars", "max_body"})
	if err != nil {
		return err
	}
	b := popperBias{types: map[syntax.Predicate][]syntax.Term{}, directions: map[syntax.Predicate][]syntax.Term{}}
	b.single, b.limits = map[string]bool{}, map[string]int{"max_vars": popperVariables, "max_body": popperBody}
	for _, fact := range facts {
		if err := b.take(fact.Head[0], fact.At); err != nil {
			return err
		}
	}
	if b.recursive {
		b.bodies = append(b.bodies, b.heads...)
	}
	s.language = language{unbounded: true}
	s.language.bias.MaxVariables, s.language.bias.MaxBody = b.limits["max_vars"], b.limits["max_body"]
	unused = slices.DeleteFunc(unused, b.takeConstraint)
	if len(unused) > 0 {
		s.notice("%s: not applied: %s", unused[0].at, someOf(unused, " "))
		s.language.bias.Assumption = "without the constraints of the bias that are not applied"
	}
	return b.fill(&s.language.bias)
}

// oneVariable matches the constraint by which many tasks keep a clause to the example at hand, with its tokens joined.
var oneVariable = regexp.MustCompile(`^:-clause\(\w+\),#count\{\w+:var_type\(\w+,\w+,(\w+)\)\}!=1$`)

// takeConstraint applies a constraint that allows one variable of a type, if each head has one, and reports whether it did.
func (b *popperBias) takeConstraint(s statement) bool {
	match := oneVariable.FindStringSubmatch(strings.Join(s.tokens, ""))
	if match == nil {
		return false
	}
	for _, p := range b.heads {
		places := slices.DeleteFunc(slices.Clone(b.types[p.Predicate]), func(t syntax.Term) bool { return !t.Is(match[1], 0) })
		i := slices.IndexFunc(b.types[p.Predicate], func(t syntax.Term) bool { return t.Is(match[1], 0) })
		if directions := b.directions[p.Predicate]; len(places) != 1 || directions != nil && directions[i].Name != "in" {
			return false
		}
	}
	b.single[match[1]] = true
	return true
}

func (b *popperBias) take(fact syntax.Term, at source.Position) error {
	if _, isLimit := b.limits[fact.Name]; isLimit && len(fact.Args) == 1 {
		limit, err := strconv.Atoi(fact.Args[0].Name)
		if err != nil || limit < 1 {
			return at.Errorf("%s takes a whole number, at least 1", fact.Name)
		}
		b.limits[fact.Name] = limit
	}
	b.recursive = b.recursive || fact.Is("enable_recursion", 0)
	if !slices.Contains([]string{"head_pred", "body_pred", "type", "direction"}, fact.Name) {
		return nil
	}
	if len(fact.Args) != 2 || fact.Args[0].Kind != syntax.Symbol || len(fact.Args[0].Args) > 0 {
		return at.Errorf("cannot read this %s: expected a form like body_pred(has_car,2), type(has_car,(train,car)) or direction(has_car,(in,out))", fact.Name)
	}
	places := fact.Args[1:]
	if places[0].Kind == syntax.Symbol && places[0].Name == tuple {
		places = places[0].Args
	}
	p := syntax.Predicate{Name: fact.Args[0].Name, Arity: len(places)}
	switch fact.Name {
	case "type":
		return b.record(b.types, p, places, at)
	case "direction":
		if slices.ContainsFunc(places, func(t syntax.Term) bool { return !t.Is("in", 0) && !t.Is("out", 0) }) {
			return at.Errorf("a direction is in or out")
		}
		return b.record(b.directions, p, places, at)
	}
	return b.declare(fact.Name == "head_pred", fact, at)
}

// record refuses a second tuple for a predicate. Popper demands both at once, which rules the predicate out.
func (*popperBias) record(tuples map[syntax.Predicate][]syntax.Term, p syntax.Predicate, places []syntax.Term, at source.Position) error {
	if earlier, known := tuples[p]; known && !slices.EqualFunc(earlier, places, syntax.Term.Equal) {
		return at.Errorf("%s has two types or two directions: give it one, or give each use a predicate of its own", p)
	}
	tuples[p] = places
	return nil
}

func (b *popperBias) declare(isHead bool, fact syntax.Term, at source.Position) error {
	const highestArity = 1000
	arity, err := strconv.Atoi(fact.Args[1].Name)
	if err != nil || arity < 0 || arity > highestArity {
		return at.Errorf("the arity must be a whole number, up to the limit of %d", highestArity)
	}
	declared := declaredPredicate{syntax.Predicate{Name: fact.Args[0].Name, Arity: arity}, at}
	if isHead {
		b.heads = append(b.heads, declared)
	} else {
		b.bodies = append(b.bodies, declared)
	}
	return nil
}

// checkArities refuses a tuple of the wrong length, which would otherwise just not apply.
func (b *popperBias) checkArities() error {
	declared, isDeclared := slices.Concat(b.heads, b.bodies), map[syntax.Predicate]bool{}
	for _, p := range declared {
		isDeclared[p.Predicate] = true
	}
	for _, tuples := range []map[syntax.Predicate][]syntax.Term{b.types, b.directions} {
		strays := map[string]bool{}
		for p := range tuples {
			strays[p.Name] = strays[p.Name] || !isDeclared[p]
		}
		for _, p := range declared {
			if _, has := tuples[p.Predicate]; !has && strays[p.Name] {
				return p.at.Errorf("%s has arity %d here, but its type or direction has another length", p.Name, p.Arity)
			}
		}
	}
	return nil
}

func (b *popperBias) fill(bias *syntax.Bias) error {
	if err := b.checkArities(); err != nil {
		return err
	}
	named := map[string]syntax.Term{}
	for _, types := range b.types {
		for _, t := range types {
			named[t.String()] = t
		}
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		b.allTypes = append(b.allTypes, named[name])
	}
	for _, p := range b.heads {
		typings, err := b.typings(p)
		if err != nil || len(typings) > 1 {
			return p.at.Errorf("the bias declares types, but none for %s", p.Predicate)
		}
		isInput := always
		if directions := b.directions[p.Predicate]; directions != nil {
			isInput = func(i int) bool { return directions[i].Name == "in" }
		}
		bias.Head = append(bias.Head, newMode(p.Name, typings[0], p.at, isInput))
	}
	for _, p := range b.bodies {
		typings, err := b.typings(p)
		if err != nil {
			return err
		}
		for _, types := range typings {
			bias.Body = append(bias.Body, b.modes(p, types)...)
		}
	}
	return nil
}

// modes returns the modes of a body predicate. Without a direction, any argument links a literal.
// A place of a type with a single variable can only take that of the head, so it is an input.
func (b *popperBias) modes(p declaredPredicate, types []syntax.Term) []syntax.Mode {
	directions := b.directions[p.Predicate]
	isSingle := func(t syntax.Term) bool { return b.single[t.String()] }
	if directions == nil && !slices.ContainsFunc(types, isSingle) {
		return linkedByAny(p.Name, types, p.at)
	}
	return []syntax.Mode{newMode(p.Name, types, p.at, func(i int) bool { return isSingle(types[i]) || directions != nil && directions[i].Name == "in" })}
}

// typings returns the declared types of a predicate's arguments. Where only others have any, it may take every type.
func (b *popperBias) typings(p declaredPredicate) ([][]syntax.Term, error) {
	const mostTypings = 1000
	if types, ok := b.types[p.Predicate]; ok {
		return [][]syntax.Term{types}, nil
	}
	if len(b.types) == 0 {
		return [][]syntax.Term{untyped(p.Arity)}, nil
	}
	typings := [][]syntax.Term{nil}
	for range p.Arity {
		if len(typings)*len(b.allTypes) > mostTypings {
			return nil, p.at.Errorf("the bias declares types, but none for %s", p.Predicate)
		}
		var longer [][]syntax.Term
		for _, prefix := range typings {
			for _, t := range b.allTypes {
				longer = append(longer, append(slices.Clip(prefix), t))
			}
		}
		typings = longer
	}
	return typings, nil
}
