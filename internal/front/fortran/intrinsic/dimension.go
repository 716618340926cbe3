package intrinsic

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// A 'dim' that is not constant chooses among the results for each value that it may have. They all have one rank.
//
//	b = sum(a, d)    becomes    for i in 0..(d == 1 ? size(a,2) : size(a,1)):
//	                                if d == 1: b[i] = sum(a(:,i))
//	                                if d == 2: b[i] = sum(a(i,:))

// takesAnyDim lists the functions with a 'dim' that need no such help.
var takesAnyDim = []string{"size", "lbound", "ubound"}

// apply lowers a call whose arguments are in the order of its keywords.
func (lb *Library) apply(name string, f Procedure, keywords []string, args []*sema.Value) *sema.Value {
	at := slices.Index(keywords, "dim")
	if at < 0 || args[at] == nil || slices.Contains(takesAnyDim, name) {
		return f.lower(lb, args)
	}
	dim := lb.code.AsIndex(lb.code.OrIfOmitted(args[at], sema.Scalar(sema.IndexType, arith.One)))
	if _, isFixed := ir.ConstOf(dim); isFixed {
		return f.lower(lb, args)
	}
	count := max(args[0].Rank(), 1)
	if name == "spread" {
		count = args[0].Rank() + 1
	}
	var results []*sema.Value
	for d := range count {
		own := slices.Clone(args)
		own[at] = sema.Scalar(sema.IndexType, ir.LongConst(int64(d+1)))
		results = append(results, f.lower(lb, own))
	}
	if count == 1 {
		return results[0]
	}
	return lb.oneOf(results, lb.code.Hold(arith.Minus(dim, arith.One)))
}

// oneOf gives the array that has some number, from 0, among several of one type and rank.
func (lb *Library) oneOf(arrays []*sema.Value, number ir.Expr) *sema.Value {
	t := arrays[0].DataType
	dims := sema.ShapeOf(arrays[0].Dims)
	for d := range dims {
		var extents []ir.Expr
		for _, array := range arrays {
			extents = append(extents, array.Dims[d].Extent)
		}
		dims[d].Extent = lb.code.Hold(nth(extents, number))
	}
	return &sema.Value{DataType: t, Dims: dims, At: func(index []ir.Expr) ir.Expr {
		element := lb.code.Temporary("element", t, nil).Expr()
		for i, array := range arrays {
			isChosen := ir.Compare(ir.Eq, number, ir.LongConst(int64(i)))
			lb.code.When(isChosen, func() { lb.code.Store(t, element, t, array.At(index)) })
		}
		return element
	}}
}

// nth gives the Long that has some number, from 0, in a list.
func nth(items []ir.Expr, number ir.Expr) ir.Expr {
	chosen := arith.Zero
	for i, item := range items {
		chosen = ir.Choose(ir.Compare(ir.Eq, number, ir.LongConst(int64(i))), item, chosen)
	}
	return chosen
}
