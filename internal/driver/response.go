package driver

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// expandResponseFiles replaces each @FILE by the words in FILE. As in GCC, one that cannot be read
// stays as it is. open lists the files being expanded.
func expandResponseFiles(args, open []string) ([]string, error) {
	var expanded []string
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			expanded = append(expanded, arg)
			continue
		}
		if slices.Contains(open, name) {
			return nil, fmt.Errorf("response file '%s' includes itself", name)
		}
		text, err := os.ReadFile(name)
		if err != nil {
			expanded = append(expanded, arg)
			continue
		}
		words, err := expandResponseFiles(splitWords(string(text)), append(open, name))
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, words...)
	}
	return expanded, nil
}

// splitWords reads a response file: white space parts words, either kind of quote joins them, and a
// backslash protects the next byte anywhere.
func splitWords(text string) []string {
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

// quoteWords is the inverse of splitWords.
func quoteWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = `"` + escaper.Replace(word) + `"`
		}
	}
	return strings.Join(quoted, " ")
}
