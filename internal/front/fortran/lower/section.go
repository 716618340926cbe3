package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// triplet evaluates start:end:step, of which step may be nil.
func (ex *expressions) triplet(first, last, by syntax.Expr) (start, step, trips ir.Expr) {
	start = ex.code.Steady(ex.index(first))
	step = arith.One
	end := ex.index(last)
	if by != nil {
		step = ex.code.Steady(ex.index(by))
	}
	return start, step, ex.code.Steady(arith.TripCount(start, end, step))
}

// section applies subscripts, triplets and vector subscripts.
func (ex *expressions) section(v *sema.Value, args []syntax.Arg) *sema.Value {
	if len(args) != v.Rank() {
		ex.Fail("this array has %d dimensions, not %d", v.Rank(), len(args))
	}
	// Each function gives one subscript from the result's next index, if it takes one.
	type subscript struct {
		takes bool
		of    func(ir.Expr) ir.Expr
	}
	subscripts := make([]subscript, len(args))
	result := &sema.Value{DataType: v.DataType, IsVariable: v.IsVariable}
	isArray := slices.ContainsFunc(args, isRange)
	for d, arg := range args {
		dim := v.Dims[d]
		if r, ok := arg.Value.(*syntax.Range); ok {
			offset, step, extent := ex.rangeIn(dim, r)
			own := sema.Dimension{Lower: arith.One, Extent: extent, Uneven: dim.Uneven}
			if dim.Stride != nil {
				own.Stride = arith.Times(dim.Stride, step)
			}
			result.Dims = append(result.Dims, own)
			subscripts[d] = subscript{true, func(k ir.Expr) ir.Expr { return arith.Plus(offset, arith.Times(k, step)) }}
		} else if given := ex.expr(arg.Value); given.Rank() == 0 {
			i := arith.Minus(ex.code.AsIndex(given), dim.Lower)
			if isArray || ex.code.Pinning {
				i = ex.code.Steady(i)
			}
			subscripts[d] = subscript{false, func(ir.Expr) ir.Expr { return i }}
		} else if given.Rank() == 1 && given.Base == syntax.Integer {
			if ex.assigning && ex.code.MayAlter(v, given) {
				given = ex.code.Stored(given)
			}
			result.Dims = append(result.Dims, ex.code.Extents(given)...)
			subscripts[d] = subscript{true, func(k ir.Expr) ir.Expr {
				return arith.Minus(ir.Cast(given.At([]ir.Expr{k}), ir.Long), dim.Lower)
			}}
		} else {
			ex.Fail("'%s' cannot be a subscript", syntax.Format(arg.Value))
		}
	}
	result.At = func(index []ir.Expr) ir.Expr {
		inner := make([]ir.Expr, len(subscripts))
		for d, s := range subscripts {
			if s.takes {
				inner[d] = s.of(index[0])
				index = index[1:]
			} else {
				inner[d] = s.of(nil)
			}
		}
		return v.At(inner)
	}
	if result.Rank() == 0 {
		element := result.Expr()
		result.At = func([]ir.Expr) ir.Expr { return element }
	}
	return result
}

// rangeIn evaluates a triplet in one dimension, and gives its start counted from 0.
func (ex *expressions) rangeIn(dim sema.Dimension, r *syntax.Range) (offset, step, extent ir.Expr) {
	if r.High == nil && dim.Extent == nil {
		ex.Fail("the last dimension of an assumed-size array needs an upper bound")
	} else if r.Low == nil && r.High == nil && r.Step == nil {
		return arith.Zero, arith.One, dim.Extent
	}
	start := dim.Lower
	step = arith.One
	offset = arith.Zero
	if r.Low != nil {
		start = ex.code.Steady(ex.index(r.Low))
		offset = arith.Minus(start, dim.Lower)
	}
	if r.Step != nil {
		step = ex.code.Steady(ex.index(r.Step))
	}
	if r.High == nil {
		return offset, step, arith.TripCount(offset, arith.Minus(dim.Extent, arith.One), step)
	}
	return offset, step, ex.code.Steady(arith.TripCount(start, ex.index(r.High), step))
}

// sectionOfParts subscripts an array component of an array's elements, as in a(:)%x(2).
func (ex *expressions) sectionOfParts(v *sema.Value, args []syntax.Arg) *sema.Value {
	outer := v.Rank() - v.OwnRank
	own := &sema.Value{DataType: v.DataType, Dims: v.Dims[outer:]}
	var inner []ir.Expr
	own.At = func(index []ir.Expr) ir.Expr {
		inner = index
		return arith.Zero
	}
	if ex.section(own, args).Rank() > 0 {
		ex.Fail("two parts of this designator are arrays")
	}
	return &sema.Value{
		DataType:   v.DataType,
		Dims:       v.Dims[:outer],
		IsVariable: v.IsVariable,
		At:         func(index []ir.Expr) ir.Expr { return v.At(slices.Concat(index, inner)) },
	}
}

func (ex *expressions) substring(v *sema.Value, r *syntax.Range) *sema.Value {
	low := arith.One
	high := ex.code.LengthOf(v.DataType)
	if r.Low != nil {
		low = ex.index(r.Low)
	}
	if r.High != nil {
		high = ex.index(r.High)
	}
	t := ex.code.PartType(v.DataType, countFrom(low, high))
	offset := ex.code.Steady(arith.Minus(low, arith.One))
	return &sema.Value{DataType: t, Dims: sema.ShapeOf(v.Dims), IsVariable: v.IsVariable,
		At: func(index []ir.Expr) ir.Expr { return ex.code.Part(v.At(index), offset, t) }}
}

// countFrom gives high - low + 1, which is a constant for bounds such as i:i+2.
func countFrom(low, high ir.Expr) ir.Expr {
	lowRest, lowConstant := splitConstant(low)
	highRest, highConstant := splitConstant(high)
	if ir.Equal(lowRest, highRest) {
		return ir.LongConst(highConstant - lowConstant + 1)
	}
	return arith.Plus(arith.Minus(high, low), arith.One)
}

// splitConstant takes from an index the constant that it adds last.
func splitConstant(index ir.Expr) (rest ir.Expr, constant int64) {
	if c, ok := index.(*ir.Convert); ok && ir.IsInteger(c.X.Type()) {
		index = c.X
	}
	sum, ok := index.(*ir.Binary)
	if !ok {
		return index, 0
	}
	n, fixed := ir.ConstOf(sum.Y)
	switch {
	case fixed && sum.Op == ir.Add:
		return sum.X, n
	case fixed && sum.Op == ir.Sub:
		return sum.X, -n
	}
	return index, 0
}

func isRange(arg syntax.Arg) bool {
	_, is := arg.Value.(*syntax.Range)
	return is
}
