// Package link lets a region see the routines that it calls in other files.
//
// When a file is compiled, [Pack] stores its public routines, and those of its regions that call into other files.
// It does so after package data, which fixes what host code passes, and before any optimisation. When a program is
// linked, [Join] makes one unit of such regions and the routines that they reach. That unit goes through the rest of
// the passes like any other, and the runtime prefers its kernels to those of the file alone.
//
// The package starts no process and reads no file. Package driver/relink does that.
package link

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/ir/stored"
)

// An Object is what one source file leaves for the link.
type Object struct {
	// Defines lists the symbols of the routines that other files may take copies of.
	Defines []string
	// RegionsCall lists the routines in other files that its regions reach, and RoutinesCall those that its own do.
	RegionsCall, RoutinesCall []string
	// UsesComplex is set if it computes with complex numbers, whose rules differ between languages.
	UsesComplex bool
	// Unit is the stored IR.
	Unit []byte
}

// Pack stores what the link needs of a unit, and gives nil if it needs nothing. Each stored region gets a
// LinkSymbol. One that cannot be stored is reported to excluded, with the static variable that prevents it.
func Pack(unit *ir.Unit, excluded func(*ir.Site, *ir.Var)) (*Object, error) {
	object := &Object{}
	kept := *unit
	kept.Sites = nil
	var all code
	for n, site := range unit.Sites {
		if site.Calls == nil || site.Calls.Outside == nil {
			continue
		}
		var own code
		own.addRegion(site.Region)
		if v := own.state(unit); v != nil {
			excluded(site, v)
			continue
		}
		site.LinkSymbol = fmt.Sprintf("__gangway_linked_%s_%d", unit.ID, n)
		kept.Sites = append(kept.Sites, site)
		all.addRegion(site.Region)
		object.RegionsCall = withSymbols(object.RegionsCall, site.Calls.Outside)
	}
	stateful := routinesWithState(unit)
	for _, f := range unit.Funcs {
		if f.Public && !stateful[f] {
			all.addRoutine(f)
			object.Defines = append(object.Defines, f.Symbol)
			object.RoutinesCall = withSymbols(object.RoutinesCall, f.Calls.Outside)
		}
	}
	if all.bodies == nil {
		return nil, nil
	}
	kept.Funcs = slices.DeleteFunc(slices.Clone(unit.Funcs), func(f *ir.Func) bool { return !all.has[f] })
	kept.Statics = all.staticsOf(unit)
	object.UsesComplex = all.usesComplex()
	var err error
	object.Unit, err = stored.Encode(&kept)
	return object, err
}

func withSymbols(symbols []string, funcs []*ir.Func) []string {
	for _, f := range funcs {
		symbols = append(symbols, f.Symbol)
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// routinesWithState finds the routines that use a variable of which there must be only one, or call one that does.
func routinesWithState(unit *ir.Unit) map[*ir.Func]bool {
	stateful := map[*ir.Func]bool{}
	if unit.Statics == nil {
		return stateful
	}
	callers := map[*ir.Func][]*ir.Func{}
	var found []*ir.Func
	for _, f := range unit.Funcs {
		own := code{bodies: bodiesOf(f)}
		if own.state(unit) != nil {
			found = append(found, f)
		}
		own.eachCall(func(call *ir.Call) { callers[call.Func] = append(callers[call.Func], f) })
	}
	for ; len(found) > 0; found = found[1:] {
		if !stateful[found[0]] {
			stateful[found[0]] = true
			found = append(found, callers[found[0]]...)
		}
	}
	return stateful
}
