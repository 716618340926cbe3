// Package splice changes the text of a source, and leaves the rest of it byte for byte.
//
// An [Editor] first collects edits, each of which gives its statements later, when analysis has decided what they
// are. Generate asks for those, and Edited lays them out in the source's form, with line markers that keep gfortran's
// messages on the user's lines.
package splice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// An Editor collects the changes to one source's text.
type Editor struct {
	*sema.Source
	edits []edit
}

// New gives an Editor with no edits.
func New(source *sema.Source) *Editor { return &Editor{Source: source} }

// edit puts statements in place of some of the source, which is mostly none of it.
type edit struct {
	syntax.Span
	// lead goes on the line that the edit breaks.
	lead string
	// overwrite, if set, is all that the edit writes. It is padded to the span, and breaks no line.
	overwrite string
	// within, if set, is all that the edit writes. It goes between two tokens of a statement.
	within string
	// origin, unless it is 0, is the offset whose line gfortran is to take the statements for.
	origin int
	// isPure is set in a pure procedure.
	isPure bool
	// code runs after analysis.
	code  func() []string
	lines []string
}

// Replace puts statements in place of some text.
func (ed *Editor) Replace(span syntax.Span, code func() []string) {
	ed.edits = append(ed.edits, edit{Span: span, code: code, isPure: ed.Names.IsPure(ed.Names.Scope)})
}

// Insert puts statements at an offset, after any that are there already.
func (ed *Editor) Insert(at int, code func() []string) {
	ed.Replace(syntax.Span{From: at, To: at}, code)
}

// Append puts statements at the end of the source, which stand for one at some offset.
func (ed *Editor) Append(origin int, lines []string) {
	end := len(ed.File.Text)
	ed.edits = append(ed.edits, edit{Span: syntax.Span{From: end, To: end}, origin: origin, lines: lines})
}

// Surround puts code before and after a simple statement, or in its place. A jump to its label runs all
// of that; and if it is inline in an if statement, that becomes a construct.
func (ed *Editor) Surround(s syntax.Stmt, inline bool, before func() []string, removes bool, after []string) {
	h := s.Head()
	start := edit{Span: syntax.Span{From: h.Span.From, To: h.Span.From}, code: before}
	start.isPure = ed.Names.IsPure(ed.Names.Scope)
	if h.Label != 0 {
		start.To += len(ed.File.Text[h.Span.From:]) - len(strings.TrimLeft(ed.File.Text[h.Span.From:], "0123456789"))
		start.code = func() []string { return append([]string{Labelled(h.Label, "continue")}, before()...) }
	}
	if removes {
		start.To = h.Span.To
	}
	if inline {
		start.lead = "then"
		after = append(after, "end if")
	}
	ed.edits = append(ed.edits, start)
	if after != nil {
		ed.Insert(h.Span.To, Lines(after...))
	}
}

// Overwrite puts a shorter text in place of some of one line, and pads it with blanks.
func (ed *Editor) Overwrite(span syntax.Span, text string) {
	ed.edits = append(ed.edits, edit{Span: span, overwrite: text})
}

// CutShort ends a statement early, by dropping the rest of it, which may run over several lines.
func (ed *Editor) CutShort(rest syntax.Span) { ed.Replace(rest, Lines()) }

// InsertWithin puts some text ahead of a token, in the middle of a statement.
func (ed *Editor) InsertWithin(at int, text string) {
	ed.edits = append(ed.edits, edit{Span: syntax.Span{From: at, To: at}, within: text})
}

// Count counts the edits so far.
func (ed *Editor) Count() int { return len(ed.edits) }

// InsertAhead is insert, as if it had been called when there were only count edits. Those at one offset keep their
// order.
func (ed *Editor) InsertAhead(count, at int, code func() []string) {
	ed.edits = slices.Insert(ed.edits, count, edit{Span: syntax.Span{From: at, To: at}, code: code})
}

// Generate asks each edit for its statements, unless it has already.
func (ed *Editor) Generate() {
	for i := range ed.edits {
		if e := &ed.edits[i]; e.code != nil {
			ed.Try(func() {
				e.lines = e.code()
				e.code = nil
			})
		}
	}
}

