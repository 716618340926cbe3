package syntax

import (
	"sort"
	"strconv"
	"strings"

	"gangway/internal/diag"
)

// cursor reads one statement at a time from the characters of code. Where a token ends depends on the
// grammar in fixed form, so tokens are recorded as the parser takes them.
type cursor struct {
	chars   string
	offsets []int32
	source  diag.Source
	fixed   bool
	tokens  []token

	// text is chars up to the end of the statement that begins at start. No blank is at `at`.
	text      string
	start, at int
	// afterGroup gives, for each bracket that opens in the statement, the index after the one that closes it.
	afterGroup []int32
	// failed is set from the first fault in a statement. Nothing matches after it.
	failed bool
}

type token struct {
	from, to int32
	isName   bool
}

// mark is a place to go back to.
type mark struct {
	at, tokens int
	failed     bool
}

// Tokens gives the tokens of the statement at a span, with its label. Joined by blanks they are the same
// statement in free form.
func (f *File) Tokens(span Span) []Token {
	c := f.statements
	index := func(offset int) int {
		return sort.Search(len(c.tokens), func(i int) bool { return int(c.offsets[c.tokens[i].from]) >= offset })
	}
	return c.spelt(c.tokens[index(span.From):index(max(span.From, span.To))])
}

func (c *cursor) spelt(tokens []token) []Token {
	spelt := make([]Token, len(tokens))
	for i, t := range tokens {
		spelt[i] = Token{Text: c.chars[t.from:t.to], Pos: c.posAt(int(t.from))}
		if spelt[i].Text == "." {
			spelt[i].Text = "%" // DEC's spelling allows no blanks
		}
	}
	return spelt
}

// names lists the names among the tokens from an index on.
func (c *cursor) names(first int) []string {
	var names []string
	for _, t := range c.tokens[first:] {
		if t.isName {
			names = append(names, c.chars[t.from:t.to])
		}
	}
	return names
}

// open starts on a statement.
func (c *cursor) open(from, to int) {
	c.text, c.start, c.at, c.failed = c.chars[:to], from, from, false
	if cap(c.afterGroup) < to-from {
		c.afterGroup = make([]int32, 2*(to-from))
	}
	c.afterGroup = c.afterGroup[:to-from]
	clear(c.afterGroup)
	var room [16]int
	opened := room[:0]
	for i := from; i < to; i = c.afterCharacter(i) {
		switch ch := c.text[i]; {
		case ch == '(' || ch == '[':
			opened = append(opened, i)
			c.afterGroup[i-from] = int32(to)
		case (ch == ')' || ch == ']') && len(opened) > 0:
			c.afterGroup[opened[len(opened)-1]-from] = int32(i + 1)
			opened = opened[:len(opened)-1]
		}
	}
}

// afterCharacter steps over a character, or over the quoted or counted ones that it introduces.
func (c *cursor) afterCharacter(i int) int {
	switch ch := c.text[i]; {
	case isQuote(ch):
		if length := strings.IndexByte(c.text[i+1:], ch); length >= 0 {
			return i + length + 2
		}
		return len(c.text)
	case ch == hollerithMark:
		digits := i
		for digits > c.start && isDigit(c.text[digits-1]) {
			digits--
		}
		length, _ := strconv.Atoi(c.text[digits:i])
		return i + 1 + min(length, len(c.text)-i-1)
	}
	return i + 1
}

// after looks past the group in brackets at i, or else the one character, and any blank.
func (c *cursor) after(i int) int {
	if i >= len(c.text) {
		return i
	}
	if c.text[i] == '(' || c.text[i] == '[' {
		return c.pastBlank(max(int(c.afterGroup[i-c.start]), i+1))
	}
	return c.pastBlank(c.afterCharacter(i))
}

// afterName looks past the name at i, if there is one.
func (c *cursor) afterName(i int) int {
	if !isLetter(c.char(i)) {
		return i
	}
	return c.pastBlank(skipWhile(c.text, i, isNamePart))
}

func (c *cursor) pastBlank(i int) int {
	if c.char(i) == ' ' {
		return i + 1
	}
	return i
}

// find gives the index of the next ch that is outside brackets and strings, or else the end.
func (c *cursor) find(ch byte, i int) int {
	for i < len(c.text) && c.text[i] != ch {
		i = c.after(i)
	}
	return i
}

func (c *cursor) char(i int) byte { return byteAt(c.text, i) }

func (c *cursor) peek() byte {
	if c.failed {
		return 0
	}
	return c.char(c.at)
}

func (c *cursor) atEnd() bool { return c.failed || c.at >= len(c.text) }

func (c *cursor) posAt(i int) diag.Pos { return diag.Pos{Source: c.source, Offset: int(c.offsets[i])} }

func (c *cursor) pos() diag.Pos { return c.posAt(min(c.at, len(c.text)-1)) }

func (c *cursor) mark() mark { return mark{c.at, len(c.tokens), c.failed} }

