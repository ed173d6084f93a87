package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/prop"
)

// The kinds of certificate about queries.
const (
	kindDimension     Kind = "dim"
	kindDecomposition Kind = "decompose"
	kindCheck         Kind = "check"
	kindEquivalence   Kind = "equiv"
)

// Scope says over which patterns a claim about a query is made.
type Scope string

// Structural is all patterns (Theorem 1.5.2), and Admissible is those that the rules and the meaning of the
// predicates admit (Theorem 1.4.10). Concrete is real patterns on any data sets of at least one row (Definition 1.3.2).
const (
	Structural Scope = "structural"
	Admissible Scope = "admissible"
	Concrete   Scope = "concrete"
)

// Subject is the part that all claims about queries have.
type Subject struct {
	Query string `json:"query"`
	Scope Scope  `json:"scope"`
}

// QueryEvidence bounds the dimension of the formula that a claim is about, from below and from above.
type QueryEvidence struct {
	Chain *Chain `json:"chain,omitempty"`
	Bound *Bound `json:"bound,omitempty"`
}

// read returns the query, pooled with a second text if there is one, as the scope sees it.
func (s Subject) read(second *string) (q *prop.Query, other prop.Formula, err error) {
	q, err = prop.ParseQuery("claim.query", s.Query)
	if err != nil {
		return nil, other, err
	}
	if second != nil {
		b, err := prop.ParseQuery("the second text of the claim", *second)
		if err != nil {
			return nil, other, err
		}
		q, other, err = prop.Pool(q, b)
		if err != nil {
			return nil, other, err
		}
	}
	switch s.Scope {
	case Structural:
		q.Rules = nil
		for i := range q.Predicates {
			q.Predicates[i].Call = nil
		}
		return q, other, nil
	case Admissible, Concrete:
		for _, p := range q.Predicates {
			if p.Call != nil && !isKnown(p.Call.Kind) {
				return nil, other, fmt.Errorf("the checker does not know the predicate %s", p.Call.Name)
			}
		}
		return q, other, nil
	}
	return nil, other, fmt.Errorf("unknown scope %.40q", s.Scope)
}

// difference returns a query for the patterns on which a query and another formula of its graph disagree.
func difference(q *prop.Query, other prop.Formula) *prop.Query {
	differing := *q
	differing.Formula = q.Graph.Xor(q.Formula, other)
	return &differing
}

func (s Subject) statement(says string) string {
	over := fmt.Sprintf("in the unknown scope %.40q", s.Scope)
	switch s.Scope {
	case Structural:
		over = "over all patterns"
	case Admissible:
		over = "over the admissible patterns"
	case Concrete:
		over = "over real patterns on any data"
	}
	return fmt.Sprintf("%s, %s, where the query is\n%s", says, over, quoted(s.Query))
}

// DimensionClaim gives the dimension of a query, or a bound on it.
type DimensionClaim struct {
	Subject
	Dimension *int `json:"dimension,omitempty"`
	AtLeast   *int `json:"at_least,omitempty"`
	AtMost    *int `json:"at_most,omitempty"`
}

func (c DimensionClaim) words() string {
	var parts []string
	for i, k := range []*int{c.Dimension, c.AtLeast, c.AtMost} {
		if k != nil {
			parts = append(parts, fmt.Sprint([]string{"", "at least ", "at most "}[i], *k))
		}
	}
	return "the query has dimension " + strings.Join(parts, " and ")
}

// check has atLeast and atMost confirm each bound that the claim makes.
func (c DimensionClaim) check(atLeast, atMost func(k int) error) error {
	if c.Dimension == nil && c.AtLeast == nil && c.AtMost == nil {
		return errors.New("the claim gives no dimension")
	}
	for i, k := range []*int{c.Dimension, c.AtLeast, c.Dimension, c.AtMost} {
		if k == nil {
			continue
		}
		if err := []func(int) error{atLeast, atMost}[i/2](*k); err != nil {
			return err
		}
	}
	return nil
}

// Dimension is the certificate of theta dim.
type Dimension struct {
	Claim    DimensionClaim `json:"claim"`
	Evidence QueryEvidence  `json:"evidence"`
}

