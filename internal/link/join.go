package link

import (
	"slices"

	"gangway/internal/analysis/data"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/ir/stored"
)

// A Library gives the object that defines a routine. If it has none that may be copied, it gives the reason instead,
// as the end of a sentence.
type Library func(symbol string) (definer *Object, whyNot string)

// joiner makes one unit of an object's regions and the routines that they reach.
type joiner struct {
	unit    *ir.Unit
	library Library
	log     *diag.Log
	structs knownStructs
	files   map[*Object]*importedFile
	// imported holds the routines that have come from other files.
	imported map[*ir.Func]bool
	// linked tells where the runtime finds each value that only imported routines use.
	linked map[*ir.Var]*ir.LinkedGlobal
	err    error
}

// Join gives the unit to compile again for an object's regions, or nil if none of their calls can be joined. It
// leaves a remark on each call that cannot.
func Join(caller *Object, library Library, log *diag.Log) (*ir.Unit, error) {
	unit, objects, err := stored.Decode[ir.Unit](caller.Unit, nil)
	if err != nil {
		return nil, err
	}
	j := &joiner{
		unit:     unit,
		library:  library,
		log:      log,
		files:    map[*Object]*importedFile{},
		imported: map[*ir.Func]bool{},
		linked:   map[*ir.Var]*ir.LinkedGlobal{},
	}
	j.structs.add(objects)
	nameWholes(objects)
	j.joinCalls()
	if j.err != nil {
		return nil, j.err
	}
	unit.Sites = slices.DeleteFunc(unit.Sites, func(site *ir.Site) bool { return !j.gains(site) })
	if len(unit.Sites) == 0 {
		return nil, nil
	}
	j.finish()
	return unit, nil
}

// joinCalls points calls at the definitions in other files, until the routines that this brings in have no more.
func (j *joiner) joinCalls() {
	var all code
	for _, site := range j.unit.Sites {
		all.addRegion(site.Region)
	}
	for done := 0; done < len(all.bodies); done++ {
		body := all.bodies[done]
		j.joinCallsIn(body)
		ir.Each(body, func(call *ir.Call) { all.addRoutine(call.Func) })
	}
}

// gains reports whether a region now reaches a routine of another file.
func (j *joiner) gains(site *ir.Site) bool {
	var own code
	own.addRegion(site.Region)
	return slices.ContainsFunc(own.funcs, func(f *ir.Func) bool { return j.imported[f] })
}

// finish makes the unit one that defines nothing but the new kernels.
func (j *joiner) finish() {
	unit := j.unit
	var all code
	for _, site := range unit.Sites {
		all.addRegion(site.Region)
	}
	unit.ID += "_linked"
	unit.IsLinked = true
	unit.Starts = false
	unit.Funcs = all.funcs
	unit.Statics = all.staticsOf(unit)
	for _, f := range unit.Funcs {
		f.Public = false
		f.Calls = nil
		f.Globals = nil
	}
	data.FindGlobals(unit)
	for _, site := range unit.Sites {
		site.Items = nil // the file's own descriptor still maps the data
		site.Calls = nil
		j.passLinkedGlobals(site.Region)
	}
}

// passLinkedGlobals adds to a region's parameters what its imported routines need.
func (j *joiner) passLinkedGlobals(r *ir.Region) {
	var needed ir.VarSet
	for _, kernel := range r.DistinctKernels() {
		needed.Add(data.CalleeGlobals(kernel.Body).List...)
	}
	// Extents come first, since the types of the pointers may name them.
	for _, isPointer := range []bool{false, true} {
		for _, v := range needed.List {
			if j.linked[v] != nil && ir.IsPointer(v.Type) == isPointer {
				param := &ir.Param{Var: v, Host: v, Passing: ir.Untouched, Pointee: true, Linked: j.linked[v]}
				r.Params = append(r.Params, param)
			}
		}
	}
}
