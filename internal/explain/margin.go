package explain

import (
	"cmp"
	"slices"
	"strings"

	"gangway/internal/diag"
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

// topic is what notes must have in common to share an entry.
type topic struct{ kind, subject, label, advice string }

// entriesFor merges the notes of one line: variables that became the same, and all that one device does
// with one loop.
func entriesFor(notes []Note) []*entry {
	notes = slices.Clone(notes)
	slices.SortStableFunc(notes, func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.rank(), b.rank()))
	})
	var entries []*entry
	merged := map[topic]*entry{}
	for i, n := range notes {
		e := n.entry(notes[:i])
		key := topic{n.Kind, n.Subject, e.label, n.Advice}
		switch {
		case n.Kind == variable:
			key = topic{kind: n.Kind, subject: n.Message, advice: n.Advice}
		case n.severity != diag.Remark || n.Kind != loop:
			key.subject = e.parts[0]
		case i > 0 && n.Column != notes[i-1].Column: // another loop on the same line
			clear(merged)
		}
		switch earlier := merged[key]; {
		case earlier == nil:
			merged[key] = e
			entries = append(entries, e)
		case n.Kind == variable:
			earlier.label += ", " + e.label
		case !slices.Contains(earlier.parts, e.parts[0]):
			earlier.parts = append(earlier.parts, e.parts[0])
		}
	}
	return entries
}

// A rank orders the notes at one place.
type rank int

const (
	everywhere rank = iota
	onCPU
	onGPUs
	onNamedDevices
	complaint
)

func (n *Note) rank() rank {
	// What analysis decides of a loop names devices only where 'device_type' makes them differ.
	isVerdict := n.finding.Kind == diag.LoopVerdict || n.finding.Kind == diag.LoopSequential
	switch {
	case n.severity != diag.Remark && n.Kind != loop:
		return complaint
	case n.Devices == nil || isVerdict:
		return everywhere
	case n.isFor(cpu):
		return onCPU
	case n.isFor(gpu):
		return onGPUs
	}
	return onNamedDevices
}

// entry gives what the note says, below some others of its line.
func (n *Note) entry(above []Note) *entry {
	e := &entry{label: n.Subject, parts: []string{n.Message}, colour: cyan, advice: n.Advice}
	followsLoop := slices.ContainsFunc(above, func(other Note) bool { return other.Kind == loop })
	if n.finding.Cause != nil && followsLoop { // whose remark has just given the cause
		e.parts[0] = diag.Unicode(n.finding.Text)
	}
	if n.Kind == loop {
		e.label = strings.TrimSpace("loop " + n.Subject)
		e.colour = green
	}
	if n.finding.Kind == diag.LoopSequential {
		e.colour = yellow
	}
	switch {
	case n.Devices == nil:
	case n.rank() == everywhere:
		e.label += " on " + n.deviceLabel()
	default:
		e.label = n.deviceLabel()
		e.nested = n.Kind == loop
	}
	if n.severity != diag.Remark {
		e.markAsComplaint(n.severity)
	}
	return e
}

func (n *Note) deviceLabel() string {
	switch {
	case n.isFor(cpu):
		return "CPU"
	case n.isFor(gpu):
		return "GPUs"
	}
	return strings.Join(n.Devices, ", ")
}

func (e *entry) markAsComplaint(severity diag.Severity) {
	e.label = strings.TrimSuffix(severity.String()+": "+e.label, ": ")
	e.nested = false
	e.colour = magenta
	if severity == diag.Error {
		e.colour = red
	}
}
