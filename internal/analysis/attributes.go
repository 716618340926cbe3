package analysis

import (
	"maps"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// attributes is what each of a region's outer variables is to its kernels.
type attributes struct {
	region *ir.Region
	log    *diag.Log
	// inMemory holds the variables that kernels work on in place. shared adds the stand-ins of the
	// other scalars that all gangs have in common.
	inMemory, shared ir.VarSet
	// cached pairs each shared scalar with the local that holds it while the region runs.
	cached []cachedScalar
	// locals are outer scalars whose values neither come in nor go out.
	locals   []*ir.Var
	sections ir.VarSet
}

type cachedScalar struct {
	variable, local *ir.Var
	written         bool
}

// usage is what a region's code does with its variables, on any device.
type usage struct {
	code                                 *ir.Block
	assigned, addressed, atomic, reduced *ir.VarSet
	inCallees                            *ir.VarSet
	liveIn, neededAfter                  func(*ir.Var) bool
}

func wholeOf(variants []*variant) *ir.Block {
	code := ir.NewBlock()
	for _, v := range variants {
		code.Add(v.whole())
	}
	return code
}

func decideAttributes(r *ir.Region, variants []*variant, neededAfter func(*ir.Var) bool) *attributes {
	a := &attributes{region: r, log: variants[0].log}
	code := wholeOf(variants)
	outer := ir.Free(code).List
	u := &usage{
		code: code, assigned: ir.Assigned(code), addressed: ir.Addressed(code), atomic: &ir.VarSet{},
		reduced: outerReductions(code, r.Site.Directive == ir.Parallel), inCallees: calleeGlobals(code), neededAfter: neededAfter,
	}
	u.liveIn = func(*ir.Var) bool { return false }
	for _, v := range variants {
		earlier, live := u.liveIn, liveAtEntry(v.whole(), outer)
		u.liveIn = func(x *ir.Var) bool { return earlier(x) || live(x) }
	}
	ir.Each(code, func(s *ir.Atomic) { u.atomic.Add(ir.VarOf(s.Target)) })
	for _, reduction := range r.Reductions {
		u.reduced.Add(ir.VarOf(reduction.Place))
	}
	renamed := map[*ir.Var]ir.Expr{}
	for _, v := range outer {
		a.checkDefaultNone(v, u)
		if local := a.pass(v, u); local != v {
			renamed[v] = ir.Use(local)
		}
	}
	for _, v := range u.inCallees.List {
		if !a.inMemory.Has(v) {
			a.passInMemory(v)
		}
	}
	for _, v := range variants {
		v.rename(renamed)
	}
	var values ir.VarSet
	for _, launch := range append(slices.Collect(maps.Values(r.Launches.Named)), r.Launches.Default) {
		values.Add(launch.Gangs...)
		values.Add(launch.Workers, launch.VectorLength)
	}
	slices.SortStableFunc(values.List, func(x, y *ir.Var) int { return x.Pos.Offset - y.Pos.Offset })
	for _, v := range values.List {
		a.add(&ir.Param{Var: v, Host: v})
	}
	a.addImplicitItems(a.wrap(wholeOf(variants)), variants[0].target)
	return a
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

func (a *attributes) checkDefaultNone(v *ir.Var, u *usage) {
	r := a.region
	if r.Default != ir.DefaultNone || v.Storage == ir.Temporary || ir.IsFunction(v.Type) || r.Visible[v] != nil || r.DevicePointers[v] || v.Declared || a.isFirstPrivate(v) {
		return
	}
	reductions, isPrivate := r.Reductions, slices.ContainsFunc(r.Private, func(d ir.Datum) bool { return ir.RootOf(d.Place) == v })
	if loop := (&ir.For{Body: r.Body}).Nested(); loop != nil {
		reductions = concat(reductions, declaredReductions(loop))
	}
	if isPrivate || slices.ContainsFunc(reductions, func(red ir.Reduction) bool { return ir.RootOf(red.Place) == v }) {
		return
	}
	pos := diag.Pos{}
	ir.Each(u.code, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) {
			if pos.Source == nil && ir.Mentions(*slot, v) {
				pos = s.Position()
			}
		})
	})
	if pos.Source == nil {
		pos = r.Site.Pos
	}
	a.log.Errorf(pos, "'%s' needs a data, 'private' or 'firstprivate' clause, because of 'default(none)'", v.Name)
}

