package syntax

import "gangway/internal/directive"

func (s *scanner) freeLine(l line) {
	first := skipWhile(l.text, 0, isBlank)
	switch rest := l.text[first:]; {
	case hasWord(rest, "!"+accSentinel):
		s.freeDirective(l, first)
	case hasWord(rest, "!"+ompSentinel):
		s.file.OpenMP = append(s.file.OpenMP, l.whole)
	case s.OpenMP && isFreeConditional(rest, s.continued):
		s.freeCode(l, first+len("!$"))
	default:
		s.freeCode(l, first)
	}
}

// isFreeConditional reports whether text starts with the sentinel of a line that is code under OpenMP.
func isFreeConditional(text string, continued bool) bool {
	return hasWord(text, "!$") && (continued || isBlank(byteAt(text, len("!$"))))
}

func (s *scanner) freeCode(l line, from int) {
	if first := skipWhile(l.text, from, isBlank); first == len(l.text) {
		return
	} else if l.text[first] == '!' {
		s.warnOfNearMiss(l, first)
		return
	}
	s.interruptDirective()
	s.startLine(s.continued)
	if s.continued {
		from = resume(&s.code, l, from)
	}
	s.continued = s.take(&s.code, l, from, len(l.text))
}

// resume gives the column at which a continuation line goes on. Only after an & can it go on with a token.
func resume(c *code, l line, from int) int {
	from = skipWhile(l.text, from, isBlank)
	if byteAt(l.text, from) == '&' {
		return from + 1
	}
	if !c.inLiteral() && (!c.opened || !c.isFormat) { // gfortran joins two strings in a format
		c.put(' ', l.whole.From)
	}
	return from
}

func (s *scanner) freeDirective(l line, sentinel int) {
	from := sentinel + sentinelLength
	l.text = withPlainBlanks(l.text)
	switch next := byteAt(l.text, from); {
	case s.directive != nil:
		s.directive.Span.To = l.whole.To
		from = resume(&s.words, l, from)
	case next == '&':
		s.warnOfOrphan(l.whole.From + sentinel)
		return
	case isLetter(next) && directive.Resembles(accSentinel+" "+l.text[from:]):
		s.log.Warnf(s.pos(l.whole.From+sentinel), "OpenACC needs a blank after '!$acc'; other compilers may ignore this line")
		s.startDirective(l, sentinel)
	case !isBlank(next) || isComment(l.text[from:]):
		s.warnOfNearMiss(l, sentinel)
		return
	default:
		s.startDirective(l, sentinel)
	}
	if !s.take(&s.words, l, from, len(l.text)) {
		s.endDirective()
	}
}
