package intrinsic

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func defineRearrangements() {
	define("transpose", "matrix", func(lb *Library, args []*sema.Value) *sema.Value {
		m := args[0]
		if m.Rank() != 2 {
			lb.Fail("'transpose' needs a matrix")
		}
		shape := lb.code.Extents(m)
		return &sema.Value{
			DataType: m.DataType,
			Dims:     []sema.Dimension{shape[1], shape[0]},
			At:       func(i []ir.Expr) ir.Expr { return m.At([]ir.Expr{i[1], i[0]}) },
		}
	})
	define("spread", "source dim ncopies", func(lb *Library, args []*sema.Value) *sema.Value {
		source := args[0]
		d := lb.dimensionNumber(args[1], args[0].Rank()+1)
		copies := sema.Dimension{
			Lower:  arith.One,
			Extent: lb.code.Steady(ir.Arith(ir.Max, lb.code.AsIndex(args[2]), arith.Zero)),
		}
		return &sema.Value{DataType: source.DataType, Dims: slices.Insert(lb.code.Extents(source), d, copies),
			At: func(index []ir.Expr) ir.Expr {
				return source.At(slices.Delete(slices.Clone(index), d, d+1))
			}}
	})
	define("reshape", "source shape ?pad order", func(lb *Library, args []*sema.Value) *sema.Value {
		var dims []sema.Dimension
		for _, extent := range lb.code.ElementsOf(lb.code.Need(args[1], syntax.Integer)) {
			dims = append(dims, sema.Dimension{Lower: arith.One, Extent: lb.code.Hold(ir.Cast(extent, ir.Long))})
		}
		source := args[0]
		if args[2] != nil {
			source = lb.padded(source, args[2])
		}
		if args[3] != nil {
			return lb.reordered(source, dims, lb.code.Need(args[3], syntax.Integer))
		}
		return lb.code.Reshaped(source, dims)
	})
	definePacking()
	define("cshift", "array shift ?dim", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.shifted(args[0], args[1], args[2], nil)
	})
	define("eoshift", "array shift ?boundary dim", func(lb *Library, args []*sema.Value) *sema.Value {
		t := args[0].DataType
		if t.Base > syntax.Logical {
			lb.Refuse("'eoshift' of %s", t)
		}
		boundary := lb.code.OrIfOmitted(args[2], sema.Scalar(t, ir.Number(0, lb.Types.IRType(t))))
		return lb.shifted(args[0], args[1], args[3], lb.code.Converted(boundary, t))
	})
}

// padded gives a vector with no end: the elements of a source, and then those of a pad again and again.
func (lb *Library) padded(source, pad *sema.Value) *sema.Value {
	t := source.DataType
	size := lb.code.Hold(lb.code.Size(source))
	period := lb.code.Hold(lb.code.Size(pad))
	endless := make([]sema.Dimension, 1)
	return &sema.Value{DataType: t, Dims: endless, At: func(index []ir.Expr) ir.Expr {
		n := lb.code.Share(index[0])
		element := lb.code.Temporary("element", t, nil).Expr()
		take := func(from *sema.Value, n ir.Expr) {
			lb.code.Store(t, element, from.DataType, lb.code.Reshaped(from, endless).At([]ir.Expr{n}))
		}
		lb.code.When(ir.Compare(ir.Lt, n, size), func() { take(source, n) })
		lb.code.When(ir.Compare(ir.Ge, n, size), func() { take(pad, ir.Arith(ir.Rem, arith.Minus(n, size), period)) })
		return element
	}}
}

// reordered fills a shape with a source's elements, so that the dimension order(1) varies fastest, and so on.
func (lb *Library) reordered(source *sema.Value, dims []sema.Dimension, order *sema.Value) *sema.Value {
	if order.Rank() != 1 {
		lb.Fail("'order' must be a vector")
	}
	var extents, numbers []ir.Expr
	for _, d := range dims {
		extents = append(extents, d.Extent)
	}
	var permuted []sema.Dimension
	for k := range dims {
		number := ir.LongConst(int64(k))
		given := arith.Minus(ir.Cast(order.At([]ir.Expr{number}), ir.Long), arith.One)
		if order.Exists != nil {
			given = ir.Choose(order.Exists, given, number)
		}
		numbers = append(numbers, lb.code.Hold(given))
		permuted = append(permuted, sema.Dimension{Extent: lb.code.Hold(nth(extents, numbers[k]))})
	}
	filled := lb.code.Reshaped(source, permuted)
	return &sema.Value{DataType: source.DataType, Dims: dims, At: func(index []ir.Expr) ir.Expr {
		var turned []ir.Expr
		for _, number := range numbers {
			turned = append(turned, nth(index, number))
		}
		return filled.At(turned)
	}}
}

// shifted moves an array along one dimension: around, or with a boundary off its end.
func (lb *Library) shifted(array, by, dim, boundary *sema.Value) *sema.Value {
	d := lb.dimensionNumber(dim, array.Rank())
	for _, v := range []*sema.Value{by, boundary} {
		if array.Rank() == 0 || v != nil && v.Rank() != 0 && v.Rank() != array.Rank()-1 {
			lb.Fail("the arguments of this shift do not conform")
		}
	}
	shape := lb.code.Extents(array)
	return &sema.Value{DataType: array.DataType, Dims: shape, At: func(index []ir.Expr) ir.Expr {
		rest := slices.Delete(slices.Clone(index), d, d+1)
		from := slices.Clone(index)
		n := shape[d].Extent
		count := ir.Cast(lb.code.Need(by, syntax.Integer).At(rest[:by.Rank()]), ir.Long)
		if boundary == nil {
			from[d] = ir.Arith(ir.Rem, arith.Plus(arith.Plus(index[d], ir.Arith(ir.Rem, count, n)), n), n)
			return array.At(from)
		}
		from[d] = lb.code.Share(arith.Plus(index[d], count))
		element := lb.code.Accumulator("element", boundary.At(rest[:boundary.Rank()]))
		lb.code.When(ir.Logical(ir.And, ir.Compare(ir.Ge, from[d], arith.Zero), ir.Compare(ir.Lt, from[d], n)), func() {
			lb.code.Set(element, array.At(from))
		})
		return element
	}}
}