func (c *cursor) reset(m mark) { c.at, c.tokens, c.failed = m.at, c.tokens[:m.tokens], m.failed }

// advance takes the characters up to an index as one token.
func (c *cursor) advance(to int, isName bool) string {
	text := c.text[c.at:to]
	c.tokens = append(c.tokens, token{int32(c.at), int32(to), isName})
	c.at = c.pastBlank(to)
	return text
}

func (c *cursor) require(ok bool) {
	if !ok {
		c.failed = true
	}
}

// isAt reports whether some punctuation is at i. A lone = is not the start of == or =>.
func (c *cursor) isAt(i int, text string) bool {
	return strings.HasPrefix(c.text[i:], text) && (text != "=" || c.char(i+1) != '=' && c.char(i+1) != '>')
}

func (c *cursor) sees(text string) bool { return c.peek() == text[0] && c.isAt(c.at, text) }

func (c *cursor) accept(text string) bool {
	if !c.sees(text) {
		return false
	}
	c.advance(c.at+len(text), false)
	return true
}

func (c *cursor) expect(text string) { c.require(c.accept(text)) }

func (c *cursor) expectEnd() { c.require(c.atEnd()) }

// keyword takes a phrase of words and punctuation, in which the blanks are optional. A name may follow at once.
func (c *cursor) keyword(phrase string) bool {
	if c.peek() != phrase[0] {
		return false
	}
	start := c.mark()
	for more := true; more; {
		var part string
		if part, phrase, more = strings.Cut(phrase, " "); !c.accept(part) {
			c.reset(start)
			return false
		}
	}
	return true
}

// word is keyword for where a name may start with the same letters, which free form can tell.
func (c *cursor) word(phrase string) bool {
	start := c.mark()
	if !c.keyword(phrase) {
		return false
	}
	if !c.fixed && isNamePart(c.char(int(c.tokens[len(c.tokens)-1].to))) {
		c.reset(start)
		return false
	}
	return true
}

// oneOf takes the first of the phrases that matches, and gives "" if none does.
func (c *cursor) oneOf(phrases ...string) string {
	for _, phrase := range phrases {
		if c.keyword(phrase) {
			return phrase
		}
	}
	return ""
}

func (c *cursor) seesName() bool { return isLetter(c.peek()) }

// seesNameThen reports whether a name and then some punctuation come next.
func (c *cursor) seesNameThen(text string) bool {
	return c.seesName() && c.isAt(c.afterName(c.at), text)
}

// name takes the name of an entity.
func (c *cursor) name() *Name {
	name := &Name{At: At{c.pos()}}
	if c.require(c.seesName()); !c.failed {
		name.Name = c.advance(skipWhile(c.text, c.at, isNamePart), true)
	}
	return name
}

// tag takes a name that is not looked up in the scope: that of a component, an argument or a construct.
func (c *cursor) tag() string {
	if c.require(c.seesName()); c.failed {
		return ""
	}
	return c.advance(skipWhile(c.text, c.at, isNamePart), false)
}

func (c *cursor) optionalTag() string {
	if !c.seesName() {
		return ""
	}
	return c.tag()
}

// number takes plain digits, such as a label. It gives 0 if there are none.
func (c *cursor) number() int {
	if !isDigit(c.peek()) {
		return 0
	}
	value, err := strconv.Atoi(c.advance(skipWhile(c.text, c.at, isDigit), false))
	c.require(err == nil)
	return value
}

// list reads items that commas separate.
func (c *cursor) list(item func()) {
	for item(); c.accept(","); {
		item()
	}
}

var pairs = []string{"**", "//", "==", "/=", "<=", ">=", "=>", "::", "(/", "/)"}

// anyToken takes a token with no help from the grammar. A name is recorded as one if named is set.
func (c *cursor) anyToken(named bool) {
	if end := c.literalEnd(c.at); end > c.at {
		c.advance(end, false)
		return
	}
	if c.seesName() {
		isComponent := len(c.tokens) > 0 && c.chars[c.tokens[len(c.tokens)-1].from] == '%'
		c.advance(skipWhile(c.text, c.at, isNamePart), named && !isComponent)
		return
	}
	if c.oneOf(pairs...) == "" {
		c.advance(max(c.dottedEnd(c.at), c.at+1), false)
	}
}

// skipTo takes the tokens up to an index.
func (c *cursor) skipTo(end int) {
	for !c.atEnd() && c.at < end {
		c.anyToken(true)
	}
}

// skipGroup takes a group in brackets, if one comes next.
func (c *cursor) skipGroup() {
	if c.sees("(") || c.sees("[") {
		c.skipTo(c.after(c.at))
	}
}

// skipRest takes what is left of the statement, even after a fault.
func (c *cursor) skipRest() {
	failed := c.failed
	c.failed = false
	c.skipTo(len(c.text))
	c.failed = failed
}