// Kind implements Certificate.
func (*Dimension) Kind() Kind { return kindDimension }

// Statement implements Certificate.
func (d *Dimension) Statement() string { return d.Claim.statement(d.Claim.words()) }

// Check implements Certificate.
func (d *Dimension) Check(ctx context.Context) error {
	q, _, err := d.Claim.read(nil)
	if err != nil {
		return err
	}
	return d.Claim.check(
		func(k int) error { return d.Evidence.Chain.provesAtLeast(ctx, q, d.Claim.Scope, k) },
		func(k int) error { return d.Evidence.Bound.provesAtMost(ctx, q, d.Claim.Scope, k) })
}

// DecompositionClaim adds a form with as many disjuncts as the dimension, or as its upper bound.
type DecompositionClaim struct {
	DimensionClaim
	Form string `json:"form"`
}

// Decomposition is the certificate of theta decompose. Its chain is one of the query. Its bound
// shows that the query and the form differ nowhere, and then the form bounds the dimension.
type Decomposition struct {
	Claim    DecompositionClaim `json:"claim"`
	Evidence QueryEvidence      `json:"evidence"`
}

// Kind implements Certificate.
func (*Decomposition) Kind() Kind { return kindDecomposition }

// Statement implements Certificate.
func (d *Decomposition) Statement() string {
	says := d.Claim.words() + ", and the form is an equivalent Θk form with that many disjuncts"
	return d.Claim.statement(says) + "\nand the form is\n" + quoted(d.Claim.Form)
}

// Check implements Certificate.
func (d *Decomposition) Check(ctx context.Context) error {
	q, form, err := d.Claim.read(&d.Claim.Form)
	if err != nil {
		return err
	}
	if d.Claim.Dimension == nil && d.Claim.AtMost == nil {
		return errors.New("the claim gives no number of disjuncts")
	}
	if d.Claim.Scope == Concrete {
		return errNoConcreteForm
	}
	// A form may bring rules and declarations of its own, and then it would speak of another query.
	if own, _, _ := d.Claim.read(nil); !sameLattice(own, q) {
		return errors.New("the form adds predicates, declarations or rules to those of the query")
	}
	return d.Claim.check(
		func(k int) error { return d.Evidence.Chain.provesAtLeast(ctx, q, d.Claim.Scope, k) },
		func(k int) error { return d.Evidence.provesForm(ctx, q, form, k, false) })
}

var errNoConcreteForm = errors.New("a claim about Θk or a form cannot have the concrete scope")

func sameLattice(own, pooled *prop.Query) bool {
	return len(own.Rules) == len(pooled.Rules) && own.Language == pooled.Language && len(own.Alphabet) == len(pooled.Alphabet) &&
		slices.EqualFunc(own.Predicates, pooled.Predicates, func(a, b prop.Predicate) bool { return a.Antimonotone == b.Antimonotone })
}

func (e QueryEvidence) provesForm(ctx context.Context, q *prop.Query, form prop.Formula, k int, literal bool) error {
	// The form false has no disjunct that could take it past k.
	if k < 0 {
		return errors.New("no form has fewer than 0 disjuncts")
	}
	if err := checkNormalForm(q, form, k, literal); err != nil {
		return err
	}
	return e.provesEquivalence(ctx, q, Admissible, form, true)
}

func (e QueryEvidence) provesEquivalence(ctx context.Context, q *prop.Query, scope Scope, other prop.Formula, holds bool) error {
	var err error
	if holds {
		err = e.Bound.provesAtMost(ctx, difference(q, other), scope, 0)
	} else {
		err = e.Chain.provesAtLeast(ctx, difference(q, other), scope, 1)
	}
	if err != nil {
		return fmt.Errorf("on the patterns where the two formulas differ: %w", err)
	}
	return nil
}

// MembershipClaim says whether a query is in Θk, whether it has a dimension, or whether a form is
// its Θk form. Exactly one of Theta and Dimension is set, and Form only with Theta.
type MembershipClaim struct {
	Subject
	Theta     *int    `json:"theta,omitempty"`
	Dimension *int    `json:"dimension,omitempty"`
	Form      *string `json:"form,omitempty"`
	Literal   bool    `json:"literal,omitempty"`
	Holds     bool    `json:"holds"`
}

