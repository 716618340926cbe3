package data

import (
	"maps"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// attributes is what each of a region's outer variables is to its kernels.
type attributes struct {
	entered *ir.VarSet // as in hostView
	region  *ir.Region
	log     *diag.Log
	usage   *usage
	// inMemory holds the variables that kernels work on in place. shared adds the stand-ins of the
	// other scalars that all gangs have in common.
	inMemory, shared ir.VarSet
	// spellings gives each item that no clause covers, as a clause would name it. It is only for explaining.
	spellings map[*ir.Item]string
}

func decideAttributes(r *ir.Region, variants []*variant, host hostView) *attributes {
	u := usageOf(variants, host.neededAfter)
	a := &attributes{region: r, log: variants[0].Log, usage: u, entered: host.entered, spellings: map[*ir.Item]string{}}
	a.checkDefaultNone()
	renamed := map[*ir.Var]ir.Expr{}
	for _, v := range u.outer {
		if local := a.pass(v); local != v {
			renamed[v] = ir.Use(local)
		}
	}
	for _, v := range u.inCallees.List {
		if v.Value != "" && !slices.Contains(u.outer, v) {
			a.add(&ir.Param{Var: v, Host: v})
		} else if v.Value == "" && !a.inMemory.Has(v) {
			a.passInMemory(v)
		}
	}
	for _, v := range variants {
		v.rename(renamed)
	}
	a.passLaunches()
	for _, param := range r.Params {
		if !u.changes(param.Host) { // a pointer that moves leaves its section behind
			param.Section = r.Sections[param.Host]
		}
	}
	a.addImplicitItems(r.Wrap(wholeOf(variants)), variants[0].Device, len(variants) > 1)
	if a.log.Explains {
		a.explainVariables()
	}
	a.markDoubtfulScalars()
	return a
}

// passLaunches hands the kernels the arguments of num_gangs and its kin.
func (a *attributes) passLaunches() {
	r := a.region
	var values ir.VarSet
	for _, launch := range append(slices.Collect(maps.Values(r.Launches.Named)), r.Launches.Default) {
		values.Add(launch.Gangs...)
		values.Add(launch.Workers, launch.VectorLength)
	}
	slices.SortStableFunc(values.List, func(x, y *ir.Var) int { return x.Pos.Offset - y.Pos.Offset })
	for _, v := range values.List {
		a.add(&ir.Param{Var: v, Host: v})
	}
}

func (a *attributes) add(param *ir.Param) *ir.Param {
	a.region.Params = append(a.region.Params, param)
	return param
}

func (a *attributes) isFirstPrivate(v *ir.Var) bool {
	return slices.ContainsFunc(a.region.FirstPrivate, func(d ir.Datum) bool { return ir.RootOf(d.Place) == v })
}

// clauseOn returns the visible data clause that names v itself, or a section of it; or nil.
func (a *attributes) clauseOn(v *ir.Var) *ir.Item {
	if item := a.region.Visible[v]; item != nil && ir.VarOf(item.Place) == v {
		return item
	}
	return nil
}

// isShared reports whether all gangs work on the one copy of a scalar that a data clause would give.
func (a *attributes) isShared(v *ir.Var) bool {
	r, u, clause := a.region, a.usage, a.clauseOn(v)
	explicit := v.Declared || clause != nil && clause.Dims == nil && !clause.Pointee
	kernels := r.Site.Directive == ir.Kernels
	switch {
	case v.Storage == ir.Temporary || a.isFirstPrivate(v) || r.DevicePointers[v]:
		return false
	case u.sharesWithCallees(v, a.runsInOrder):
		return true
	case r.Site.Directive == ir.Serial && u.sharesWithOtherName(v) && !a.entered.Has(v): // whose copy may be stale
		return true
	case ir.IsPointer(v.Type):
		return (u.changes(v) || u.isChangedUnnamed(v)) && (explicit || (kernels || u.atomic.Has(v)) && u.neededAfter(v))
	case kernels && !explicit && v.Storage != ir.Global && !v.Escapes:
		return u.changes(v) && u.neededAfter(v) // it cannot be present, so a copy is as good
	}
	return explicit || kernels || u.reduced.Has(v) || u.atomic.Has(v)
}

// runsInOrder reports whether a global's uses in the region come in a known order with its calls: in a serial region,
// or where the code between the loops assigns it.
func (a *attributes) runsInOrder(v *ir.Var) bool {
	if v.Storage != ir.Global {
		return false
	}
	assigned := false
	ir.Walk(a.usage.code, func(s ir.Stmt) bool {
		store, isStore := s.(*ir.Assign)
		assigned = assigned || isStore && ir.VarOf(store.Target) == v
		loop, isLoop := s.(*ir.For)
		return !isLoop || loop.Directive == nil
	})
	return assigned || a.region.Site.Directive == ir.Serial
}

// isOnlyRead reports whether a region can have the value of a shared scalar instead of its memory. That
// saves a transfer, and lets the host count the region's iterations. A scalar that a clause puts on the
// device stays there, since the host would have to wait for its value.
func (a *attributes) isOnlyRead(v *ir.Var) bool {
	u := a.usage
	return ir.IsNumber(v.Type) && !v.Declared && a.clauseOn(v) == nil && !u.changes(v) && !u.reduced.Has(v) && !u.inCallees.Has(v) && !u.reachable(v)
}

// pass decides how v reaches the kernels, and returns the variable that their code is to use.
func (a *attributes) pass(v *ir.Var) *ir.Var {
	r, u := a.region, a.usage
	if !ir.IsScalar(v.Type) {
		a.passInMemory(v)
		return v
	}
	current := a.isShared(v)
	if current && !u.reachable(v) && !u.reduced.Has(v) {
		a.requireApart(v)
	}
	if current && !a.isOnlyRead(v) {
		return a.passShared(v)
	}
	local := v
	if v.Storage == ir.Global || v.Quals&ir.Volatile != 0 {
		local = v.Twin()
	}
	switch {
	case !u.liveIn.Has(v) && u.assigned.Has(v):
		r.Locals = append(r.Locals, local)
	case !ir.IsPointer(v.Type):
		a.add(&ir.Param{Var: local, Host: v, Current: current})
		a.describeValue(v)
	case r.DevicePointers[v] || ir.IsFunction(ir.ElemOf(v.Type)):
		a.add(&ir.Param{Var: local, Host: v, Passing: ir.Untouched, Pointee: true})
	default:
		a.add(&ir.Param{Var: local, Host: v, Passing: ir.ByAddress, Pointee: true})
	}
	return local
}

// requireApart has the host test that no pointer which the region walks along leads to a scalar that it copies.
func (a *attributes) requireApart(scalar *ir.Var) {
	u := a.usage
	if !ir.IsNumber(scalar.Type) {
		return
	}
	for _, pointer := range u.effects.UnlikelyPointers(scalar, !u.changes(scalar)) {
		if u.liveIn.Has(pointer) && !pointer.IsMember && pointer.Storage != ir.Temporary {
			a.region.Apart = append(a.region.Apart, ir.Apartness{Pointer: pointer, Scalar: scalar})
		}
	}
}

func (a *attributes) describeValue(v *ir.Var) {
	switch site := a.region.Site; {
	case v.Storage == ir.Temporary || a.isFirstPrivate(v) || a.log.Explains:
	case site.Directive == ir.Kernels:
		a.log.Remarkf(site.Pos, "implicit copyin(%s), passed by value", v.Name)
	default:
		a.log.Remarkf(site.Pos, "implicit firstprivate(%s)", v.Name)
	}
}

func (a *attributes) passInMemory(v *ir.Var) {
	param := a.add(&ir.Param{Var: v, Host: v, Passing: ir.ByAddress})
	if ir.IsFunction(v.Type) || a.region.DevicePointers[v] {
		param.Passing = ir.Untouched
	} else if ir.IsPointer(v.Type) {
		param.Passing = ir.PointerCell
	}
	a.inMemory.Add(v)
	a.shared.Add(v)
}

// passShared keeps a shared scalar in a local while the region runs, unless something else may reach it.
func (a *attributes) passShared(v *ir.Var) *ir.Var {
	a.passInMemory(v)
	if a.usage.reachable(v) {
		return v
	}
	local := v.Twin()
	a.region.Params[len(a.region.Params)-1].Exclusive = !a.usage.inCallees.Has(v)
	a.region.Cached = append(a.region.Cached, ir.CachedScalar{Variable: v, Local: local, Written: a.usage.changes(v)})
	a.shared.Add(local)
	return local
}
