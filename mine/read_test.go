package mine

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/limits"
)

// show writes data sets as "D: a b | c", with the items of a row in order.
func show(sets []*DataSet) string {
	var parts []string
	for _, d := range sets {
		rows, start := slices.Clone(d.strings), int32(0)
		for _, end := range d.ends {
			var items []string
			for _, item := range d.cells[start:end] {
				items = append(items, d.items[item])
			}
			slices.Sort(items)
			rows, start = append(rows, strings.Join(slices.Compact(items), "+")), end
		}
		parts = append(parts, d.Name+": "+strings.Join(rows, " | "))
	}
	return strings.Join(parts, "; ")
}

type sample struct {
	name, path, text string
	options          ReadOptions
	want, notice     string
}

func format(f Format) ReadOptions { return ReadOptions{Format: f} }

func goodSamples() []sample {
	return []sample{
		{name: "transactions", path: "d.dat", text: "1 2\t2 \r\n\r\n  10 a-long-item crème\n3", want: "D: 1+2 | 10+a-long-item+crème | 3", notice: "blank rows are left out: 1"},
		{name: "items of seven and eight bytes", path: "d.dat", text: "1234567 12345678 123456é\n1234567 123456\n", want: "D: 1234567+12345678+123456é | 123456+1234567"},
		{name: "no-break space", path: "d.dat", text: "a\u00a0b c       \n", want: "D: a+b+c"},
		{name: "commas in transactions", path: "d.dat", text: "a,b\n", want: "D: a,b", notice: "[ReadOptions.Format = basket]"},
		{name: "items in two cases", path: "d.dat", text: "Tea\nTEA\n", want: "D: Tea | TEA", notice: `"Tea" and "TEA" differ only in case`},
		{name: "items in two forms", path: "d.dat", text: "e\u0301\né\n", want: "D: é | é"},
		{name: "items in two widths", path: "d.dat", text: "ａ\na\n", want: "D: ａ | a", notice: "Unicode form"},
		{name: "SPMF", path: "d.dat", text: "@ITEM=1=pear\n# a, b\n1 2\n % c\n3 #4\n#", want: "D: 1+2 | #4+3", notice: "left out: 4"},
		{name: "SPMF sequences", path: "d.dat", text: "1 -1 -2\n", want: "D: -1+-2+1", notice: "marks of a sequence"},
		{name: "lines in two forms", path: "d.txt", text: "e\u0301\u00a0b\né b\n", want: "D: é b | é b"},
		{name: "lines", path: "d.TXT", text: "\ufeffa b \n\n  \ncd", want: "D: a b | cd", notice: "blank rows are left out: 2"},
		{name: "FASTA as lines", path: "d.txt", text: ">x\nAC\n", want: "D: >x | AC", notice: "[ReadOptions.Format = fasta]"},
		{name: "FASTA", path: "d.fa", text: "; note\n>x\nAC GT\n\nAA\n>empty\n> y\nC", want: "D: ACGTAA |  | C", notice: "blank rows are left out: 1"},
		{name: "FASTA in two cases", path: "d.fasta", text: ">x\nACgt\n", want: "D: ACGT"},
		{name: "baskets", path: "d.csv", text: "a, \"b, c\",,\n,,,\n\nd ,a\n", options: format(Basket), want: "D: a+b, c | a+d", notice: "blank rows are left out: 2"},
		{name: "baskets with semicolons", path: "d.csv", text: "a\n\"b,c\";d\n", options: format(Basket), want: "D: a | b,c+d"},
		{name: "baskets with tabs", path: "d.txt", text: "a b\t\tc\nd\t\n", options: format(Basket), want: "D: a b+c | d"},
		{name: "tabs as padding", path: "d.csv", text: "a,\tb\t\n\tc\t,d\n", options: format(Basket), want: "D: a+b | c+d"},
		{name: "a given delimiter", path: "d.csv", text: "1,5;2\n", options: ReadOptions{Format: Basket, Delimiter: ';'}, want: "D: 1,5+2"},
		{name: "Excel's delimiter line", path: "d.csv", text: "sep=;\n1,5;2\n", options: format(Basket), want: "D: 1,5+2"},
		{name: "baskets with a class", path: "d.csv", text: "x,a,b\ny\nx,c\n", options: ReadOptions{Format: Basket, SplitBy: "1"}, want: "D_x: a+b | c; D_y: "},
		{name: "long in the other order", path: "d.csv", text: "name,order\na,1\n", options: format(Long), want: "D: 1", notice: `"name" is read as the id`},
		{name: "long", path: "d.csv", text: "id,item\n1,a\n2,b\n1,c\n3,\n", options: format(Long), want: "D: a+c | b | "},
		{
			name: "long by name", path: "d.csv", text: "item,day,order\na,1,7\nNONE,1,8\n",
			options: ReadOptions{Format: Long, Columns: []string{"order", "item"}, Missing: []string{"NONE"}}, want: "D: a | ",
		},
		{
			name: "long by number", path: "d.csv", text: "mon,2,a\nmon,2,NONE\ntue,3,b\n",
			options: ReadOptions{Format: Long, Columns: []string{"2", "3"}}, want: "D: NONE+a | b", notice: "line 1 is read as data",
		},
		{name: "one-hot", path: "d.csv", text: "a,b,c\n1,TRUE,\n0,false,1.0\n", want: "D: a+b | c", notice: "[ReadOptions.Format = onehot]"},
		{name: "one-hot with an id", path: "d.csv", text: ",a,b\n0,1,0\n1,1,1\n2,0,0\n", options: format(OneHot), want: "D: a | a+b | ", notice: "is an id"},
		{name: "one-hot with a gap", path: "d.csv", text: "a,b\n1,0\n,\n0,1\n", options: format(OneHot), want: "D: a | b", notice: "left out: 1"},
		{name: "one-hot of ones alone", path: "d.csv", text: "a,b\n1,\n,\n,1\n", options: format(OneHot), want: "D: a |  | b", notice: "no item: 1"},
		{name: "table", path: "d.csv", text: "\n;;\nx;y;\n1,5;?;\n;\n;b;\n", options: format(Table), want: "D: x=1,5+y=? | y=b", notice: "blank rows are left out: 3"},
		{name: "joined tables", path: "d.csv", text: "\ufeffx,y\na,b\n\ufeffx,y\nc,d\n", options: format(Table), want: "D: x=a+y=b | x=c+y=d", notice: "repeat the header"},
		{
			name: "table with classes", path: "d.csv", text: "x,kind,y,z\na,not sure,?,c\nd,e,f,g\n",
			options: ReadOptions{SplitBy: "kind", Missing: []string{"?"}}, want: "D_e: x=d+y=f+z=g; D_not_sure: x=a+z=c", notice: "[ReadOptions.Format = table]",
		},
		{
			name: "table without a header", path: "d.data", text: "p,a,b,c\ne,d,e,f\n",
			options: ReadOptions{Format: Table, SplitBy: "1", Columns: []string{"3-4"}}, want: "D_e: 3=e+4=f; D_p: 3=b+4=c", notice: "by number",
		},
		{name: "tabs by extension", path: "d.TSV.gz", text: "milk, whole\ttea; green\nmilk, whole\n", options: format(Basket), want: "D: milk, whole+tea; green | milk, whole"},
		{name: "tabs and empty cells", path: "d.txt", text: "x\ty\na, b\t\nc, d\t\n", options: format(Table), want: "D: x=a, b | x=c, d"},
		{name: "no tab by extension", path: "d.tsv", text: "milk, whole\n", options: format(Basket), want: "D: milk, whole", notice: "has none"},
		{name: "cells in two forms", path: "d.csv", text: "cre\u0300me;oat\u00a0milk\u202f\ncrème;oat milk;a\u037eb\n", options: format(Basket), want: "D: crème+oat milk | a;b+crème+oat milk"},
		{
			name: "flags in another form and case", path: "d.csv", text: "Café,my\u00a0kind\nthé,x\nn\u00a0a,x\n",
			options: ReadOptions{Format: Table, Columns: []string{"CAFE\u0301"}, SplitBy: "My Kind", Missing: []string{" n\u202fa"}}, want: "D_x: Café=thé | ",
		},
		{name: "an exact name first", path: "d.csv", text: "A,a\n1,2\n", options: ReadOptions{Format: Table, Columns: []string{"a"}}, want: "D: a=2"},
		{name: "classes in two cases", path: "d.csv", text: "k,a\nYes,1\nyes,2\n", options: ReadOptions{Format: Table, SplitBy: "k"}, want: "D_Yes: a=1; D_yes: a=2", notice: "different classes"},
		{name: "inches", path: "d.csv", text: "12\" pizza\n\"a\"\",b\";12\" pizza; \"12\"\" pizza\";7\"\n", options: format(Basket), want: `D: 12" pizza | 12" pizza+7"+a",b`},
		{name: "long with gaps", path: "d.csv", text: "id,item\n1,a\n,\n\n2,b\n\n", options: format(Long), want: "D: a | b", notice: "blank rows are left out: 3"},
		{name: "a title", path: "d.csv", text: "Sales\nx;y\na;b\n", options: format(Table), want: "D: x=a+y=b", notice: "line 2 is read as the header"},
		{name: "a padded title", path: "d.csv", text: "Sales,\n,\nid,item\n1,b\n", options: format(Long), want: "D: b", notice: "line 3 is read as the header"},
		{name: "a title with a comma", path: "d.csv", text: "Sales, May\nx;y\n1,5;b\n", options: format(Table), want: "D: x=1,5+y=b", notice: `"Sales, May"`},
		{name: "notes above one-hot", path: "d.csv", text: "Sales\nExported,today\n,a,b,c\nx,1,0,1\ny,1,1,0\n", want: "D: a+c | a+b", notice: "line 3 is read as the header"},
		{name: "one padded column", path: "d.csv", text: "x,,\na,,\nb,,\n", options: format(Table), want: "D: x=a | x=b"},
		{name: "quantities", path: "d.csv", text: "a,b,c\n2,0,1\n3,NaN,1.0\n0,1,0\n", options: format(OneHot), want: "D: a+c | a+c | b", notice: `such as 2 in column "a"`},
		{name: "decimal quantities", path: "d.csv", text: "a;b\n0,5;0,00\n0.0e0;1e2\n", options: format(OneHot), want: "D: a | b", notice: "quantity"},
		{name: "distinct quantities", path: "d.csv", text: "a,b\n2,1200\n5,3400\n9,5000\n", options: format(OneHot), want: "D: a+b | a+b | a+b", notice: "quantity"},
		{name: "numbered rows", path: "d.csv", text: "n,a\n1,1\n2,0\n3,1\n", options: format(OneHot), want: "D: a |  | a", notice: "is an id"},
		{name: "numbered rows with gaps", path: "d.csv", text: "n,a\n1001,1\n1007,0\n", options: format(OneHot), want: "D: a | ", notice: "is an id"},
		{name: "a named id", path: "d.csv", text: "a,OrderID\n1,7\n0,3\n", options: format(OneHot), want: "D: a | ", notice: "is an id"},
		{name: "an id of text", path: "d.csv", text: "a,who\n1,Ann\n0,Bo\n", options: format(OneHot), want: "D: a | ", notice: "is an id"},
		{name: "picked quantities", path: "d.csv", text: "n,a\n1,1\n2,0\n", options: ReadOptions{Format: OneHot, Columns: []string{"n", "a"}}, want: "D: a+n | n", notice: "quantity"},
		{name: "excluded columns", path: "d.csv", text: ",x,y\n0,a,b\n", options: ReadOptions{Format: Table, Exclude: []string{"1", "Y"}}, want: "D: x=a"},
		{name: "an excluded first cell", path: "d.csv", text: "t1,a,b\nt2,c\n", options: ReadOptions{Format: Basket, Exclude: []string{"1"}}, want: "D: a+b | c"},
		{name: "a row without a class", path: "d.csv", text: "k,x\na,b\n,c\n", options: ReadOptions{Format: Table, SplitBy: "k"}, want: "D_a: x=b", notice: "1, the first on line 3"},
		{name: "a class named as the others are", path: "d.csv", text: "k,x\na,b\nnot a,b\nz,b\n", options: ReadOptions{SplitBy: "k"}, want: "D_a: x=b; D_not_a: x=b; D_z: x=b", notice: "not all rows outside D_a"},
		{
			name: "text among numbers", path: "d.csv", text: "x;y\n1.500;1\n?;2\n", want: "D: x<2+y=1 | x=?+y=2", notice: "[ReadOptions.Missing = ?]",
			options: ReadOptions{Bins: []Bins{{Column: "x", Cuts: []float64{2}}}, Decimal: '.'},
		},
		{name: "columns named by years", path: "d.csv", text: "2019,2020\na,b\n", options: ReadOptions{Format: Table, Columns: []string{"2020"}}, want: "D: 2020=b"},
	}
}

