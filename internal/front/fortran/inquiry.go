package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) integer(n ir.Expr, kind *value) *value {
	t := p.typed(syntax.Integer, kind)
	return scalar(t, ir.Cast(n, p.irType(t)))
}

// vector makes an array of a few integers.
func (p *parser) vector(items []ir.Expr, kind *value) *value {
	t := p.typed(syntax.Integer, kind)
	return &value{dataType: t, dims: []dimension{{lower: one, extent: ir.LongConst(int64(len(items)))}}, at: func(index []ir.Expr) ir.Expr {
		chosen := zero
		for i, item := range items {
			chosen = ir.Choose(ir.Compare(ir.Eq, index[0], ir.LongConst(int64(i))), item, chosen)
		}
		return ir.Cast(chosen, p.irType(t))
	}}
}

// perDimension answers an inquiry for one dimension, or with no dim for them all.
func (p *parser) perDimension(array, dim, kind *value, of func(dimension) ir.Expr) *value {
	if dim != nil && p.need(dim, syntax.Integer).rank() > 0 {
		p.fail("'dim' must be a scalar")
	}
	var items []ir.Expr
	for d, each := range array.dims {
		if dim != nil && !hasVariables(dim.expr()) && d+1 != p.constantArgument(dim) || each.extent == nil && dim != nil && hasVariables(dim.expr()) {
			items = append(items, zero)
		} else {
			items = append(items, of(each))
		}
	}
	all := p.vector(items, kind)
	if dim == nil {
		return all
	}
	return scalar(all.dataType, all.at([]ir.Expr{minus(p.asIndex(dim), one)}))
}

func (p *parser) extentOf(d dimension) ir.Expr { return p.size(&value{dims: []dimension{d}}) }

func defineInquiries() {
	define("size", "array ?dim kind", func(p *parser, args []*value) *value {
		if args[1] == nil {
			return p.integer(p.size(args[0]), args[2])
		} else if args[1].present != nil {
			along := p.perDimension(args[0], args[1], args[2], p.extentOf)
			return p.integer(ir.Choose(args[1].exists, p.asIndex(along), p.size(args[0])), args[2])
		}
		return p.perDimension(args[0], args[1], args[2], p.extentOf)
	})
	define("shape", "source ?kind", func(p *parser, args []*value) *value { return p.perDimension(args[0], nil, args[1], p.extentOf) })
	define("lbound", "array ?dim kind", func(p *parser, args []*value) *value {
		return p.perDimension(args[0], args[1], args[2], func(d dimension) ir.Expr {
			if d.extent == nil || ir.IsConst(d.lower, 1) {
				return d.lower
			}
			return ir.Choose(d.extent, d.lower, one)
		})
	})
	define("ubound", "array ?dim kind", func(p *parser, args []*value) *value {
		return p.perDimension(args[0], args[1], args[2], func(d dimension) ir.Expr {
			if ir.IsConst(d.lower, 1) {
				return p.extentOf(d)
			}
			return ir.Choose(p.extentOf(d), minus(plus(d.lower, d.extent), one), zero)
		})
	})
	define("len", "string ?kind", func(p *parser, args []*value) *value { return p.integer(ir.LongConst(args[0].length), args[1]) })
	define("rank", "a", func(p *parser, args []*value) *value { return p.integer(ir.LongConst(int64(args[0].rank())), nil) })
	define("storage_size", "a ?kind", func(p *parser, args []*value) *value {
		return p.integer(times(ir.LongConst(8), p.bytesOfElement(args[0])), args[1])
	})
	define("sizeof c_sizeof", "x", func(p *parser, args []*value) *value {
		return scalar(indexType, times(p.size(args[0]), p.bytesOfElement(args[0])))
	})
}

func defineStatusInquiries() {
	answer := func(p *parser, test ir.Expr) *value {
		if test == nil {
			p.fail("this argument is not optional, allocatable or a pointer")
		}
		return scalar(p.defaultType(syntax.Logical), p.logical(ir.Truth(test)))
	}
	define("present", "a", func(p *parser, args []*value) *value { return answer(p, args[0].present) })
	define("allocated", "array", func(p *parser, args []*value) *value { return answer(p, args[0].exists) })
	define("associated", "pointer ?target", func(p *parser, args []*value) *value {
		pointer, target := args[0], args[1]
		if target == nil || pointer.exists == nil {
			return answer(p, pointer.exists)
		}
		agrees := p.pointsAt(pointer, target)
		if x, y := p.atHostAddress(pointer), p.atHostAddress(target); x != nil && y != nil {
			agrees = p.pointsAt(x, y)
		}
		if target.present != nil {
			agrees = ir.Logical(ir.Or, ir.Apply(ir.Not, target.present), agrees)
		}
		return answer(p, ir.Logical(ir.And, pointer.exists, agrees))
	})
}

