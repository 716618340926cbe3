package link

import (
	"cmp"
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/ir/stored"
	"gangway/internal/lower"
)

// importedFile is another file's unit, made fit to stand in the caller's.
type importedFile struct {
	routines map[string]*ir.Func
	// whyNot says why none of them can be used, or is "".
	whyNot string
}

// definitionOf gives the routine with some symbol, or else the reason why it cannot be had.
func (j *joiner) definitionOf(symbol string) (definition *ir.Func, whyNot string) {
	object, whyNot := j.library(symbol)
	if object == nil {
		return nil, whyNot
	}
	if j.files[object] == nil {
		j.files[object] = j.importFile(object)
	}
	return j.files[object].routines[symbol], j.files[object].whyNot
}

func (j *joiner) importFile(object *Object) *importedFile {
	unit, err := j.decode(object)
	if err != nil {
		j.err = cmp.Or(j.err, err)
		return &importedFile{whyNot: err.Error()}
	}
	if !j.adoptClasses(unit) {
		return &importedFile{whyNot: "the 'device_type' clauses of its file set other devices apart"}
	}
	j.unit.MixesTypes = j.unit.MixesTypes || unit.MixesTypes || hasAreas(unit)
	j.unit.HasByteStrides = j.unit.HasByteStrides || unit.HasByteStrides
	j.unit.Statics = append(j.unit.Statics, unit.Statics...)
	j.reachGlobalsByPointer(unit)
	file := &importedFile{routines: map[string]*ir.Func{}}
	for _, f := range unit.Funcs {
		j.imported[f] = true
		if f.Public && slices.Contains(object.Defines, f.Symbol) {
			file.routines[f.Symbol] = f
		}
	}
	return file
}

// decode reads a unit twice: to see its structs, and then with those that we know already in their place.
func (j *joiner) decode(object *Object) (*ir.Unit, error) {
	_, objects, err := stored.Decode[ir.Unit](object.Unit, nil)
	if err != nil {
		return nil, err
	}
	standIns, isInDoubt := j.structs.match(objects)
	j.unit.MixesTypes = j.unit.MixesTypes || isInDoubt
	unit, objects, err := stored.Decode[ir.Unit](object.Unit, standIns)
	j.structs.add(objects)
	nameWholes(objects)
	return unit, err
}

// nameWholes makes the identities of a unit's public variables ones that other files' can be compared with. Those in
// common blocks are so already.
func nameWholes(objects stored.Objects) {
	for _, object := range objects {
		if id, ok := object.(*ir.StorageID); ok && id.Name != "" && id.Area == nil {
			id.Whole = id.Name
		}
	}
}

// adoptClasses gives a unit's routines one body for each of the caller's classes of device, if it can.
func (j *joiner) adoptClasses(unit *ir.Unit) bool {
	for _, class := range j.unit.Classes {
		holdsClass := func(own []device.Type) bool {
			return !slices.ContainsFunc(class, func(t device.Type) bool { return !slices.Contains(own, t) })
		}
		if !slices.ContainsFunc(unit.Classes, holdsClass) {
			return false
		}
	}
	for _, f := range unit.Funcs {
		var taken []*ir.Block
		for _, class := range j.unit.Classes {
			body := f.Bodies[class[0]]
			if slices.Contains(taken, body) {
				body = ir.Clone(body)
			}
			taken = append(taken, body)
			for _, t := range class {
				f.Bodies[t] = body
			}
		}
	}
	return true
}

// hasAreas reports whether a unit's routines use storage that other files may declare with other types.
func hasAreas(unit *ir.Unit) bool {
	return slices.ContainsFunc(unit.Exported, func(v *ir.Var) bool { return v.Identity != nil && v.Identity.Area != nil })
}

// reachGlobalsByPointer makes a unit's routines reach its globals through pointers, which the runtime supplies:
//
//	total += table[i];   becomes   *total_ += table_[i];
//
// Other files know the same storage as other variables, and analysis takes two variables to be apart. A pointer
// may lead anywhere, unless its Identity says otherwise, and identities hold between files.
func (j *joiner) reachGlobalsByPointer(unit *ir.Unit) {
	pointers := lower.Indirection{}
	for i, global := range unit.Exported {
		passed := global
		if global.Value == "" {
			passed = pointers.Add(global)
			passed.Value = ir.HostExpr(global.Name)
			if !ir.IsPointer(global.Type) {
				passed.Identity = global.Identity
			}
		}
		j.linked[passed] = &ir.LinkedGlobal{Locator: unit.GlobalsSymbol(), Index: i, Global: global}
	}
	for _, f := range unit.Funcs {
		for _, body := range bodiesOf(f) {
			pointers.Apply(body)
		}
	}
}