func badSamples() []sample {
	return []sample{
		{path: "d.dat", text: " \n\n", want: "d.dat: data set D is empty"},
		{path: "d.csv", text: "a,b\n", options: format(Table), want: "data set D is empty"},
		{path: "d.csv", text: "", want: "data set D is empty"},
		{path: "d.xyz", text: "a", want: "[ReadOptions.Format = dat]"},
		{path: "d.dat", text: "a", options: ReadOptions{SplitBy: "x"}, want: "are for CSV"},
		{path: "d.fa", text: "\nACGT\n", want: "d.fa:2:1: a FASTA record starts"},
		{path: "d.fa", text: ">x\nAC>y\nGT\n", want: "d.fa:2:3: a > inside"},
		{path: "d.csv", text: "a,b\nc,d\n", want: "ambiguous; give [ReadOptions.Format"},
		{path: "d.csv", text: "1,0\n0,1\n", want: "ambiguous; give [ReadOptions.Format"},
		{path: "d.csv", text: "a,b\nc\n", want: "give [ReadOptions.Format = basket]"},
		{path: "d.csv", text: "a,b\nc;d\n", options: format(Basket), want: "d.csv:2:2: both ',' and ';'"},
		{path: "d.csv", text: "a\n\nb,\"c\nd\n", options: format(Basket), want: "d.csv:3:3: this row has a quote that is not closed"},
		{path: "d.csv", text: "a,\"12\" pizza\nb,\"c\"\n", options: format(Basket), want: "d.csv:1:3: this row has a quote that is not closed"},
		{path: "d.csv", text: "a,\"b", options: format(Basket), want: "d.csv:1:3: this row has a quote that is not closed"},
		{path: "d.tsv", text: "a\t \"b\"\n", options: format(Basket), want: "d.tsv:1:3: this row has a quote"},
		{path: "d.csv", text: "a", options: ReadOptions{Format: Basket, Delimiter: '|'}, want: "must be a comma"},
		{path: "d.csv", text: "x,y\na,b\n\nc\n", options: format(Table), want: "d.csv:4:1: the table is ragged: this row has 1 cell"},
		{path: "d.csv", text: "x,y\na,b,c\n", options: format(Table), want: "d.csv:2:1: the table is ragged: this row has 3 cells"},
		{path: "d.csv", text: "x,\na,b\na,c\n", options: format(Table), want: "d.csv:2:1: the table is ragged"},
		{path: "d.csv", text: "x,y\nr1,a,b\nr2,c,d\n", options: format(Table), want: "d.csv:2:1: the table is ragged"},
		{path: "d.csv", text: "Sales\n1,a\n2,b\n", options: format(Long), want: "title"},
		{path: "d.csv", text: "Kind,KIND\na,b\n", options: ReadOptions{Format: Table, SplitBy: "kind"}, want: `two columns are named "kind"`},
		{path: "d.csv", text: "n,a\n5012,1\n1007,0\n", options: format(OneHot), want: "could hold ids or quantities"},
		{path: "d.csv", text: "id,a\n2,1\n2,0\n", options: format(OneHot), want: "could hold ids or quantities"},
		{path: "d.csv", text: "a,b\n1,0\n1,1\n0,l\n", options: format(OneHot), want: `d.csv:4:1: column "b" has "l"`},
		{path: "d.csv", text: "a,b,c\n2,0,1\n0,1,1\n5,1,0\n", want: "ambiguous; give [ReadOptions.Format"},
		{path: "d.csv", text: "x,x\na,b\n", options: format(Table), want: `two columns are named "x"`},
		{path: "d.csv", text: ",x\n0,b\n", options: format(Table), want: "column 1 has values but no name"},
		{path: "d.csv", text: "type,y\na,b\n", options: ReadOptions{SplitBy: "typo"}, want: `no column "typo"; the nearest is "type"`},
		{path: "d.csv", text: "x,y\na,b\n", options: ReadOptions{Format: Table, Columns: []string{"3"}}, want: "the columns are 1 to 2"},
		{path: "d.csv", text: "x,y\n,b\n", options: ReadOptions{Format: Table, SplitBy: "x"}, want: "d.csv:2:1: no row has a value"},
		{path: "d.csv", text: "x,y\na b,c\na-b,c\n", options: ReadOptions{Format: Table, SplitBy: "x"}, want: "both make data set D_a_b"},
		{path: "d.csv", text: "a,b\n1,0\n1,1\n-2,0\n", options: format(OneHot), want: `d.csv:4:1: column "a" has "-2"`},
		{path: "d.csv", text: "x,y,z\na,b,c\n", options: format(Long), want: "two columns, id and item, not 3"},
		{path: "d.csv", text: "1,a\n2,b\n", options: format(Long), want: "[ReadOptions.Columns = 1,2]"},
		{path: "d.csv", text: "t1,a\nt1,b\n", options: format(Long), want: "[ReadOptions.Columns = 1,2]"},
		{path: "d.csv", text: "id,item\n,a\n", options: format(Long), want: "d.csv:2:1: this row has no id"},
		{path: "d.csv", text: "id,item,c\n1,a,x\n1,b,y\n", options: ReadOptions{Format: Long, SplitBy: "c"}, want: "in both D_x and D_y"},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, s := range goodSamples() {
		t.Run(s.name, func(t *testing.T) {
			sets, err := Parse(t.Context(), "D", s.path, s.text, s.options)
			require.NoError(t, err)
			assert.Equal(t, s.want, show(sets))
			if s.notice == "" {
				assert.Empty(t, sets[0].Notices)
			}
			assert.Contains(t, strings.Join(sets[0].Notices, "\n"), s.notice)
		})
	}
}

func TestBadFilesGetTheirCause(t *testing.T) {
	for _, s := range badSamples() {
		_, err := Parse(t.Context(), "D", s.path, s.text, s.options)
		assert.ErrorContains(t, err, s.want, "%q", s.text)
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range goodSamples() {
		_, err := Parse(ctx, "D", s.path, s.text, s.options)
		assert.True(t, limits.Stopped(err), s.name)
	}
}

// FuzzRead holds every reader to an error or to data sets that have rows and no empty item.
func FuzzRead(f *testing.F) {
	for _, s := range append(goodSamples(), badSamples()...) {
		if s.options.Format == ByExtension {
			s.options.Format = FormatOf(s.path)
		}
		f.Add(s.text, uint8(s.options.Format), strings.Join(s.options.Columns, ","), s.options.SplitBy)
	}
	f.Fuzz(func(t *testing.T, text string, layout uint8, columns, splitBy string) {
		options := ReadOptions{Format: Format(layout) % (Table + 1), SplitBy: splitBy}
		if columns != "" {
			options.Columns = strings.Split(columns, ",")
		}
		sets, err := Parse(t.Context(), "D", "d.csv", text, options)
		if err != nil {
			require.Contains(t, err.Error(), "d.csv")
			return
		}
		for _, d := range sets {
			require.Positive(t, d.Rows())
			require.NotContains(t, d.items, "")
		}
		require.NotEmpty(t, show(sets))
	})
}

// FuzzTransactions holds the word-at-a-time reader to the plain way of splitting lines.
func FuzzTransactions(f *testing.F) {
	f.Add("1 22 333 4444 55555 666666 7777777 88888888\n\té 1\u00a02 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		sets, err := Parse(t.Context(), "D", "d.dat", text, ReadOptions{})
		var rows [][]string
		for _, line := range strings.FieldsFunc(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }) {
			var items []string
			for _, word := range strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' }) {
				items = append(items, strings.Fields(strings.ReplaceAll(word, "\ufeff", ""))...)
			}
			if items != nil && !strings.ContainsAny(strings.TrimLeft(line, " \t")[:1], "@#%") {
				rows = append(rows, items)
			}
		}
		if rows == nil {
			require.Error(t, err)
			return
		}
		require.NoError(t, err)
		require.Equal(t, show([]*DataSet{NewItemsets("D", rows)}), show(sets))
	})
}
