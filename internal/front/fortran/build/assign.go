package build

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Need checks an argument's type.
func (bd *Builder) Need(v *sema.Value, bases ...syntax.Base) *sema.Value {
	if !slices.Contains(bases, v.Base) {
		bd.Fail("a value of the type %s cannot stand here", v.DataType)
	}
	return v
}

// AsIndex gives a scalar number as a Long.
func (bd *Builder) AsIndex(v *sema.Value) ir.Expr {
	if v.Base > syntax.Real || v.Rank() > 0 {
		bd.Fail("an integer is needed here, not %s", v.DataType)
	}
	return ir.Cast(v.Expr(), ir.Long)
}

// Convert gives a number or a logical another type.
func (bd *Builder) Convert(e ir.Expr, from, to sema.DataType) ir.Expr {
	switch {
	case from.SameAs(to) && from.Base != syntax.Logical:
		return e
	case from.Base > syntax.Logical || to.Base > syntax.Logical:
		bd.Fail("%s cannot be converted to %s", from, to)
	case to.Base == syntax.Logical && from.Base != syntax.Logical:
		e = ir.Truth(e)
	}
	return ir.Cast(e, bd.Types.IRType(to))
}

// Converted is Convert for each element of a value.
func (bd *Builder) Converted(v *sema.Value, to sema.DataType) *sema.Value {
	if v.IsBOZ {
		v = bd.fromBits(v, to)
	}
	return bd.Elementwise(to, func(x ...ir.Expr) ir.Expr { return bd.Convert(x[0], v.DataType, to) }, v)
}

// Fitted gives a scalar as an assignment to another type would leave it: a string is cut or padded.
func (bd *Builder) Fitted(v *sema.Value, to sema.DataType) *sema.Value {
	if to.Base != syntax.Character || to.Length == v.Length && to.Length >= 0 {
		return bd.Converted(v, to)
	}
	own := bd.Temporary("text", to, nil)
	bd.Assign(own, v, nil)
	return sema.Scalar(to, own.Expr())
}

// Store emits an intrinsic assignment of one element.
func (bd *Builder) Store(to sema.DataType, target ir.Expr, from sema.DataType, e ir.Expr) {
	switch {
	case to.Base == syntax.Character && from.Base == syntax.Character:
		bd.StoreText(target, e)
	case to.Base == syntax.Derived && to.Derived.OwnsMemory():
		bd.Refuse("assigning a %s, which has allocatable components,", to)
	default:
		bd.Set(target, bd.Convert(e, from, to))
	}
}

// Assign stores a value where a mask, which may be nil, holds. All of it is read before any is stored.
func (bd *Builder) Assign(target, given, mask *sema.Value) {
	if given.IsBOZ {
		given = bd.Converted(given, target.DataType)
	}
	if given.Rank() > 0 && given.Rank() != target.Rank() || mask != nil && mask.Rank() != target.Rank() {
		bd.Fail("the two sides of this assignment have different ranks")
	} else if given.Rank() == 0 && target.Rank() > 0 {
		given = sema.Scalar(given.DataType, bd.Share(given.Expr()))
	}
	shape := bd.Extents(target)
	copyInto := func(to, from, mask *sema.Value) *ir.Block {
		return bd.Capture(func() {
			bd.Each(shape, func(index []ir.Expr) {
				var holds ir.Expr
				if mask != nil {
					holds = arith.AsTest(mask.At(index))
				}
				bd.When(holds, func() {
					e := from.At(index[:from.Rank()])
					bd.Store(to.DataType, to.At(index), from.DataType, e)
				})
			})
		})
	}
	if direct := copyInto(target, given, mask); shape == nil || !bd.MayOverlap(direct) {
		bd.Block.Add(direct.Stmts...)
		return
	}
	bd.Block.Add(bd.Capture(func() {
		if mask != nil {
			mask = bd.Stored(mask)
		}
		temporary := bd.Temporary("temporary", given.DataType, shape)
		bd.Block.Add(copyInto(temporary, given, mask).Stmts...)
		bd.Block.Add(copyInto(target, temporary, mask).Stmts...)
	}))
}
