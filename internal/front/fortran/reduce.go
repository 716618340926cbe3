package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// fold emits loops over an array, or over one of its dimensions for each element of the result. The rule
// is given a function that emits those loops, and returns the answer.
func (p *parser) fold(t dataType, array, dim, mask *value, rule func(over func(visit func(index []ir.Expr))) ir.Expr) *value {
	shape := p.extents(array)
	if shape == nil {
		p.fail("this intrinsic function needs an array")
	} else if mask != nil && mask.rank() != 0 && mask.rank() != len(shape) {
		p.fail("the mask has another rank than the array")
	}
	masked := func(index []ir.Expr, visit func([]ir.Expr)) {
		if mask == nil {
			visit(index)
		} else {
			p.when(asTest(p.selection(mask).at(index[:mask.rank()])), func() { visit(index) })
		}
	}
	if dim == nil || len(shape) == 1 {
		return scalar(t, rule(func(visit func([]ir.Expr)) { p.each(shape, func(index []ir.Expr) { masked(index, visit) }) }))
	}
	d := p.dimensionNumber(dim, len(shape))
	return &value{dataType: t, dims: slices.Delete(slices.Clone(shape), d, d+1), at: func(rest []ir.Expr) ir.Expr {
		return rule(func(visit func([]ir.Expr)) {
			p.each(shape[d:d+1], func(k []ir.Expr) { masked(slices.Insert(slices.Clone(rest), d, k[0]), visit) })
		})
	}}
}

