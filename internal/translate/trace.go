package translate

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gangway/internal/ir"
)

// Trace asks to watch the passes at work.
type Trace struct {
	// Dumps names the passes after which to print the IR. It may hold "all".
	Dumps []string
	// Times asks for the time that each pass takes.
	Times bool
	// Out gets both.
	Out io.Writer
}

// dump prints the IR as a pass has left it, if that was asked for.
func (t Trace) dump(name string, current form, j *job) {
	if !slices.Contains(t.Dumps, name) && !slices.Contains(t.Dumps, "all") {
		return
	}
	var text strings.Builder
	fmt.Fprintf(&text, "=== IR after %s ===\n", name)
	for _, c := range current(j) {
		fmt.Fprintf(&text, "%s\n%s\n", c.heading(), ir.Dump(c.body))
	}
	t.print(text.String())
}

func (c code) heading() string {
	var text string
	if c.site != nil {
		text = fmt.Sprintf("%s%v in %s", place(c.site.Pos), c.site.Directive, c.site.Function)
	} else {
		var params []string
		for _, v := range c.function.Params {
			params = append(params, fmt.Sprintf("%s: %s", v.Name, v.Type))
		}
		text = fmt.Sprintf("%sfunction %s(%s)", place(c.function.Pos), c.function.Name, strings.Join(params, ", "))
	}
	if c.devices != "" {
		text += ", for " + c.devices
	}
	return text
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
	for _, each := range append(times, passTime{"all passes", total}) {
		fmt.Fprintf(&text, "%-14s %9.3f ms\n", each.name, each.took.Seconds()*1000)
	}
	t.print(text.String())
}

// print ignores failure, as a trace is no reason to stop a build.
func (t Trace) print(text string) { _, _ = io.WriteString(t.Out, text) }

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