// atHostAddress gives a host variable, or a part of one, at the address that it has on the host; or nil for other data.
// That is only for comparing. On the device a pointer and its target are one only if both are mapped, and a scalar
// may be a copy.
func (p *parser) atHostAddress(v *value) *value {
	if !v.isVariable {
		return nil
	}
	path := pathTo(v.first())
	h := p.byVar[ir.VarOf(path[0])]
	leavesVariable := func(step ir.Expr) bool { return ir.IsPointer(step.Type()) }
	if h == nil || p.routine != nil || slices.ContainsFunc(path[1:], leavesVariable) {
		return nil
	}
	address := hostValue(h.v.Name+"_address", h.word("$address(@)"))
	if v != h.value {
		number := func(v *value) ir.Expr { return ir.Cast(addressOf(v), ir.Long) }
		address = plus(address, minus(number(v), number(h.value)))
	}
	moved := *v
	moved.at = func([]ir.Expr) ir.Expr { return ir.Deref(ir.Cast(address, ir.PointerTo(ir.UChar))) }
	return &moved
}

// realModel describes a kind of real number.
type realModel struct{ kind, digits, maxExponent, precision, decades int }

var realModels = []realModel{{4, 24, 128, 6, 37}, {8, 53, 1024, 15, 307}, {10, 64, 16384, 18, 4931}, {16, 113, 16384, 33, 4931}}

var integerDecades = [][2]int{{1, 2}, {2, 4}, {4, 9}, {8, 18}, {16, 38}}

func (p *parser) modelOf(v *value) realModel {
	for _, m := range realModels {
		if m.kind == v.kind && (v.base == syntax.Real || v.base == syntax.Complex) {
			return m
		}
	}
	p.fail("an argument of this intrinsic function cannot be %s", v.dataType)
	return realModel{}
}

func defineModels() {
	constant := func(name string, f func(p *parser, v *value) int) {
		define(name, "x", func(p *parser, args []*value) *value { return p.integer(ir.LongConst(int64(f(p, args[0]))), nil) })
	}
	constant("kind", func(_ *parser, v *value) int { return v.kind })
	constant("radix", func(*parser, *value) int { return 2 })
	constant("precision", func(p *parser, v *value) int { return p.modelOf(v).precision })
	constant("maxexponent", func(p *parser, v *value) int { return p.modelOf(v).maxExponent })
	constant("minexponent", func(p *parser, v *value) int { return 3 - p.modelOf(v).maxExponent })
	constant("digits", func(p *parser, v *value) int {
		if v.base == syntax.Integer {
			return 8*v.kind - 1
		}
		return p.modelOf(v).digits
	})
	constant("range", func(p *parser, v *value) int {
		for _, m := range integerDecades {
			if v.base == syntax.Integer && m[0] == v.kind {
				return m[1]
			}
		}
		return p.modelOf(v).decades
	})
	define("bit_size", "i", func(p *parser, args []*value) *value {
		return p.converted(scalar(indexType, ir.LongConst(int64(8*args[0].kind))), p.need(args[0], syntax.Integer).dataType)
	})
	define("huge", "x", func(p *parser, args []*value) *value { return scalar(args[0].dataType, p.huge(args[0])) })
	define("tiny", "x", func(p *parser, args []*value) *value {
		return scalar(args[0].dataType, p.real(fmt.Sprint("0x1p", 2-p.modelOf(p.need(args[0], syntax.Real)).maxExponent), args[0].dataType))
	})
	define("epsilon", "x", func(p *parser, args []*value) *value {
		return scalar(args[0].dataType, p.real(fmt.Sprint("0x1p", 1-p.modelOf(p.need(args[0], syntax.Real)).digits), args[0].dataType))
	})
	define("selected_int_kind", "r", func(p *parser, args []*value) *value {
		for _, m := range integerDecades {
			if m[1] >= p.constantArgument(args[0]) {
				return p.integer(ir.LongConst(int64(m[0])), nil)
			}
		}
		return p.integer(ir.LongConst(-1), nil)
	})
	define("selected_real_kind ieee_selected_real_kind", "?p r radix", func(p *parser, args []*value) *value {
		wanted := func(v *value, otherwise int) int {
			if v == nil {
				return otherwise
			}
			return p.constantArgument(v)
		}
		kind := selectedRealKind(wanted(args[0], 0), wanted(args[1], 0), wanted(args[2], 2))
		return p.integer(ir.LongConst(int64(kind)), nil)
	})
}

// selectedRealKind gives a kind, or the standard's code for what no kind has.
func selectedRealKind(precision, decades, radix int) int {
	const noPrecision, noRange, noRadix = -1, -2, -5
	if radix != 2 {
		return noRadix
	}
	lacks := 0
	for _, m := range realModels {
		lacks = 0
		if m.precision < precision {
			lacks += noPrecision
		}
		if m.decades < decades {
			lacks += noRange
		}
		if lacks == 0 {
			return m.kind
		}
	}
	return lacks
}

func (p *parser) huge(v *value) ir.Expr {
	if p.need(v, syntax.Integer, syntax.Real).base == syntax.Integer {
		return ir.Identity(ir.Min, p.irType(v.dataType).(*ir.Basic))
	}
	m := p.modelOf(v)
	ones := strings.Repeat("f", m.digits/4) + []string{"", "8", "c", "e"}[m.digits%4]
	return p.real(fmt.Sprintf("0x0.%sp%d", ones, m.maxExponent), v.dataType)
}
