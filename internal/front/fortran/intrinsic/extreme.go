package intrinsic

import (
	"fmt"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The reductions here give NaNs, infinities and very large or small numbers the meaning that gfortran does. Each is
// still one loop of plain reductions, so it runs on threads and in vectors.

// extremeReal lowers maxval or minval. NaNs are skipped unless there is nothing else, and no elements give huge:
//
//	high = -inf; low = +inf
//	do: high = max(a(i), high); low = min(a(i), low)    ! a NaN changes neither
//	maxval = high >= low ? high : size(a) > 0 ? NaN : -huge
func (lb *Library) extremeReal(name string, op ir.Op, array, dim, mask *sema.Value) *sema.Value {
	t := lb.Types.IRType(array.DataType)
	opposite := ir.Min
	reaches := ir.Ge
	ifEmpty := ir.Apply(ir.Neg, lb.huge(array))
	if op == ir.Min {
		opposite = ir.Max
		reaches = ir.Le
		ifEmpty = lb.huge(array)
	}
	r := totals{name: name, ops: []ir.Op{op, opposite}, types: []ir.Type{t, t}}
	if mask != nil { // a third value tells whether it selected anything
		r.ops = append(r.ops, ir.Max)
		r.types = append(r.types, t)
	}
	r.terms = func(element ir.Expr) []ir.Expr {
		x := lb.code.Share(element)
		return []ir.Expr{x, x, ir.Number(1, t)}[:len(r.ops)]
	}
	r.finish = func(values []ir.Expr) ir.Expr {
		hasElements := lb.code.Size(array)
		if mask != nil {
			hasElements = ir.Compare(ir.Gt, values[2], ir.Number(0, t))
		} else if dim != nil && array.Rank() > 1 {
			hasElements = array.Dims[lb.dimensionNumber(dim, array.Rank())].Extent
		}
		best := lb.code.Share(values[0])
		return ir.Choose(ir.Compare(reaches, best, values[1]), best,
			ir.Choose(hasElements, build.NotANumber(t), ifEmpty))
	}
	return lb.accumulate(r, array, dim, mask)
}

// scaling holds the powers of two with which norm2 keeps squares in range. Numbers beyond large are multiplied by
// down, and those within small by up. That changes no digit.
type scaling struct{ large, small, down, up, unit ir.Expr }

func (lb *Library) scalingFor(v *sema.Value) scaling {
	power := func(n int) ir.Expr { return lb.code.RealConstant(fmt.Sprint("0x1p", n), v.DataType) }
	// Of 32 steps to the largest exponent, a square takes at most 22, and leaves 10 for the sum. The least
	// subnormal number is 38 steps down.
	step := lb.modelOf(v).maxExponent / 32
	return scaling{power(11 * step), power(-11 * step), power(-21 * step), power(21 * step), power(0)}
}

// norm lowers norm2, by Blue's algorithm: large, middling and small elements each have a sum of scaled squares.
func (lb *Library) norm(array, dim *sema.Value) *sema.Value {
	if lb.Options.Reassociates { // the C compiler would multiply the factors with each other, and overflow
		sum := lb.reduceArray("norm2", ir.Add,
			lb.code.Binary("**", array, sema.Scalar(sema.IndexType, ir.LongConst(2))), dim, nil)
		return intrinsics["sqrt"].lower(lb, []*sema.Value{sum})
	} else if array.Rank() > 0 && lb.isFew(array, dim, nil) {
		return lb.shortNorm(array)
	}
	t := lb.Types.IRType(array.DataType)
	s := lb.scalingFor(array)
	nothing := ir.Number(0, t)
	r := totals{name: "norm2", ops: []ir.Op{ir.Add, ir.Add, ir.Add}, types: []ir.Type{t, t, t}}
	r.terms = func(element ir.Expr) []ir.Expr {
		x := lb.code.Share(lb.magnitude(array.DataType, element))
		isLarge := ir.Compare(ir.Gt, x, s.large)
		isSmall := ir.Compare(ir.Lt, x, s.small)
		square := lb.code.Share(lb.code.Product(arith.Times(x, s.factorFor(x)), 2))
		return []ir.Expr{
			ir.Choose(isLarge, square, nothing),
			ir.Choose(ir.Logical(ir.Or, isLarge, isSmall), nothing, square),
			ir.Choose(isSmall, square, nothing),
		}
	}
	r.finish = func(sums []ir.Expr) ir.Expr {
		large := sums[0]
		middling := sums[1]
		small := sums[2]
		hasLarge := ir.Compare(ir.Gt, large, nothing)
		onlySmall := ir.Compare(ir.Lt, middling, s.small)
		factor := lb.code.Hold(ir.Choose(hasLarge, s.down, ir.Choose(onlySmall, s.up, s.unit)))
		scaled := ir.Choose(hasLarge, large, ir.Choose(onlySmall, small, nothing))
		sum := arith.Plus(scaled, arith.Times(arith.Times(middling, factor), factor))
		return ir.Arith(ir.Div, lb.code.Maths(prim.Sqrt, array.DataType, sum), factor)
	}
	return lb.accumulate(r, array, dim, nil)
}

func (s scaling) factorFor(size ir.Expr) ir.Expr {
	unlessLarge := ir.Choose(ir.Compare(ir.Lt, size, s.small), s.up, s.unit)
	return ir.Choose(ir.Compare(ir.Gt, size, s.large), s.down, unlessLarge)
}

// shortNorm scales a few elements alike, which is less work. It suits the length of a vector in an inner loop.
func (lb *Library) shortNorm(array *sema.Value) *sema.Value {
	t := array.DataType
	s := lb.scalingFor(array)
	elements := lb.code.ElementsOf(array)
	largest := ir.Number(0, lb.Types.IRType(t))
	for i := range elements {
		elements[i] = lb.code.Share(elements[i])
		largest = ir.Arith(ir.Max, lb.magnitude(t, elements[i]), largest)
	}
	largest = lb.code.Share(largest)
	factor := lb.code.Share(s.factorFor(largest))
	sum := ir.Number(0, lb.Types.IRType(t))
	for _, x := range elements {
		sum = arith.Plus(sum, lb.code.Product(arith.Times(x, factor), 2))
	}
	s.down, s.up = s.up, s.down // to undo the scaling with no division
	return sema.Scalar(t, arith.Times(lb.code.Maths(prim.Sqrt, t, sum), s.factorFor(largest)))
}
