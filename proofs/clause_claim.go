package proofs

import (
	"context"
	"fmt"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// claimReader parses the parts of a claim, and keeps the first error.
type claimReader struct {
	err error
}

func (r *claimReader) clauses(ctx context.Context, field, text string) []syntax.Clause {
	clauses, err := syntax.Parse(ctx, field, text)
	if r.err == nil {
		r.err = err
	}
	return clauses
}

func (r *claimReader) predicates(texts []string) []syntax.Predicate {
	predicates := make([]syntax.Predicate, len(texts))
	for i := 0; i < len(texts) && r.err == nil; i++ {
		predicates[i], r.err = syntax.ParsePredicate(texts[i])
	}
	return predicates
}

// bias returns nil if there are no modes.
func (r *claimReader) bias(ctx context.Context, modes string, depth int) *syntax.Bias {
	if modes == "" {
		return nil
	}
	bias := &syntax.Bias{Depth: depth}
	for _, c := range r.clauses(ctx, "modes", modes) {
		var declared bool
		if r.err == nil && c.IsDefinite() && len(c.Body) == 0 {
			declared, r.err = bias.Declare(c.Head[0], c.At)
		}
		if r.err == nil && !declared {
			r.err = c.At.Errorf("this is not a mode declaration")
		}
	}
	return bias
}

// restsOn writes a part of a claim under a heading. A short text is shown as it is read, so that a comment cannot pass for a clause.
func restsOn(heading, text string) string {
	if !isLong(text) {
		var read claimReader
		parsed := syntax.Format(read.clauses(context.Background(), heading, text))
		if heading == "modes" {
			parsed = read.bias(context.Background(), text, 0).String()
		}
		if read.err == nil && !isLong(parsed) {
			text = parsed
		}
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Sprintf("\n%s: none", heading)
	}
	return fmt.Sprintf("\n%s:\n%s", heading, quoted(text))
}

func ignoring(predicates []string) string {
	if len(predicates) == 0 {
		return ""
	}
	return fmt.Sprintf(", without %q and what depends on that,", predicates)
}

func explained(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}
