package c

import (
	"regexp"
	"strings"

	"gangway/internal/diag"
)

// source maps the preprocessed text back to the user's files.
type source struct {
	diag.LineMap
	text string
}

func newSource(text string) *source {
	s := &source{text: text, LineMap: diag.LineMap{Starts: []int{0}, Split: splitLines}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.Starts = append(s.Starts, i+1)
		}
	}
	s.Markers = []diag.Marker{{Line: 1, File: "<input>", Quoted: `"<input>"`}}
	return s
}

// Locate implements diag.Source. Preprocessing loses columns and joins continued lines, so this looks
// for the same occurrence of the token in the user's line. A token that came from a macro gets the
// start of the line.
func (s *source) Locate(offset int) diag.Location {
	m := s.MarkerAt(offset)
	at := diag.Location{File: m.File, Line: m.Line, Column: 1}
	lines := s.Original(m.File)
	if m.Line < 1 || m.Line > len(lines) {
		return at
	}
	word := s.text[offset:min(offset+1, len(s.text))]
	if end := wordEnd(s.text, offset); end > offset {
		word = plainName(s.text[offset:end])
	}
	earlier := len(occurrences(s.text[s.Starts[m.Index]:offset], word))
	for n := m.Line; n <= len(lines); n++ {
		text := strings.TrimRight(lines[n-1], " \t\r")
		found := occurrences(comment.ReplaceAllStringFunc(text, blankComment), word)
		if earlier < len(found) {
			return diag.Location{File: m.File, Line: n, Column: found[earlier] + 1, Text: text}
		}
		if earlier -= len(found); !strings.HasSuffix(text, `\`) {
			break
		}
	}
	at.Text = strings.TrimRight(lines[m.Line-1], " \t\r")
	at.Column += len(at.Text) - len(strings.TrimLeft(at.Text, " \t"))
	return at
}

var (
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
	// comment also matches strings, which may hold what looks like one.
	comment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|/\*.*?\*/|//.*`)
)

func blankComment(text string) string {
	if text[0] == '"' {
		return text
	}
	return strings.Repeat(" ", len(text))
}

func splitLines(file []byte) []string {
	return lineBreak.Split(strings.TrimPrefix(string(file), "\ufeff"), -1)
}

// occurrences lists where word stands in text, other than inside a longer word.
func occurrences(text, word string) []int {
	var found []int
	for i := 0; i < len(text); {
		end := max(wordEnd(text, i), i+1)
		if plainName(text[i:end]) == word {
			found = append(found, i)
		}
		i = end
	}
	return found
}

var escapedLetter = regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8}`)

// plainName undoes the escapes with which a preprocessor may spell a name that is not ASCII.
func plainName(word string) string {
	if !strings.Contains(word, `\`) {
		return word
	}
	return string(appendUnits(nil, word))
}
