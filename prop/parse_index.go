package prop

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// What follows "i in 1..n:" is read once for each value of i. So a family has the very graph and
// the very order of predicates that it would have if it were written out.

const (
	// maxRepeats limits the values that all indices of a text take together.
	maxRepeats = 1_000_000
	// maxRepeatedBytes limits the text that is read again for them, with the names and strings that they make.
	maxRepeatedBytes = 64 << 20
)

// indexValue is an integer, or a word from a list.
type indexValue struct {
	integer int64
	word    string
	isWord  bool
}

func (v indexValue) String() string {
	if v.isWord {
		return v.word
	}
	return strconv.FormatInt(v.integer, 10)
}

// repetition is what a reader knows about the indices of its text.
type repetition struct {
	indices map[string]indexValue
	// idle is set while text is read for its syntax alone, as under an empty range. It adds nothing to the query.
	idle bool
	// substitutions grows whenever the text does not say by itself what was read.
	substitutions          int
	repeats, repeatedBytes int64
}

func (p *parser) index(name string) (v indexValue, found bool) {
	v, found = p.indices[name]
	if found {
		p.substitutions++
	}
	return v, found
}

// unless reads something, and does so idly if skip is set.
func (p *parser) unless(skip bool, read func()) {
	was := p.idle
	p.idle = was || skip
	read()
	p.idle = was
}

// failOnValue is fail for a fault that depends on values, which idle text does not have.
func (p *parser) failOnValue(at source.Position, format string, args ...any) {
	if !p.idle {
		p.fail(at, format, args...)
	}
}

func (p *parser) spendBytes(n int64, at source.Position) {
	p.repeatedBytes += n
	if p.repeatedBytes > maxRepeatedBytes {
		p.fail(at, "written out, the query is larger than the limit of %d MiB", maxRepeatedBytes>>20)
	}
}

func (s *scanner) atIndex() bool { return s.token == nameToken && s.peek().text == "in" }

// each calls read at the current token. If that begins some indices, it calls read behind them, once for each of their values.
func (p *parser) each(read func()) {
	if !p.atIndex() {
		read()
		return
	}
	p.repeat(func() {
		p.next()
		read()
	})
}

// repeat reads indices, from the name of the first to the colon, and then calls read for each of their values.
func (p *parser) repeat(read func()) {
	name, at := p.text, p.here()
	p.enter(at)
	defer p.leave()
	if _, taken := p.indices[name]; taken {
		p.fail(at, "%s is an index here already", name)
	}
	p.next()
	values, count := p.parseDomain()
	empty := count == 0 || p.idle
	if empty {
		values, count = slices.Values([]indexValue{{}}), 1
	}
	p.repeats += count
	if p.repeats > maxRepeats {
		p.fail(at, "the indices take more values than the limit of %d", maxRepeats)
	}
	start := p.scanner
	for v := range values {
		p.spendBytes(int64(p.end-start.end), at)
		if p.err != nil {
			break
		}
		p.scanner, p.indices[name] = start, v
		p.substitutions++
		p.unless(empty, func() { p.finishIndices(read) })
	}
	delete(p.indices, name)
}

// finishIndices reads what may follow a range: a further index, or a condition.
func (p *parser) finishIndices(read func()) {
	if p.accept(",") {
		p.next()
		if !p.atIndex() {
			p.expected("a further index, as in j in 1..n")
			return
		}
		p.repeat(read)
		return
	}
	holds := true
	if p.peek().text == "if" {
		p.next()
		holds = p.parseComparison()
		for p.peek().token == andToken {
			p.next()
			p.unless(!holds, func() { holds = p.parseComparison() && holds })
		}
	}
	p.require(":", "a colon, as in i in 1..n: x[i]")
	p.unless(!holds, read)
}

// parseDomain reads a range or a list.
func (p *parser) parseDomain() (values iter.Seq[indexValue], count int64) {
	if p.accept("{") {
		var list []indexValue
		for more := !p.accept("}"); more && p.err == nil; more = !p.accept("}") {
			if len(list) > 0 {
				p.require(",", ", or }")
			}
			list = append(list, p.parseListed())
		}
		return slices.Values(list), int64(len(list))
	}
	first := p.parseInteger()
	p.require("..", "a range such as 1..n, or a list such as {2, 3, 5}")
	last := p.parseInteger()
	return func(yield func(indexValue) bool) {
		for i := first; i <= last; i++ {
			if !yield(indexValue{integer: i}) {
				return
			}
		}
	}, max(last-first+1, 0)
}

// parseListed reads a member of a list. A decimal or a percentage is kept as a word, until an argument takes it.
func (p *parser) parseListed() indexValue {
	ahead := p.peek()
	if after := ahead; ahead.token == nameToken && after.atEndOfItem() {
		if v, found := p.lookUp(ahead.text, source.Position{File: p.file, Offset: ahead.start}); found {
			p.scanner = ahead
			return v
		}
	}
	if literal := p.numberAhead(); p.atExpression() && !strings.ContainsAny(literal, ".%") {
		return indexValue{integer: p.parseInteger()}
	} else if strings.Contains(literal, "..") {
		p.fail(p.here(), "a range is written without braces, as in i in 1..n")
	}
	return indexValue{word: p.parseWord("a number, a word or quoted text"), isWord: true}
}

// parseName reads the name that is the current token, with its subscripts. An index over words stands for the name that it has as its value.
func (p *parser) parseName(what string) string {
	name, at := p.text, p.here()
	if p.token != nameToken {
		p.expected(what)
	}
	if strings.HasPrefix(p.input[p.end:], "[") {
		name += p.parseSubscripts()
		p.spendOnName(name, at)
	} else if v, isIndex := p.index(name); isIndex {
		if checkIndexedName(v.String()) != nil {
			p.failOnValue(at, "%s is %q here, which is not a name; a predicate for each value is written x[%s]", name, v, name)
		}
		name = v.String()
		p.spendOnName(name, at)
	}
	p.next()
	return name
}

func (p *parser) spendOnName(name string, at source.Position) {
	if len(p.indices) > 0 {
		p.spendBytes(int64(len(name)), at)
	}
}

// parseSubscripts reads [i, j+1] and returns [3,5]. A word is quoted, so that the result reads back where no index is in scope.
func (p *parser) parseSubscripts() string {
	var subscripts []string
	for more := p.accept("["); more && p.err == nil; more = p.accept(",") {
		word, isWord := p.parseQuoted()
		if ahead := p.peek(); !isWord && ahead.token == nameToken && p.indices[ahead.text].isWord {
			v, _ := p.index(ahead.text)
			p.scanner, word, isWord = ahead, v.word, true
		}
		if isWord {
			subscripts = append(subscripts, strconv.Quote(word))
			p.spendOnName(word, p.here())
		} else {
			subscripts = append(subscripts, strconv.FormatInt(p.parseInteger(), 10))
		}
	}
	if p.accept("..") {
		p.fail(p.here(), "a subscript is one value; for several names, write i in 1..n: x[i]")
	}
	p.require("]", "an operator, a comma or ]")
	return "[" + strings.Join(subscripts, ",") + "]"
}

// checkIndexedName is checkName for a name that may have subscripts, in the spelling that the reader gives them.
func checkIndexedName(name string) error {
	if !strings.Contains(name, "[") {
		return checkName(name)
	}
	p := newParser(&source.File{Text: name}, nil, NewParameters(nil))
	p.next()
	if read := p.parseName("a name"); p.err != nil || read != name {
		return fmt.Errorf("%q cannot be the name of a predicate; subscripts are written as in x[1,2]", name)
	}
	return nil
}
