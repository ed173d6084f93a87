package mine

import (
	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/prop"
)

// DataSet is a named list of transactions or of strings, called its rows.
// It does not change once made, so any number of queries may share it.
type DataSet struct {
	// Name is what a query calls it.
	Name string
	// Source is the file that it came from, if any.
	Source string
	// Notices say what the reader assumed or left out.
	Notices []string

	language prop.Language

	// A transaction is the cells up to its end, which are indexes into items.
	// It may repeat an item, and items may have some that no transaction has.
	items []string
	cells []int32
	ends  []int32

	strings []string
	// caseless marks the strings of a FASTA file, which are held in upper case.
	caseless bool
	// words marks strings of words, which are held as spellWords writes them.
	words  bool
	origin origin

	// A class knows the split that it is part of, and its value as its name spells it.
	split *split
	class string
}

// origin is the part of a file that makes a row.
type origin int

const (
	wholeLines origin = iota
	cellsOfCSV
	textColumn
)

// NewItemsets returns a data set of transactions. An item repeated in one counts once.
// As in files and queries, accents are composed and special spaces become plain ones.
func NewItemsets(name string, transactions [][]string) *DataSet {
	d := &DataSet{Name: name, language: prop.Itemsets}
	var items dictionary
	for _, transaction := range transactions {
		for _, item := range transaction {
			d.cells = append(d.cells, items.number(input.Normal(item)))
		}
		d.endRow()
	}
	d.items = items.names
	return d
}

// NewStrings returns a data set of strings, whose letters are Unicode code points.
// As in files and queries, accents are composed and special spaces become plain ones.
func NewStrings(name string, rows []string) *DataSet {
	return &DataSet{Name: name, language: prop.Strings, strings: spellAll(rows, input.Normal)}
}

func (d *DataSet) endRow() { d.ends = append(d.ends, int32(len(d.cells))) }

// Language is prop.Itemsets or prop.Strings.
func (d *DataSet) Language() prop.Language { return d.language }

// Unit returns the noun for what Items counts: item, letter or word.
func (d *DataSet) Unit() string {
	switch {
	case d.words:
		return "word"
	case d.language == prop.Strings:
		return "letter"
	}
	return "item"
}

// Rows returns the number of transactions or strings.
func (d *DataSet) Rows() int { return len(d.ends) + len(d.strings) }

// Items returns the number of different items, letters or words in the rows.
func (d *DataSet) Items() int {
	if d.words {
		return len(wordsOf(d))
	}
	if d.language == prop.Strings {
		var letters letterSet
		letters.add(d.strings...)
		return len(letters.sorted())
	}
	count := 0
	for _, n := range d.occurrences() {
		count += min(n, 1)
	}
	return count
}

// occurrences returns the number of cells that hold each item.
func (d *DataSet) occurrences() []int {
	counts := make([]int, len(d.items))
	for _, item := range d.cells {
		counts[item]++
	}
	return counts
}

// dictionary numbers names in the order of their first use.
type dictionary struct {
	names   []string
	numbers map[string]int32
}

func (d *dictionary) number(name string) int32 {
	n, known := d.numbers[name]
	if !known {
		if d.numbers == nil {
			d.numbers = map[string]int32{}
		}
		n = int32(len(d.names))
		d.numbers[name], d.names = n, append(d.names, name)
	}
	return n
}

// letterSet is a set of code points, as a table that grows to the largest.
type letterSet []bool

func (s *letterSet) add(texts ...string) {
	set := *s
	for _, text := range texts {
		for _, letter := range text {
			if int(letter) >= len(set) {
				set = append(set, make([]bool, int(letter)+1-len(set))...)
			}
			set[letter] = true
		}
	}
	*s = set
}

func (s *letterSet) sorted() []rune {
	var letters []rune
	for letter, present := range *s {
		if present {
			letters = append(letters, rune(letter))
		}
	}
	return letters
}
