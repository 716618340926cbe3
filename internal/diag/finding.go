package diag

import (
	"strings"

	"gangway/internal/device"
)

// A Finding is what a diagnostic says, in parts. Its message is made from them, here alone:
//
//	on nvidia: loop 'i' is sequential: it has a 'seq' clause
//	   Devices  Subject  Kind           Text
type Finding struct {
	Devices Devices
	Kind    Kind
	// Subject is a variable, or the index of a loop. It is "" for a loop that the user did not spell out.
	Subject string
	Text    string
	// Cause, if not nil, is the finding that this one follows from.
	Cause *Finding
}

// Kind says what a finding is about.
type Kind int

// The kinds of finding.
const (
	General  Kind = iota
	Region        // announces a compute construct
	Variable      // what a variable became

	LoopSequential // why a loop's iterations keep their order
	LoopVerdict    // the rest of what analysis decides of a loop, such as its reductions
	LoopCode       // what a device's code for the loop is like
	LoopFault      // what the loop is, against its directive
)

// IsOfLoop reports whether the subject is a loop.
func (k Kind) IsOfLoop() bool { return k >= LoopSequential }

// Devices says where a finding holds. The zero value is everywhere.
type Devices struct {
	Family Family
	// Types lists them, if they are no whole Family.
	Types []device.Type
}

// Family is a group of device types that messages name as one.
type Family int

// The families.
const (
	NoFamily Family = iota
	CPU
	GPUs
)

// The devices of each family.
var (
	OnCPU  = Devices{Family: CPU}
	OnGPUs = Devices{Family: GPUs}
)

// On gives the Devices of some types.
func On(types []device.Type) Devices { return Devices{Types: types} }

// String gives the words that start a message.
func (d Devices) String() string {
	switch {
	case d.Family == CPU:
		return "on the CPU: "
	case d.Family == GPUs:
		return "on GPUs: "
	case d.Types != nil:
		return "on " + device.List(d.Types) + ": "
	}
	return ""
}

// On gives the same finding, for some devices only.
func (f Finding) On(devices Devices) Finding {
	f.Devices = devices
	return f
}

// LoopName gives the words by which messages know a loop with this subject.
func LoopName(subject string) string {
	if subject == "" {
		return "loop"
	}
	return "loop '" + subject + "'"
}

// Predicate is the part of the message that follows the devices and the subject.
func (f Finding) Predicate() string {
	text := f.Text
	if f.Kind == LoopSequential {
		text = "sequential: " + text
	}
	if f.Cause != nil {
		text += ", because " + f.Cause.String()
	}
	return text
}

// String gives the whole message.
func (f Finding) String() string {
	var out strings.Builder
	out.WriteString(f.Devices.String())
	switch f.Kind {
	case Variable:
		out.WriteString(f.Subject + ": ")
	case LoopVerdict, LoopCode:
		out.WriteString(LoopName(f.Subject) + ": ")
	case LoopSequential, LoopFault:
		out.WriteString(LoopName(f.Subject) + " is ")
	}
	out.WriteString(f.Predicate())
	return out.String()
}
