package data

import (
	"gangway/internal/device"
	"gangway/internal/ir"
)

// A region cannot see the globals of a routine in another file. So each file describes those of its public routines,
// and the runtime gives them the implicit clauses that they would get in one file.

// describeCalls fills in the unit's Globals, and the Calls of its regions and public routines.
func describeCalls(unit *ir.Unit) {
	unit.Globals = &ir.Site{}
	items := map[*ir.Var]*ir.Item{}
	follower := &pointerFollower{site: unit.Globals, named: map[*ir.Field]bool{}}
	for _, f := range unit.Funcs {
		noteFields(f.Body, follower.named)
	}
	for _, v := range unit.Exported {
		if needsItem(v) {
			items[v] = globalItem(v)
			unit.Globals.Items = append(unit.Globals.Items, items[v])
		}
		if needsItem(v) && !v.Declared {
			follower.followAll(items[v])
		}
	}
	graph := callGraph{}
	for _, f := range unit.Funcs {
		if !f.Public {
			continue
		}
		calls, changed := graph.reach(f.Body)
		for _, v := range f.Globals {
			if items[v] != nil {
				calls.Uses = append(calls.Uses, ir.GlobalUse{Item: items[v], Changes: changed.Has(v) && v.Quals&ir.Const == 0})
			}
		}
		f.Calls = calls
	}
	for _, site := range unit.Sites {
		if site.Region == nil || !ir.Has[*ir.Call](site.Region.Body) {
			continue
		}
		if calls, _ := graph.reach(site.Region.Body); calls.Host || calls.Outside != nil {
			site.Calls = calls
		}
		if site.Calls != nil && site.Calls.Outside != nil {
			passSections(site.Region)
		}
	}
}

// passSections passes all the sections that planning may ask for. A link plans the region again, when host code can
// no longer be changed.
func passSections(r *ir.Region) {
	for _, param := range r.Params {
		r.SectionOf(param.Var)
	}
}

// needsItem reports whether a global must be mapped. A device keeps a copy of a plain constant for all regions.
func needsItem(v *ir.Var) bool {
	isPlainConstant := v.Quals&ir.Const != 0 && ir.IsSized(v.Type) && ir.IsNumber(ir.Innermost(v.Type))
	return v.Value == "" && !ir.IsFunction(v.Type) && !isPlainConstant
}

func globalItem(v *ir.Var) *ir.Item {
	item := &ir.Item{Pos: v.Pos, Text: v.Name, Place: ir.Use(v), Var: v, Implicit: true, Pointee: !ir.HasKnownSize(v), Action: ir.CopyIn}
	item.Flat = item.Pointee && isFlat(v.Type)
	if ir.IsPointer(v.Type) && item.Flat {
		item.Action = ir.Copy
	} else if ir.IsPointer(v.Type) {
		item.Action = ir.NoCreate
	}
	if record, ok := v.Type.(*ir.Struct); ok && ir.IsSized(record) {
		item.Members = ir.Members{To: ir.SizeOf(record), Size: ir.SizeOf(record), Several: true}
	}
	return item
}

// callGraph remembers what each body does itself.
type callGraph map[*ir.Block]*directCalls

type directCalls struct {
	callees        []*ir.Func
	throughPointer bool
	changed        []*ir.Var
}

func (g callGraph) of(body *ir.Block) *directCalls {
	if g[body] != nil {
		return g[body]
	}
	direct := &directCalls{changed: ir.Writable(body).List}
	ir.Each(body, func(call *ir.Call) {
		if call.Func == nil {
			direct.throughPointer = true
			return
		}
		direct.callees = append(direct.callees, call.Func)
		for _, facts := range device.Table {
			if bound := callee(call.Func, facts.Type); bound != call.Func {
				direct.callees = append(direct.callees, bound)
			}
		}
	})
	g[body] = direct
	return direct
}

// reach follows the calls of a body through this file, and also gives the variables that may change on the way.
func (g callGraph) reach(root *ir.Block) (*ir.Calls, *ir.VarSet) {
	calls, changed, seen := &ir.Calls{}, &ir.VarSet{}, map[*ir.Func]bool{}
	for bodies := []*ir.Block{root}; len(bodies) > 0; bodies = bodies[1:] {
		direct := g.of(bodies[0])
		calls.Host = calls.Host || direct.throughPointer
		changed.Add(direct.changed...)
		for _, f := range direct.callees {
			switch {
			case seen[f] || f.Builtin:
			case f.Body != nil:
				bodies = append(bodies, f.Body)
			case f.Routine != nil && !f.Type.Variadic:
				calls.Outside = append(calls.Outside, f)
				calls.Host = calls.Host || f.Type.Unprototyped
			case !f.Library || takesCallback(f):
				calls.Host = true
			}
			seen[f] = true
		}
	}
	return calls, changed
}

func takesCallback(f *ir.Func) bool {
	for _, t := range f.Type.Params {
		if ir.IsPointer(t) && ir.IsFunction(ir.ElemOf(t)) {
			return true
		}
	}
	return false
}
