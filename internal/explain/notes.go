// Package explain arranges a translation's diagnostics as notes on the source, for people and for editors.
package explain

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
)

// version is that of the JSON. New fields do not raise it.
const version = 1

// A Note is one decision of the compiler, or a warning or an error.
type Note struct {
	position
	EndLine  int      `json:"endLine,omitempty"` // of a region
	Severity string   `json:"severity"`
	Kind     string   `json:"kind"`
	Subject  string   `json:"subject,omitempty"` // a variable, or a loop's index
	Devices  []string `json:"devices,omitempty"` // none means all
	Message  string   `json:"message"`
	Conflict []access `json:"conflict,omitempty"`
	Advice   string   `json:"advice,omitempty"`

	// path is the file's name as the system knows it, and text its line, for when it cannot be read.
	path, text string
	severity   diag.Severity
	finding    diag.Finding
}

// The kinds of note.
const (
	region   = "region"
	variable = "variable"
	loop     = "loop"
	other    = "other"
)

// The devices of a note, besides the names of device types.
const (
	cpu = "cpu"
	gpu = "gpu"
)

type position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

type access struct {
	position
	Text  string `json:"text"`
	Write bool   `json:"write"`
}

func locate(pos diag.Pos) (position, diag.Location) {
	var at diag.Location
	if pos.Source != nil {
		at = pos.Source.Locate(pos.Offset)
	}
	return position{diag.Unicode(at.File), at.Line, at.Column}, at
}

// Notes gives those of a log that was asked to explain, in the order of the source.
func Notes(log *diag.Log) []Note {
	notes := []Note{}
	for _, d := range log.Sorted() {
		notes = append(notes, newNote(d))
	}
	return notes
}

func newNote(d diag.Diagnostic) Note {
	detail := cmp.Or(d.Detail, &diag.Detail{})
	n := Note{
		Severity: d.Severity.String(),
		Kind:     kindOf(d.Finding.Kind),
		Subject:  diag.Unicode(d.Finding.Subject),
		Devices:  deviceNames(d.Finding.Devices),
		Message:  diag.Unicode(d.Finding.Predicate()),
		Advice:   diag.Unicode(detail.Advice),
		severity: d.Severity,
		finding:  d.Finding,
	}
	var at diag.Location
	n.position, at = locate(d.Pos)
	n.path = at.File
	n.text = at.Text
	if detail.OnCPU {
		n.Devices = onlyCPUs(d.Finding.Devices.Types)
	}
	if detail.End.Source != nil {
		if file, line := detail.End.Line(); file == at.File {
			n.EndLine = line
		}
	}
	for _, a := range detail.Conflict {
		where, _ := locate(a.Pos)
		n.Conflict = append(n.Conflict, access{where, diag.Unicode(a.Text), a.Write})
	}
	return n
}

func kindOf(kind diag.Kind) string {
	switch {
	case kind == diag.Region:
		return region
	case kind == diag.Variable:
		return variable
	case kind.IsOfLoop():
		return loop
	}
	return other
}

func deviceNames(devices diag.Devices) (names []string) {
	switch devices.Family {
	case diag.CPU:
		return []string{cpu}
	case diag.GPUs:
		return []string{gpu}
	}
	for _, t := range devices.Types {
		names = append(names, t.String())
	}
	return names
}

// onlyCPUs names those of the device types that share a plan which run CPU kernels. Nil stands for all types.
func onlyCPUs(types []device.Type) (kept []string) {
	for _, t := range device.CPUTypes() {
		if types == nil || slices.Contains(types, t) {
			kept = append(kept, t.String())
		}
	}
	if len(kept) == len(device.CPUTypes()) {
		return []string{cpu}
	}
	return kept
}

func (n *Note) isFor(device string) bool { return slices.Equal(n.Devices, []string{device}) }

// WriteJSON writes the notes as one object, with the format's version.
func WriteJSON(w io.Writer, notes []Note) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Version int    `json:"version"`
		Notes   []Note `json:"notes"`
	}{version, notes})
}
