package intrinsic

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A traversal emits loops that visit the selected elements of an array.
type traversal = func(visit func(index []ir.Expr))

// fold emits loops over an array, or over one of its dimensions for each element of the result. The rule
// is given a function that emits those loops, and returns the answer.
func (lb *Library) fold(t sema.DataType, array, dim, mask *sema.Value,
	rule func(over traversal) ir.Expr) *sema.Value {
	shape := lb.code.Extents(array)
	if shape == nil {
		lb.Fail("this intrinsic function needs an array")
	} else if mask != nil && mask.Rank() != 0 && mask.Rank() != len(shape) {
		lb.Fail("the mask has another rank than the array")
	}
	masked := func(index []ir.Expr, visit func([]ir.Expr)) {
		if mask == nil {
			visit(index)
		} else {
			lb.code.When(arith.AsTest(lb.code.Selection(mask).At(index[:mask.Rank()])), func() { visit(index) })
		}
	}
	if dim == nil || len(shape) == 1 {
		return sema.Scalar(t, rule(func(visit func([]ir.Expr)) {
			lb.code.Each(shape, func(index []ir.Expr) { masked(index, visit) })
		}))
	}
	d := lb.dimensionNumber(dim, len(shape))
	return &sema.Value{DataType: t, Dims: slices.Delete(slices.Clone(shape), d, d+1), At: func(rest []ir.Expr) ir.Expr {
		return rule(func(visit func([]ir.Expr)) {
			lb.code.Each(shape[d:d+1], func(k []ir.Expr) { masked(slices.Insert(slices.Clone(rest), d, k[0]), visit) })
		})
	}}
}

func (lb *Library) dimensionNumber(dim *sema.Value, rank int) int {
	if dim == nil {
		return 0
	} else if d := lb.constantArgument(dim); 1 <= d && d <= rank {
		return d - 1
	}
	lb.Fail("'dim' must be from 1 to %d", rank)
	return 0
}

// totals describes a reduction that keeps one or more running values.
type totals struct {
	name string
	// ops combine each value, and types are theirs.
	ops   []ir.Op
	types []ir.Type
	// terms gives what an element adds to each, and finish the answer. Either may emit statements.
	terms  func(element ir.Expr) []ir.Expr
	finish func(values []ir.Expr) ir.Expr
}

// isFew reports whether a reduction is spelt out. Constants then fold, as they must in a constant expression.
func (lb *Library) isFew(array, dim, mask *sema.Value) bool {
	count, fixed := ir.ConstOf(lb.code.Size(array))
	return fixed && count <= build.LeastLoop && mask == nil && (dim == nil || array.Rank() == 1)
}

func (lb *Library) accumulate(r totals, array, dim, mask *sema.Value) *sema.Value {
	return lb.fold(array.DataType, array, dim, mask, func(over traversal) ir.Expr {
		var values []ir.Expr
		for i, op := range r.ops {
			values = append(values, ir.Identity(op, r.types[i].(*ir.Basic)))
		}
		if lb.isFew(array, dim, mask) {
			for _, e := range lb.code.ElementsOf(array) {
				for i, term := range r.terms(e) {
					values[i] = combine(r.ops[i], values[i], term, r.types[i])
				}
			}
			return r.finish(values)
		}
		for i := range values {
			values[i] = lb.code.Accumulator(r.name, values[i])
		}
		over(func(index []ir.Expr) {
			for i, term := range r.terms(array.At(index)) {
				lb.code.Set(values[i], combine(r.ops[i], values[i], term, r.types[i]))
			}
		})
		return r.finish(values)
	})
}

func (lb *Library) reduceArray(name string, op ir.Op, array, dim, mask *sema.Value) *sema.Value {
	if array.Base == syntax.Real && (op == ir.Min || op == ir.Max) {
		return lb.extremeReal(name, op, array, dim, mask)
	}
	return lb.accumulate(totals{
		name:   name,
		ops:    []ir.Op{op},
		types:  []ir.Type{lb.Types.IRType(array.DataType)},
		terms:  func(element ir.Expr) []ir.Expr { return []ir.Expr{element} },
		finish: func(values []ir.Expr) ir.Expr { return values[0] },
	}, array, dim, mask)
}

