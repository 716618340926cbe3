package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func defineRearrangements() {
	define("transpose", "matrix", func(p *parser, args []*value) *value {
		m := args[0]
		if m.rank() != 2 {
			p.fail("'transpose' needs a matrix")
		}
		shape := p.extents(m)
		return &value{dataType: m.dataType, dims: []dimension{shape[1], shape[0]}, at: func(i []ir.Expr) ir.Expr { return m.at([]ir.Expr{i[1], i[0]}) }}
	})
	define("spread", "source dim ncopies", func(p *parser, args []*value) *value {
		source, d := args[0], p.dimensionNumber(args[1], args[0].rank()+1)
		copies := dimension{lower: one, extent: p.steady(ir.Arith(ir.Max, p.asIndex(args[2]), zero))}
		return &value{dataType: source.dataType, dims: slices.Insert(p.extents(source), d, copies), at: func(index []ir.Expr) ir.Expr {
			return source.at(slices.Delete(slices.Clone(index), d, d+1))
		}}
	})
	define("reshape", "source shape ?pad order", func(p *parser, args []*value) *value {
		if args[2] != nil || args[3] != nil {
			p.refuse("'reshape' with 'pad' or 'order'")
		}
		var dims []dimension
		for _, extent := range p.elementsOf(p.need(args[1], syntax.Integer)) {
			dims = append(dims, dimension{lower: one, extent: p.hold(ir.Cast(extent, ir.Long))})
		}
		return p.reshaped(args[0], dims)
	})
	define("cshift", "array shift ?dim", func(p *parser, args []*value) *value { return p.shifted(args[0], args[1], args[2], nil) })
	define("eoshift", "array shift ?boundary dim", func(p *parser, args []*value) *value {
		t := args[0].dataType
		if t.base > syntax.Logical {
			p.refuse("'eoshift' of %s", t)
		}
		boundary := p.orIfOmitted(args[2], scalar(t, ir.Number(0, p.irType(t))))
		return p.shifted(args[0], args[1], args[3], p.converted(boundary, t))
	})
}

// shifted moves an array along one dimension: around, or with a boundary off its end.
func (p *parser) shifted(array, by, dim, boundary *value) *value {
	d := p.dimensionNumber(dim, array.rank())
	for _, v := range []*value{by, boundary} {
		if array.rank() == 0 || v != nil && v.rank() != 0 && v.rank() != array.rank()-1 {
			p.fail("the arguments of this shift do not conform")
		}
	}
	shape := p.extents(array)
	return &value{dataType: array.dataType, dims: shape, at: func(index []ir.Expr) ir.Expr {
		rest, from, n := slices.Delete(slices.Clone(index), d, d+1), slices.Clone(index), shape[d].extent
		count := ir.Cast(p.need(by, syntax.Integer).at(rest[:by.rank()]), ir.Long)
		if boundary == nil {
			from[d] = ir.Arith(ir.Rem, plus(plus(index[d], ir.Arith(ir.Rem, count, n)), n), n)
			return array.at(from)
		}
		from[d] = p.share(plus(index[d], count))
		element := p.accumulator("element", boundary.at(rest[:boundary.rank()]))
		p.when(ir.Logical(ir.And, ir.Compare(ir.Ge, from[d], zero), ir.Compare(ir.Lt, from[d], n)), func() { p.set(element, array.at(from)) })
		return element
	}}
}
