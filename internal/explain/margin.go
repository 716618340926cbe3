package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A colour is the parameter of a terminal's escape sequence.
type colour string

const (
	plain   colour = ""
	bold    colour = "1"
	faint   colour = "2"
	red     colour = "1;31"
	green   colour = "32"
	yellow  colour = "33"
	magenta colour = "1;35"
	cyan    colour = "36"
)

// An entry is what one or more notes say under a line of the source, as "label: text".
type entry struct {
	label  string
	parts  []string
	colour colour
	nested bool // under the entry for a loop
	advice string
}

// entriesFor merges the notes of one line: variables that became the same, and all that one device does
// with one loop.
func entriesFor(notes []Note) []*entry {
	notes = slices.Clone(notes)
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.rank(), b.rank())) })
	var entries []*entry
	merged := map[[4]string]*entry{}
	for i, n := range notes {
		e := n.entry()
		key := [4]string{n.Kind, n.Subject, e.label, n.Advice}
		switch {
		case n.Kind == variable:
			key = [4]string{n.Kind, n.Message, "", n.Advice}
		case n.Severity != "remark":
			e.parts[0] = withoutRepetition(e.parts[0], notes[:i])
			fallthrough
		case n.Kind != loop:
			key[1] = e.parts[0]
		case i > 0 && n.Column != notes[i-1].Column: // another loop on the same line
			clear(merged)
		}
		switch earlier := merged[key]; {
		case earlier == nil:
			merged[key], entries = e, append(entries, e)
		case n.Kind == variable:
			earlier.label += ", " + e.label
		case !slices.Contains(earlier.parts, e.parts[0]):
			earlier.parts = append(earlier.parts, e.parts[0])
		}
	}
	return entries
}

// verdict matches what analysis decides of a loop. It names devices where 'device_type' makes them differ.
var verdict = regexp.MustCompile(`^(?:independent|sequential|(?:implicit )?(?:reduction|private))\b`)

// rank puts what holds everywhere before what each device does, and warnings last.
func (n *Note) rank() int {
	switch {
	case n.Severity != "remark" && n.Kind != loop:
		return 4
	case n.Devices == nil, n.Kind == loop && verdict.MatchString(n.Message):
		return 0
	case n.isFor(cpu):
		return 1
	case n.isFor(gpu):
		return 2
	}
	return 3
}

func (n *Note) entry() *entry {
	e := &entry{label: n.Subject, parts: []string{n.Message}, colour: cyan, advice: n.Advice}
	if n.Kind == loop {
		e.label, e.colour = strings.TrimSpace("loop "+n.Subject), green
		if strings.HasPrefix(n.Message, "sequential") {
			e.colour = yellow
		}
	}
	if n.Devices != nil {
		e.label = strings.NewReplacer(cpu, "CPU", gpu, "GPUs").Replace(strings.Join(n.Devices, ", "))
		e.nested = n.Kind == loop
	}
	if n.rank() == 0 && n.Devices != nil {
		e.label, e.nested = strings.TrimSpace("loop "+n.Subject)+" on "+e.label, false
	}
	if n.Severity != "remark" {
		e.label, e.nested, e.colour = strings.TrimSuffix(n.Severity+": "+e.label, ": "), false, magenta
		if n.Severity == "error" {
			e.colour = red
		}
	}
	return e
}

// withoutRepetition cuts from a warning the reason that a remark above it has just given.
func withoutRepetition(warning string, above []Note) string {
	if effect, _, ok := strings.Cut(warning, ", because loop"); ok && slices.ContainsFunc(above, func(n Note) bool { return n.Kind == loop }) {
		return effect
	}
	return warning
}
