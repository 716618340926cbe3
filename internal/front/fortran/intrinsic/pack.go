package intrinsic

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// pack and unpack count the selected elements as they go, so each is a sequential loop that fills a temporary.

func definePacking() {
	define("pack", "array mask ?vector", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.pack(args[0], lb.code.Need(args[1], syntax.Logical), args[2])
	})
	define("unpack", "vector mask field", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.unpack(args[0], lb.code.Need(args[1], syntax.Logical), args[2])
	})
}

func (lb *Library) pack(array, mask, vector *sema.Value) *sema.Value {
	if array.Rank() == 0 || mask.Rank() != 0 && mask.Rank() != array.Rank() || vector != nil && vector.Rank() != 1 {
		lb.Fail("the ranks of the arguments do not conform")
	}
	t := array.DataType
	padded := arith.Zero
	if vector != nil {
		padded = lb.sizeIfPresent(vector)
	}
	// The room does not depend on the mask, so that it is known ahead of a kernel.
	room := ir.Arith(ir.Max, lb.code.Size(array), padded)
	packed := lb.code.Temporary("packed", t, []sema.Dimension{{Extent: room}})
	count := lb.code.Accumulator("count", arith.Zero)
	lb.code.Each(lb.code.Extents(array), func(index []ir.Expr) {
		lb.code.When(arith.AsTest(mask.At(index[:mask.Rank()])), func() {
			lb.code.Store(t, packed.At([]ir.Expr{count}), t, array.At(index))
			lb.code.Set(count, arith.Plus(count, arith.One))
		})
	})
	if vector != nil {
		rest := sema.Dimension{Extent: lb.code.Hold(arith.Minus(padded, count))}
		lb.code.Each([]sema.Dimension{rest}, func(index []ir.Expr) {
			at := []ir.Expr{arith.Plus(count, index[0])}
			lb.code.Store(t, packed.At(at), vector.DataType, vector.At(at))
		})
	}
	length := lb.code.Hold(ir.Arith(ir.Max, count, padded))
	return &sema.Value{DataType: t, Dims: []sema.Dimension{{Lower: arith.One, Extent: length}}, At: packed.At}
}

// sizeIfPresent counts the elements of an optional argument, which has none if it is absent.
func (lb *Library) sizeIfPresent(v *sema.Value) ir.Expr {
	if v.Exists == nil {
		return lb.code.Size(v)
	}
	return lb.code.Hold(ir.Choose(v.Exists, lb.code.Size(v), arith.Zero))
}

func (lb *Library) unpack(vector, mask, field *sema.Value) *sema.Value {
	if vector.Rank() != 1 || mask.Rank() == 0 || field.Rank() != 0 && field.Rank() != mask.Rank() {
		lb.Fail("the ranks of the arguments do not conform")
	}
	t := vector.DataType
	unpacked := lb.code.Temporary("unpacked", t, lb.code.Extents(mask))
	count := lb.code.Accumulator("count", arith.Zero)
	lb.code.Each(unpacked.Dims, func(index []ir.Expr) {
		lb.code.Store(t, unpacked.At(index), field.DataType, field.At(index[:field.Rank()]))
		lb.code.When(arith.AsTest(mask.At(index)), func() {
			lb.code.Store(t, unpacked.At(index), t, vector.At([]ir.Expr{count}))
			lb.code.Set(count, arith.Plus(count, arith.One))
		})
	})
	return &sema.Value{DataType: t, Dims: sema.ShapeOf(unpacked.Dims), At: unpacked.At}
}
