package syntax

import (
	"math/big"
	"strconv"
	"strings"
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
	base, first := 10, start
	if l.text[start] == '0' {
		if b := baseOf(l.peek(start + 1)); b != 0 && digitValue(l.peek(start+2)) < b {
			base, first = b, start+2
		}
	}
	end := l.digitsEnd(first, base)
	if end-first > MaxDigits {
		l.fail(start, "this number is over the limit of %d digits", MaxDigits)
		return
	}
	if floatEnd := l.fractionEnd(end); base == 10 && floatEnd > end {
		l.float(floatEnd)
		return
	}
	digits := l.text[first:end]
	if base != 10 || len(digits) > 1 && digits[0] == '0' {
		value, _ := new(big.Int).SetString(digits, base)
		digits = value.String()
	}
	l.emit(integerNumber, digits, end)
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

func (l *lexer) float(end int) {
	value, err := strconv.ParseFloat(l.text[l.next:end], 64)
	if err != nil {
		l.fail(l.next, "this number is too large for a float")
		return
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
	l.emit(floatNumber, mantissa, end)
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
			i += 2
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
