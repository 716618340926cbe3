package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

var radixes = map[byte]int{'b': 2, 'o': 8, 'z': 16, 'x': 16}

// dottedEnd gives the end of the word between dots at i, or else i.
func (c *cursor) dottedEnd(i int) int {
	if c.char(i) == '.' {
		if end := skipWhile(c.text, i+1, isLetter); end > i+1 && c.char(end) == '.' {
			return end + 1
		}
	}
	return i
}

// stringEnd gives the end of the string at i, in which quotes may be doubled.
func (c *cursor) stringEnd(i int) int {
	for quote := c.text[i]; c.char(i) == quote; {
		i = c.afterCharacter(i)
	}
	return i
}

// numberEnd gives the end of the number at i, before any kind.
func (c *cursor) numberEnd(i int) int {
	i = skipWhile(c.text, i, isDigit)
	if c.char(i) == '.' && c.dottedEnd(i) == i {
		i = skipWhile(c.text, i+1, isDigit)
	}
	if letter := c.char(i); letter == 'e' || letter == 'd' || letter == 'q' {
		digits := i + 1
		if c.char(digits) == '+' || c.char(digits) == '-' {
			digits++
		}
		if isDigit(c.char(digits)) {
			i = skipWhile(c.text, digits, isDigit)
		}
	}
	return i
}

// literalEnd gives the end of the literal at i, or else i.
func (c *cursor) literalEnd(i int) int {
	var end int
	switch first := c.char(i); {
	case isQuote(first):
		end = c.stringEnd(i)
		if radixes[c.char(end)] != 0 && !isNamePart(c.char(end+1)) {
			end++
		}
		return end
	case isLetter(first):
		end = skipWhile(c.text, i, isNamePart)
		if isQuote(c.char(end)) && (c.text[end-1] == '_' || end == i+1 && radixes[first] != 0) {
			return c.stringEnd(end)
		}
		return i
	case isDigit(first) || first == '.' && isDigit(c.char(i+1)):
		if end = c.numberEnd(i); c.char(end) == hollerithMark {
			return c.afterCharacter(end)
		}
	case c.isAt(i, ".true.") || c.isAt(i, ".false."):
		end = c.dottedEnd(i)
	default:
		return i
	}
	if c.char(end) != '_' {
		return end
	}
	if isQuote(c.char(end + 1)) {
		return c.stringEnd(end + 1)
	}
	return skipWhile(c.text, end, isNamePart)
}

// literal takes the literal that ends at an index.
func (p *expressions) literal(end int) Expr {
	l := &Literal{At: At{p.pos()}}
	text := p.advance(end, false)
	switch special := strings.IndexAny(text, `'"`+string(hollerithMark)); {
	case special < 0:
		value, kind, _ := strings.Cut(text, "_")
		l.Text, l.Kind = value, kindParameter(kind, l.At)
		switch {
		case value == ".true." || value == ".false.":
			l.Base = Logical
		case skipWhile(value, 0, isDigit) < len(value):
			l.Base = Real
		default:
			l.Text = withoutLeadingZeros(value)
		}
	case text[special] == hollerithMark:
		l.Base, l.Text = Character, text[special+1:]
		l.Hollerith = true
	case special == 1 && radixes[text[0]] != 0:
		return p.boz(l, text[0], text[1:])
	case special == 0 && radixes[text[len(text)-1]] != 0:
		return p.boz(l, text[len(text)-1], text[:len(text)-1])
	default:
		l.Base, l.Kind = Character, kindParameter(strings.TrimSuffix(text[:special], "_"), l.At)
		if l.Text = p.unquote(text[special:]); p.backslash {
			l.Text = unescape(l.Text)
		}
	}
	return l
}

// withoutLeadingZeros keeps digits from reading as octal in C.
func withoutLeadingZeros(digits string) string {
	last := len(digits) - 1
	return digits[skipWhile(digits[:last], 0, func(c byte) bool { return c == '0' }):]
}

func kindParameter(text string, at At) Expr {
	switch {
	case text == "":
		return nil
	case isDigit(text[0]):
		return &Literal{At: at, Text: withoutLeadingZeros(text)}
	}
	return &Name{at, text}
}

func integer(value int, at At) Expr { return &Literal{At: at, Text: strconv.Itoa(value)} }

func (p *expressions) boz(l *Literal, radix byte, quoted string) Expr {
	value, err := strconv.ParseUint(strings.ReplaceAll(p.unquote(quoted), " ", ""), radixes[radix], 64)
	if err != nil {
		return p.beyondTree("wide BOZ constant", l.At)
	}
	l.BOZ, l.Text = true, strconv.FormatUint(value, 10)
	return l
}

func (p *expressions) unquote(text string) string {
	quote := text[:1]
	if p.require(strings.Count(text, quote)%2 == 0); p.failed {
		return ""
	}
	return strings.ReplaceAll(text[1:len(text)-1], quote+quote, quote)
}

// unescape reads the escapes of -fbackslash. Any other backslash stays.
func unescape(text string) string {
	var out []byte
	for text != "" {
		if strings.HasPrefix(text, `\0`) {
			out, text = append(out, 0), text[2:]
			continue
		}
		if text[0] == '\\' && strings.IndexByte(`abfnrtv\xuU`, byteAt(text, 1)) >= 0 {
			if value, _, rest, err := strconv.UnquoteChar(text, 0); err == nil {
				if text = rest; value > 0xff {
					out = utf8.AppendRune(out, value)
				} else {
					out = append(out, byte(value))
				}
				continue
			}
		}
		out, text = append(out, text[0]), text[1:]
	}
	return string(out)
}