// pass decides how v reaches the kernels, and returns the variable that their code is to use.
func (a *attributes) pass(v *ir.Var, u *usage) *ir.Var {
	r := a.region
	if !ir.IsScalar(v.Type) {
		a.passInMemory(v)
		return v
	}
	clause := a.clauseOn(v)
	explicit := v.Declared || clause != nil && clause.Dims == nil && !clause.Pointee
	changes := u.assigned.Has(v) || u.addressed.Has(v)
	shared := explicit || u.reduced.Has(v) || u.atomic.Has(v) || r.Site.Directive == ir.Kernels
	switch {
	case v.Storage == ir.Temporary || a.isFirstPrivate(v) || r.DevicePointers[v]:
		shared = false
	case ir.IsPointer(v.Type):
		shared = shared && changes && (explicit || u.neededAfter(v))
	case !explicit && v.Storage != ir.Global && !v.Escapes && r.Site.Directive == ir.Kernels:
		shared = changes && u.neededAfter(v) // it cannot be present, so a copy is as good
	}
	if shared {
		return a.passShared(v, u, changes)
	}
	local := v
	if v.Storage == ir.Global || v.Quals&ir.Volatile != 0 {
		local = v.Twin()
	}
	switch {
	case !u.liveIn(v) && u.assigned.Has(v):
		a.locals = append(a.locals, local)
	case !ir.IsPointer(v.Type):
		a.add(&ir.Param{Var: local, Host: v})
		if v.Storage != ir.Temporary && !a.isFirstPrivate(v) {
			a.log.Remarkf(r.Site.Pos, "implicit firstprivate(%s)", v.Name)
		}
	case r.DevicePointers[v] || ir.IsFunction(ir.ElemOf(v.Type)):
		a.add(&ir.Param{Var: local, Host: v, Passing: ir.Untouched, Pointee: true})
	default:
		a.add(&ir.Param{Var: local, Host: v, Passing: ir.ByAddress, Pointee: true})
	}
	return local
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
func (a *attributes) passShared(v *ir.Var, u *usage, changes bool) *ir.Var {
	a.passInMemory(v)
	reachable := false
	ir.Each(u.code, func(call *ir.Call) {
		unseen := call.Func == nil || call.Func.Body == nil && call.Func.Routine != nil
		reachable = reachable || v.Storage == ir.Global && unseen
	})
	// A pointer to a lone scalar is only ever used with no subscript.
	ir.EachExpr(u.code, func(e ir.Expr) {
		element, ok := e.(*ir.Index)
		reachable = reachable || ok && (v.Escapes || v.Storage == ir.Global) && ir.IsPointer(element.X.Type()) && ir.IsConst(element.I, 0) && e.Type() == v.Type && !u.reduced.Has(v)
	})
	if reachable || u.addressed.Has(v) || u.inCallees.Has(v) && !u.reduced.Has(v) || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 {
		return v
	}
	local := v.Twin()
	a.cached = append(a.cached, cachedScalar{v, local, changes})
	a.shared.Add(local)
	return local
}

// wrap declares the region's locals around its code, and stores the shared ones back. A value that has
// not changed is not stored, in case a region on another queue has changed it.
func (a *attributes) wrap(code *ir.Block) *ir.Block {
	whole, after := ir.NewBlock(), ir.NewBlock()
	for _, v := range a.locals {
		whole.Add(&ir.Decl{Var: v})
	}
	for _, c := range a.cached {
		whole.Add(&ir.Decl{Var: c.local, Init: ir.Use(c.variable)})
		if !c.written {
			continue
		}
		now, before := ir.Use(c.local), ir.Use(whole.Let("before", ir.Use(c.local)))
		changed := ir.Compare(ir.Ne, now, before)
		if ir.IsReal(now.Type()) {
			sign := func(e ir.Expr) ir.Expr {
				return ir.Truth(&ir.Intrinsic{Name: "signbit", Args: []ir.Expr{e}, T: ir.Int})
			}
			changed = ir.Logical(ir.Or, changed, ir.Compare(ir.Ne, sign(now), sign(before)))
		}
		after.When(changed).Set(ir.Use(c.variable), now)
	}
	whole.Add(code.Stmts...)
	whole.Add(after.Stmts...)
	return whole
}

// section implements depend.Context.Section, and has the host pass the bounds that it gives out.
func (a *attributes) section(pointer *ir.Var) (from, to ir.Expr) {
	for _, param := range a.region.Params {
		edges, ok := a.region.Sections[param.Host]
		if param.Var != pointer || !ok {
			continue
		}
		if !a.sections.Has(pointer) {
			a.sections.Add(pointer)
			a.add(&ir.Param{Var: edges[0], Host: edges[0]})
			a.add(&ir.Param{Var: edges[1], Host: edges[1]})
		}
		return ir.Use(edges[0]), ir.Use(edges[1])
	}
	return nil, nil
}
