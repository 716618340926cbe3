package c

import (
	"os"
	"regexp"
	"sort"
	"strings"

	"gangway/internal/diag"
)

// source maps the preprocessed text back to the user's files.
type source struct {
	text       string
	lineStarts []int
	markers    []marker
	originals  map[string][]string
}

// marker is a line marker: physical line `index` of the text is line `line` of the file.
type marker struct {
	index, line int
	file        string
	quoted      string
	system      bool
}

func newSource(text string) *source {
	s := &source{text: text, lineStarts: []int{0}, originals: map[string][]string{}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	s.markers = []marker{{line: 1, file: "<input>", quoted: `"<input>"`}}
	return s
}

func (s *source) lineIndex(offset int) int { return sort.SearchInts(s.lineStarts, offset+1) - 1 }

// markerAt gives a marker that describes the line of offset.
func (s *source) markerAt(offset int) marker {
	index := s.lineIndex(offset)
	m := s.markers[sort.Search(len(s.markers), func(i int) bool { return s.markers[i].index > index })-1]
	m.index, m.line = index, m.line+index-m.index
	return m
}

// Line implements diag.Source.
func (s *source) Line(offset int) (string, int) {
	m := s.markerAt(offset)
	return m.file, m.line
}

// Locate implements diag.Source. Preprocessing loses columns and joins continued lines, so this looks
// for the same occurrence of the token in the user's line. A token that came from a macro gets the
// start of the line.
func (s *source) Locate(offset int) diag.Location {
	m := s.markerAt(offset)
	at := diag.Location{File: m.file, Line: m.line, Column: 1}
	lines := s.original(m.file)
	if m.line < 1 || m.line > len(lines) {
		return at
	}
	word := s.text[offset:min(offset+1, len(s.text))]
	if end := wordEnd(s.text, offset); end > offset {
		word = plainName(s.text[offset:end])
	}
	earlier := len(occurrences(s.text[s.lineStarts[m.index]:offset], word))
	for n := m.line; n <= len(lines); n++ {
		text := strings.TrimRight(lines[n-1], " \t\r")
		found := occurrences(comment.ReplaceAllStringFunc(text, blankComment), word)
		if earlier < len(found) {
			return diag.Location{File: m.file, Line: n, Column: found[earlier] + 1, Text: text}
		}
		if earlier -= len(found); !strings.HasSuffix(text, `\`) {
			break
		}
	}
	at.Text = strings.TrimRight(lines[m.line-1], " \t\r")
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

func (s *source) original(file string) []string {
	lines, ok := s.originals[file]
	if !ok {
		// A line marker may name anything, and reading a pipe or a terminal would block.
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			text, _ := os.ReadFile(file)
			lines = lineBreak.Split(strings.TrimPrefix(string(text), "\ufeff"), -1)
		}
		s.originals[file] = lines
	}
	return lines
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
