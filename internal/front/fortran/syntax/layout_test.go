package syntax

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gangway/internal/diag"
)

// layout writes free-form lines again, in a random way that means the same.
type layout struct {
	*rand.Rand
	strings.Builder
	fixed bool
}

func (l *layout) pick(choices ...string) string { return choices[l.IntN(len(choices))] }

// endLine may add lines that mean nothing.
func (l *layout) endLine() {
	l.WriteString(l.pick("\n", "\r\n"))
	if l.IntN(4) == 0 {
		l.WriteString(l.pick("", "  \t", "! it's & (", "  ! caf\xe9", `# 3 "x.F"`, "!$ x", "!$omp barrier") + "\n")
	}
}

func (l *layout) line(text string) {
	text, isDirective := strings.CutPrefix(text, "!$acc ")
	room := l.start(&text, isDirective)
	inString := false
	for i := range len(text) {
		ch := text[i]
		// A fixed-form line is padded, so it must be full to end in a string or in a directive's word.
		mayBreak := i > 0 && text[i-1] != ' ' && (!l.fixed || !inString && (!isDirective || ch == ' '))
		if room == 0 || mayBreak && l.IntN(15) == 0 {
			room = l.continueLine(isDirective, inString, ch == ' ', room)
		}
		if ch == '\'' {
			inString = !inString
		}
		isLoose := l.fixed && !inString && !isDirective
		if isLoose && ch == ' ' && l.IntN(2) == 0 {
			continue
		}
		if !inString && isLetter(ch) && l.IntN(2) == 0 {
			ch &^= 0x20
		}
		l.WriteByte(ch)
		if room--; room > 0 && (isLoose || !inString && ch == ' ') && l.IntN(8) == 0 {
			l.WriteString(l.pick(" ", "\t"))
			room--
		}
	}
	l.WriteString(l.pick("", " ! isn't; code &"))
	l.endLine()
}

const bodyColumns = 66

func (l *layout) start(text *string, isDirective bool) (room int) {
	switch {
	case isDirective && l.fixed:
		l.WriteString(l.pick("c$acc ", "*$ACC0", "!$Acc "))
	case isDirective:
		l.WriteString(l.pick("!$acc ", "\t!$ACC\t"))
	case l.fixed:
		digits := skipWhile(*text, 0, isDigit)
		fmt.Fprintf(l, l.pick("%-6s", "%5s0", "%s\t"), (*text)[:digits])
		*text = strings.TrimSpace((*text)[digits:])
	}
	return bodyColumns
}

func (l *layout) continueLine(isDirective, inString, atBlank bool, room int) int {
	if !l.fixed {
		l.WriteString("&" + when(!inString, l.pick("", " ! &")))
	} else if room == 0 {
		l.WriteString(l.pick("", "SEQ'0010"))
	}
	l.endLine()
	switch {
	case l.fixed && isDirective:
		l.WriteString(l.pick("C$ACC&", "!$acc1"))
	case l.fixed:
		l.WriteString(l.pick("     &", "     !", "     c", "\t1"))
	default:
		l.WriteString(l.pick("", "  ") + when(isDirective, "!$acc"))
		if inString || !atBlank || l.IntN(2) == 0 {
			l.WriteString("&")
		}
	}
	return bodyColumns
}

func samples() []string {
	all := []string{"s = '" + strings.Repeat("A b! ;&''", 20) + "'\n!$acc parallel loop " + strings.Repeat("copyin(a(1:n)%b) async ", 9) + "\nend"}
	for _, c := range unitCases {
		all = append(all, c[0])
	}
	for _, c := range append(statementCases[:len(statementCases):len(statementCases)], declarationCases...) {
		all = append(all, c[0]+"\nend")
	}
	return all
}

func TestLayoutKeepsTheTree(t *testing.T) {
	for i, sample := range samples() {
		f := parseClean(t, sample, Options{})
		if strings.ContainsRune(f.statements.chars, hollerithMark) {
			continue
		}
		want := outline(f)
		for seed := range uint64(40) {
			l := &layout{Rand: rand.New(rand.NewPCG(seed, uint64(i))), fixed: seed%2 == 0}
			for line := range strings.SplitSeq(sample, "\n") {
				l.line(line)
			}
			expect(t, l.String(), outline(parseClean(t, l.String(), Options{Fixed: l.fixed, LineLength: 72})), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples() {
		f.Add(sample, uint8(0))
		f.Add(inFixedForm(sample), uint8(3))
	}
	f.Add("# 2 \"a\"\ninclude 'a'\n!$ x = '\\n&\n&' &\n!$acc& a\n", uint8(20))
	f.Add("c$acc loop\n*$acc+gang\nd\tx=2h\n\t1a\nc$ 1  end", uint8(15))
	f.Fuzz(func(t *testing.T, text string, flags uint8) {
		options := Options{Fixed: flags&1 != 0, LineLength: int(flags&2) * 36, OpenMP: flags&4 != 0, DLines: flags&8 != 0, Backslash: flags&16 != 0}
		var log diag.Log
		file := Parse("t.f90", []byte(text), including(map[string]string{"a": "      real a"}, options), &log)
		outline(file)
		for _, d := range log.Sorted() {
			file.Source.Locate(d.Pos.Offset)
		}
		for _, d := range file.Directives {
			if e, ok := ParseExpr(d.Tokens); ok {
				Format(e)
			}
		}
		for _, u := range file.Units {
			checkSpans(t, file, u.Body)
		}
	})
}

// checkSpans wants statements in the order of the text, each with tokens that start where it does.
func checkSpans(t *testing.T, f *File, list []Stmt) {
	previous := 0
	for _, s := range list {
		h := s.Head()
		if h.Span.From < previous || h.Span.To <= h.Span.From || h.End.To < h.Span.To || h.End.To > len(f.Text) {
			t.Fatalf("%s has the spans %v and %v, after offset %d", outlineStmt(s), h.Span, h.End, previous)
		}
		previous = h.Span.To
		if _, isDirective := s.(*Directive); !isDirective {
			if tokens := f.Tokens(h.Span); len(tokens) == 0 || tokens[0].Pos != h.Pos {
				t.Fatalf("%s has the tokens %q", outlineStmt(s), tokenTexts(tokens))
			}
		}
		for _, body := range Bodies(s) {
			checkSpans(t, f, body)
		}
	}
}
