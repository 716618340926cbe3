// Package diag holds diagnostics as data, and their one printer.
//
// Every pass adds to one [Log]. A [Pos] is only an offset until it is printed, so it is cheap to keep.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says how a diagnostic affects the build.
type Severity int

// Remarks are shown on request, warnings by default, and errors fail the build.
const (
	Remark Severity = iota
	Warning
	Error
)

func (s Severity) String() string {
	return [...]string{"remark", "warning", "error"}[s]
}

// Diagnostic is one message about the user's program.
type Diagnostic struct {
	Severity Severity
	Pos      Pos
	// Message is the whole text. Log.Add makes it from Finding, or if that is empty, makes Finding from it.
	Message string
	Finding Finding
	// InLanguage marks an error in the base language, which the host compiler explains better if it
	// also rejects the program.
	InLanguage bool
	// Detail may be nil, and is never printed.
	Detail *Detail
}

// Detail is what `gangway explain` and the checker need of a diagnostic besides its message.
type Detail struct {
	End   Pos  // of the region that the message announces
	OnCPU bool // the message holds only there
	// Conflict is the two accesses that keep a loop in order, and Advice what the user might do.
	Conflict []Access
	Advice   string
	// Fault is set for one that the checker is to report if a run reaches it. Cure says how to mend it.
	Fault Fault
	Cure  string
}

// Fault is a kind of mistake in a program that still builds.
type Fault int

// The kinds of Fault.
const (
	NoFault   Fault = iota
	Forgiven        // the compiler has worked around it
	LostStore       // a value never reaches the host
)

// Access is a read or a write in the user's program.
type Access struct {
	Pos   Pos
	Text  string
	Write bool
}

// Log collects diagnostics, each once. The zero value is ready to use.
type Log struct {
	// Explains asks for remarks on every loop and variable, with their details.
	Explains bool

	all    []Diagnostic
	seen   map[identity]bool
	errors int
}

// identity is what makes two diagnostics the same.
type identity struct {
	severity   Severity
	pos        Pos
	message    string
	inLanguage bool
}

// Add records d unless the log already has it.
func (l *Log) Add(d Diagnostic) {
	if d.Severity == Error {
		l.errors++
	}
	if d.Finding.Text == "" {
		d.Finding.Text = d.Message
	}
	d.Message = d.Finding.String()
	key := identity{d.Severity, d.Pos, d.Message, d.InLanguage}
	if l.seen[key] {
		return
	}
	if l.seen == nil {
		l.seen = map[identity]bool{}
	}
	l.seen[key] = true
	l.all = append(l.all, d)
}

// Errorf records an error.
func (l *Log) Errorf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Severity: Error, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning.
func (l *Log) Warnf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Severity: Warning, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Forgivef records the warning of a fault that the compiler has worked around.
func (l *Log) Forgivef(pos Pos, cure, format string, args ...any) {
	l.Forgive(pos, cure, Finding{Text: fmt.Sprintf(format, args...)})
}

// Forgive is Forgivef for a finding about certain devices, or a loop.
func (l *Log) Forgive(pos Pos, cure string, finding Finding) {
	l.Add(Diagnostic{Severity: Warning, Pos: pos, Finding: finding, Detail: &Detail{Fault: Forgiven, Cure: cure}})
}

// Remarkf records a decision of the compiler and its reason.
func (l *Log) Remarkf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Severity: Remark, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Remark is Remarkf for a finding about certain devices, a loop or a variable. It drops one about code that the user
// did not write.
func (l *Log) Remark(pos Pos, finding Finding) {
	if pos.Source != nil {
		l.Add(Diagnostic{Severity: Remark, Pos: pos, Finding: finding})
	}
}

// RemarkOn is Remark for a general finding about certain devices.
func (l *Log) RemarkOn(devices Devices, pos Pos, format string, args ...any) {
	l.Remark(pos, Finding{Devices: devices, Text: fmt.Sprintf(format, args...)})
}

// Errors counts the errors added so far, repeats included.
func (l *Log) Errors() int { return l.errors }

// HasLanguageError reports whether any error is marked InLanguage.
func (l *Log) HasLanguageError() bool {
	return slices.ContainsFunc(l.all, func(d Diagnostic) bool { return d.InLanguage })
}

// Sorted returns the diagnostics in source order.
func (l *Log) Sorted() []Diagnostic {
	sorted := slices.Clone(l.all)
	slices.SortStableFunc(sorted, func(a, b Diagnostic) int { return cmp.Compare(a.Pos.Offset, b.Pos.Offset) })
	return sorted
}
