package syntax

import (
	"bytes"
	"strconv"
	"strings"
)

// hollerithMark stands for the h of a Hollerith constant. No other capital is left outside strings.
const hollerithMark = 'H'

// code holds statements with their lines joined and their comments gone. Outside strings and Hollerith
// constants letters are in lower case, and a run of blanks is one blank, or none if blanks mean nothing.
type code struct {
	chars   []byte
	offsets []int32 // of each character in the file's text
	fixed   bool
	// directive keeps the blanks outside parentheses in fixed form too.
	directive bool

	// The rest describes the statement that is being read.
	start     int
	quote     byte // of the open string
	hollerith int  // the characters still to come
	depth     int
	opened    bool // it has had a parenthesis
	isFormat  bool
	// afterBlank is set if the last character is a blank outside any literal.
	afterBlank bool
}

func (c *code) inLiteral() bool { return c.quote != 0 || c.hollerith > 0 }

func (c *code) put(ch byte, offset int) {
	if ch == '\r' || ch == 0 {
		return
	}
	separates := isBlank(ch) && !c.inLiteral()
	switch {
	case c.hollerith > 0:
		c.hollerith--
	case c.quote != 0:
		if ch == c.quote {
			c.quote = 0
		}
	case separates:
		if c.fixed && (!c.directive || c.depth > 0) || len(c.chars) == c.start || c.afterBlank {
			return
		}
		ch = ' '
	case isQuote(ch):
		c.quote = ch
	case ch == '(':
		if !c.opened {
			c.opened, c.isFormat = true, isFormatHead(c.chars[c.start:])
		}
		c.depth++
	case ch == ')':
		c.depth--
	default:
		if ch = lower(ch); ch == 'h' && !c.directive {
			if c.hollerith = c.hollerithLength(); c.hollerith > 0 {
				ch = hollerithMark
			}
		}
	}
	c.chars, c.afterBlank = append(c.chars, ch), separates
	c.offsets = append(c.offsets, int32(offset))
}

func isFormatHead(head []byte) bool {
	return len(head) > 0 && isDigit(head[0]) && string(bytes.Trim(head, "0123456789 ")) == "format"
}

// hollerithLength gives the count before an h that starts a Hollerith constant, and otherwise 0.
func (c *code) hollerithLength() int {
	statement := c.chars[c.start:]
	digits := len(statement)
	for digits > 0 && isDigit(statement[digits-1]) {
		digits--
	}
	if digits == len(statement) {
		return 0
	}
	before := bytes.TrimRight(statement[:digits], " ")
	if len(before) < 2 {
		return 0
	}
	last, earlier := before[len(before)-1], bytes.TrimRight(before[:len(before)-1], " ")
	previous := earlier[len(earlier)-1]
	// A star must be that of a repeat count: `real*8 h` has no constant.
	startsValue := strings.IndexByte("()[,/=+-<>", last) >= 0 || last == '*' && isDigit(previous) || last == '.' && isLetter(previous)
	length, err := strconv.Atoi(string(statement[digits:]))
	if err != nil || !startsValue && !c.isFormat {
		return 0
	}
	return length
}

// finish ends a statement, and gives its place in chars, which may be empty.
func (c *code) finish() (from, to int) {
	from, to = c.start, len(c.chars)
	if c.afterBlank {
		to--
	}
	*c = code{chars: c.chars[:to], offsets: c.offsets[:to], fixed: c.fixed, directive: c.directive, start: to}
	return from, to
}
