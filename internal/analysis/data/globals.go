package data

import (
	"gangway/internal/device"
	"gangway/internal/ir"
)

// CalleeGlobals collects the globals that some code's callees use, on any device.
func CalleeGlobals(code ir.Stmt) *ir.VarSet {
	globals := &ir.VarSet{}
	ir.Each(code, func(call *ir.Call) {
		if call.Func == nil {
			return
		}
		for _, facts := range device.Table {
			globals.Add(callee(call.Func, facts.Type).Globals...)
		}
	})
	return globals
}

// FindGlobals lists the globals of each routine. They become its hidden parameters, so that it works
// on whichever copy its caller has.
func FindGlobals(unit *ir.Unit) {
	own := map[*ir.Func][]*ir.Var{}
	for _, f := range unit.Funcs {
		for _, v := range freeVars(f.Body).List {
			if v.Storage == ir.Global || v.Value != "" {
				own[f] = append(own[f], v)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for i := range unit.Funcs {
			f := unit.Funcs[len(unit.Funcs)-1-i]
			globals := CalleeGlobals(f.Body)
			if globals.Add(own[f]...); len(globals.List) > len(f.Globals) {
				f.Globals, changed = globals.List, true
			}
		}
	}
	var exported ir.VarSet
	for _, f := range unit.Funcs {
		if f.Public {
			exported.Add(f.Globals...)
		}
	}
	unit.Exported = exported.List
}
