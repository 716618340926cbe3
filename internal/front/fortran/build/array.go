package build

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// Extents gives the shape of a value, which must be known.
func (bd *Builder) Extents(v *sema.Value) []sema.Dimension {
	if v.Rank() > 0 && v.Dims[v.Rank()-1].Extent == nil {
		bd.Fail("the size of an assumed-size array is not known")
	}
	return sema.ShapeOf(v.Dims)
}

// Size counts the elements of a value.
func (bd *Builder) Size(v *sema.Value) ir.Expr {
	count := arith.One
	for _, d := range bd.Extents(v) {
		count = arith.Times(count, d.Extent)
	}
	return count
}

// Elementwise applies f to the elements of some conformable operands.
func (bd *Builder) Elementwise(result sema.DataType, f func(x ...ir.Expr) ir.Expr,
	operands ...*sema.Value) *sema.Value {
	operands = slices.Clone(operands) // elements are made later, when the caller may have changed its list
	var dims []sema.Dimension
	for _, v := range operands {
		if v.Rank() > 0 && dims != nil && v.Rank() != len(dims) {
			bd.Fail("these arrays have different ranks")
		} else if v.Rank() > 0 && (dims == nil || !arith.HasVariables(bd.Size(v))) {
			dims = bd.Extents(v)
		}
	}
	scalars := make([]ir.Expr, len(operands))
	for i, v := range operands {
		if v.Rank() == 0 {
			scalars[i] = v.Expr()
			if dims != nil {
				scalars[i] = bd.Share(scalars[i])
			}
		}
	}
	if dims == nil {
		return sema.Scalar(result, f(scalars...))
	}
	return &sema.Value{DataType: result, Dims: dims, At: func(index []ir.Expr) ir.Expr {
		elements := slices.Clone(scalars)
		for i, v := range operands {
			if v.Rank() > 0 {
				elements[i] = v.At(index)
			}
		}
		return f(elements...)
	}}
}

// Each emits loops over a shape, the first dimension innermost.
func (bd *Builder) Each(dims []sema.Dimension, rule func(index []ir.Expr)) {
	outer := bd.Block
	index := make([]ir.Expr, len(dims))
	for d, dim := range slices.Backward(dims) {
		loop := bd.Block.Count("i", arith.Zero, dim.Extent)
		loop.Origin = bd.Origin()
		index[d] = ir.Use(loop.Var)
		bd.Block = loop.Body
	}
	rule(index)
	bd.Block = outer
}

// Temporary declares a dense array, or a scalar.
func (bd *Builder) Temporary(name string, t sema.DataType, shape []sema.Dimension) *sema.Value {
	dims := sema.ShapeOf(shape)
	for d := range dims {
		dims[d].Extent = bd.Hold(dims[d].Extent)
	}
	v := ir.NewTemp(name, sema.ArrayType(bd.Types.IRType(t), dims, false))
	bd.reassigned.Add(v)
	bd.Block.Add(&ir.Decl{Origin: bd.Origin(), Var: v})
	return sema.Variable(t, ir.Use(v), dims)
}

// Stored evaluates a value into a temporary.
func (bd *Builder) Stored(v *sema.Value) *sema.Value {
	copied := bd.Temporary("temporary", v.DataType, bd.Extents(v))
	bd.Each(copied.Dims, func(index []ir.Expr) { bd.Store(copied.DataType, copied.At(index), v.DataType, v.At(index)) })
	return copied
}

// linear gives an element by its place in array element order.
func (bd *Builder) linear(v *sema.Value, n ir.Expr) ir.Expr {
	index := make([]ir.Expr, v.Rank())
	for d, dim := range v.Dims {
		index[d] = n
		if d < v.Rank()-1 {
			n = bd.Share(n)
			index[d] = ir.Arith(ir.Rem, n, dim.Extent)
			n = ir.Arith(ir.Div, n, dim.Extent)
		}
	}
	return v.At(index)
}

// ExtentOf gives the extent of a dimension, which must be known.
func (bd *Builder) ExtentOf(d sema.Dimension) ir.Expr {
	return bd.Size(&sema.Value{Dims: []sema.Dimension{d}})
}

// Reshaped gives a value's elements, in order, in another shape. A scalar fills it.
func (bd *Builder) Reshaped(v *sema.Value, dims []sema.Dimension) *sema.Value {
	return &sema.Value{
		DataType: v.DataType,
		Dims:     dims,
		At:       func(index []ir.Expr) ir.Expr { return bd.linear(v, OffsetIn(dims, index)) },
	}
}

// OffsetIn gives an element's place in array element order, from 0.
func OffsetIn(dims []sema.Dimension, index []ir.Expr) ir.Expr {
	n := arith.Zero
	for d, i := range slices.Backward(index) {
		n = arith.Plus(arith.Times(n, dims[d].Extent), i)
	}
	return n
}

// ElementsOf lists the elements of an array whose shape is constant.
func (bd *Builder) ElementsOf(v *sema.Value) []ir.Expr {
	count, fixed := ir.ConstOf(bd.Size(v))
	if !fixed || count > MaxConstantElements || count < 0 {
		bd.Refuse("an array constructor or constant with more than %d elements, or a size that is not constant,",
			MaxConstantElements)
	}
	elements := make([]ir.Expr, count)
	for i := range elements {
		elements[i] = bd.linear(v, ir.LongConst(int64(i)))
	}
	return elements
}

// LeastLoop is the most elements that an array operation spells out, with no loop.
const LeastLoop = 8
