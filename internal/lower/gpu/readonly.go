package gpu

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// origins tells which variable from outside a kernel its pointers lead into.
type origins struct {
	outside  func(*ir.Var) bool
	derived  map[*ir.Var]*ir.Var // for the kernel's own pointers that are set only once
	assigned *ir.VarSet
}

// ofPlace gives the object that holds a place, or the pointer through which it is reached; or nil.
func (o *origins) ofPlace(place ir.Expr) *ir.Var {
	whole := ir.Outermost(place)
	if element, ok := whole.(*ir.Index); ok {
		return o.ofPointer(element.X)
	}
	return ir.VarOf(whole)
}

func (o *origins) ofPointer(e ir.Expr) *ir.Var {
	switch e := e.(type) {
	case *ir.Ref:
		if !o.outside(e.Var) || o.assigned.Has(e.Var) {
			return o.derived[e.Var]
		}
		return e.Var
	case *ir.AddressOf:
		return o.ofPlace(e.X)
	case *ir.Convert:
		if ir.IsPointer(e.X.Type()) {
			return o.ofPointer(e.X)
		}
	}
	return nil
}

// readOnlyIn returns the test for the places that a spread loop provably does not write.
func (r *region) readOnlyIn(s *spread) func(place ir.Expr) bool {
	loop := s.nest[0]
	free := ir.Free(loop)
	writable := ir.Writable(loop)
	isOutside := func(v *ir.Var) bool { return free.Has(v) && !r.stored.Has(v) }
	o := &origins{derived: map[*ir.Var]*ir.Var{}, assigned: writable, outside: isOutside}
	ir.Each(loop, func(decl *ir.Decl) {
		if decl.Init != nil && ir.IsPointer(decl.Var.Type) && !writable.Has(decl.Var) {
			o.derived[decl.Var] = o.ofPointer(decl.Init)
		}
	})

	var written []*ir.Var // nil stands for anything
	ir.Each(loop, func(s ir.Stmt) {
		if target := ir.StoredBy(s); target != nil {
			if v := ir.VarOf(ir.Outermost(*target)); v == nil || r.stored.Has(v) {
				written = append(written, o.ofPlace(*target))
			}
		} else if call, ok := s.(*ir.Call); ok {
			written = append(written, o.writtenBy(call)...)
		}
	})
	// What analysis proved about a loop includes that its arrays do not overlap those that it writes.
	proved := s.plan.Redundant == nil && loop.Var.Storage != ir.Temporary && asked(loop).Mode != ir.Independent
	// Only a pointer that the region is handed keeps its promises for as long as the kernel runs.
	dataOf := func(v *ir.Var) storage.Object {
		if ir.IsPointer(v.Type) && !r.parameters.Has(v) {
			return storage.Object{}
		}
		return storage.DataOf(v)
	}
	copied := slices.Concat(s.plan.Private, s.plan.FirstPrivate, s.delivered())
	return func(place ir.Expr) bool {
		v := o.ofPlace(place)
		isUnstoredVariable := ir.VarOf(ir.Outermost(place)) != nil && !r.stored.Has(ir.RootOf(place))
		if v == nil || !free.Has(v) || slices.Contains(copied, v) || isUnstoredVariable {
			return false
		}
		return !slices.ContainsFunc(written, func(w *ir.Var) bool {
			isRival := free.Has(w) && !slices.Contains(copied, w) && !proved
			return w == nil || w == v || isRival && storage.MayOverlap(dataOf(v), dataOf(w))
		})
	}
}

// writtenBy lists what a call may write.
func (o *origins) writtenBy(call *ir.Call) []*ir.Var {
	if call.Func == nil || call.Func.Body == nil && !call.Func.Builtin {
		return []*ir.Var{nil}
	}
	var written []*ir.Var
	for _, arg := range call.Args {
		if t := arg.Type(); ir.IsPointer(t) && !ir.HoldsPointers(ir.ElemOf(t)) && ir.ElemOf(t) != ir.Void {
			written = append(written, o.ofPointer(arg))
		} else if ir.HoldsPointers(t) {
			written = append(written, nil)
		}
	}
	return written
}

// markReadOnly marks the loads of numbers that can go through the read-only cache.
func markReadOnly(code *ir.Block, isReadOnly func(ir.Expr) bool) {
	ir.Each(code, func(s ir.Stmt) {
		mapOwnLoads(s, func(place ir.Expr) ir.Expr {
			t := place.Type()
			isPlainNumber := (ir.IsInteger(t) || ir.IsReal(t)) && !isForeign(t)
			isVolatile := ir.QualsOf(place)&(ir.Volatile|ir.AtomicQual) != 0
			if !isPlainNumber || isVolatile || !isPlainlyAligned(place) || !isReadOnly(place) {
				return place
			}
			return ir.Invoke(prim.ReadOnly, t, ir.Address(place))
		})
	})
}

func isPlainlyAligned(place ir.Expr) bool {
	for ; place != nil; place = ir.Container(place) {
		if m, ok := place.(*ir.Member); ok {
			record := m.X.Type().(*ir.Struct)
			if m.Field.BitField || m.Field.Packed || record.Packed || record.MaxAlign > 0 {
				return false
			}
		}
	}
	return true
}

// unmarkReadOnly makes those loads plain again.
func unmarkReadOnly(code *ir.Block) {
	var plain ir.Replacer
	plain = func(e ir.Expr) ir.Expr {
		if ir.IsIntrinsic(e, prim.ReadOnly) {
			return ir.Deref(ir.Replace(e.(*ir.Intrinsic).Args[0], plain))
		}
		return nil
	}
	ir.Rewrite(code, plain)
}
