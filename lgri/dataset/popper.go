package dataset

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/source"
)

// statement is one rule or fact of an answer set program, without its comments and its full stop.
type statement struct {
	text string
	at   syntax.Position
}

// splitBias cuts a Popper bias into statements. It is ASP, which the Prolog reader cannot read as a whole.
func splitBias(file *source.File) []statement {
	// Block comments, line comments, quotes, the range operator, a full stop, and a run of anything else.
	pieces := regexp.MustCompile(`(?s:%\*.*?\*%)|%.*|"[^"\n]*"|'[^'\n]*'|\.\.|\.|[^%"'.\s]+|["']`)
	var statements []statement
	var words []string
	var at syntax.Position
	flush := func() {
		if len(words) > 0 {
			statements = append(statements, statement{strings.Join(words, " "), at})
		}
		words = nil
	}
	for _, span := range pieces.FindAllStringIndex(file.Text, -1) {
		switch piece := file.Text[span[0]:span[1]]; {
		case piece == ".":
			flush()
		case piece[0] != '%':
			if len(words) == 0 {
				at = syntax.PositionIn(file, span[0])
			}
			words = append(words, piece)
		}
	}
	flush()
	return statements
}

func (s statement) declaresPredicate() bool {
	return strings.HasPrefix(s.text, "head_pred") || strings.HasPrefix(s.text, "body_pred")
}

// popperBias has the facts of a bias.
type popperBias struct {
	heads, bodies     []declaredPredicate
	types, directions map[syntax.Predicate][]syntax.Term
	recursive         bool
	allTypes          []syntax.Term
}

type declaredPredicate struct {
	syntax.Predicate
	at syntax.Position
}

func (s *Set) takePopperBias(statements []statement) error {
	b := popperBias{types: map[syntax.Predicate][]syntax.Term{}, directions: map[syntax.Predicate][]syntax.Term{}}
	for _, st := range statements {
		applied, err := b.take(st)
		if err != nil {
			return err
		}
		if !applied {
			s.notice("%s: not applied: %.100s.", st.at, st.text)
		}
	}
	if b.recursive {
		b.bodies = append(b.bodies, b.heads...)
	}
	s.language = language{unbounded: true}
	return b.fill(&s.language.bias)
}

func (b *popperBias) take(s statement) (applied bool, err error) {
	name, _, _ := strings.Cut(s.text, "(")
	name = strings.TrimSpace(name)
	if name == "enable_recursion" {
		b.recursive = true
		return true, nil
	}
	isRuleOrPool := strings.Contains(s.text, ":-") || strings.Contains(s.text, ";") || strings.Contains(s.text, "..")
	if isRuleOrPool || !slices.Contains([]string{"head_pred", "body_pred", "type", "direction"}, name) {
		return false, nil
	}
	fact, err := syntax.ParseTerm(strings.NewReplacer(",)", ")", ", )", ")", name+" (", name+"(").Replace(s.text))
	if err != nil || len(fact.Args) != 2 || fact.Args[0].Kind != syntax.Symbol || len(fact.Args[0].Args) > 0 || !fact.IsGround() {
		return false, s.at.Errorf("cannot read this %s: expected a form like body_pred(has_car,2), type(has_car,(train,car)) or direction(has_car,(in,out))", name)
	}
	tuple := fact.Args[1].Operands(",")
	p := syntax.Predicate{Name: fact.Args[0].Name, Arity: len(tuple)}
	switch name {
	case "type":
		b.types[p] = tuple
		for _, t := range tuple {
			if !slices.ContainsFunc(b.allTypes, t.Equal) {
				b.allTypes = append(b.allTypes, t)
			}
		}
	case "direction":
		if b.directions[p] = tuple; slices.ContainsFunc(tuple, func(t syntax.Term) bool { return !t.Is("in", 0) && !t.Is("out", 0) }) {
			return false, s.at.Errorf("a direction is in or out")
		}
	default:
		return true, b.declare(name == "head_pred", fact, s.at)
	}
	return true, nil
}

func (b *popperBias) declare(isHead bool, fact syntax.Term, at syntax.Position) error {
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
	declared := slices.Concat(b.heads, b.bodies)
	for _, tuples := range []map[syntax.Predicate][]syntax.Term{b.types, b.directions} {
		for _, p := range declared {
			for other := range tuples {
				isOther := func(q declaredPredicate) bool { return q.Predicate == other }
				if other.Name == p.Name && tuples[p.Predicate] == nil && !slices.ContainsFunc(declared, isOther) {
					return p.at.Errorf("%s has arity %d here, but its type or direction has another length", p.Name, p.Arity)
				}
			}
		}
	}
	return nil
}

func (b *popperBias) fill(bias *syntax.Bias) error {
	if err := b.checkArities(); err != nil {
		return err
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
			switch directions := b.directions[p.Predicate]; {
			case directions != nil:
				bias.Body = append(bias.Body, newMode(p.Name, types, p.at, func(i int) bool { return directions[i].Name == "in" }))
			case len(b.types) > 0:
				bias.Body = append(bias.Body, newMode(p.Name, types, p.at, func(i int) bool { return i == 0 }))
				bias.Assumption = "where the bias gives no direction, the first argument is assumed to be the input"
			default:
				bias.Body = append(bias.Body, linkedByAny(p.Name, types, p.at)...)
			}
		}
	}
	return nil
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
