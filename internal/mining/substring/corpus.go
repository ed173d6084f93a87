package substring

import (
	"slices"
	"sort"
)

// Corpus is a list of strings, called rows.
type Corpus struct {
	// Text has the rows one after another. Each ends in a Separator, and has one
	// in place of any letter that is not in the alphabet.
	Text []Letter
	// Ends has the place after each row's last Separator.
	Ends []int32
}

// occurrence is where an occurrence of some string ends.
type occurrence struct{ place, row int32 }

// occurrences returns those of the empty string, in order.
func (c *Corpus) occurrences() []occurrence {
	all, place := make([]occurrence, len(c.Text)), int32(0)
	for row, end := range c.Ends {
		for ; place < end; place++ {
			all[place] = occurrence{place, int32(row)}
		}
	}
	return all
}

// Counter counts the rows that contain strings. It keeps the occurrences of each
// prefix of the last string, so it is fastest on strings in dictionary order.
type Counter struct {
	corpus *Corpus
	last   []Letter
	// levels[i] has the occurrences of last[:i], by their starts. Each is a part of the one before.
	levels []level
	spare  []occurrence
	seen   []int // by row, the last call that counted it
	calls  int
}

// level is the occurrences of a prefix.
type level struct {
	starts []occurrence
	// scans counts the letters that were tried after the prefix. From mostScans on, starts is in the order of the next letter.
	scans int
}

// mostScans is the number of scans that cost about as much as one sorting. Without sorting,
// a vocabulary would scan the whole corpus for each of its words.
const mostScans = 8

// NewCounter returns a counter for one goroutine.
func NewCounter(c *Corpus) *Counter {
	return &Counter{corpus: c, levels: []level{{starts: c.occurrences()}}, seen: make([]int, len(c.Ends))}
}

// Frequency returns the number of rows that contain word.
func (c *Counter) Frequency(word []Letter) int {
	if slices.Contains(word, Separator) {
		return 0
	}
	shared := 0
	for shared < min(len(word), len(c.last)) && word[shared] == c.last[shared] {
		shared++
	}
	c.levels = c.levels[:shared+1]
	for i := shared; i < len(word); i++ {
		c.levels = append(c.levels, level{starts: c.narrow(&c.levels[i], c.corpus.Text[min(i, len(c.corpus.Text)):], word[i])})
	}
	c.last = append(c.last[:0], word...)

	c.calls++
	frequency := 0
	for _, o := range c.levels[len(word)].starts {
		if c.seen[o.row] != c.calls {
			c.seen[o.row] = c.calls
			frequency++
		}
	}
	return frequency
}

// narrow returns the part of a level that goes on with a letter. At the start of an occurrence, next has the letter after it.
func (c *Counter) narrow(l *level, next []Letter, letter Letter) []occurrence {
	const fewest = 64 // occurrences that are worth sorting
	starts := l.starts
	l.scans++
	if l.scans < mostScans || len(starts) < fewest {
		kept := 0
		for k, o := range starts {
			if next[o.place] == letter {
				starts[k], starts[kept] = starts[kept], o
				kept++
			}
		}
		return starts[:kept]
	}
	if l.scans == mostScans {
		c.spare = slices.Grow(c.spare[:0], len(starts))[:len(starts)]
		sortByByte(c.spare, starts, next, 0)
		sortByByte(starts, c.spare, next, 8)
	}
	first := sort.Search(len(starts), func(k int) bool { return next[starts[k].place] >= letter })
	end := sort.Search(len(starts), func(k int) bool { return next[starts[k].place] > letter })
	return starts[first:end]
}

// sortByByte is one stable pass of a radix sort on the next letter.
func sortByByte(to, from []occurrence, next []Letter, shift int) {
	var places [1<<8 + 1]int32
	for _, o := range from {
		places[int(uint8(next[o.place]>>shift))+1]++
	}
	for i := 1; i < len(places); i++ {
		places[i] += places[i-1]
	}
	for _, o := range from {
		place := &places[uint8(next[o.place]>>shift)]
		to[*place] = o
		*place++
	}
}
