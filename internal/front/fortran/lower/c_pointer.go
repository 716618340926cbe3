package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// pointAtAddress lowers a call of c_f_pointer.
func (lo *locals) pointAtAddress(args []syntax.Arg) {
	address := syntax.Argument(args, 0, "cptr")
	object := syntax.Argument(args, 1, "fptr")
	shape := syntax.Argument(args, 2, "shape")
	if len(args) > 3 {
		lo.Refuse("'c_f_pointer' with lower bounds")
	}
	pointer := lo.pointable(object)
	if (shape == nil) != (pointer.Rank() == 0) {
		lo.Fail("'c_f_pointer' needs a shape for an array, and for nothing else")
	}
	var dims []sema.Dimension
	if shape != nil {
		extents := lo.code.Need(lo.exprs.expr(shape), syntax.Integer)
		if extents.Rank() != 1 {
			lo.Fail("this shape is no array of one dimension")
		}
		dims = slices.Repeat([]sema.Dimension{{Lower: arith.One}}, pointer.Rank())
		for d := range dims {
			extent := ir.Cast(extents.At([]ir.Expr{ir.LongConst(int64(d))}), ir.Long)
			dims[d].Extent = lo.code.Hold(ir.Arith(ir.Max, extent, arith.Zero))
		}
	}
	t := pointer.DataType
	t.Class = false
	target := lo.code.AtAddress(t, lo.code.AddressIn(lo.exprs.scalarOf(address)), dims)
	lo.code.Aim(pointer, target, target.Dims)
}
