package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

const (
	// MaxErrors is the number of errors after which printing stops.
	MaxErrors     = 50
	maxQuotedLine = 1000
)

// Show selects what is printed besides errors.
type Show struct {
	Warnings bool
	Remarks  bool
}

// Print writes the log in GCC's format. Errors and warnings quote their line, with a caret.
func (l *Log) Print(w io.Writer, show Show) error {
	var out strings.Builder
	errors := 0
	for _, d := range l.Sorted() {
		if d.Severity == Remark && !show.Remarks || d.Severity == Warning && !show.Warnings {
			continue
		}
		if d.Severity == Error {
			errors++
			if errors > MaxErrors {
				fmt.Fprintf(&out, "stopped after %d errors\n", MaxErrors)
				break
			}
		}
		d.write(&out)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (d Diagnostic) write(out *strings.Builder) {
	if d.Pos.Source == nil {
		fmt.Fprintf(out, "%s: %s\n", d.Severity, d.Message)
		return
	}
	at := d.Pos.Source.Locate(d.Pos.Offset)
	fmt.Fprintf(out, "%s:%d:%d: %s: %s\n", at.File, at.Line, at.Column, d.Severity, d.Message)
	if d.Severity == Remark || at.Text == "" || len(at.Text) > maxQuotedLine {
		return
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, at.Text[:min(at.Column-1, len(at.Text))])
	// Each byte that a terminal cannot show becomes one character, so the caret stays in place.
	shown := strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || r != '\t' && unicode.IsControl(r) {
			return '?'
		}
		return r
	}, at.Text)
	number := fmt.Sprintf("%5d", at.Line)
	fmt.Fprintf(out, "%s | %s\n%*s | %s^\n", number, shown, len(number), "", indent)
}
