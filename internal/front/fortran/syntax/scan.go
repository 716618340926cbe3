package syntax

import (
	"strings"

	"gangway/internal/diag"
)

const (
	accSentinel    = "$acc"
	ompSentinel    = "$omp"
	sentinelLength = len("!" + accSentinel)
)

// item is a directive, or else the place of a statement in the code.
type item struct {
	from, to  int
	directive *Directive
}

// scanner splits a file's text into statements and directives.
type scanner struct {
	Options
	file  *File
	log   *diag.Log
	code  code
	items []item
	// continued is set after a free-form line that ends with &.
	continued bool
	// padding is the number of blanks that the last fixed-form line of code lacked, and lineEnd is its end.
	padding, lineEnd int

	// directive is the one that further lines may continue, and words its text.
	directive *Directive
	words     code
	// waiting holds the directives since the last line of code, whose statement may not have ended.
	waiting []*Directive
}

// line is a line without its ending. Whole has the ending too.
type line struct {
	text  string
	whole Span
}

func scan(file *File, options Options, log *diag.Log) *scanner {
	s := &scanner{Options: options, file: file, log: log}
	s.code = code{fixed: s.Fixed, chars: make([]byte, 0, len(file.Text)), offsets: make([]int32, 0, len(file.Text))}
	offset := 0
	for text := range strings.Lines(file.Text) {
		l := line{strings.TrimRight(text, "\r\n"), Span{offset, offset + len(text)}}
		offset = l.whole.To
		switch {
		case text[0] == '#':
			s.warnOfPragma(l)
		case s.Fixed:
			s.fixedLine(l)
		default:
			s.freeLine(l)
		}
	}
	s.interruptDirective()
	s.startLine(false)
	return s
}

func (s *scanner) pos(offset int) diag.Pos { return diag.Pos{Source: s.file.Source, Offset: offset} }

func (s *scanner) endStatement() {
	if from, to := s.code.finish(); to > from {
		s.items = append(s.items, item{from: from, to: to})
	}
}

// startLine precedes a line of code. A directive in the middle of a statement belongs to no list.
func (s *scanner) startLine(continues bool) {
	if continues {
		s.file.Strays = append(s.file.Strays, s.waiting...)
	} else {
		s.endStatement()
		for _, d := range s.waiting {
			s.items = append(s.items, item{directive: d})
		}
	}
	s.waiting = s.waiting[:0]
}

// take adds columns of a line to c, up to any comment. It reports whether a free-form & ended them.
func (s *scanner) take(c *code, l line, from, to int) (continued bool) {
	for i := from; i < to; i++ {
		switch ch := l.text[i]; {
		case ch == '&' && !s.Fixed && (trimBlanks(l.text[i+1:]) == "" || !c.inLiteral() && isComment(l.text[i+1:])):
			return true
		case ch == '!' && !c.inLiteral():
			if !c.directive {
				s.warnOfNearMiss(l, i)
			}
			return false
		case ch == ';' && !c.inLiteral() && !c.directive:
			s.endStatement()
		default:
			c.put(ch, l.whole.From+i)
		}
	}
	return false
}

func (s *scanner) startDirective(l line, sentinel int) {
	s.directive = &Directive{Header: Header{Pos: s.pos(l.whole.From + sentinel), Span: l.whole}}
	s.words = code{fixed: s.Fixed, directive: true}
}

// interruptDirective ends the open directive, if any, at a line that does not continue it.
func (s *scanner) interruptDirective() {
	if s.directive == nil {
		return
	}
	if !s.Fixed {
		s.log.Errorf(s.directive.Pos, "the directive ends with '&', but no '!$acc' line continues it")
	}
	s.endDirective()
}

// warnOfOrphan is for a continuation line with nothing to continue, which gfortran takes for a comment.
func (s *scanner) warnOfOrphan(offset int) {
	s.log.Warnf(s.pos(offset), "this continuation line is ignored, since it continues no directive")
}

func (s *scanner) endDirective() {
	d := s.directive
	s.directive = nil
	d.End = d.Span
	d.Tokens, d.Names = directiveTokens(&s.words, s.file.Source)
	s.file.Directives = append(s.file.Directives, d)
	s.waiting = append(s.waiting, d)
}

// directiveTokens splits a directive. Its colons and slashes stay single, as clauses use them for themselves.
func directiveTokens(words *code, source diag.Source) (tokens []Token, names []string) {
	c := &cursor{chars: string(words.chars), offsets: words.offsets, source: source}
	c.open(words.finish())
	for depth := 0; !c.atEnd(); {
		switch ch := c.peek(); {
		case ch == '(':
			depth++
			c.accept("(")
		case ch == ')':
			depth--
			c.accept(")")
		case ch == ':' || ch == '/' && !c.sees("/="):
			c.advance(c.at+1, false)
		default:
			c.anyToken(depth > 0)
		}
	}
	return c.spelt(c.tokens), c.names(0)
}
