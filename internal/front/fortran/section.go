package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// triplet evaluates start:end:step, of which step may be nil.
func (p *parser) triplet(first, last, by syntax.Expr) (start, step, trips ir.Expr) {
	start, step = p.steady(p.index(first)), one
	end := p.index(last)
	if by != nil {
		step = p.steady(p.index(by))
	}
	return start, step, p.steady(tripCount(start, end, step))
}

// steady holds a subscript that reads an array, which the statement might change as it runs. In a
// selector it holds any.
func (p *parser) steady(e ir.Expr) ir.Expr {
	if p.pinning || ir.Contains(e, func(e ir.Expr) bool { return ir.IsPlace(e) && ir.VarOf(e) == nil }) {
		return p.hold(e)
	}
	return e
}

func tripCount(start, end, step ir.Expr) ir.Expr {
	if first, fixed := ir.ConstOf(start); fixed && ir.IsConst(step, 1) {
		return ir.Arith(ir.Max, minus(end, ir.LongConst(first-1)), zero)
	}
	return ir.Arith(ir.Max, ir.Arith(ir.Div, plus(minus(end, start), step), step), zero)
}

// section applies subscripts, triplets and vector subscripts.
func (p *parser) section(v *value, args []syntax.Arg) *value {
	if len(args) != v.rank() {
		p.fail("this array has %d dimensions, not %d", v.rank(), len(args))
	}
	// Each function gives one subscript from the result's next index, if it takes one.
	type subscript struct {
		takes bool
		of    func(ir.Expr) ir.Expr
	}
	subscripts, result := make([]subscript, len(args)), &value{dataType: v.dataType, isVariable: v.isVariable}
	isArray := slices.ContainsFunc(args, func(arg syntax.Arg) bool { _, ok := arg.Value.(*syntax.Range); return ok })
	for d, arg := range args {
		dim := v.dims[d]
		if r, ok := arg.Value.(*syntax.Range); ok {
			offset, step, extent := p.rangeIn(dim, r)
			own := dimension{lower: one, extent: extent, uneven: dim.uneven}
			if dim.stride != nil {
				own.stride = times(dim.stride, step)
			}
			result.dims = append(result.dims, own)
			subscripts[d] = subscript{true, func(k ir.Expr) ir.Expr { return plus(offset, times(k, step)) }}
		} else if given := p.expr(arg.Value); given.rank() == 0 {
			i := minus(p.asIndex(given), dim.lower)
			if isArray || p.pinning {
				i = p.steady(i)
			}
			subscripts[d] = subscript{false, func(ir.Expr) ir.Expr { return i }}
		} else if given.rank() == 1 && given.base == syntax.Integer {
			if p.assigning && p.mayAlter(v, given) {
				given = p.stored(given)
			}
			result.dims = append(result.dims, p.extents(given)...)
			subscripts[d] = subscript{true, func(k ir.Expr) ir.Expr { return minus(ir.Cast(given.at([]ir.Expr{k}), ir.Long), dim.lower) }}
		} else {
			p.fail("'%s' cannot be a subscript", syntax.Format(arg.Value))
		}
	}
	result.at = func(index []ir.Expr) ir.Expr {
		inner := make([]ir.Expr, len(subscripts))
		for d, s := range subscripts {
			if s.takes {
				inner[d], index = s.of(index[0]), index[1:]
			} else {
				inner[d] = s.of(nil)
			}
		}
		return v.at(inner)
	}
	if result.rank() == 0 {
		element := result.expr()
		result.at = func([]ir.Expr) ir.Expr { return element }
	}
	return result
}

// rangeIn evaluates a triplet in one dimension, and gives its start counted from 0.
func (p *parser) rangeIn(dim dimension, r *syntax.Range) (offset, step, extent ir.Expr) {
	if r.High == nil && dim.extent == nil {
		p.fail("the last dimension of an assumed-size array needs an upper bound")
	} else if r.Low == nil && r.High == nil && r.Step == nil {
		return zero, one, dim.extent
	}
	start, step := dim.lower, one
	if offset = zero; r.Low != nil {
		start = p.steady(p.index(r.Low))
		offset = minus(start, dim.lower)
	}
	if r.Step != nil {
		step = p.steady(p.index(r.Step))
	}
	if r.High == nil {
		return offset, step, tripCount(offset, minus(dim.extent, one), step)
	}
	return offset, step, p.steady(tripCount(start, p.index(r.High), step))
}

// sectionOfParts subscripts an array component of an array's elements, as in a(:)%x(2).
func (p *parser) sectionOfParts(v *value, args []syntax.Arg) *value {
	outer := v.rank() - v.ownRank
	own := &value{dataType: v.dataType, dims: v.dims[outer:]}
	var inner []ir.Expr
	own.at = func(index []ir.Expr) ir.Expr { inner = index; return zero }
	if p.section(own, args).rank() > 0 {
		p.fail("two parts of this designator are arrays")
	}
	return &value{dataType: v.dataType, dims: v.dims[:outer], isVariable: v.isVariable, at: func(index []ir.Expr) ir.Expr { return v.at(slices.Concat(index, inner)) }}
}
