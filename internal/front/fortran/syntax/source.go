package syntax

import (
	"strconv"
	"strings"

	"gangway/internal/diag"
)

// source maps a file's Text back to the user's files.
type source struct {
	diag.LineMap
	text string
}

// LineAt gives the user's file and line for an offset in Text.
func (f *File) LineAt(offset int) (file string, line int) { return f.Source.Line(offset) }

// Locate implements diag.Source. Where macros have changed the line, it looks for the same occurrence of the
// word in the user's line. A word that came from a macro gets the start of the line.
func (s *source) Locate(offset int) diag.Location {
	start := s.Starts[s.Index(offset)]
	at := diag.Location{Column: offset - start + 1}
	at.File, at.Line = s.Line(offset)
	lines := s.Original(at.File)
	if at.Line < 1 || at.Line > len(lines) || offset >= len(s.text) {
		return at
	}
	at.Text = strings.TrimRight(lines[at.Line-1], " \t\r")
	before, word := s.text[start:offset], s.text[offset:wordEnd(s.text, offset)]
	if strings.HasPrefix(at.Text, before+word) {
		return at
	}
	if found, earlier := occurrences(at.Text, word), len(occurrences(before, word)); earlier < len(found) {
		at.Column = found[earlier] + 1
	} else {
		at.Column = len(at.Text) - len(trimBlanks(at.Text)) + 1
	}
	return at
}

func splitLines(file []byte) []string { return strings.Split(decode(file), "\n") }

// decode drops a byte-order mark. Like gfortran, it reads UTF-16 by dropping the zero bytes.
func decode(bytes []byte) string {
	text := string(bytes)
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return strings.ReplaceAll(text[2:], "\x00", "")
	}
	return strings.TrimPrefix(text, "\ufeff")
}

// wordEnd gives the end of the word at i, or else of the one character there.
func wordEnd(text string, i int) int { return max(skipWhile(text, i, isNamePart), i+1) }

// occurrences lists where word stands in text, other than inside a longer word.
func occurrences(text, word string) []int {
	var found []int
	for i := 0; i < len(text); i = wordEnd(text, i) {
		if text[i:wordEnd(text, i)] == word {
			found = append(found, i)
		}
	}
	return found
}

var markerEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", "?")

func markerText(file string, line int) string {
	return "# " + strconv.Itoa(line) + ` "` + markerEscapes.Replace(file) + "\"\n"
}

// parseMarker reads `# LINE ["FILE" [FLAGS]]`. The file is the current one if it names none.
func parseMarker(text, current string) (file string, line int, ok bool) {
	text, ok = strings.CutPrefix(text, "#")
	if !ok {
		return "", 0, false
	}
	text = trimBlanks(text)
	end := skipWhile(text, 0, isDigit)
	number, err := strconv.ParseInt(text[:end], 10, 32)
	if err != nil {
		return "", 0, false
	}
	quoted, named := strings.CutPrefix(trimBlanks(text[end:]), `"`)
	if !named {
		return current, int(number), true
	}
	var name []byte
	for i := 0; i < len(quoted) && quoted[i] != '"'; i++ {
		if quoted[i] == '\\' && i+1 < len(quoted) {
			i++
		}
		name = append(name, quoted[i])
	}
	return string(name), int(number), true
}
