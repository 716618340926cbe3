package fortran

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// edit puts statements in place of some of the source, which is mostly none of it.
type edit struct {
	syntax.Span
	// lead goes on the line that the edit breaks.
	lead string
	// overwrite, if set, is all that the edit writes. It is padded to the span, and breaks no line.
	overwrite string
	// code runs after analysis.
	code  func() []string
	lines []string
}

func lines(code ...string) func() []string { return func() []string { return code } }

func (p *parser) replace(span syntax.Span, code func() []string) {
	p.edits = append(p.edits, edit{Span: span, code: code})
}

func (p *parser) insert(at int, code func() []string) { p.replace(syntax.Span{From: at, To: at}, code) }

func labelled(label int, statement string) string { return fmt.Sprint(label, " ", statement) }

// surround puts code before and after a simple statement, or in its place. A jump to its label runs all
// of that; and if it is inline in an if statement, that becomes a construct.
func (p *parser) surround(s syntax.Stmt, inline bool, before func() []string, removes bool, after []string) {
	h := s.Head()
	start := edit{Span: syntax.Span{From: h.Span.From, To: h.Span.From}, code: before}
	if h.Label != 0 {
		start.To += len(p.file.Text[h.Span.From:]) - len(strings.TrimLeft(p.file.Text[h.Span.From:], "0123456789"))
		start.code = func() []string { return append([]string{labelled(h.Label, "continue")}, before()...) }
	}
	if removes {
		start.To = h.Span.To
	}
	if inline {
		start.lead, after = "then", append(after, "end if")
	}
	if p.edits = append(p.edits, start); after != nil {
		p.insert(h.Span.To, lines(after...))
	}
}

// Splice returns the host source, once analysis has given each region its parameters. A readable one has
// no line markers, so it is only for people.
func (f *File) Splice(readable bool) []byte {
	p := f.p
	p.startLocator()
	generate := func() {
		for i := range p.edits {
			if e := &p.edits[i]; e.code != nil {
				p.try(func() { e.lines, e.code = e.code(), nil })
			}
		}
	}
	generate()
	p.try(p.writeLocator)
	generate()
	slices.SortStableFunc(p.edits, func(a, b edit) int { return cmp.Compare(a.From, b.From) })

	var out strings.Builder
	text, done := p.file.Text, 0
	for _, e := range p.edits {
		if e.From < done {
			continue
		} else if e.overwrite != "" {
			fmt.Fprintf(&out, "%s%-*s", text[done:e.From], e.To-e.From, e.overwrite)
			done = e.To
			continue
		}
		out.WriteString(text[done:e.From] + e.lead)
		if !strings.HasSuffix(out.String(), "\n") {
			out.WriteByte('\n')
		}
		for _, statement := range e.lines {
			out.WriteString(p.marker(e.From) + p.wrap(statement))
		}
		// What is left of the line keeps its columns.
		out.WriteString(p.marker(e.To) + blanks(text[strings.LastIndexByte(text[:e.To], '\n')+1:e.To]))
		if done = e.To; e.To > 0 && text[e.To-1] != '\n' {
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

func (p *parser) marker(offset int) string {
	file, line := p.file.LineAt(offset)
	return fmt.Sprintf("# %d \"%s\"\n", line, markerEscapes.Replace(file))
}

var markerEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")

// wrap lays a statement out in the source's form, within 72 columns. Fixed form may pad a line to any
// length, so there a string that must break becomes two.
func (p *parser) wrap(statement string) string {
	const width = 72 - 6 - len("''&")
	rest := strings.TrimLeft(statement, "0123456789")
	label, rest := statement[:len(statement)-len(rest)], strings.TrimLeft(rest, " ")
	var out strings.Builder
	fmt.Fprintf(&out, "%-6s", label)
	for len(rest) > width {
		if n, quote, opened := breakAt(rest, width); !p.options.Fixed {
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
			quote, start = c, i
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
