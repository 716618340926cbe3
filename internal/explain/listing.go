package explain

import (
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gangway/internal/diag"
)

// Notes are wrapped at pageWidth, unless deep indentation would leave less than leastWidth for them.
const (
	pageWidth  = 120
	leastWidth = 60
	gutter     = len("12345 | ")
)

// Style says how a listing looks.
type Style struct {
	Colour bool
	// All keeps the lines that are outside regions and have no directive.
	All bool
}

type listing struct {
	Style
	strings.Builder
}

// WriteListing writes each file that has notes, with the notes under their lines.
func WriteListing(w io.Writer, notes []Note, style Style) error {
	l := &listing{Style: style}
	var paths []string
	files := map[string]map[int][]Note{}
	for _, n := range notes {
		if files[n.path] == nil {
			files[n.path] = map[int][]Note{}
			paths = append(paths, n.path)
		}
		files[n.path][n.Line] = append(files[n.path][n.Line], n)
	}
	for i, path := range paths {
		if i > 0 {
			l.WriteString("\n")
		}
		l.file(path, files[path])
	}
	if slices.ContainsFunc(notes, func(n Note) bool { return n.Kind == variable }) {
		const footnote = "Data is copied on GPUs and on discrete. On host, regions use the program's own memory."
		fmt.Fprintf(l, "\n%s\n", l.paint(faint, footnote))
	}
	_, err := io.WriteString(w, l.String())
	return err
}

func (l *listing) paint(c colour, text string) string {
	if !l.Colour || c == plain || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

var (
	lineBreak     = regexp.MustCompile(`\r\n?|\n`)
	directiveLine = regexp.MustCompile(`(?i)^\s*(?:#\s*pragma\s+acc\b|[!c*]\$acc)`)
)

// sourceLines numbers a file's lines from 1. A line marker may name a pipe, or nothing at all.
func sourceLines(path string, notes map[int][]Note) map[int]string {
	lines := map[int]string{}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		text, _ := os.ReadFile(path)
		trimmed := strings.TrimRight(strings.TrimPrefix(string(text), "\ufeff"), "\r\n")
		for i, line := range lineBreak.Split(trimmed, -1) {
			lines[i+1] = line
		}
	}
	for number, list := range notes {
		lines[number] = list[0].text
	}
	return lines
}

func (l *listing) file(path string, notes map[int][]Note) {
	fmt.Fprintln(l, l.paint(bold, diag.Printable(path)))
	lines := sourceLines(path, notes)
	// The lines up to `through` are shown, and so is the one after a directive's continued line.
	through := 0
	last := 0
	for _, number := range slices.Sorted(maps.Keys(lines)) {
		text := expandTabs(diag.Printable(strings.TrimRight(lines[number], " \t")))
		isDirective := directiveLine.MatchString(text)
		for _, n := range notes[number] {
			through = max(through, number, n.EndLine)
			for _, a := range n.Conflict {
				if a.File == n.File {
					through = max(through, a.Line)
				}
			}
		}
		if number > through && !isDirective && !l.All {
			continue
		}
		if strings.HasSuffix(text, `\`) {
			through = max(through, number+1)
		}
		if last > 0 && number > last+1 {
			fmt.Fprintln(l, l.paint(faint, "  ..."))
		}
		last = number
		indent := len(text) - len(strings.TrimLeft(text, " "))
		if isDirective {
			text = l.paint(bold, text)
		}
		fmt.Fprintln(l, strings.TrimRight(l.paint(faint, fmt.Sprintf("%5d |", number))+" "+text, " "))
		for _, e := range entriesFor(notes[number]) {
			l.entry(e, indent)
		}
	}
}

func expandTabs(text string) string {
	var out []rune
	for _, r := range text {
		if r == '\t' {
			out = append(out, []rune("        "[len(out)%8:])...)
		} else {
			out = append(out, r)
		}
	}
	return string(out)
}

func (l *listing) entry(e *entry, indent int) {
	if e.nested {
		indent += 2
	}
	text := strings.Join(e.parts, "; ")
	if e.label != "" {
		text = e.label + ": " + text
	}
	l.wrap(text, indent, e.colour)
	if e.advice != "" {
		l.wrap("hint: "+e.advice, indent+2, bold)
	}
}

// wrap breaks text at spaces, but not inside quotes, which hold code to be copied.
func (l *listing) wrap(text string, indent int, c colour) {
	width := max(pageWidth-gutter-indent, leastWidth)
	line := ""
	flush := func() { fmt.Fprintf(l, "%s %*s%s\n", l.paint(c, "      >"), indent, "", l.paint(c, line)) }
	for i, word := range words.FindAllString(diag.Printable(text), -1) {
		switch {
		case i == 0:
			line = word
		case utf8.RuneCountInString(line)+1+utf8.RuneCountInString(word) > width:
			flush()
			line = "    " + word
		default:
			line += " " + word
		}
	}
	flush()
}

var words = regexp.MustCompile(`'[^']*'\S*|\(?line \d\S*|\S+`)
