package process

import (
	"regexp"
	"slices"
	"strings"
)

// SplitWords reads a response file: white space parts words, either kind of quote joins them, and a
// backslash protects the next byte anywhere.
func SplitWords(text string) []string {
	var words []string
	var word []byte
	var quote byte
	inWord := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			word, inWord = append(word, text[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote == 0 && strings.IndexByte(" \t\n\v\f\r", c) >= 0:
			if inWord {
				words = append(words, string(word))
			}
			word, inWord = word[:0], false
		default:
			word, inWord = append(word, c), true
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words
}

var (
	plainWord = regexp.MustCompile(`^[\w./=,:+@-]+$`)
	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// QuoteWords is the inverse of SplitWords.
func QuoteWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = `"` + escaper.Replace(word) + `"`
		}
	}
	return strings.Join(quoted, " ")
}
