package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gangway/internal/directive"
)

// A directive with a slip in its sentinel is a comment, and nothing else would tell the user.

// withPlainBlanks replaces the no-break spaces and their kin in a directive's line, which come with text that is
// copied from a web page. Every byte keeps its offset.
func withPlainBlanks(text string) string {
	var plain strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		const latin1NoBreak = "\xa0"
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Zs, unicode.Cf) || text[:size] == latin1NoBreak {
			plain.WriteString(strings.Repeat(" ", size))
		} else {
			plain.WriteString(text[:size])
		}
		text = text[size:]
	}
	return plain.String()
}

// warnOfNearMiss looks at a comment that starts at an index of a line. One that has a second comment character
// was switched off on purpose, and one such as "! acc loop" is prose.
func (s *scanner) warnOfNearMiss(l line, at int) {
	comment := l.text[at+1:]
	lead := comment[:skipWhile(comment, 0, func(c byte) bool { return !isLetter(c) })]
	isProse := lead != "" && !strings.ContainsAny(lead, "$#&")
	if isProse || strings.Contains(lead, "!") || !directive.Resembles(comment) {
		return
	}
	place := "start its line"
	if s.Fixed {
		place = "start in column 1"
	}
	s.log.Warnf(s.pos(l.whole.From+at),
		"this comment is no OpenACC directive, which must %s with '!$acc' and a blank", place)
}

// warnOfPragma looks at a line that starts with '#'.
func (s *scanner) warnOfPragma(l line) {
	if rest, ok := strings.CutPrefix(trimBlanks(l.text[1:]), "pragma"); ok && directive.Resembles(rest) {
		s.log.Warnf(s.pos(l.whole.From), "this pragma is ignored; in Fortran an OpenACC directive starts with '!$acc'")
	}
}
