package build

import (
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// An absent optional argument may be passed on, to an intrinsic or an elemental procedure too. It then counts as
// left out, and nothing of it may be read:
//
//	sum(a, mask=wet)    becomes    if (present(wet) ? wet(i) : .true.) total = total + a(i)

// OrIfOmitted gives an intrinsic's optional argument, with a scalar in its place where it is left out or absent.
func (bd *Builder) OrIfOmitted(v, otherwise *sema.Value) *sema.Value {
	if v == nil {
		return otherwise
	} else if v.Present == nil {
		return v
	}
	return bd.orIfMissing(v, otherwise)
}

func (bd *Builder) orIfMissing(v, otherwise *sema.Value) *sema.Value {
	substitute := bd.Convert(otherwise.Expr(), otherwise.DataType, v.DataType)
	return &sema.Value{DataType: v.DataType, Dims: sema.ShapeOf(v.Dims), At: func(index []ir.Expr) ir.Expr {
		return ir.Choose(v.Exists, v.At(index), substitute)
	}}
}

// Selection gives an intrinsic's mask, which selects everything if it is absent, not allocated or not associated.
func (bd *Builder) Selection(mask *sema.Value) *sema.Value {
	if bd.Need(mask, syntax.Logical).Exists == nil {
		return mask
	}
	return bd.orIfMissing(mask, sema.Scalar(mask.DataType, ir.Number(1, bd.Types.IRType(mask.DataType))))
}

// UnlessAbsent gives an element whose address is null unless its array exists. A test of nil always holds.
func UnlessAbsent(element *sema.Value, exists ir.Expr) *sema.Value {
	if exists == nil {
		return element
	}
	address := sema.AddressOf(element)
	guarded := sema.Variable(element.DataType, ir.Deref(ir.Choose(exists, address, ir.Number(0, address.Type()))), nil)
	guarded.Exists = exists
	return guarded
}

// PresentShape gives the shape of some conformable arrays, from one that is not absent.
func (bd *Builder) PresentShape(arrays []*sema.Value) []sema.Dimension {
	if sure := slices.IndexFunc(arrays, func(v *sema.Value) bool { return v.Exists == nil }); sure >= 0 {
		return bd.Extents(arrays[sure])
	}
	shape := bd.Extents(arrays[0])
	if len(arrays) == 1 || arrays[1].Rank() != len(shape) {
		return shape
	}
	for d, other := range bd.PresentShape(arrays[1:]) {
		shape[d].Extent = bd.Hold(ir.Choose(arrays[0].Exists, shape[d].Extent, other.Extent))
	}
	return shape
}
