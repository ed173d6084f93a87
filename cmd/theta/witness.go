package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"

	"github.com/thetakit/thetakit/mine"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

const newFolderPermissions = 0o777 // less the umask

// saveWitness writes the chain and the data sets of a result into a folder, if one is named.
func (a *app) saveWitness(folder string, r *theta.Result) {
	if folder == "" {
		return
	}
	if r.Witness == nil || len(r.Witness.Instances) == 0 {
		a.notice("no witness was written to %s, since the answer has no chain of real patterns", folder)
		return
	}
	// The witness of a search that was stopped is still owed.
	files, err := mine.WitnessFiles(context.Background(), r.Witness)
	if err == nil {
		err = os.MkdirAll(folder, newFolderPermissions)
	}
	if err != nil {
		a.unwritten = append(a.unwritten, fmt.Errorf("cannot write the witness to %s: %w", folder, err))
		return
	}
	var chain bytes.Buffer
	w := bufio.NewWriter(&chain)
	writeWitnessChain(w, r, true)
	saved := w.Flush() == nil && a.save(filepath.Join(folder, "witness.chain"), chain.Bytes())
	var words []string
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		flag := "--data"
		if file.Weights {
			flag = "--weights"
		}
		saved, words = a.save(path, file.Text) && saved, append(words, flag, file.DataSet+"="+path)
	}
	if len(files) > 0 && files[0].Format.IsCSV() {
		words = append(words, "--format", files[0].Format.String(), "--delimiter", ",")
	}
	if saved && len(files) > 0 {
		a.notice("the witness is in %s; mine reads it with %s", folder, shellquote.Join(words...))
	}
}

// checkWitnessFlag refuses --witness before a search that could give none.
func (f *searchFlags) checkWitnessFlag(concrete bool) error {
	switch {
	case f.witness == "":
		return nil
	case f.set.sweeps:
		return errors.New("--witness writes the data for one query; give each --set one value")
	case !concrete || cmp.Or(f.options().Scope, proofs.Concrete) != proofs.Concrete:
		return errors.New("--witness is for dim and check --dimension, in the concrete scope")
	}
	return nil
}

// writeEvidence prints the chain of a result, with its real patterns and data if it has those.
func writeEvidence(w *bufio.Writer, r *theta.Result) {
	if r.Witness == nil || len(r.Witness.Instances) == 0 {
		writeChain(w, r.Chain)
		return
	}
	writeWitnessChain(w, r, false)
	writeChainRest(w, len(r.Witness.Instances))
	const mostRows = 8 // a glance; --witness and --json have them all
	for _, name := range slices.Sorted(maps.Keys(r.Witness.Data)) {
		rows := r.Witness.Data[name]
		fmt.Fprintf(w, "data set %s:\n", prop.FormatItem(name))
		for _, row := range rows[:min(len(rows), mostRows)] {
			fmt.Fprintf(w, "  %4d × %s\n", row.Count, witnessPatternText(r.Witness.Query, row.Row))
		}
		if len(rows) > mostRows {
			fmt.Fprintf(w, "  ... %d more; --witness writes them all\n", len(rows)-mostRows)
		}
	}
	writeWeights(w, "", r.Witness.Instances[0])
}

// writeWeights prints a line for each table, with the weights of the first items of a pattern.
func writeWeights(w *bufio.Writer, indent string, at prop.Instance) {
	const mostItems = 12 // about a line; --json has them all
	items := at.Pattern.Items
	for _, name := range slices.Sorted(maps.Keys(at.Weights)) {
		var cells []string
		for _, item := range items[:min(len(items), mostItems)] {
			cells = append(cells, prop.FormatItem(item)+" "+prop.FormatDecimal(at.Weights[name][item]))
		}
		if len(items) > mostItems {
			cells = append(cells, fmt.Sprintf("and %d more", len(items)-mostItems))
		}
		if len(cells) > 0 {
			fmt.Fprintf(w, "%sweights in %s: %s\n", indent, prop.FormatItem(name), strings.Join(cells, ", "))
		}
	}
}

// writeWitnessChain prints the patterns with their frequencies, and the bare names that hold in them. Unless it is whole, it fits a screen.
func writeWitnessChain(w *bufio.Writer, r *theta.Result, whole bool) {
	q, instances := r.Witness.Query, r.Witness.Instances
	if !whole {
		instances = instances[:min(len(instances), mostChainPatterns)]
	}
	fmt.Fprintln(w, chainHeading)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, at := range instances {
		var cells []string
		for _, name := range slices.Sorted(maps.Keys(at.Data)) {
			cells = append(cells, fmt.Sprintf("%d/%d in %s", at.Data[name].Frequency, at.Data[name].Rows, prop.FormatItem(name)))
		}
		text := witnessPatternText(q, at.Pattern)
		if i > 0 && len(text) > longestPatternText && !whole {
			text = stepText(q, instances[i-1].Pattern, at.Pattern, text)
		}
		if names := unknownsText(q, r.Chain.Pattern(i)); names != "" {
			text += ", with " + names
		}
		fmt.Fprintln(table, chainSide(i)+strings.Join(append(cells, text), "\t"))
	}
	_ = table.Flush() // w keeps the error
}

// longestPatternText is about a line. A longer set is given by what it lacks of the one before.
const longestPatternText = 80

func stepText(q *prop.Query, before, p prop.Pattern, whole string) string {
	if p.Items == nil || before.Nothing || before.Others > 0 {
		return whole
	}
	gone := func(before, after []string) []string {
		return slices.DeleteFunc(slices.Clone(before), func(item string) bool {
			_, kept := slices.BinarySearch(after, item)
			return kept
		})
	}
	return "then without " + prop.Pattern{Items: gone(before.Items, p.Items), Negated: gone(before.Negated, p.Negated)}.Format(q.Language)
}

// witnessPatternText gives a query of no language itemsets.
func witnessPatternText(q *prop.Query, p prop.Pattern) string {
	if q.Language == prop.AnyLanguage && p.Others == 0 {
		return p.Format(prop.Itemsets)
	}
	return patternText(q, p)
}

// unknownsText lists the predicates without a built-in meaning that hold in a pattern.
func unknownsText(q *prop.Query, pattern []bool) string {
	var holding []int
	for v, p := range q.Predicates {
		if pattern[v] && (p.Call == nil || p.Call.Kind == prop.Registered) {
			holding = append(holding, v)
		}
	}
	return prop.ListPredicates(holding, q.DisplayName)
}