func combine(op ir.Op, total, e ir.Expr, t ir.Type) ir.Expr {
	switch op {
	case ir.And, ir.Or:
		return build.Connect(op, total, e, t)
	case ir.Min, ir.Max:
		return ir.Arith(op, e, total)
	}
	return ir.Arith(op, total, e)
}

func defineReductions() {
	numbers := []syntax.Base{syntax.Integer, syntax.Real, syntax.Complex}
	for name, r := range map[string]struct {
		op    ir.Op
		bases int
	}{"sum": {ir.Add, 3}, "product": {ir.Mul, 3}, "maxval": {ir.Max, 2}, "minval": {ir.Min, 2}, "iall": {ir.BitAnd, 1},
		"iany": {ir.BitOr, 1}, "iparity": {ir.BitXor, 1}} {
		define(name, "array ?dim mask", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.reduceArray(name, r.op, lb.code.Need(args[0], numbers[:r.bases]...), args[1], args[2])
		})
	}
	for name, op := range map[string]ir.Op{"all": ir.And, "any": ir.Or, "parity": ir.BitXor} {
		define(name, "mask ?dim", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.reduceArray(name, op, lb.code.Need(args[0], syntax.Logical), args[1], nil)
		})
	}
	define("count", "mask ?dim kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.reduceArray("count", ir.Add,
			lb.code.Converted(lb.code.Need(args[0], syntax.Logical), lb.typed(syntax.Integer, args[2])), args[1], nil)
	})
	define("dot_product", "vector_a vector_b", func(lb *Library, args []*sema.Value) *sema.Value {
		if args[0].Base == syntax.Complex {
			args[0] = intrinsics["conjg"].lower(lb, args[:1])
		}
		return lb.innerProduct("dot_product", args[0], args[1])
	})
	define("norm2", "x ?dim", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.norm(lb.code.Need(args[0], syntax.Real), args[1])
	})
	define("matmul", "matrix_a matrix_b", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.matmul(args[0], args[1])
	})
	defineSearches()
}

func (lb *Library) innerProduct(name string, x, y *sema.Value) *sema.Value {
	if x.Base == syntax.Logical {
		return lb.reduceArray(name, ir.Or, lb.code.Binary(".and.", x, y), nil, nil)
	}
	return lb.reduceArray(name, ir.Add, lb.code.Binary("*", x, y), nil, nil)
}

func (lb *Library) matmul(a, b *sema.Value) *sema.Value {
	if a.Rank() < 1 || b.Rank() < 1 || a.Rank() > 2 || b.Rank() > 2 || a.Rank()+b.Rank() < 3 {
		lb.Fail("'matmul' needs a matrix, and a matrix or a vector")
	}
	// Each element of an operand is used many times, so one that is computed is computed once.
	if !a.IsVariable {
		a = lb.code.Stored(a)
	}
	if !b.IsVariable {
		b = lb.code.Stored(b)
	}
	rows := a.Rank() - 1
	inner := lb.code.Extents(a)[a.Rank()-1:]
	product := &sema.Value{Dims: slices.Concat(lb.code.Extents(a)[:rows], lb.code.Extents(b)[1:])}
	element := func(index []ir.Expr) *sema.Value {
		row := &sema.Value{
			DataType: a.DataType,
			Dims:     inner,
			At:       func(k []ir.Expr) ir.Expr { return a.At(slices.Concat(index[:rows], k)) },
		}
		column := &sema.Value{
			DataType: b.DataType,
			Dims:     inner,
			At:       func(k []ir.Expr) ir.Expr { return b.At(slices.Concat(k, index[rows:])) },
		}
		return lb.innerProduct("matmul", row, column)
	}
	lb.hostVars.Aside(func() {
		product.DataType = element([]ir.Expr{arith.Zero, arith.Zero}[:product.Rank()]).DataType
	})
	product.At = func(index []ir.Expr) ir.Expr { return element(index).Expr() }
	return product
}
