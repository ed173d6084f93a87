package syntax

import (
	"strings"

	"github.com/thetakit/thetakit/source"
)

// Role is what a mode asks of one argument.
type Role byte

// The roles, as the signs that modes are written with.
const (
	// Input needs a variable that is already linked to the head.
	Input Role = '+'
	// Output takes any variable, and links it.
	Output Role = '-'
	// Constant takes any constant.
	Constant Role = '#'
	// Exact takes the one constant that the mode gives.
	Exact Role = '='
)

// Place is one argument of a mode.
type Place struct {
	Role Role
	// Type is the written type, or for Exact the constant.
	Type Term
}

// IsVariable reports whether the place holds a variable in a clause that follows the mode.
func (p Place) IsVariable() bool {
	return p.Role == Input || p.Role == Output
}

// Mode declares a form of literal, such as has_car(+train,-car).
type Mode struct {
	Name   string
	Places []Place
	At     source.Position
}

// Predicate returns the predicate that the mode is for.
func (m Mode) Predicate() Predicate {
	return Predicate{m.Name, len(m.Places)}
}

func (m Mode) String() string {
	if len(m.Places) == 0 {
		return Compound(m.Name).String()
	}
	places := make([]string, len(m.Places))
	for i, place := range m.Places {
		places[i] = place.Type.String()
		if place.Role != Exact {
			if !isPlainName(places[i]) {
				places[i] = "(" + places[i] + ")"
			}
			places[i] = string(place.Role) + places[i]
		}
	}
	return Compound(m.Name).String() + "(" + strings.Join(places, ",") + ")"
}

// NewMode reads the literal of a mode declaration.
func NewMode(t Term, at source.Position) (Mode, error) {
	if t.Kind != Symbol {
		return Mode{}, at.Errorf("%.60s is not a mode: write one as has_car(+train,-car)", t)
	}
	m := Mode{Name: t.Name, At: at}
	for _, arg := range t.Args {
		m.Places = append(m.Places, newPlace(arg))
	}
	return m, nil
}

func newPlace(arg Term) Place {
	if hasSign(arg) {
		return Place{Role(arg.Name[0]), arg.Args[0]}
	}
	return Place{Exact, arg}
}

func hasSign(t Term) bool {
	return t.Is("+", 1) || t.Is("-", 1) || t.Is("#", 1)
}

// Flat returns a mode without structure that stands for m, and the literal that this abbreviates, in which
// NthVariable(i) is for place i. So (+list)=[-x|-list] becomes 'A=[B|C]'(+list,-x,-list), which is named after
// its literal. A mode on one of Prolog's operators or on not/1 is abbreviated too. For any other, ok is false.
func (m Mode) Flat() (flat Mode, literal Term, ok bool) {
	ok = m.Predicate() == Predicate{"not", 1} || !isPlainName(m.Name) && m.Predicate().BelongsToProlog()
	for _, place := range m.Places {
		for sub := range place.Type.Subterms() {
			ok = ok || place.Role == Exact && hasSign(sub)
		}
	}
	if !ok {
		return m, Term{}, false
	}
	flat.At, literal = m.At, Compound(m.Name)
	var abbreviate func(place Place) Term
	abbreviate = func(place Place) Term {
		if place.Role != Exact {
			flat.Places = append(flat.Places, place)
			return NthVariable(len(flat.Places) - 1)
		}
		t := place.Type
		t.Args = nil
		for _, arg := range place.Type.Args {
			t.Args = append(t.Args, abbreviate(newPlace(arg)))
		}
		return t
	}
	for _, place := range m.Places {
		literal.Args = append(literal.Args, abbreviate(place))
	}
	flat.Name = literal.String()
	return flat, literal, true
}

// Bias is a language of definite clauses. A clause is in it if its head follows a head mode, each
// variable has one type, and the body can be laid out in at most Depth layers so that each literal
// follows a body mode whose inputs are inputs of the head or occur in an earlier layer.
type Bias struct {
	Head []Mode
	Body []Mode
	// Depth is the most layers, or 0 for any number.
	Depth int
	// MaxVariables and MaxBody bound the variables and the body literals of a learned clause, unless they are 0.
	// They do not narrow a least generalization.
	MaxVariables, MaxBody int
	// Assumption says what was guessed to get these modes from a data set, if anything.
	Assumption string
}

// Declare adds the declaration to b if it is a modeh or a modeb, with or without a recall, and reports whether it was.
func (b *Bias) Declare(declaration Term, at source.Position) (bool, error) {
	n := len(declaration.Args)
	if declaration.Name != "modeh" && declaration.Name != "modeb" || n < 1 || n > 2 {
		return false, nil
	}
	mode, err := NewMode(declaration.Args[n-1], at)
	if declaration.Name == "modeh" {
		b.Head = append(b.Head, mode)
	} else {
		b.Body = append(b.Body, mode)
	}
	return true, err
}

// String writes the modes as facts, one to a line, without the depth.
func (b Bias) String() string {
	var text strings.Builder
	for _, m := range b.Head {
		text.WriteString("modeh(" + m.String() + ").\n")
	}
	for _, m := range b.Body {
		text.WriteString("modeb(" + m.String() + ").\n")
	}
	return text.String()
}
