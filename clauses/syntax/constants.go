package syntax

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDigits is the longest number that the reader accepts. Converting one takes quadratic time.
const MaxDigits = 10_000

// number reads an unsigned number and gives it its one spelling, so that 007, 0x7 and 7 are one constant.
func (l *lexer) number() {
	start := l.next
	if l.text[start] == '0' && l.peek(start+1) == '\'' {
		l.characterCode()
		return
	}
	base, first := l.radix(start)
	end := l.groupsEnd(first, base)
	if end-first > MaxDigits {
		l.fail(start, "this number is over the limit of %d digits", MaxDigits)
		return
	}
	digits := l.text[first:end]
	isPlain := first == start && end == l.digitsEnd(first, base)
	switch {
	case isPlain && l.fractionEnd(end) > end:
		l.float(l.fractionEnd(end))
	case first == start && l.peek(end) == 'r' && isDigit(l.peek(end+1)):
		l.rational(integerOf(digits, base), end+1)
	case isPlain && (len(digits) == 1 || digits[0] != '0'):
		l.emit(integerNumber, digits, end)
	default:
		l.emit(integerNumber, integerOf(digits, base).String(), end)
	}
}

// radix reads a prefix such as 0x or 16', and returns the base and the offset of the first digit.
func (l *lexer) radix(start int) (base, first int) {
	base, first = baseOf(l.peek(start+1)), start+2
	if l.text[start] != '0' || base == 0 {
		end := l.digitsEnd(start, 10)
		if l.peek(end) != '\'' {
			return 10, start
		}
		base, _ = strconv.Atoi(l.text[start:end])
		first = end + 1
	}
	if base < 2 || base > 36 || digitValue(l.peek(first)) >= base {
		return 10, start
	}
	return base, first
}

// groupsEnd skips digits that may be in groups, as in 1_000_000 and 1 000 000. SWI-Prolog joins any digits across
// one blank, so that f(1 2) is f(12). Unless the group has three digits that is more likely a slip, and is refused.
func (l *lexer) groupsEnd(offset, base int) int {
	for {
		offset = l.digitsEnd(offset, base)
		next := offset + 1
		switch l.peek(offset) {
		case '_':
			next = len(l.text) - len(strings.TrimLeft(l.text[next:], " \t\n"))
		case ' ':
			if base != 10 || l.digitsEnd(next, base) != next+3 {
				return offset
			}
		default:
			return offset
		}
		if digitValue(l.peek(next)) >= base {
			return offset
		}
		offset = next
	}
}

func integerOf(groups string, base int) *big.Int {
	digits := strings.Join(strings.FieldsFunc(groups, func(r rune) bool { return r == '_' || isLayout(r) }), "")
	value, _ := new(big.Int).SetString(digits, base)
	return value
}

// rational reads the denominator of a number such as 1r3.
func (l *lexer) rational(numerator *big.Int, first int) {
	end := l.groupsEnd(first, 10)
	if end-first > MaxDigits || integerOf(l.text[first:end], 10).Sign() == 0 {
		l.fail(first, "a denominator must be above 0, and within the limit of %d digits", MaxDigits)
		return
	}
	value := new(big.Rat).SetFrac(numerator, integerOf(l.text[first:end], 10))
	if value.IsInt() {
		l.emit(integerNumber, value.Num().String(), end)
	} else {
		l.emit(rationalNumber, strings.Replace(value.String(), "/", "r", 1), end)
	}
}

func baseOf(letter byte) int {
	switch letter {
	case 'x':
		return 16
	case 'o':
		return 8
	case 'b':
		return 2
	}
	return 0
}

// digitValue returns a value above every base for a byte that is no digit.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case isLower(c):
		return int(c-'a') + 10
	case isUpper(c):
		return int(c-'A') + 10
	}
	return 36
}

func (l *lexer) digitsEnd(offset, base int) int {
	for digitValue(l.peek(offset)) < base {
		offset++
	}
	return offset
}

// fractionEnd skips the fraction and the exponent at offset, if there are any.
func (l *lexer) fractionEnd(offset int) int {
	if l.peek(offset) == '.' && isDigit(l.peek(offset+1)) {
		offset = l.digitsEnd(offset+1, 10)
	}
	if c := l.peek(offset); c == 'e' || c == 'E' {
		first := offset + 1
		if sign := l.peek(first); sign == '+' || sign == '-' {
			first++
		}
		if isDigit(l.peek(first)) {
			offset = l.digitsEnd(first, 10)
		}
	}
	return offset
}

