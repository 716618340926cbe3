package diag

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unicode gives a user's text as UTF-8. A byte that is no part of a character is taken for Latin-1.
func Unicode(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var letters strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 {
			r = rune(text[0])
		}
		letters.WriteRune(r)
		text = text[size:]
	}
	return letters.String()
}

// Printable is Unicode, with a question mark for each character that would control a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return '?'
		}
		return r
	}, Unicode(text))
}
