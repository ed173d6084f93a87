package prop

import (
	"cmp"

	"github.com/thetakit/thetakit/source"
)

// draft is a query that is being read or built. The rules that hold for both are here.
type draft struct {
	query      *Query
	predicates map[string]int // by bare name, or by the key of a call
	// counterCells is the work on cardinality constraints so far.
	counterCells int64
	// err is the first fault.
	err error
}

func newDraft() draft {
	return draft{query: &Query{Graph: NewGraph(), Marks: map[Formula]source.Position{}, lets: map[string]Formula{}}, predicates: map[string]int{}}
}

func (d *draft) refuse(at source.Position, format string, args ...any) {
	if d.err == nil {
		d.err = at.Errorf(format, args...)
	}
}

// intern returns the index of the predicate with a key, and adds it if it is new.
func (d *draft) intern(key string, predicate Predicate) int {
	i, known := d.predicates[key]
	if !known {
		i = len(d.query.Predicates)
		if i == MaxPredicates {
			d.refuse(predicate.Place, "more predicates than the limit of %d", MaxPredicates)
		}
		d.predicates[key], d.query.Predicates = i, append(d.query.Predicates, predicate)
	}
	return i
}

func (d *draft) internCall(call *Call, s signature, arguments string, at source.Position) Formula {
	call.key = s.name + "(" + arguments + ")"
	if call.Kind == Registered {
		call.key = "registered " + call.key // it may hide a built-in name
	}
	return d.query.Graph.Var(d.intern(call.key, Predicate{Name: call.Text, Antimonotone: s.antimonotone, Call: call, Place: at}))
}

// declare gives a bare name its monotonicity, and returns the index of its predicate.
func (d *draft) declare(name string, antimonotone bool, at source.Position) int {
	if _, defined := d.query.lets[name]; defined {
		d.refuse(at, notDeclarable, name)
	}
	i := d.intern(name, Predicate{Name: name, Place: at})
	d.err = cmp.Or(d.err, d.query.Predicates[i].declare(antimonotone, at))
	return i
}

const notDeclarable = "only bare names can be declared; the monotonicity of %s follows from its definition"

func (p *Predicate) declare(antimonotone bool, at source.Position) error {
	if p.declared != nil && p.Antimonotone != antimonotone {
		return at.Errorf("%s is declared both monotone and antimonotone%s", p.Name, ifPlaced("; the other declaration is at ", *p.declared))
	}
	p.Antimonotone, p.declared = antimonotone, &at
	return nil
}

// ifPlaced writes a place after some words, or nothing for a value that a program built.
func ifPlaced(words string, at source.Position) string {
	if at.File == nil {
		return ""
	}
	return words + at.String()
}

// define gives a name to a formula. The first name of a call becomes the name of its predicate.
func (d *draft) define(name string, f Formula, at source.Position) {
	q := d.query
	if _, repeated := q.lets[name]; repeated {
		d.refuse(at, "%s is defined by let a second time", name)
	}
	if i, used := d.predicates[name]; used {
		d.refuse(q.Predicates[i].Place, "%s is used before its let%s", name, ifPlaced(" at ", at))
	}
	q.lets[name], q.letGraph = f, q.Graph
	if named := q.callAt(f); named != nil && named.Name == named.Call.Text {
		named.Name = name
	}
}

// callAt returns the predicate that a formula consists of, or nil unless that is a call.
func (q *Query) callAt(f Formula) *Predicate {
	if q.Graph.Op(f) != OpVar || f.Negated() || q.Predicates[q.Graph.Variable(f)].Call == nil {
		return nil
	}
	return &q.Predicates[q.Graph.Variable(f)]
}

func (d *draft) setAlphabet(alphabet Pattern, fits languages, at source.Position) {
	if fits == inConcepts || alphabet.Length() == 0 {
		d.refuse(at, `an alphabet is some letters, such as "ab", or some items, such as {a, b}`)
	}
	d.query.Alphabet, d.query.alphabetIsText = sortedSet(alphabet.Symbols()), fits == inStrings
}

func (d *draft) checkDepth(f Formula, at source.Position) {
	if d.query.Graph.nodes[f.Node()].depth > maxDepth {
		d.refuse(at, "the formula is deeper than the limit of %d operators", maxDepth)
	}
}

// finish takes the formula from the plan, and settles the language.
func (q *Query) finish() error {
	q.Formula = q.Plan
	if len(q.Marks) > 0 {
		q.Formula = q.Graph.Copy(q.Graph, q.Graph.Var, q.Plan)[0]
	}
	q.warnOfMisspellings()
	return q.settleLanguage()
}
