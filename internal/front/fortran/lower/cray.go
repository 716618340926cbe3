package lower

import (
	"slices"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Cray pointer is an integer, and each use of its pointee reads that anew:
//
//	pointer (p, x); real :: x(n, *)
//	x(i, j) = 0                        becomes    ((float (*)[n])p)[j - 1][i - 1] = 0
//
// That holds where device code gives the pointer its value, which is then a device's address. A pointee that host code
// has pointed is an array of the host's like any other.

// pointee gives the value of a Cray pointee of the given shape.
func (lo *locals) pointee(e *syntax.Entity, dims []sema.Dimension, address ir.Expr) *sema.Value {
	lo.Unit.MixesTypes = true // one pool may hold arrays of several types in turn
	t := lo.Types.TypeOf(e)
	whole := sema.ArrayType(lo.Types.IRType(t), dims, false)
	if len(dims) == 0 {
		return sema.Variable(t, ir.Deref(ir.Cast(address, ir.PointerTo(whole))), nil)
	}
	v := sema.Variable(t, ir.Cast(address, ir.PointerTo(ir.ElemOf(whole))), dims)
	v.Whole = nil
	return v
}

// localPointee gives a pointee that a routine or a block construct declares.
func (lo *locals) localPointee(e *syntax.Entity) *sema.Value {
	asDummy := *e // whose last extent may be assumed
	asDummy.Attributes |= syntax.Dummy
	return lo.pointee(e, lo.declaredBounds(&asDummy, nil), lo.exprs.name(e.CrayPointer.Name).Expr())
}

// hostsPointee gives a pointee that host code declares, or nil unless the region points it.
func (lo *locals) hostsPointee(e *syntax.Entity, name string) *sema.Value {
	pointer := e.CrayPointer
	switch {
	case lo.routines.current != nil:
		lo.Refuse("'%s', a Cray pointee from outside its routine,", name)
	case lo.Names.Lookup(pointer.Name).Entity != pointer && lo.Names.Lookup(pointer.Name).Value == nil:
		lo.Refuse("'%s', a Cray pointee whose pointer has another name here,", name)
	case !lo.hostVars.Assigned[pointer.Name] && !lo.hostVars.Passed[pointer.Name]:
		return nil
	}
	h := lo.hostVars.Variable(e, hostvar.UsualForm)
	lo.hostVars.NoteName(e, name)
	return lo.pointee(e, slices.Clone(h.Dims), lo.exprs.name(pointer.Name).Expr())
}
