// Package sidefile reads and writes the file that Gangway keeps beside each of gfortran's module files. It holds what
// the module's users must know of its directives.
//
// A source starts from [New], merges the files of the modules that it uses, adds its own directives, and encodes the
// result for each module that it defines.
package sidefile

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"

	"gangway/internal/device"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// Suffix ends the name of the file that Gangway keeps beside a module's own.
const Suffix = ".gwm"

// version is the format of the files beside module files. Users keep those, so a field's meaning
// never changes.
const version = 1

// File is what a module's users need to know, and gfortran's module file does not say. It includes
// what was known of the modules that it uses, whose files may be elsewhere.
type File struct {
	Version int `json:"version"`
	// Routines are by link name.
	Routines map[string]*Routine `json:"routines,omitempty"`
	// Declared has "module variable" for each variable in a declare directive.
	Declared map[string]bool `json:"declared,omitempty"`
	// Device is set if its procedures may lead to directives.
	Device bool `json:"device,omitempty"`
	// PureDevice is set if even its pure procedures may.
	PureDevice bool `json:"pureDevice,omitempty"`
	// Waits is set if its procedures may wait for a queue.
	Waits bool `json:"waits,omitempty"`
}

// Routine is a routine directive. Its maps are by acc_device_t, with 0 for the rest.
type Routine struct {
	// Levels has 1 for vector, 2 for worker and 4 for gang.
	Levels   map[device.Type]ir.Levels `json:"levels"`
	Inferred bool                      `json:"inferred,omitempty"`
	Bind     map[device.Type]string    `json:"bind,omitempty"` // link names
	// GangDim is the dimension of a gang routine, from 1; 0 is not known.
	GangDim int  `json:"gangDim,omitempty"`
	NoHost  bool `json:"nohost,omitempty"`
}

// New gives a File that tells nothing yet.
func New() *File {
	return &File{Version: version, Routines: map[string]*Routine{}, Declared: map[string]bool{}}
}

// Merge adds what the side file at a path says, if there is one.
func (f *File) Merge(path string) error {
	text, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		return nil
	}
	var other File
	if err == nil {
		err = json.Unmarshal(text, &other)
	}
	switch {
	case other.Version > version:
		return fmt.Errorf("%s is from a newer Gangway", path)
	case err != nil || other.Version < 1:
		return fmt.Errorf("%s is damaged", path)
	}
	maps.DeleteFunc(other.Routines, func(_ string, info *Routine) bool { return info == nil })
	maps.Copy(f.Routines, other.Routines)
	maps.Copy(f.Declared, other.Declared)
	f.Device = f.Device || other.Device
	f.PureDevice = f.PureDevice || other.PureDevice
	f.Waits = f.Waits || other.Waits
	return nil
}

// Encode gives the text of the file, or nil if it has nothing to tell.
func (f *File) Encode() []byte {
	if len(f.Routines)+len(f.Declared) == 0 && !f.Device && !f.Waits {
		return nil
	}
	text, _ := json.MarshalIndent(f, "", " ") // which cannot fail on these types
	return append(text, '\n')
}

// ToIR gives the directive without its bind clauses.
func (info *Routine) ToIR() *ir.Routine {
	r := &ir.Routine{Inferred: info.Inferred, NoHost: info.NoHost}
	for t, levels := range info.Levels {
		SetFor(&r.Levels, t, levels)
	}
	return r
}

// RoutineOf gives the stored form of a routine directive.
func RoutineOf(r *acc.Routine) *Routine {
	info := &Routine{Levels: byDevice(r.Levels), Inferred: r.Inferred, GangDim: r.GangDim, NoHost: r.NoHost}
	for t, bound := range byDevice(r.Bind) {
		if bound != nil && bound.Symbol != r.Symbol {
			if info.Bind == nil {
				info.Bind = map[device.Type]string{}
			}
			info.Bind[t] = bound.Symbol
		}
	}
	return info
}

func byDevice[T any](values ir.PerDevice[T]) map[device.Type]T {
	all := map[device.Type]T{device.None: values.Default}
	for t, value := range values.Named {
		all[t] = value
	}
	return all
}

// SetFor sets the value for one device type, or for device.None the default.
func SetFor[T any](values *ir.PerDevice[T], t device.Type, value T) {
	if t == device.None {
		values.Default = value
		return
	} else if values.Named == nil {
		values.Named = map[device.Type]T{}
	}
	values.Named[t] = value
}