// Membership is the certificate of theta check.
type Membership struct {
	Claim    MembershipClaim `json:"claim"`
	Evidence QueryEvidence   `json:"evidence"`
}

// Kind implements Certificate.
func (*Membership) Kind() Kind { return kindCheck }

func is(holds bool) string {
	if holds {
		return "is"
	}
	return "is not"
}

func (c MembershipClaim) wellFormed() bool {
	k := cmp.Or(c.Theta, c.Dimension)
	return (c.Theta == nil) != (c.Dimension == nil) && (c.Form == nil || c.Theta != nil) && (c.Form != nil || !c.Literal) &&
		*k >= 0 && *k < math.MaxInt
}

// Statement implements Certificate.
func (m *Membership) Statement() string {
	switch c := m.Claim; {
	case !c.wellFormed():
		return c.statement("nothing that can be checked")
	case c.Dimension != nil:
		return c.statement(fmt.Sprintf("the dimension of the query %s %d", is(c.Holds), *c.Dimension))
	case c.Form == nil:
		return c.statement(fmt.Sprintf("the query %s in Θ%d", is(c.Holds), *c.Theta))
	default:
		says := fmt.Sprintf("the form %s a Θ%d form of the query", is(c.Holds), *c.Theta)
		if c.Literal {
			says += " in the shape of (1.6)"
		}
		return c.statement(says) + "\nand the form, whose declarations and rules count too, is\n" + quoted(*c.Form)
	}
}

// Check implements Certificate.
func (m *Membership) Check(ctx context.Context) error {
	c, e := m.Claim, m.Evidence
	if !c.wellFormed() {
		return errors.New("the claim needs either a theta, perhaps with a form, or a dimension")
	}
	if c.Scope == Concrete && c.Theta != nil {
		return errNoConcreteForm
	}
	q, form, err := c.read(c.Form)
	if err != nil {
		return err
	}
	switch k := *cmp.Or(c.Theta, c.Dimension); {
	case c.Form != nil && c.Holds:
		return e.provesForm(ctx, q, form, k, c.Literal)
	case c.Form != nil && checkNormalForm(q, form, k, c.Literal) != nil:
		return nil
	case c.Form != nil:
		return e.provesEquivalence(ctx, q, c.Scope, form, false)
	case c.Holds && c.Dimension != nil:
		if err := e.Chain.provesAtLeast(ctx, q, c.Scope, k); err != nil {
			return err
		}
		fallthrough
	case c.Holds:
		return e.Bound.provesAtMost(ctx, q, c.Scope, k)
	case c.Dimension != nil && e.Bound != nil:
		return e.Bound.provesAtMost(ctx, q, c.Scope, k-1)
	default:
		return e.Chain.provesAtLeast(ctx, q, c.Scope, k+1)
	}
}

// EquivalenceClaim says whether two queries agree.
type EquivalenceClaim struct {
	Subject
	Other string `json:"other"`
	Holds bool   `json:"holds"`
}

// Equivalence is the certificate of theta equiv.
type Equivalence struct {
	Claim    EquivalenceClaim `json:"claim"`
	Evidence QueryEvidence    `json:"evidence"`
}

// Kind implements Certificate.
func (*Equivalence) Kind() Kind { return kindEquivalence }

// Statement implements Certificate.
func (e *Equivalence) Statement() string {
	says := fmt.Sprintf("the query %s equivalent to the other", is(e.Claim.Holds))
	return e.Claim.statement(says) + "\nand the other, whose declarations and rules count too, is\n" + quoted(e.Claim.Other)
}

// Check implements Certificate.
func (e *Equivalence) Check(ctx context.Context) error {
	q, other, err := e.Claim.read(&e.Claim.Other)
	if err != nil {
		return err
	}
	return e.Evidence.provesEquivalence(ctx, q, e.Claim.Scope, other, e.Claim.Holds)
}
