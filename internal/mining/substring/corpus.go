package substring

import "slices"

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
	// The occurrences of last[:i] are the first sizes[i], by their starts.
	starts []occurrence
	sizes  []int
	seen   []int // by row, the last call that counted it
	calls  int
}

// NewCounter returns a counter for one goroutine.
func NewCounter(c *Corpus) *Counter {
	return &Counter{corpus: c, starts: c.occurrences(), sizes: []int{len(c.Text)}, seen: make([]int, len(c.Ends))}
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
	c.sizes = c.sizes[:shared+1]
	for i := shared; i < len(word); i++ {
		kept := 0
		for k, o := range c.starts[:c.sizes[i]] {
			if c.corpus.Text[int(o.place)+i] == word[i] {
				c.starts[k], c.starts[kept] = c.starts[kept], o
				kept++
			}
		}
		c.sizes = append(c.sizes, kept)
	}
	c.last = append(c.last[:0], word...)

	c.calls++
	frequency := 0
	for _, o := range c.starts[:c.sizes[len(word)]] {
		if c.seen[o.row] != c.calls {
			c.seen[o.row] = c.calls
			frequency++
		}
	}
	return frequency
}
