package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thetakit/thetakit/source"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	fullStop
	punctuation // one of ( ) [ ] { } , |
	bareName
	quotedName
	variableName
	integerNumber
	floatNumber
	rationalNumber
	doubleQuoted
	backQuoted
)

type token struct {
	kind  tokenKind
	text  string
	start int
}

// lexer holds one token of look-ahead. After the first error it yields only the end of the
// file, so the parser unwinds by itself and checks err once for each statement.
type lexer struct {
	file  *source.File
	text  string
	next  int // the offset just after the current token
	token token
	err   error
}

func (l *lexer) fail(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = l.file.Errorf(offset, format, args...)
	}
	l.next = len(l.text)
	l.token = token{kind: endOfFile, start: l.next}
}

// peek returns the byte at this offset, or 0 past the end.
func (l *lexer) peek(offset int) byte {
	if offset < len(l.text) {
		return l.text[offset]
	}
	return 0
}

func (l *lexer) emit(kind tokenKind, text string, end int) {
	l.token = token{kind, text, l.next}
	l.next = end
}

func (l *lexer) emitSpan(kind tokenKind, end int) {
	l.emit(kind, l.text[l.next:end], end)
}

func (l *lexer) advance() {
	l.skipLayout()
	start := l.next
	if start == len(l.text) {
		l.emitSpan(endOfFile, start)
		return
	}
	switch c := l.text[start]; {
	case isLower(c):
		l.emitSpan(bareName, l.wordEnd(start))
	case c == '(' || c == ')' || c == ',' || c == '[' || c == ']' || c == '|' || c == '{' || c == '}':
		l.emitSpan(punctuation, start+1)
	case isUpper(c) || c == '_':
		l.emitSpan(variableName, l.wordEnd(start))
	case isDigit(c):
		l.number()
	case c == '.' && l.endsClause(start+1):
		l.emitSpan(fullStop, start+1)
	case c == '\'':
		l.quoted(quotedName)
	case c == '"':
		l.quoted(doubleQuoted)
	case c == '`':
		l.quoted(backQuoted)
	case c == '!' || c == ';':
		l.emitSpan(bareName, start+1)
	case isSymbolChar(c):
		end := start + 1
		for isSymbolChar(l.peek(end)) {
			end++
		}
		l.emitSpan(bareName, end)
	default:
		l.beyondASCII()
	}
}

// endsClause reports whether a dot just before this offset is a full stop.
func (l *lexer) endsClause(offset int) bool {
	rest := l.text[offset:]
	r, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || isLayout(r) || r == '%' || strings.HasPrefix(rest, "/*")
}

func (l *lexer) skipLayout() {
	for l.next < len(l.text) {
		switch c := l.text[l.next]; {
		case c == ' ' || c == '\n':
			l.next++
		case c == '%' || l.next == 0 && strings.HasPrefix(l.text, "#!"):
			line, _, _ := strings.Cut(l.text[l.next:], "\n")
			l.next += len(line)
		case c == '/' && l.peek(l.next+1) == '*':
			comment, _, closed := strings.Cut(l.text[l.next+2:], "*/")
			if !closed {
				l.fail(l.next, "this comment never ends: close it with */")
				return
			}
			l.next += len("/*") + len(comment) + len("*/")
		case c > ' ' && c < utf8.RuneSelf:
			return
		default:
			r, size := utf8.DecodeRuneInString(l.text[l.next:])
			if !isLayout(r) {
				return
			}
			l.next += size
		}
	}
}

func (l *lexer) wordEnd(offset int) int {
	for offset < len(l.text) {
		c := l.text[offset]
		if c < utf8.RuneSelf {
			if !isWordChar(c) {
				break
			}
			offset++
			continue
		}
		r, size := utf8.DecodeRuneInString(l.text[offset:])
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			break
		}
		offset += size
	}
	return offset
}

// beyondASCII reads a name in another script, or explains a character that a word processor or a paper left behind.
func (l *lexer) beyondASCII() {
	switch r, _ := utf8.DecodeRuneInString(l.text[l.next:]); {
	case unicode.IsUpper(r):
		l.emitSpan(variableName, l.wordEnd(l.next))
	case unicode.IsLetter(r):
		l.emitSpan(bareName, l.wordEnd(l.next))
	case strings.ContainsRune("‘’“”„", r):
		l.fail(l.next, "%c is a typographic quote: write a straight one", r)
	case strings.ContainsRune("−–—‐", r):
		l.fail(l.next, "%c is a typographic dash: write - (a hyphen)", r)
	case strings.ContainsRune("←⇐∨∧¬→", r):
		l.fail(l.next, "%c is not Prolog: write a clause as a ; b :- c, d.", r)
	default:
		l.fail(l.next, "unexpected character %q", r)
	}
}

func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isWordChar(c byte) bool { return isLower(c) || isDigit(c) || c == '_' || isUpper(c) }

func isSymbolChar(c byte) bool {
	return strings.IndexByte(`+-*/\^<>=~:.?@#&$`, c) >= 0
}

// isLayout includes the byte order mark, which turns up inside files that were concatenated.
func isLayout(r rune) bool {
	return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B'
}
