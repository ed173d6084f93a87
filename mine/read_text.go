package mine

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/prop"
)

func (r *reader) readTransactions() *DataSet {
	text := r.file.Text
	d := &DataSet{Name: r.name, language: prop.Itemsets}
	d.cells, d.ends = make([]int32, 0, len(text)*2/5), make([]int32, 0, strings.Count(text, "\n")+1)
	recent := new(recentItems)
	remarks := 0
	for at := 0; at < len(text) && r.step(16); at++ {
		if isRemark(text[at:]) {
			line, _, _ := strings.Cut(text[at:], "\n")
			at += len(line)
			remarks++
			continue
		}
		before := len(d.cells)
		at = r.readItems(d, recent, at)
		if len(d.cells) > before {
			d.endRow()
		} else {
			r.blanks++
		}
	}
	if remarks > 0 {
		r.notice("lines that start with @, # or %% are comments, and are left out: %d", remarks)
	}
	if i := slices.IndexFunc(r.items.names, func(item string) bool { return strings.ContainsAny(item, ",;") }); i >= 0 {
		r.notice("%.40q is one item, since lines are split at blanks%s", r.items.names[i], r.advice(r.asFormat(Basket, "for CSV")))
	}
	if slices.Contains(r.items.names, "-1") && slices.Contains(r.items.names, "-2") {
		r.notice("-1 and -2 are read as items, not as the marks of a sequence of itemsets")
	}
	return d
}

// isRemark reports whether text starts with one of SPMF's lines of comment or metadata.
func isRemark(text string) bool {
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\t' {
			return c == '@' || c == '#' || c == '%'
		}
	}
	return false
}

// readItems adds the items from an offset to the end of its line, and returns the offset of that end.
func (r *reader) readItems(d *DataSet, recent *recentItems, at int) int {
	const interval = 1 << 10 // bytes between two steps
	text := r.file.Text
	for due := at + interval; at < len(text); {
		if at > due {
			if !r.step(interval) {
				break
			}
			due = at + interval
		}
		if text[at] <= ' ' {
			if text[at] == '\n' {
				break
			}
			at++
			continue
		}
		if packed, length := shortItem(text[at:]); length > 0 {
			entry := recent.entry(packed)
			if entry.packed != packed {
				entry.packed, entry.number = packed, r.items.number(text[at:at+length])
			}
			d.cells = append(d.cells, entry.number)
			at += length
			if text[at] == ' ' {
				at++
			}
			continue
		}
		end := at
		for end < len(text) && text[end] > ' ' {
			end++
		}
		for item := range strings.FieldsSeq(input.Normal(text[at:end])) { // there are blanks beyond ASCII too
			d.cells = append(d.cells, r.items.number(item))
		}
		at = end
	}
	return at
}

// shortItem returns the item at the start of text as one word, if it has at most
// seven bytes, all ASCII. Otherwise the length is 0. Most items are such numbers,
// and taking them a word at a time makes reading three times as fast.
func shortItem(text string) (packed uint64, length int) {
	if len(text) < 8 {
		return 0, 0
	}
	const ones = 0x0101010101010101
	word := uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
	// A byte's top bit is set here if it is a blank, or is not ASCII.
	stops := ((word - (' '+1)*ones) | word) & (0x80 * ones)
	if first := stops & -stops; first == 0 || word&first != 0 {
		return 0, 0
	}
	length = bits.TrailingZeros64(stops) / 8
	return word & (1<<(8*length) - 1), length
}

// recentItems is a cache in front of the dictionary, for the items of shortItem.
type recentItems [1 << 15]recentItem

type recentItem struct {
	packed uint64
	number int32
}

func (c *recentItems) entry(packed uint64) *recentItem {
	return &c[packed*0x9e3779b97f4a7c15>>(64-15)]
}

func (r *reader) readLines() *DataSet {
	d := &DataSet{Name: r.name, language: prop.Strings}
	for line := range strings.Lines(r.file.Text) {
		if !r.step(len(line)) {
			break
		}
		if row := normalCell(line); row != "" {
			d.strings = append(d.strings, row)
		} else {
			r.blanks++
		}
	}
	if len(d.strings) > 0 && d.strings[0][0] == '>' {
		r.notice("each line is a string, even those that start with >%s", r.advice(r.asFormat(FASTA, "for records")))
	}
	return d
}

// readFASTA reads in upper case, since lower case only marks repeats or doubt ("soft masking").
func (r *reader) readFASTA() (*DataSet, error) {
	d := &DataSet{Name: r.name, language: prop.Strings, caseless: true}
	var sequence strings.Builder
	offset := 0
	for whole := range strings.Lines(r.file.Text) {
		if !r.step(len(whole)) {
			break
		}
		switch line := strings.TrimSpace(whole); {
		case line == "":
			r.blanks++
		case line[0] == ';':
		case line[0] == '>':
			d.strings = append(d.strings, "")
			sequence.Reset()
		case len(d.strings) == 0:
			return nil, r.advise(r.file.Errorf(offset, "a FASTA record starts with a > line"), r.asFormat(Lines, "for a string a line"))
		case strings.Contains(line, ">"):
			return nil, r.file.Errorf(offset+strings.Index(whole, ">"), "a > inside a sequence; a record starts on a line of its own")
		default:
			for part := range strings.FieldsSeq(line) {
				sequence.WriteString(part)
			}
			d.strings[len(d.strings)-1] = sequence.String()
		}
		offset += len(whole)
	}
	for i := 0; i < len(d.strings) && r.step(len(d.strings[i])); i++ {
		d.strings[i] = strings.ToUpper(input.Normal(d.strings[i]))
	}
	return d, nil
}

// readText makes a string of each row's cell in the only column. An empty cell is a row too, as in any table.
func (r *reader) readText(s *sheet, out *classes) error {
	if len(s.columns) != 1 {
		return fmt.Errorf("%s: [ReadOptions.Text] takes one column that is neither excluded nor split by, not %s", r.file.Name, r.Text)
	}
	return out.each(s.rows, func(row record, d *DataSet) error {
		d.strings = append(d.strings, r.cell(row, s.columns[0]))
		return nil
	})
}
