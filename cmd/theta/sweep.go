package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// sweep runs dim, check or equiv for every value of --set, and prints each row as soon as it is known.
func (a *app) sweep(ctx context.Context, claim theta.FamilyClaim, flags *searchFlags, options theta.Options) error {
	for _, r := range flags.set.ranges {
		if flags.proof != "" && len(r.Values) > 1 && !strings.Contains(flags.proof, placeholder(r.Name)) {
			return fmt.Errorf("a sweep writes a certificate for each row, so --proof needs %s in its file name, as in proof-%[1]s.json", placeholder(r.Name))
		}
	}
	r := &sweepReport{claim: claim, ranges: flags.set.ranges}
	each := func(row theta.Row, result *theta.Result) error {
		if flags.proof != "" {
			if err := a.writeRowProof(flags.proof, row, result.Certificate); err != nil {
				return err
			}
		}
		if a.json {
			return nil
		}
		w := a.output()
		r.writeRow(w, row, result)
		return w.Flush()
	}
	table, stop := theta.Sweep(ctx, theta.Series{FamilyClaim: claim, Ranges: r.ranges, Each: each}, flags.options(), options)
	if table == nil {
		return withSetAdvice(stop)
	}
	a.notices(table.Notices)
	r.Table = table
	return cmp.Or(a.answer(r, exitForAnswer(table.Answer)), stop)
}

func placeholder(name string) string { return "{" + name + "}" }

func (a *app) writeRowProof(path string, row theta.Row, certificate proofs.Certificate) error {
	for _, v := range row.Values {
		path = strings.ReplaceAll(path, placeholder(v.Name), strconv.FormatInt(v.Integer, 10))
	}
	if certificate == nil {
		a.notice("no certificate was written to %s", path)
		return nil
	}
	return a.writeProof(path, certificate)
}

// sweepReport writes the rows one by one. Its text is what follows them.
type sweepReport struct {
	*theta.Table
	claim  theta.FamilyClaim
	ranges []theta.Range

	widths []int
	// scoped is a query that has the scope of the table, and doubt is that of the first row with any.
	scoped *prop.Query
	doubt  string
}

// cells returns the heading of each column, and its text for a row.
func (r *sweepReport) cells(row theta.Row) (headings, cells []string) {
	add := func(heading, cell string) { headings, cells = append(headings, heading), append(cells, cell) }
	for _, v := range row.Values {
		add(v.Name, strconv.FormatInt(v.Integer, 10))
	}
	add("predicates", strconv.Itoa(row.Predicates))
	if row.K != nil {
		add("claimed", strconv.Itoa(*row.K))
	}
	if r.claim.BoundsDimension() {
		bounds := strconv.Itoa(row.Lower)
		if row.Lower != row.Upper {
			bounds += ".." + strconv.Itoa(row.Upper)
		}
		add("dimension", bounds)
	}
	if !r.claim.IsEmpty() {
		add("holds", row.Answer.String())
	}
	return headings, cells
}

func (r *sweepReport) writeRow(w *bufio.Writer, row theta.Row, result *theta.Result) {
	headings, cells := r.cells(row)
	if r.widths == nil {
		for _, heading := range headings {
			r.widths = append(r.widths, len([]rune(heading)))
		}
		for i, values := range r.ranges {
			r.widths[i] = max(r.widths[i], len(fmt.Sprint(slices.Min(values.Values))), len(fmt.Sprint(slices.Max(values.Values))))
		}
		fmt.Fprintln(w, r.aligned(headings))
	}
	line := r.aligned(cells)
	if row.Doubt != "" {
		line += "  (the rules may be incomplete)"
	}
	fmt.Fprintln(w, line)
	if r.scoped == nil || row.Scope != proofs.Structural {
		r.scoped = result.Chain.Query
	}
	r.doubt = cmp.Or(r.doubt, row.Doubt)
}

func (r *sweepReport) aligned(cells []string) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		padded[i] = fmt.Sprintf("%*s", r.widths[i], cell)
	}
	return strings.Join(padded, "  ")
}

func (r *sweepReport) text(w *bufio.Writer) {
	if len(r.Rows) == 0 {
		return
	}
	switch last := r.Rows[len(r.Rows)-1]; {
	case r.Refutation != nil:
		fmt.Fprintf(w, "the first counterexample is %s\n", last.Values)
		verdictReport{r.Refutation, wordsFor(r.claim, last.K)}.text(w)
		return
	case r.claim.IsEmpty():
	case r.Answer == job.Yes:
		fmt.Fprintln(w, "yes: the claim holds in every row")
	default:
		fmt.Fprintln(w, "undecided whether the claim holds for all values; no counterexample was found")
	}
	writeScope(w, r.scoped, r.Scope, r.doubt)
}
