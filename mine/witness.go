package mine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/thetakit/thetakit/internal/query/meaning"
	"github.com/thetakit/thetakit/proofs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/theta"
)

// DataFile is a data set as a file that Read takes.
type DataFile struct {
	// DataSet is the name to read it under, and Name a file name without a folder.
	DataSet, Name string
	Format        Format
	Text          []byte
	// Weights marks a table for ReadWeights, which has no Format.
	Weights bool
}

// mostWitnessBytes limits the files of one witness. A threshold can ask for any number of rows.
const mostWitnessBytes = 1 << 28

var errLargeWitness = fmt.Errorf("its files would pass the limit of %d MiB", mostWitnessBytes>>20)

// WitnessFiles returns the data sets of a witness as files. The last of them holds just the most specific pattern, so that a
// run on all of them knows each item or letter of the chain. Its tables of weights follow.
// There are none for clusterings, or without a chain.
func WitnessFiles(ctx context.Context, w *theta.Witness) ([]DataFile, error) {
	if len(w.Instances) == 0 || w.Query.Language == prop.Clusterings {
		return nil, nil
	}
	data, names, own := maps.Clone(w.Data), slices.Sorted(maps.Keys(w.Data)), "pattern"
	for data[own] != nil {
		own += "s"
	}
	longest := w.Instances[0].Pattern
	if longest.Nothing && len(w.Instances) > 1 {
		longest = w.Instances[1].Pattern // the concept false names no item
	}
	longest = prop.Pattern{Text: longest.Text, Items: slices.Concat(longest.Items, longest.Negated), Others: longest.Others}
	data[own] = []proofs.Row{{Row: longest, Count: 1}}
	writer := witnessWriter{query: w.Query, format: witnessFormat(w.Query, data), room: mostWitnessBytes}
	writer.filler = filler(w.Query, longest)
	var files []DataFile
	for _, name := range append(names, own) {
		file := DataFile{DataSet: name, Name: freeName(files, name, writer.extension()), Format: writer.format}
		var err error
		file.Text, err = writer.write(ctx, data[name])
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	for _, name := range slices.Sorted(maps.Keys(w.Weights)) {
		text, err := writer.table(name, w.Weights[name])
		if err != nil {
			return nil, err
		}
		files = append(files, DataFile{DataSet: name, Name: freeName(files, name, ".weights.csv"), Text: text, Weights: true})
	}
	return files, nil
}

// freeName returns a file name that none of some files has. Some file systems do not tell D from d.
func freeName(files []DataFile, name, extension string) string {
	name = url.QueryEscape(name)
	for slices.ContainsFunc(files, func(f DataFile) bool { return strings.EqualFold(f.Name, name+extension) }) {
		name += "_"
	}
	return name + extension
}

// table writes weights. The items of the files and the query that are in no pattern weigh 0, since mine needs some weight for them.
func (w *witnessWriter) table(name string, weights prop.Weights) ([]byte, error) {
	items := slices.Concat(slices.Collect(maps.Keys(weights)), w.query.Alphabet, []string{w.filler})
	for _, p := range w.query.Predicates {
		items = append(items, symbols(p.Call)...)
	}
	rows := [][]string{{"item", "weight"}}
	for _, item := range sortedSet(items) {
		if item == "" || normalCell(item) != item {
			return nil, fmt.Errorf("no file can hold the weight of %q in %s as it is", item, name)
		}
		rows = append(rows, []string{item, prop.FormatDecimal(cmp.Or(weights[item], new(big.Rat)))})
	}
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(rows)
	return text.Bytes(), err
}

func witnessFormat(q *prop.Query, data map[string][]proofs.Row) Format {
	if q.Language == prop.Strings {
		return Lines
	}
	for _, rows := range data {
		for _, r := range rows {
			if slices.ContainsFunc(r.Row.Items, func(item string) bool { return strings.ContainsFunc(item, unicode.IsSpace) || isRemark(item) }) {
				return Basket
			}
		}
	}
	return Transactions
}

// filler returns an item or a letter that is in no pattern of the chain. It stands for an empty row, which readers skip.
func filler(q *prop.Query, longest prop.Pattern) string {
	if q.Language != prop.Strings {
		fresh := meaning.FreshItems(q, len(longest.Items)+1)
		return fresh[slices.IndexFunc(fresh, func(item string) bool { return !slices.Contains(longest.Items, item) })]
	}
	letter := 'z'
	for strings.ContainsRune(longest.Text, letter) || !unicode.IsLetter(letter) {
		letter++
	}
	return string(letter)
}

type witnessWriter struct {
	query  *prop.Query
	format Format
	filler string
	room   int64
}

func (w *witnessWriter) extension() string {
	if w.format == Basket {
		return ".csv"
	}
	return "." + w.format.String()
}

func (w *witnessWriter) write(ctx context.Context, rows []proofs.Row) ([]byte, error) {
	var text []byte
	for _, r := range rows {
		line, err := w.line(ctx, r.Row)
		if err != nil {
			return nil, err
		}
		if r.Row.Others > 0 || r.Count > w.room/int64(len(line)) {
			return nil, errLargeWitness
		}
		text, w.room = append(text, bytes.Repeat(line, int(r.Count))...), w.room-r.Count*int64(len(line))
	}
	return text, nil
}

// line writes one row, and refuses it unless it reads back as it is.
func (w *witnessWriter) line(ctx context.Context, row prop.Pattern) ([]byte, error) {
	cells := row.Items
	if row.Text != "" {
		cells = []string{row.Text}
	} else if len(cells) == 0 {
		cells = []string{w.filler}
	}
	line := bytes.NewBufferString(strings.Join(cells, " ") + "\n")
	options := ReadOptions{Format: w.format}
	if w.format == Basket {
		line.Reset()
		options.Delimiter = ','
		if err := csv.NewWriter(line).WriteAll([][]string{cells}); err != nil {
			return nil, err
		}
	}
	read, err := Parse(ctx, "", "", line.String(), options)
	if err != nil || read[0].Rows() != 1 || !slices.Equal(prop.Itemset(slices.Concat(read[0].strings, read[0].items)...).Items, prop.Itemset(cells...).Items) {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("no data file can hold the row %s as it is", row.Format(w.query.Language)))
	}
	return line.Bytes(), nil
}
