// Package explain arranges a translation's diagnostics as notes on the source, for people and for editors.
package explain

import (
	"cmp"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"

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

// Every pass starts a remark with the devices that it is about, if not all, and then with its loop.
var (
	devicesPrefix = regexp.MustCompile(`^on (the CPU|GPUs|[a-z]+(?:, [a-z]+)*): `)
	loopPrefix    = regexp.MustCompile(`^loop(?: '([^']+)')?(?::| is) `)
)

func newNote(d diag.Diagnostic) Note {
	detail := cmp.Or(d.Detail, &diag.Detail{})
	n := Note{Severity: d.Severity.String(), Kind: other, Message: diag.Unicode(d.Message), Advice: diag.Unicode(detail.Advice)}
	var at diag.Location
	n.position, at = locate(d.Pos)
	n.path, n.text = at.File, at.Text
	if m := devicesPrefix.FindStringSubmatch(n.Message); m != nil {
		n.Message = n.Message[len(m[0]):]
		n.Devices = strings.Split(strings.NewReplacer("the CPU", cpu, "GPUs", gpu).Replace(m[1]), ", ")
	}
	if detail.OnCPU {
		n.Devices = onlyCPUs(n.Devices)
	}
	switch m := loopPrefix.FindStringSubmatch(n.Message); {
	case d.Finding.Kind == diag.Variable:
		n.Kind, n.Subject = variable, diag.Unicode(d.Finding.Subject)
		n.Message = strings.TrimPrefix(n.Message, n.Subject+": ")
	case m != nil:
		n.Kind, n.Subject, n.Message = loop, m[1], n.Message[len(m[0]):]
	case detail.End.Source != nil:
		n.Kind = region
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

// onlyCPUs narrows the names of the device types that share a plan.
func onlyCPUs(names []string) (kept []string) {
	for _, t := range device.CPUTypes() {
		if names == nil || slices.Contains(names, t.String()) {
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
