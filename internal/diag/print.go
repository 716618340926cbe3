package diag

import (
	"fmt"
	"io"
	"strings"
)

const (
	maxErrors     = 50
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
			if errors++; errors > maxErrors {
				fmt.Fprintf(&out, "stopped after %d errors\n", maxErrors)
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
	}, at.Text[:at.Column-1])
	fmt.Fprintf(out, "%5d | %s\n      | %s^\n", at.Line, strings.ToValidUTF8(at.Text, "?"), indent)
}