// Edited gives the source with the statements that have been generated. A readable one has no line markers, so it is
// only for people.
func (ed *Editor) Edited(readable bool) []byte {
	slices.SortStableFunc(ed.edits, func(a, b edit) int { return cmp.Compare(a.From, b.From) })

	var out strings.Builder
	text := ed.File.Text
	done := 0
	for _, e := range ed.edits {
		switch {
		case e.From < done:
			continue
		case e.overwrite != "":
			fmt.Fprintf(&out, "%s%-*s", text[done:e.From], e.To-e.From, e.overwrite)
			done = e.To
			continue
		case e.within != "":
			out.WriteString(text[done:e.From] + ed.continuedWith(e.within, e.From))
			done = e.From
			continue
		}
		out.WriteString(text[done:e.From] + e.lead)
		if !strings.HasSuffix(out.String(), "\n") {
			out.WriteByte('\n')
		}
		for _, statement := range e.lines {
			if e.isPure && statement == UseRuntime {
				statement = usePureRuntime
			}
			out.WriteString(ed.marker(cmp.Or(e.origin, e.From)) + ed.wrap(statement))
		}
		// What is left of the line keeps its columns.
		out.WriteString(ed.marker(e.To) + blanks(text[strings.LastIndexByte(text[:e.To], '\n')+1:e.To]))
		done = e.To
		if e.To > 0 && text[e.To-1] != '\n' {
			rest := strings.TrimLeft(text[done:], " \t")
			if strings.HasPrefix(rest, ";") {
				out.WriteString(blanks(text[done : len(text)-len(rest)+1]))
				done = len(text) - len(rest) + 1
			}
		}
	}
	out.WriteString(text[done:])
	if readable {
		return []byte(markerLines.ReplaceAllString(out.String(), ""))
	}
	return []byte(out.String())
}

// continuedWith gives continuation lines that put some text at an offset. What is left of the line keeps its columns.
func (ed *Editor) continuedWith(text string, offset int) string {
	const continuation = "     &"
	line := ed.File.Text[strings.LastIndexByte(ed.File.Text[:offset], '\n')+1 : offset]
	indent := blanks(line)
	if ed.Options.Fixed {
		indent = strings.Repeat(" ", max(len(line)-len(continuation), 0))
		return "\n" + continuation + text + "\n" + ed.marker(offset) + continuation + indent
	}
	rest := strings.TrimLeft(ed.File.Text[offset:], " \t\r")
	if rest == "" || strings.ContainsAny(rest[:1], "\n!&;") { // a continuation line cannot be empty
		return text
	}
	return text + "&\n" + ed.marker(offset) + indent
}

var markerLines = regexp.MustCompile(`(?m)^# \d+ ".*\n`)

func blanks(text string) string {
	spaces := []byte(text)
	for i, b := range spaces {
		if b != '\t' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

func (ed *Editor) marker(offset int) string {
	file, line := ed.File.LineAt(offset)
	return fmt.Sprintf("# %d \"%s\"\n", line, markerEscapes.Replace(file))
}

var markerEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")

// wrap lays a statement out in the source's form, within 72 columns. Fixed form may pad a line to any
// length, so there a string that must break becomes two.
func (ed *Editor) wrap(statement string) string {
	const width = 72 - 6 - len("''&")
	rest := strings.TrimLeft(statement, "0123456789")
	label := statement[:len(statement)-len(rest)]
	rest = strings.TrimLeft(rest, " ")
	var out strings.Builder
	fmt.Fprintf(&out, "%-6s", label)
	for len(rest) > width {
		if n, quote, opened := breakAt(rest, width); !ed.Options.Fixed {
			out.WriteString(rest[:n] + "&")
			rest = rest[n:]
		} else if quote == "" || opened > len("//") {
			n = min(n, opened)
			out.WriteString(rest[:n])
			rest = rest[n:]
		} else {
			out.WriteString(rest[:n] + quote)
			rest = "//" + quote + rest[n:]
		}
		out.WriteString("\n     &")
	}
	return out.String() + rest + "\n"
}

// breakAt gives a place to break a line that is not inside a doubled quote, with the quote and the start of
// any string that is open there.
func breakAt(text string, width int) (i int, quote string, start int) {
	for ; i < width; i++ {
		switch c := text[i : i+1]; {
		case quote == "" && (c == "'" || c == `"`):
			quote = c
			start = i
		case c == quote && strings.HasPrefix(text[i+1:], quote):
			i++
		case c == quote:
			quote = ""
		}
	}
	if quote == "" {
		start = i
	}
	return i, quote, start
}
