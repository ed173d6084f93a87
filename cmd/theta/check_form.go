package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
	"github.com/thetakit/thetakit/theta"
)

// formName stands for the file in the messages about a form that was given as a formula.
const formName = "--form"

// withForm adds the value of --form to a claim: as a file if there is one, and otherwise as a formula.
// The name of a missing file can be a valid formula, so a formula is tried here on the first member of the family.
func withForm(claim theta.FamilyClaim, text string, values prop.Values) (theta.FamilyClaim, error) {
	_, missing := os.Stat(text)
	if text == "-" || missing == nil || errors.Is(missing, fs.ErrPermission) {
		var err error
		claim.Form, err = prop.ReadFamily(text)
		return claim, err
	}
	claim.Form = prop.NewFamily(formName, text)
	m, err := claim.Member(values)
	fault, isFault := errors.AsType[*source.Error](err)
	switch {
	case isFault && fault.File == formName && !strings.ContainsAny(text, " ([&|!^"):
		return claim, fmt.Errorf("%s: there is no such file, and the name is not a formula either", text)
	case isFault && fault.File == formName:
		return claim, fmt.Errorf("%w\nNo file has that name, so it was read as a formula", withSetAdvice(err))
	case err != nil:
		return claim, withSetAdvice(err)
	case isStrayName(m.Query, m.Second) && !strings.HasPrefix(text, "("):
		return claim, fmt.Errorf("%s: there is no such file, and the query has no such name; for a new predicate, write --form '(%[1]s)'", text)
	}
	return claim, nil
}

// isStrayName reports whether a form is one name, which is neither a predicate of the query nor defined by it.
func isStrayName(q, form *prop.Query) bool {
	if form.Graph.Op(form.Formula) != prop.OpVar || form.HasCalls() {
		return false
	}
	pooled, _, err := prop.Pool(q, form)
	return err == nil && len(pooled.Predicates) > len(q.Predicates)
}
