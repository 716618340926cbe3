package sema

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Value is a typed expression of any rank. An array is never stored unless it must be: it is a shape,
// and a way to get each element.
type Value struct {
	DataType
	Dims []Dimension
	// At gives an element, counting each dimension from 0. It may emit statements.
	At func(index []ir.Expr) ir.Expr
	// IsVariable is set when at gives places.
	IsVariable bool
	// Whole is the place of a whole variable, or nil.
	Whole ir.Expr
	// OwnRank counts the last dimensions that belong to a component of each element.
	OwnRank int
	// Exists tests that it is allocated, associated or present; nil if it always is.
	Exists ir.Expr
	// Present tests only that it is present; nil unless it is an optional argument.
	Present ir.Expr
	// IsBOZ is set for a constant such as z'ff', which is bits and no number.
	IsBOZ bool
	// Repointable is set for a pointer whose address, in exists, and dims are device code's own variables.
	Repointable bool
	// Holder is, for a pointer component, the place of its address or its descriptor.
	Holder ir.Expr
	// Dynamic is the number of a polymorphic variable's dynamic type, or nil if that is not known.
	Dynamic ir.Expr
	// Callable is set for a procedure: it is that, or else the dummy or the pointer that leads to it.
	Callable *syntax.Entity
}

// Dimension has Longs. The stride is in elements, and is nil unless they lie evenly in memory. The extent
// is nil in the last dimension of an assumed-size array.
type Dimension struct {
	Lower, Extent, Stride ir.Expr
	// Uneven, if not nil, tests that the distance is no whole number of elements after all. The stride is then 0.
	Uneven ir.Expr
}

// MayLieUnevenly reports whether values of a type can be parts of larger ones at distances that are no multiple of
// their size.
func MayLieUnevenly(elem ir.Type) bool { return ir.SizeOf(elem) > ir.AlignOf(elem) }

// SetByteStride sets the stride from a distance in bytes.
func (d *Dimension) SetByteStride(bytes ir.Expr, elem ir.Type) {
	size := ir.LongConst(max(ir.SizeOf(elem), 1))
	d.Stride = ir.Arith(ir.Div, bytes, size)
	if MayLieUnevenly(elem) {
		d.Uneven = ir.Truth(ir.Arith(ir.Rem, bytes, size))
		d.Stride = ir.Choose(d.Uneven, arith.Zero, d.Stride)
	}
}

// Scalar makes a value of rank 0 that is no variable.
func Scalar(t DataType, e ir.Expr) *Value {
	return &Value{DataType: t, At: func([]ir.Expr) ir.Expr { return e }}
}

// Variable makes the value of a place, or of an array whose last dimension a pointer walks.
func Variable(t DataType, place ir.Expr, dims []Dimension) *Value {
	return &Value{DataType: t, Dims: dims, IsVariable: true, Whole: place, At: func(index []ir.Expr) ir.Expr {
		element := place
		for _, i := range slices.Backward(index) {
			element = ir.At(element, i)
		}
		return element
	}}
}

// Expr gives a scalar's expression.
func (v *Value) Expr() ir.Expr { return v.At(nil) }

// IsPointable reports whether device code can give a pointer another target.
func (v *Value) IsPointable() bool { return v.Repointable || v.Holder != nil }

// Rank counts the dimensions.
func (v *Value) Rank() int { return len(v.Dims) }

// First gives the first element, or a scalar itself.
func (v *Value) First() ir.Expr { return v.At(slices.Repeat([]ir.Expr{arith.Zero}, v.Rank())) }

// AddressOf gives the address of a variable's first element, which is null for one that is absent.
func AddressOf(v *Value) ir.Expr { return ir.Address(v.First()) }

// ArrayType gives the type of an array, whose run-time extents and strides are variables. It fills in the
// strides of a dense one.
func ArrayType(elem ir.Type, dims []Dimension, strided bool) ir.Type {
	step := arith.One
	for d := range dims {
		array := &ir.Array{Elem: elem, Len: -1, Extent: ir.VarOf(dims[d].Extent)}
		if length, fixed := ir.ConstOf(dims[d].Extent); fixed {
			array.Len = length
		}
		elem = array
		if strided {
			array.Stride = ir.VarOf(dims[d].Stride)
			continue
		}
		dims[d].Stride = step
		if dims[d].Extent != nil {
			step = arith.Times(step, dims[d].Extent)
		}
	}
	return elem
}

// ShapeOf gives the dimensions of a result with these extents.
func ShapeOf(dims []Dimension) []Dimension {
	var shape []Dimension
	for _, d := range dims {
		shape = append(shape, Dimension{Lower: arith.One, Extent: d.Extent})
	}
	return shape
}

// Contiguous tests that an array variable's elements are neighbours in memory.
func Contiguous(v *Value) ir.Expr {
	holds := ir.Number(1, ir.Int)
	step := arith.One
	for _, d := range v.Dims {
		if d.Stride == nil || !v.IsVariable {
			return ir.Number(0, ir.Int)
		} else if !ir.Equal(d.Stride, step) {
			holds = ir.Logical(ir.And, holds, ir.Compare(ir.Eq, d.Stride, step))
		}
		if d.Extent != nil {
			step = arith.Times(step, d.Extent)
		}
	}
	return holds
}

// LiteralText gives the bytes of a string that is a constant.
func LiteralText(e ir.Expr) (string, bool) {
	element, ok := e.(*ir.Index)
	if !ok || ir.IsRunTimeSized(e.Type()) {
		return "", false
	}
	address, ok := ir.Unconverted(element.X).(*ir.AddressOf)
	if !ok {
		return "", false
	}
	literal, ok := ir.Outermost(address.X).(*ir.String)
	if !ok || !ir.IsConst(address.X.(*ir.Index).I, 0) {
		return "", false
	}
	var bytes []byte
	for _, unit := range literal.Units[:min(ir.SizeOf(e.Type()), int64(len(literal.Units)))] {
		bytes = append(bytes, byte(unit))
	}
	return string(bytes), true
}
