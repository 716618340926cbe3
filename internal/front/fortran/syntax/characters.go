package syntax

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '$' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\f' || c == '\r' }

func isQuote(c byte) bool { return c == '\'' || c == '"' }

func lower(c byte) byte {
	if isLetter(c) {
		return c | 0x20
	}
	return c
}

// skipWhile gives the first index from i whose character fails the test.
func skipWhile(text string, i int, test func(byte) bool) int {
	for i < len(text) && test(text[i]) {
		i++
	}
	return i
}

func trimBlanks(text string) string { return text[skipWhile(text, 0, isBlank):] }

// byteAt gives 0 past the end.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// hasWord reports whether text starts with a word, in any case. The word is in lower case.
func hasWord(text, word string) bool {
	for i := range len(word) {
		if lower(byteAt(text, i)) != word[i] {
			return false
		}
	}
	return true
}
