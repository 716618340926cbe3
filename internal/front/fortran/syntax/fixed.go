package syntax

import "strings"

// markColumn is the index of the column that marks a continuation.
const markColumn = 5

// columns are the fields of a fixed-form line, as indices into it.
type columns struct {
	labelEnd, body, end int
	continues           bool
	// padding is the number of blanks that would fill the line.
	padding int
}

// columns splits a line whose label field starts at an index. A tab there leads to the body, or to a digit
// that marks a continuation.
func (o *Options) columns(text string, from int) columns {
	c := columns{labelEnd: min(markColumn, len(text)), body: min(markColumn+1, len(text)), end: len(text)}
	if tab := strings.IndexByte(text[from:c.body], '\t'); tab >= 0 {
		c.labelEnd, c.body = from+tab, from+tab+1
		if mark := byteAt(text, c.body); isDigit(mark) && mark != '0' {
			c.continues = true
			c.body++
		}
	} else if len(text) > markColumn {
		c.continues = !isBlank(text[markColumn]) && text[markColumn] != '0'
	}
	if o.LineLength > 0 {
		last := c.body + max(o.LineLength-markColumn-1, 0)
		c.end = min(last, len(text))
		c.padding = last - c.end
	}
	return c
}

func startsComment(c byte) bool { return c == '!' || c == '*' || lower(c) == 'c' }

// isFixedConditional reports whether a line is code under OpenMP.
func isFixedConditional(text string) bool {
	if len(text) < len("!$") || !startsComment(text[0]) || text[1] != '$' {
		return false
	}
	label, _, _ := strings.Cut(text[len("!$"):min(markColumn, len(text))], "\t")
	return strings.Trim(label, " 0123456789") == ""
}

func (s *scanner) fixedLine(l line) {
	switch first := byteAt(l.text, 0); {
	case lower(first) == 'd':
		if s.DLines {
			s.fixedCode(l, 1)
		}
	case !startsComment(first):
		s.fixedCode(l, 0)
	case hasWord(l.text[1:], accSentinel):
		s.fixedDirective(l)
	case hasWord(l.text[1:], ompSentinel):
		s.file.OpenMP = append(s.file.OpenMP, l.whole)
	case s.OpenMP && isFixedConditional(l.text):
		s.fixedCode(l, len("!$"))
	default:
		s.warnOfNearMiss(l, 0)
	}
}

func (s *scanner) fixedCode(l line, from int) {
	c := s.columns(l.text, from)
	first := skipWhile(l.text[:c.end], from, isBlank)
	if first == c.end {
		return
	} else if l.text[first] == '!' && (first != markColumn || !c.continues) {
		s.warnOfNearMiss(l, first)
		return
	}
	s.interruptDirective()
	s.startLine(c.continues)
	if c.continues {
		for ; s.padding > 0 && s.code.inLiteral(); s.padding-- {
			s.code.put(' ', s.lineEnd)
		}
	} else {
		s.take(&s.code, l, from, c.labelEnd)
	}
	s.take(&s.code, l, c.body, c.end)
	s.padding, s.lineEnd = c.padding, l.whole.From+c.end
}

func (s *scanner) fixedDirective(l line) {
	l.text = withPlainBlanks(l.text)
	c := s.columns(l.text, sentinelLength)
	switch {
	case !c.continues && isComment(l.text[c.body:c.end]):
		return
	case !c.continues:
		s.interruptDirective()
		s.startDirective(l, 0)
	case s.directive == nil:
		s.warnOfOrphan(l.whole.From)
		return
	}
	s.directive.Span.To = l.whole.To
	s.take(&s.words, l, c.body, c.end)
	// A word goes on in the next line only if it fills this one, or plainly is not whole.
	isShort := c.padding > 0 || s.LineLength == 0 || strings.Contains(l.text[c.body:c.end], "!")
	if isShort && !strings.HasSuffix(l.text[:c.end], "_") {
		s.words.put(' ', l.whole.From+c.end)
	}
}
