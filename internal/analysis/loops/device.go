package loops

import (
	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Device is a class of device types that share the code of a unit's routines, with what is known of those.
type Device struct {
	// Type is the first of the class.
	Type device.Type
	// Devices are those that its remarks are about. They are named only when devices differ.
	Devices  diag.Devices
	Log      *diag.Log
	Notation *ir.Notation
	Storage  *storage.Analysis
	Overflow access.Overflow
	routines map[*ir.Func]*routine
}

// NewDevice studies the bodies that a unit's routines have on one device type.
func NewDevice(unit *ir.Unit, t device.Type, effects *storage.Analysis, log *diag.Log) *Device {
	d := &Device{Type: t, Log: log, Notation: &unit.Notation, Storage: effects, Overflow: access.OverflowIn(unit)}
	d.studyRoutines(unit)
	return d
}

// For gives the same knowledge to one of the classes into which some code divides the device types.
func (d *Device) For(class []device.Type, classCount int) *Device {
	own := *d
	own.Type = class[0]
	own.Devices = diag.Devices{}
	if classCount > 1 {
		own.Devices = diag.On(class)
	}
	return &own
}

// Remark explains a decision, unless it is about code that the user did not write.
func (d *Device) Remark(pos diag.Pos, format string, args ...any) {
	d.Log.RemarkOn(d.Devices, pos, format, args...)
}

// RemarkOnLoop is Remark for a decision about a loop.
func (d *Device) RemarkOnLoop(loop *ir.For, kind diag.Kind, format string, args ...any) {
	d.Log.Remark(loop.Pos, loop.Finding(kind, format, args...).On(d.Devices))
}

// ForgiveClause warns that a loop gets a clause which the user should have written.
func (d *Device) ForgiveClause(loop *ir.For, clause string) {
	cure := "add '" + clause + "' to the loop's directive"
	d.Log.Forgivef(loop.Pos, cure, "%s needs the clause '%s'; Gangway adds it, but other compilers may not", loop.Name(), clause)
}

// ContextFor gives what package depend must know of code in which some variables are in registers.
func (d *Device) ContextFor(inRegister func(*ir.Var) bool) depend.Context {
	return depend.Context{InRegister: inRegister, Summary: d.summary, TypesKeepApart: d.Storage.TypesKeepApart()}
}
