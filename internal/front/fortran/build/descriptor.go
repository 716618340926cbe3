package build

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// descriptorCodes are gfortran's numbers for the types, in a descriptor.
var descriptorCodes = map[syntax.Base]int64{
	syntax.Integer: 1, syntax.Logical: 2, syntax.Real: 3, syntax.Complex: 4, syntax.Derived: 5, syntax.Character: 6,
}

// Describe fills one of gfortran's descriptors, for an array's storage in some shape. The array may be reached through
// that descriptor, so all is read before any is stored.
func (bd *Builder) Describe(descriptor ir.Expr, v *sema.Value, dims []sema.Dimension) {
	var places, words []ir.Expr
	add := func(place, word ir.Expr) {
		places = append(places, place)
		words = append(words, bd.Hold(word))
	}
	offset := arith.Zero
	for d, dim := range dims {
		upper := arith.Plus(dim.Lower, arith.Minus(bd.ExtentOf(dim), arith.One))
		for which, word := range []ir.Expr{dim.Stride, dim.Lower, upper} {
			add(DescriptorWord(descriptor, d, which), word)
		}
		offset = arith.Minus(offset, arith.Times(dim.Lower, dim.Stride))
	}
	bytes := ir.Bytes(bd.Types.IRType(v.DataType))
	rankAndType := ir.LongConst(int64(len(dims))<<32 | descriptorCodes[v.Base]<<40)
	for field, word := range []ir.Expr{sema.AddressOf(v), offset, bytes, rankAndType, bytes} {
		add(DescriptorField(descriptor, field), word)
	}
	for i, place := range places {
		bd.Set(place, words[i])
	}
}
