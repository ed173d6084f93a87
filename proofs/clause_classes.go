package proofs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Classes certifies one answer for each value that the examples have where the head mode has a #.
type Classes struct {
	Claim    ClassesClaim   `json:"claim"`
	Evidence []LGRIEvidence `json:"evidence"`
}

// ClassesClaim holds if the claim about each class does.
type ClassesClaim struct {
	Classes []LGRIClaim `json:"classes"`
}

// Kind implements Certificate.
func (*Classes) Kind() Kind { return KindClasses }

// Statement implements Certificate.
func (c *Classes) Statement() string {
	var text strings.Builder
	text.WriteString("one claim for each class of examples")
	for i, claim := range c.Claim.Classes {
		class := LGRI{Claim: claim}
		if i < len(c.Evidence) {
			class.Evidence = c.Evidence[i]
		}
		fmt.Fprintf(&text, "\n\nclass %d of %d: %s", i+1, len(c.Claim.Classes), class.Statement())
	}
	return text.String()
}

// Check implements Certificate.
func (c *Classes) Check(ctx context.Context) error {
	switch {
	case len(c.Claim.Classes) == 0:
		return errors.New("there are no classes")
	case len(c.Claim.Classes) != len(c.Evidence):
		return fmt.Errorf("there are %d classes, but evidence for %d", len(c.Claim.Classes), len(c.Evidence))
	}
	for i, claim := range c.Claim.Classes {
		if err := (&LGRI{claim, c.Evidence[i]}).Check(ctx); err != nil {
			return fmt.Errorf("class %d: %w", i+1, err)
		}
	}
	return nil
}

// distinctClassFields holds the claim of each class to the rule of distinctFields.
func distinctClassFields(claim json.RawMessage) error {
	var outer struct {
		Classes []json.RawMessage `json:"classes"`
	}
	err := json.Unmarshal(claim, &outer)
	for i := 0; i < len(outer.Classes) && err == nil; i++ {
		_, err = distinctFields(string(outer.Classes[i]))
	}
	return err
}
