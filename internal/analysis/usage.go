package analysis

import "gangway/internal/ir"

// usage is what a region's code does with its variables, on any device.
type usage struct {
	code                                    *ir.Block
	outer                                   []*ir.Var
	assigned, addressed, reduced, inCallees *ir.VarSet
	atomic, liveIn                          ir.VarSet
	// changedByCallees holds those of inCallees that a routine may write.
	changedByCallees ir.VarSet
	neededAfter      func(*ir.Var) bool
	// callsUnseen is set when a routine in another file runs.
	callsUnseen bool
	// pointedAt holds the types of the scalars that the code may reach through a pointer.
	pointedAt map[ir.Type]bool
}

func usageOf(variants []*variant, neededAfter func(*ir.Var) bool) *usage {
	code, r := wholeOf(variants), variants[0].region
	u := &usage{
		code: code, outer: freeVars(code).List, assigned: ir.Assigned(code), addressed: ir.Addressed(code),
		inCallees: calleeGlobals(code), neededAfter: neededAfter, pointedAt: map[ir.Type]bool{},
	}
	var mayBeEvident func(*ir.Var) bool
	if r.Site.Directive == ir.Parallel {
		mayBeEvident = func(v *ir.Var) bool { return !u.inCallees.Has(v) }
	}
	u.reduced = outerReductions(code, mayBeEvident)
	for _, reduction := range r.Reductions {
		u.reduced.Add(ir.VarOf(reduction.Place))
	}
	for _, v := range u.inCallees.List {
		if variants[0].changedByRoutines.Has(v) {
			u.changedByCallees.Add(v)
		}
	}
	for _, v := range variants {
		live := liveAtEntry(v.whole(), u.outer)
		for _, x := range u.outer {
			if live(x) {
				u.liveIn.Add(x)
			}
		}
	}
	ir.Each(code, func(s *ir.Atomic) { u.atomic.Add(ir.VarOf(s.Target)) })
	ir.Each(code, u.noteCall)
	// A pointer to a lone scalar is only ever used with no subscript.
	ir.EachExpr(code, func(e ir.Expr) {
		if element, ok := e.(*ir.Index); ok && ir.IsPointer(element.X.Type()) && ir.IsConst(element.I, 0) {
			u.pointedAt[e.Type()] = true
		}
	})
	return u
}

func (u *usage) noteCall(call *ir.Call) {
	u.callsUnseen = u.callsUnseen || call.Func == nil || call.Func.Body == nil && call.Func.Routine != nil
	for _, arg := range call.Args {
		if _, isOffset := ir.Unconverted(arg).(*ir.AddressOf); !isOffset && ir.IsPointer(arg.Type()) {
			u.pointedAt[ir.ElemOf(ir.Unconverted(arg).Type())] = true
		}
	}
}

func (u *usage) changes(v *ir.Var) bool { return u.assigned.Has(v) || u.addressed.Has(v) }

// reachable reports whether the code may get at a scalar other than by naming it.
func (u *usage) reachable(v *ir.Var) bool {
	global := v.Storage == ir.Global
	if u.addressed.Has(v) || global && u.callsUnseen || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 {
		return true
	}
	return !u.reduced.Has(v) && (u.inCallees.Has(v) || (global || v.Escapes) && u.pointedAt[v.Type])
}

func wholeOf(variants []*variant) *ir.Block {
	code := ir.NewBlock()
	for _, v := range variants {
		code.Add(v.whole())
	}
	return code
}
