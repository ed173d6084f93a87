package prop

import (
	"cmp"
	"slices"
)

// Pool joins the predicates, declarations and rules of two queries. The result has the formula of
// a, and second is the formula of b in its graph. An undeclared bare name of b that a defines by
// let stands for that definition. A conflict is an error.
func Pool(a, b *Query) (pooled *Query, second Formula, err error) {
	q := a.Clone()
	q.parsed = nil
	if err := q.poolLanguage(b); err != nil {
		return nil, False, err
	}
	indices, names := map[string]int{}, map[string]bool{}
	for i, p := range a.Predicates {
		if _, defined := b.lets[p.Name]; defined && p.Call == nil {
			return nil, False, p.Place.Errorf("%s is a predicate here, and is defined by let in the other query; rename one of them", p.Name)
		}
		indices[p.key()], names[p.Name] = i, true
	}
	images := make([]Formula, len(b.Predicates))
	var borrowers []int // the names of b that a defines, and their definitions
	var borrowed []Formula
	for v, p := range b.Predicates {
		if f, defined := a.lets[p.Name]; defined && p.Call == nil {
			if p.declared != nil {
				return nil, False, p.declared.Errorf("%s is declared here, and is defined by let in the other query; rename one of them", p.Name)
			}
			borrowers, borrowed = append(borrowers, v), append(borrowed, f)
			continue
		}
		i, known := indices[p.key()]
		if !known {
			if names[p.Name] {
				p.Name = p.Call.Text
			}
			i, q.Predicates = len(q.Predicates), append(q.Predicates, p)
		} else if p.declared != nil {
			if err := q.Predicates[i].declare(p.Antimonotone, *p.declared); err != nil {
				return nil, False, err
			}
		}
		images[v], q.Predicates[i].Label = q.Graph.Var(i), cmp.Or(q.Predicates[i].Label, p.Label)
	}
	// Copying drops the marks. One copy for all definitions does the parts that they share once.
	for i, f := range q.Graph.Copy(q.Graph, q.Graph.Var, borrowed...) {
		images[borrowers[i]] = f
	}
	copies := q.Graph.Copy(b.Graph, func(v int) Formula { return images[v] }, append(b.RuleFormulas(), b.Formula)...)
	for i, rule := range b.Rules {
		q.Rules = append(q.Rules, Rule{copies[i], rule.Place, rule.Text})
	}
	return q, copies[len(b.Rules)], q.settleLanguage()
}

// RuleFormulas returns the formulas of the written rules.
func (q *Query) RuleFormulas() []Formula {
	formulas := make([]Formula, len(q.Rules))
	for i, rule := range q.Rules {
		formulas[i] = rule.Formula
	}
	return formulas
}

func (p Predicate) key() string {
	if p.Call != nil {
		return p.Call.key
	}
	return p.Name
}

func (q *Query) poolLanguage(b *Query) error {
	if b.languageDeclared {
		if q.languageDeclared && q.Language != b.Language {
			return b.languagePlace.Errorf("the language is %s here, and %s%s", b.Language, q.Language, ifPlaced(" at ", q.languagePlace))
		}
		q.Language, q.languagePlace, q.languageDeclared = b.Language, b.languagePlace, true
	}
	if b.Alphabet != nil {
		if q.Alphabet != nil && (!slices.Equal(q.Alphabet, b.Alphabet) || q.alphabetIsText != b.alphabetIsText) {
			return b.alphabetPlace.Errorf("the alphabet differs from the one %s", cmp.Or(ifPlaced("at ", q.alphabetPlace), "of the other query"))
		}
		q.Alphabet, q.alphabetPlace, q.alphabetIsText = b.Alphabet, b.alphabetPlace, b.alphabetIsText
	}
	return nil
}
