package build

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// ComponentValue selects a component, of a scalar or of each element of an array.
func (bd *Builder) ComponentValue(v *sema.Value, path []*sema.Component) *sema.Value {
	c := path[len(path)-1]
	member := func(index []ir.Expr) ir.Expr { return MemberAt(v.At(index), path) }
	switch {
	case v.Rank() > 0 && c.IsDeferred():
		bd.Fail("an allocatable or pointer component cannot follow an array")
	case v.Rank() > 0:
		return &sema.Value{DataType: c.DataType, Dims: slices.Concat(sema.ShapeOf(v.Dims), c.Shape),
			OwnRank: len(c.Shape), IsVariable: v.IsVariable, At: func(index []ir.Expr) ir.Expr {
				return sema.Variable(c.DataType, member(index[:v.Rank()]), c.Shape).At(index[v.Rank():])
			}}
	case !c.IsDeferred():
		own := sema.Variable(c.DataType, member(nil), c.Shape)
		own.IsVariable = v.IsVariable
		return own
	}
	holder := member(nil)
	var dynamic ir.Expr
	if c.Class {
		dynamic = typeBehind(holder)
		holder = &ir.Member{X: holder, Field: holder.Type().(*ir.Struct).Fields[0]}
	}
	if c.Dims == nil {
		own := sema.Variable(c.DataType, ir.Deref(holder), nil)
		own.Exists = holder
		own.Dynamic = dynamic
		return own
	} else if c.Class {
		bd.Refuse("the polymorphic array '%s'", c.Name)
	}
	return described(c.DataType, holder, len(c.Dims), c.Has(syntax.Pointer))
}

// MemberAt gives the bytes that a component takes in its parent.
func MemberAt(place ir.Expr, path []*sema.Component) ir.Expr {
	for _, step := range path {
		place = &ir.Member{X: place, Field: step.Field}
	}
	return place
}

// DescriptorField selects one of the fields that package sema numbers.
func DescriptorField(descriptor ir.Expr, field int) ir.Expr {
	return &ir.Member{X: descriptor, Field: descriptor.Type().(*ir.Struct).Fields[field]}
}

// DescriptorWord gives a dimension's stride, lower bound or upper bound, for 0, 1 or 2.
func DescriptorWord(descriptor ir.Expr, d, which int) ir.Expr {
	return ir.At(DescriptorField(descriptor, sema.DimsField), ir.LongConst(int64(3*d+which)))
}

// described gives the array behind a descriptor in device memory. A pointer's elements may be parts of
// larger ones.
func described(t sema.DataType, descriptor ir.Expr, rank int, isPointer bool) *sema.Value {
	base := DescriptorField(descriptor, sema.BaseField)
	v := &sema.Value{DataType: t, IsVariable: true, Exists: base}
	var strides []ir.Expr
	for d := range rank {
		dim := sema.Dimension{Lower: DescriptorWord(descriptor, d, 1), Stride: DescriptorWord(descriptor, d, 0)}
		dim.Extent = arith.TripCount(dim.Lower, DescriptorWord(descriptor, d, 2), arith.One)
		if d == 0 && !isPointer {
			dim.Stride = arith.One
		}
		strides = append(strides, dim.Stride)
		if isPointer {
			dim.SetByteStride(arith.Times(dim.Stride, DescriptorField(descriptor, sema.SpanField)),
				ir.ElemOf(base.Type()))
		}
		v.Dims = append(v.Dims, dim)
	}
	v.At = func(index []ir.Expr) ir.Expr {
		n := arith.Zero
		for d, i := range index {
			n = arith.Plus(n, arith.Times(i, strides[d]))
		}
		if !isPointer {
			return ir.At(base, n)
		}
		return ir.Deref(ir.Cast(ir.Offset(ir.Cast(base, ir.PointerTo(ir.UChar)),
			arith.Times(n, DescriptorField(descriptor, sema.SpanField))), base.Type()))
	}
	return v
}
