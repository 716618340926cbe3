package modfile

import (
	"fmt"
	"strconv"
	"strings"
)

// cursor is a place in the text of a module file, which is lists in parentheses of words, numbers and
// quoted strings. A copy of one is a bookmark.
type cursor struct {
	text   string
	offset int
}

// damage is what a cursor panics with, for parse to recover.
type damage struct {
	offset  int
	message string
}

func (c *cursor) fail(format string, args ...any) {
	panic(damage{c.offset, fmt.Sprintf(format, args...)})
}

// atEnd passes any blanks, and reports whether that was all the text.
func (c *cursor) atEnd() bool {
	for c.offset < len(c.text) && c.text[c.offset] <= ' ' {
		c.offset++
	}
	return c.offset == len(c.text)
}

// peek gives the first byte of the next item.
func (c *cursor) peek() byte {
	if c.atEnd() {
		c.fail("the text ends early")
	}
	return c.text[c.offset]
}

// open enters a list.
func (c *cursor) open() {
	if c.peek() != '(' {
		c.fail("expected a list")
	}
	c.offset++
}

// more reports whether the current list has another item, and leaves the list if not.
func (c *cursor) more() bool {
	if c.peek() != ')' {
		return true
	}
	c.offset++
	return false
}

// enter enters a list unless it is empty, in which case it passes it.
func (c *cursor) enter() bool {
	c.open()
	return c.more()
}

// leave passes the rest of the current list.
func (c *cursor) leave() {
	for depth := 1; depth > 0; {
		switch c.peek() {
		case '(':
			depth++
		case ')':
			depth--
		case '\'':
			c.quoted()
			continue
		}
		c.offset++
	}
}

// list passes a list, and gives a cursor at its start.
func (c *cursor) list() cursor {
	start := *c
	c.open()
	c.leave()
	return start
}

func (c *cursor) word() string {
	c.peek()
	start := c.offset
	for ; c.offset < len(c.text); c.offset++ {
		if b := c.text[c.offset]; b <= ' ' || b == '(' || b == ')' || b == '\'' {
			break
		}
	}
	if c.offset == start {
		c.fail("expected a word or a number")
	}
	return c.text[start:c.offset]
}

func (c *cursor) number() int {
	n, err := strconv.Atoi(c.word())
	if err != nil {
		c.fail("expected a number")
	}
	return n
}

// quoted reads a string, in which a quote is written twice.
func (c *cursor) quoted() string {
	if c.peek() != '\'' {
		c.fail("expected a string")
	}
	start := c.offset + 1
	for c.offset < len(c.text) && c.text[c.offset] == '\'' {
		length := strings.IndexByte(c.text[c.offset+1:], '\'')
		if length < 0 {
			c.fail("a string has no end")
		}
		c.offset += length + 2
	}
	return strings.ReplaceAll(c.text[start:c.offset-1], "''", "'")
}
