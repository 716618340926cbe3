package intrinsic

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// transfer goes through a union that has whole elements of both types. Each element of the result fills one of its own,
// so an array of them runs in parallel:
//
//	z = transfer(x, z)    becomes    for i: union { real source[2]; complex result[1]; } both
//	                                        both.source = x[2*i], x[2*i + 1]
//	                                        z[i] = both.result[0]

// mostTransferred bounds the bytes of such a union.
const mostTransferred = 1 << 16

func (lb *Library) transfer(source, mold, size *sema.Value) *sema.Value {
	lb.Types.NeedDeclaredType(source, "'transfer'")
	lb.Types.NeedDeclaredType(mold, "'transfer'")
	from := ir.SizeOf(lb.Types.IRType(source.DataType))
	to := ir.SizeOf(lb.Types.IRType(mold.DataType))
	if from <= 0 || to <= 0 || leastMultiple(from, to) > max(mostTransferred, from, to) {
		lb.Refuse("'transfer' between %s and %s", source.DataType, mold.DataType)
	}
	count := lb.code.Share(lb.code.Size(source))
	flat := lb.code.Reshaped(source, []sema.Dimension{{Lower: arith.One, Extent: count}})
	if size == nil && mold.Rank() == 0 {
		return sema.Scalar(mold.DataType, lb.transferred(flat, mold.DataType, arith.Zero))
	}
	length := count
	if size != nil {
		length = ir.Arith(ir.Max, lb.code.AsIndex(size), arith.Zero)
	} else if from != to {
		bytes := arith.Times(count, ir.LongConst(from))
		length = ir.Arith(ir.Div, arith.Plus(bytes, ir.LongConst(to-1)), ir.LongConst(to))
	}
	return &sema.Value{
		DataType: mold.DataType,
		Dims:     []sema.Dimension{{Lower: arith.One, Extent: lb.code.Hold(length)}},
		At:       func(index []ir.Expr) ir.Expr { return lb.transferred(flat, mold.DataType, index[0]) },
	}
}

// transferred gives element n of a vector's bytes, taken as an array of another type.
func (lb *Library) transferred(vector *sema.Value, t sema.DataType, n ir.Expr) ir.Expr {
	from := lb.Types.IRType(vector.DataType)
	to := lb.Types.IRType(t)
	bytes := leastMultiple(ir.SizeOf(from), ir.SizeOf(to))
	sources := &ir.Array{Elem: from, Len: bytes / ir.SizeOf(from)}
	results := &ir.Array{Elem: to, Len: bytes / ir.SizeOf(to)}
	both := &ir.Struct{
		Tag:    "transfer",
		Union:  true,
		Fields: []*ir.Field{{Name: "source", Type: unlessSingle(sources)}, {Name: "result", Type: unlessSingle(results)}},
	}
	both.Layout()
	v := ir.NewTemp("transfer", both)
	lb.code.Block.Add(&ir.Decl{Var: v})
	element := func(field int, array *ir.Array, i ir.Expr) ir.Expr {
		member := &ir.Member{X: ir.Use(v), Field: both.Fields[field]}
		if array.Len == 1 {
			return member
		}
		return ir.At(member, i)
	}

	first := arith.Times(ir.Arith(ir.Div, n, results.Length()), sources.Length())
	fill := func(index []ir.Expr) {
		at := lb.code.Share(arith.Plus(first, index[0]))
		exists := ir.Compare(ir.Lt, at, vector.Dims[0].Extent)
		if ir.IsConst(exists, 1) {
			exists = nil
		}
		lb.code.When(exists, func() {
			place := element(0, sources, index[0])
			lb.code.Store(vector.DataType, place, vector.DataType, vector.At([]ir.Expr{at}))
		})
	}
	if sources.Len == 1 {
		fill([]ir.Expr{arith.Zero})
	} else {
		lb.code.Each([]sema.Dimension{{Extent: sources.Length()}}, fill)
	}
	return element(1, results, ir.Arith(ir.Rem, n, results.Length()))
}

// unlessSingle gives the type of an array, or that of its only element.
func unlessSingle(array *ir.Array) ir.Type {
	if array.Len == 1 {
		return array.Elem
	}
	return array
}

func leastMultiple(a, b int64) int64 {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return a / divisor * b
}