func (p *parser) dimensionNumber(dim *value, rank int) int {
	if dim == nil {
		return 0
	} else if d := p.constantArgument(dim); 1 <= d && d <= rank {
		return d - 1
	}
	p.fail("'dim' must be from 1 to %d", rank)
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
func (p *parser) isFew(array, dim, mask *value) bool {
	count, fixed := ir.ConstOf(p.size(array))
	return fixed && count <= leastLoop && mask == nil && (dim == nil || array.rank() == 1)
}

func (p *parser) accumulate(r totals, array, dim, mask *value) *value {
	return p.fold(array.dataType, array, dim, mask, func(over func(func([]ir.Expr))) ir.Expr {
		var values []ir.Expr
		for i, op := range r.ops {
			values = append(values, ir.Identity(op, r.types[i].(*ir.Basic)))
		}
		if p.isFew(array, dim, mask) {
			for _, e := range p.elementsOf(array) {
				for i, term := range r.terms(e) {
					values[i] = combine(r.ops[i], values[i], term, r.types[i])
				}
			}
			return r.finish(values)
		}
		for i := range values {
			values[i] = p.accumulator(r.name, values[i])
		}
		over(func(index []ir.Expr) {
			for i, term := range r.terms(array.at(index)) {
				p.set(values[i], combine(r.ops[i], values[i], term, r.types[i]))
			}
		})
		return r.finish(values)
	})
}

func (p *parser) reduceArray(name string, op ir.Op, array, dim, mask *value) *value {
	if array.base == syntax.Real && (op == ir.Min || op == ir.Max) {
		return p.extremeReal(name, op, array, dim, mask)
	}
	return p.accumulate(totals{
		name:   name,
		ops:    []ir.Op{op},
		types:  []ir.Type{p.irType(array.dataType)},
		terms:  func(element ir.Expr) []ir.Expr { return []ir.Expr{element} },
		finish: func(values []ir.Expr) ir.Expr { return values[0] },
	}, array, dim, mask)
}

// leastLoop is the most elements that an array operation spells out, with no loop.
const leastLoop = 8

func combine(op ir.Op, total, e ir.Expr, t ir.Type) ir.Expr {
	switch op {
	case ir.And, ir.Or:
		return connect(op, total, e, t)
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
	}{"sum": {ir.Add, 3}, "product": {ir.Mul, 3}, "maxval": {ir.Max, 2}, "minval": {ir.Min, 2}, "iall": {ir.BitAnd, 1}, "iany": {ir.BitOr, 1}, "iparity": {ir.BitXor, 1}} {
		define(name, "array ?dim mask", func(p *parser, args []*value) *value {
			return p.reduceArray(name, r.op, p.need(args[0], numbers[:r.bases]...), args[1], args[2])
		})
	}
	for name, op := range map[string]ir.Op{"all": ir.And, "any": ir.Or, "parity": ir.BitXor} {
		define(name, "mask ?dim", func(p *parser, args []*value) *value {
			return p.reduceArray(name, op, p.need(args[0], syntax.Logical), args[1], nil)
		})
	}
	define("count", "mask ?dim kind", func(p *parser, args []*value) *value {
		return p.reduceArray("count", ir.Add, p.converted(p.need(args[0], syntax.Logical), p.typed(syntax.Integer, args[2])), args[1], nil)
	})
	define("dot_product", "vector_a vector_b", func(p *parser, args []*value) *value {
		if args[0].base == syntax.Complex {
			args[0] = intrinsics["conjg"].lower(p, args[:1])
		}
		return p.innerProduct("dot_product", args[0], args[1])
	})
	define("norm2", "x ?dim", func(p *parser, args []*value) *value {
		return p.norm(p.need(args[0], syntax.Real), args[1])
	})
	define("findloc", "array value ?dim mask kind", func(p *parser, args []*value) *value {
		matches := p.binary(map[bool]string{false: "==", true: ".eqv."}[args[0].base == syntax.Logical], args[0], args[1])
		if args[3] != nil {
			matches = p.binary(".and.", matches, p.selection(args[3]))
		}
		return p.findExtreme(ir.Gt, p.converted(matches, indexType), args[2], matches, args[4])
	})
	define("matmul", "matrix_a matrix_b", func(p *parser, args []*value) *value { return p.matmul(args[0], args[1]) })
	for name, op := range map[string]ir.Op{"maxloc": ir.Gt, "minloc": ir.Lt} {
		define(name, "array ?dim mask kind", func(p *parser, args []*value) *value {
			return p.findExtreme(op, p.need(args[0], numbers[:2]...), args[1], args[2], args[3])
		})
	}
}

func (p *parser) innerProduct(name string, x, y *value) *value {
	if x.base == syntax.Logical {
		return p.reduceArray(name, ir.Or, p.binary(".and.", x, y), nil, nil)
	}
	return p.reduceArray(name, ir.Add, p.binary("*", x, y), nil, nil)
}

func (p *parser) matmul(a, b *value) *value {
	if a.rank() < 1 || b.rank() < 1 || a.rank() > 2 || b.rank() > 2 || a.rank()+b.rank() < 3 {
		p.fail("'matmul' needs a matrix, and a matrix or a vector")
	}
	// Each element of an operand is used many times, so one that is computed is computed once.
	if !a.isVariable {
		a = p.stored(a)
	}
	if !b.isVariable {
		b = p.stored(b)
	}
	rows, inner := a.rank()-1, p.extents(a)[a.rank()-1:]
	product := &value{dims: slices.Concat(p.extents(a)[:rows], p.extents(b)[1:])}
	element := func(index []ir.Expr) *value {
		row := &value{dataType: a.dataType, dims: inner, at: func(k []ir.Expr) ir.Expr { return a.at(slices.Concat(index[:rows], k)) }}
		column := &value{dataType: b.dataType, dims: inner, at: func(k []ir.Expr) ir.Expr { return b.at(slices.Concat(k, index[rows:])) }}
		return p.innerProduct("matmul", row, column)
	}
	product.dataType = p.aside(func() *value { return element([]ir.Expr{zero, zero}[:product.rank()]) }).dataType
	product.at = func(index []ir.Expr) ir.Expr { return element(index).expr() }
	return product
}

// findExtreme finds the first extreme element. A NaN counts only if all are.
func (p *parser) findExtreme(beyond ir.Op, array, dim, mask, kind *value) *value {
	var places []ir.Expr
	d, t := p.dimensionNumber(dim, array.rank()), p.typed(syntax.Integer, kind)
	found := p.fold(t, array, dim, mask, func(over func(func([]ir.Expr))) ir.Expr {
		best := p.accumulator("best", ir.Number(0, p.irType(array.dataType)))
		places = nil
		for range array.rank() {
			places = append(places, p.accumulator("place", zero))
		}
		over(func(index []ir.Expr) {
			x := p.share(array.at(index))
			better := ir.Logical(ir.Or, ir.Apply(ir.Not, places[0]), ir.Compare(beyond, x, best))
			if array.base == syntax.Real {
				better = ir.Logical(ir.Or, better, ir.Logical(ir.And, ir.Compare(ir.Ne, best, best), ir.Compare(ir.Eq, x, x)))
			}
			p.when(better, func() {
				p.set(best, x)
				for i, place := range places {
					p.set(place, plus(index[i], one))
				}
			})
		})
		return ir.Cast(places[d], p.irType(t))
	})
	if dim != nil {
		return found
	}
	return p.vector(places, kind)
}
