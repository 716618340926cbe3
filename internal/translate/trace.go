package translate

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Trace asks to watch the passes at work.
type Trace struct {
	// Dumps names the passes after which to print the IR. It may hold All.
	Dumps []string
	// Times asks for the time that each pass takes.
	Times bool
	// VerifiesLess saves time by verifying the IR only as it leaves each form, and not after every pass.
	VerifiesLess bool
	// Out gets the dumps and the times. If it is nil, standard error does.
	Out io.Writer
}

// IsOn reports whether anything is asked for.
func (t Trace) IsOn() bool { return t.Dumps != nil || t.Times }

// dump prints the IR as a pass has left it, if that was asked for.
func (t Trace) dump(name string, current form, j *job) {
	if !names(t.Dumps, name) {
		return
	}
	var text strings.Builder
	fmt.Fprintf(&text, "=== IR after %s ===\n", name)
	for _, c := range current(j) {
		text.WriteString(c.String() + "\n")
	}
	t.print(text.String())
}

func (c code) String() string {
	var devices string
	if c.devices != "" {
		devices = "for " + c.devices + ": "
	}
	if c.site != nil {
		heading := fmt.Sprintf("%v in %s\n", c.site.Directive, c.site.Function)
		return place(c.site.Pos) + devices + heading + ir.Dump(c.body)
	}
	return place(c.function.Pos) + devices + ir.DumpFunc(c.function, c.body)
}

// place spells a position for the heading of a dump. Code that the compiler has made up may have none.
func place(pos diag.Pos) string {
	if pos.Source == nil {
		return ""
	}
	file, line := pos.Line()
	return fmt.Sprintf("%s:%d: ", file, line)
}

type passTime struct {
	name string
	took time.Duration
}

func (t Trace) showTimes(times []passTime) {
	if !t.Times {
		return
	}
	var text strings.Builder
	var total time.Duration
	for _, each := range times {
		total += each.took
	}
	for _, each := range append(times, passTime{"total", total}) {
		fmt.Fprintf(&text, "%-14s %9.3f ms\n", each.name, each.took.Seconds()*1000)
	}
	t.print(text.String())
}

// print ignores failure, as a trace is no reason to stop a build.
func (t Trace) print(text string) { _, _ = io.WriteString(cmp.Or[io.Writer](t.Out, os.Stderr), text) }

// dumpSource prints a unit's routines and directives, with the code of each region.
func dumpSource(unit *ir.Unit) []byte {
	text := []byte{}
	for _, f := range unit.Funcs {
		file, line := f.Pos.Line()
		text = fmt.Appendf(text, "%s:%d: routine %s\n%s\n", file, line, f.Name, ir.Dump(f.Body))
	}
	for _, site := range unit.Sites {
		file, line := site.Pos.Line()
		text = fmt.Appendf(text, "%s:%d: %v in %s\n", file, line, site.Directive, site.Function)
		if site.Region != nil {
			text = append(text, ir.Dump(site.Region.Body)...)
		}
		text = append(text, '\n')
	}
	return text
}
