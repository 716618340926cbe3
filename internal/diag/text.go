package diag

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unicode gives a user's text as UTF-8. Text that is not so already is taken for Latin-1.
func Unicode(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	letters := make([]rune, len(text))
	for i := range len(text) {
		letters[i] = rune(text[i])
	}
	return string(letters)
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
