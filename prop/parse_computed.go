package prop

import (
	"math/big"
	"strings"

	"github.com/thetakit/thetakit/source"
)

// These methods read the arguments that depend on a parameter or an index. An argument
// that mentions neither is never taken for one of them, whatever characters it has.

func isNumberRune(r rune) bool { return '0' <= r && r <= '9' || r == '.' }

// numberAhead returns the digits and dots that come next, with the % of a percentage.
func (p *parser) numberAhead() string {
	ahead := p.scanner
	ahead.skipBlanks()
	text := ahead.take(isNumberRune)
	if text != "" && strings.HasPrefix(ahead.skipBlanks(), "%") {
		ahead.end++
		if ahead.atEndOfItem() {
			return text + "%"
		}
	}
	return text
}

// atExpression reports whether what comes next can begin an integer expression.
func (p *parser) atExpression() bool {
	ahead := p.peek()
	if ahead.token != nameToken {
		return ahead.token == openToken || ahead.text == "-" || ahead.text != "" && strings.TrimLeft(ahead.text, "0123456789") == ""
	}
	_, found := p.lookUp(ahead.text, source.Position{File: p.file, Offset: ahead.start})
	return found || isFunction(ahead.text) && ahead.peek().token == openToken
}

// parseAmount reads a numeric argument: a decimal, an integer expression, or an index over decimals and percentages.
func (p *parser) parseAmount(parameter parameter) (n *big.Rat, percentage bool) {
	ahead, literal := p.peek(), p.numberAhead()
	after := ahead.peek()
	switch {
	case ahead.token == nameToken && p.indices[ahead.text].isWord:
		v, _ := p.index(ahead.text)
		p.scanner = ahead
		text, percentage := strings.CutSuffix(v.word, "%")
		n, valid := decimal(text)
		if !valid || percentage && parameter != thresholdParameter {
			p.failOnValue(p.here(), "%s is %q here; %v", ahead.text, v.word, parameter.unexpected())
		}
		if percentage {
			return n, true
		}
		return n, parameter == thresholdParameter && p.accept("%")
	case literal == "" && p.atExpression(),
		literal != "" && literal == ahead.text && strings.ContainsAny(after.text, "+-*/%^"):
		p.substitutions++
		n = big.NewRat(p.parseInteger(), 1)
	case ahead.token == nameToken:
		p.failUnset(p.here(), ahead.text, parameter.unexpected().Error()+"; "+ahead.text+" has no value here")
		return new(big.Rat), false
	default:
		n = p.parseNumber(parameter)
	}
	return n, parameter == thresholdParameter && p.accept("%")
}

// parseComputedWord reads an index, or a name whose subscripts mention an index or a parameter, if one comes next.
func (p *parser) parseComputedWord() (word string, found bool) {
	ahead := p.peek()
	at := source.Position{File: p.file, Offset: ahead.start}
	if ahead.token != nameToken {
		return "", false
	}
	if strings.HasPrefix(p.input[ahead.end:], "[") && p.subscriptsVary(ahead) {
		p.scanner = ahead
		word = ahead.text + p.parseSubscripts()
	} else if v, isIndex := p.indices[ahead.text]; isIndex && endsWord(p.input[ahead.end:]) {
		p.scanner, word = ahead, v.String()
		p.substitutions++
	} else {
		return "", false
	}
	p.spendOnName(word, at)
	return word, true
}

// subscriptsVary looks through the brackets that follow a name. Within the scope of an index they
// always count as subscripts, so that a misspelt index is an error.
func (p *parser) subscriptsVary(ahead scanner) bool {
	if len(p.indices) > 0 {
		return true
	}
	const mostTokens = 64 // keeps the reading of a set linear
	for range mostTokens {
		ahead.next()
		if ahead.token == closeMarkToken || ahead.token >= endToken || ahead.text == "}" {
			break
		}
		if ahead.token == nameToken {
			if _, found := p.lookUp(ahead.text, source.Position{File: p.file, Offset: ahead.start}); found {
				return true
			}
		}
	}
	return false
}

// parseString reads quoted text or an index over words, if one comes next. It is repeated if ^ and a number follow.
func (p *parser) parseString() (text string, found bool) {
	text, found = p.parseQuoted()
	if ahead := p.peek(); !found && ahead.token == nameToken {
		v, isIndex := p.index(ahead.text)
		if !isIndex {
			return "", false
		}
		p.scanner, text, found = ahead, v.String(), true
		p.spendOnName(text, p.here())
	}
	if !found || p.acceptOneOf("^") == 0 {
		return text, found
	}
	at, times := p.here(), p.parsePower(false).numerator
	p.substitutions++
	if times < 0 {
		p.failOnValue(at, "a string cannot be repeated %d times", times)
	}
	if p.idle || p.err != nil {
		return text, true
	}
	p.spendBytes(min(times, maxRepeatedBytes+1)*int64(len(text)), at)
	if p.err != nil || text == "" {
		return text, true
	}
	return strings.Repeat(text, int(times)), true
}
