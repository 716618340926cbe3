package hoist

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/directive"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Where a program has made a deep copy, a kernel can find tiles(k)%u by itself. It does so if the device may have
// another k than the host, since the host's look-up would then have to stop the program.

// deepCopies is what the file's directives so far have put on the device.
type deepCopies struct {
	// named holds the variables that any clause names.
	named ir.VarSet
	// entered holds those in an enter data directive, and the components that followed them, until an exit data.
	entered map[enteredData]bool
}

// enteredData is a variable, or a component of its elements.
type enteredData struct {
	root      *syntax.Entity
	component *sema.Component
}

// NoteDeepCopy records an item of a directive.
func (ho *Hoister) NoteDeepCopy(kind directive.Kind, e syntax.Expr, item *ir.Item) {
	c := &ho.deepCopies
	c.named.Add(item.Var)
	if kind != directive.EnterData && kind != directive.ExitData {
		return
	}
	if section, isSection := e.(*syntax.Apply); isSection {
		e = section.X
	}
	d := ho.hostVars.Describe(e)
	data := enteredData{d.Root, d.Component}
	if c.entered == nil {
		c.entered = map[enteredData]bool{}
	}
	hasParent := d.Component == nil || c.entered[enteredData{root: d.Root}]
	c.entered[data] = kind == directive.EnterData && hasParent
}

// isBetterFoundOnDevice reports whether a component is part of a deep copy, and the device may have its subscripts.
func (ho *Hoister) isBetterFoundOnDevice(d hostvar.Data, subscripts []ir.Expr) bool {
	if !ho.deepCopies.entered[enteredData{d.Root, d.Component}] {
		return false
	}
	isNamed := func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return v != nil && slices.ContainsFunc(ho.deepCopies.named.List, func(named *ir.Var) bool {
			return storage.MayOverlap(storage.DataOf(v), storage.DataOf(named))
		})
	}
	return slices.ContainsFunc(subscripts, func(subscript ir.Expr) bool {
		return ir.Contains(subscript, isNamed) || len(ho.earlierRegions.Changing(ho.code.Storage, subscript)) > 0
	})
}
