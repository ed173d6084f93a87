package theta

import (
	"context"
	"errors"

	"github.com/thetakit/thetakit/prop"
)

// FamilyClaim is what is claimed of each member of a family of queries. At most one of Theta, Dimension and Other
// is set. If none is, nothing is claimed, and the question is the dimension.
type FamilyClaim struct {
	Query *prop.Family
	// Theta is the k of InTheta, or with Form that of CheckForm. Dimension is the k of HasDimension.
	Theta, Dimension *prop.Expression
	Form             *prop.Family
	// Other is the second query of Equivalent.
	Other *prop.Family
}

// Member is a FamilyClaim for one choice of values.
type Member struct {
	Query *prop.Query
	// Second is the form or the other query, if there is one.
	Second *prop.Query
	// K is the value of Theta or Dimension, if there is one.
	K *int

	claim FamilyClaim
}

// IsEmpty reports whether nothing is claimed.
func (c FamilyClaim) IsEmpty() bool { return c.Theta == nil && c.Dimension == nil && c.Other == nil }

// Member reads all texts with the same values. Each value must belong to a parameter of one of them.
func (c FamilyClaim) Member(values prop.Values) (m *Member, err error) {
	k, second := c.Theta, c.Form
	switch {
	case c.Query == nil:
		return nil, errors.New("the claim has no Query")
	case c.Theta != nil && c.Dimension != nil, c.Other != nil && (c.Theta != nil || c.Dimension != nil), c.Form != nil && c.Theta == nil:
		return nil, errors.New("a claim has at most one of Theta, Dimension and Other, and a Form only with Theta")
	case c.Dimension != nil:
		k = c.Dimension
	case c.Other != nil:
		second = c.Other
	}
	m, parameters := &Member{claim: c}, prop.NewParameters(values)
	m.Query, err = parameters.Query(c.Query)
	if err == nil && second != nil {
		m.Second, err = parameters.Query(second)
	}
	if err == nil && k != nil {
		var value int64
		value, err = parameters.Integer(k)
		m.K = new(int(value))
		if int64(*m.K) != value {
			err = errors.New("k is beyond the limit of this machine's integers")
		}
	}
	if err == nil {
		err = parameters.CheckUsed()
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Check decides the claim, which must not be empty.
func (m *Member) Check(ctx context.Context, options ...Options) (*Verdict, error) {
	switch c := m.claim; {
	case c.Other != nil:
		return Equivalent(ctx, m.Query, m.Second, options...)
	case c.Form != nil:
		return CheckForm(ctx, m.Query, m.Second, *m.K, options...)
	case c.Theta != nil:
		return InTheta(ctx, m.Query, *m.K, options...)
	case c.Dimension != nil:
		return HasDimension(ctx, m.Query, *m.K, options...)
	}
	return nil, errors.New("nothing is claimed")
}