// The names of the floats that have no digits of their own.
const (
	infinity   = "1.0Inf"
	notANumber = "1.5NaN"
)

func (l *lexer) float(end int) {
	for _, special := range [...]string{infinity, notANumber} {
		if strings.HasPrefix(l.text[l.next:], special) {
			l.emit(floatNumber, special, l.next+len(special))
			return
		}
	}
	value, err := strconv.ParseFloat(l.text[l.next:end], 64)
	if err != nil {
		l.fail(l.next, "this number is too large for a float")
		return
	}
	l.emit(floatNumber, FloatTerm(value).Name, end)
}

// FloatTerm returns the float with this value.
func FloatTerm(value float64) Term {
	switch {
	case math.IsNaN(value):
		return Term{Kind: Float, Name: notANumber}
	case math.Signbit(value):
		return Term{Kind: Float, Name: "-" + FloatTerm(-value).Name}
	case math.IsInf(value, 1):
		return Term{Kind: Float, Name: infinity}
	}
	format := byte('f')
	if value >= 1e15 || value != 0 && value < 1e-5 {
		format = 'e'
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(value, format, -1, 64), "e")
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if scientific {
		mantissa += "e" + exponent
	}
	return Term{Kind: Float, Name: mantissa}
}

// Float64 returns the float that is nearest to a number.
func (t Term) Float64() float64 {
	switch {
	case t.Kind == Rational:
		value, _ := t.Rat().Float64()
		return value
	case t.Name == notANumber:
		return math.NaN()
	case t.Name == infinity:
		return math.Inf(1)
	case t.Name == "-"+infinity:
		return math.Inf(-1)
	}
	value, _ := strconv.ParseFloat(t.Name, 64) // an integer that is out of range gives an infinity
	return value
}

// Rat returns the value of an integer or a rational.
func (t Term) Rat() *big.Rat {
	value, _ := new(big.Rat).SetString(strings.Replace(t.Name, "r", "/", 1))
	return value
}

// characterCode reads 0'c.
func (l *lexer) characterCode() {
	offset := l.next + len("0'")
	r, size := utf8.DecodeRuneInString(l.text[offset:])
	end := offset + size
	switch {
	case r == '\\':
		r, end = l.escape(offset)
	case r == '\'' && l.peek(end) == '\'':
		end++
	}
	if size == 0 || r < 0 {
		l.fail(offset, "expected a character after 0'")
		return
	}
	l.emit(integerNumber, strconv.Itoa(int(r)), end)
}

func (l *lexer) quoted(kind tokenKind) {
	quote := l.text[l.next]
	var text strings.Builder
	for i := l.next + 1; i < len(l.text) && l.text[i] != '\n'; {
		switch c := l.text[i]; {
		case c == quote && l.peek(i+1) != quote:
			l.emit(kind, text.String(), i+1)
			return
		case c == quote:
			text.WriteByte(quote)
			i += 2
		case c == '\\' && l.peek(i+1) == '\n':
			i = len(l.text) - len(strings.TrimLeft(l.text[i+2:], " \t"))
		case c == '\\' && l.peek(i+1) == 'c':
			i = len(l.text) - len(strings.TrimLeftFunc(l.text[i+2:], unicode.IsSpace))
		case c == '\\':
			r, end := l.escape(i)
			if r < 0 {
				l.fail(i, `unknown escape: write \\ for a backslash`)
				return
			}
			text.WriteRune(r)
			i = end
		default:
			text.WriteByte(c)
			i++
		}
	}
	l.fail(l.next, "this quote is not closed on its line")
}

// escape decodes the sequence whose backslash is at offset. The rune is negative if the sequence is not valid.
func (l *lexer) escape(offset int) (r rune, end int) {
	const letters, meanings = "abfnrtves\\'\"`", "\a\b\f\n\r\t\v\x1b \\'\"`"
	c := l.peek(offset + 1)
	if i := strings.IndexByte(letters, c); i >= 0 {
		return rune(meanings[i]), offset + 2
	}
	base, first := 16, offset+2
	switch c {
	case 'u':
		end = min(first+4, len(l.text))
	case 'U':
		end = min(first+8, len(l.text))
	case 'x':
		end = l.digitsEnd(first, base)
	default:
		base, first = 8, offset+1
		end = l.digitsEnd(first, base)
	}
	code, err := strconv.ParseUint(l.text[first:end], base, 31)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return -1, offset
	}
	if c != 'u' && c != 'U' && l.peek(end) == '\\' {
		end++
	}
	return rune(code), end
}
