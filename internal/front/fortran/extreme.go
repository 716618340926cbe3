package fortran

import (
	"fmt"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The reductions here give NaNs, infinities and very large or small numbers the meaning that gfortran does. Each is
// still one loop of plain reductions, so it runs on threads and in vectors.

// extremeReal lowers maxval or minval. NaNs are skipped unless there is nothing else, and no elements give huge:
//
//	high = -inf; low = +inf
//	do: high = max(a(i), high); low = min(a(i), low)    ! a NaN changes neither
//	maxval = high >= low ? high : size(a) > 0 ? NaN : -huge
func (p *parser) extremeReal(name string, op ir.Op, array, dim, mask *value) *value {
	t := p.irType(array.dataType)
	opposite, reaches, ifEmpty := ir.Min, ir.Ge, ir.Apply(ir.Neg, p.huge(array))
	if op == ir.Min {
		opposite, reaches, ifEmpty = ir.Max, ir.Le, p.huge(array)
	}
	r := totals{name: name, ops: []ir.Op{op, opposite}, types: []ir.Type{t, t}}
	if mask != nil { // a third value tells whether it selected anything
		r.ops = append(r.ops, ir.Max)
		r.types = append(r.types, t)
	}
	r.terms = func(element ir.Expr) []ir.Expr {
		x := p.share(element)
		return []ir.Expr{x, x, ir.Number(1, t)}[:len(r.ops)]
	}
	r.finish = func(values []ir.Expr) ir.Expr {
		hasElements := p.size(array)
		if mask != nil {
			hasElements = ir.Compare(ir.Gt, values[2], ir.Number(0, t))
		} else if dim != nil && array.rank() > 1 {
			hasElements = array.dims[p.dimensionNumber(dim, array.rank())].extent
		}
		best := p.share(values[0])
		return ir.Choose(ir.Compare(reaches, best, values[1]), best, ir.Choose(hasElements, notANumber(t), ifEmpty))
	}
	return p.accumulate(r, array, dim, mask)
}

func notANumber(t ir.Type) ir.Expr {
	return ir.Cast(ir.Invoke(prim.NaN, ir.Double, ir.Text("")), t)
}

func infinity(t ir.Type) ir.Expr { return ir.Identity(ir.Min, t.(*ir.Basic)) }

// scaling holds the powers of two with which norm2 keeps squares in range. Numbers beyond large are multiplied by
// down, and those within small by up. That changes no digit.
type scaling struct{ large, small, down, up, unit ir.Expr }

func (p *parser) scalingFor(v *value) scaling {
	power := func(n int) ir.Expr { return p.real(fmt.Sprint("0x1p", n), v.dataType) }
	// Of 32 steps to the largest exponent, a square takes at most 22, and leaves 10 for the sum. The least
	// subnormal number is 38 steps down.
	step := p.modelOf(v).maxExponent / 32
	return scaling{power(11 * step), power(-11 * step), power(-21 * step), power(21 * step), power(0)}
}

// norm lowers norm2, by Blue's algorithm: large, middling and small elements each have a sum of scaled squares.
func (p *parser) norm(array, dim *value) *value {
	if p.options.Reassociates { // the C compiler would multiply the factors with each other, and overflow
		sum := p.reduceArray("norm2", ir.Add, p.binary("**", array, scalar(indexType, ir.LongConst(2))), dim, nil)
		return intrinsics["sqrt"].lower(p, []*value{sum})
	} else if array.rank() > 0 && p.isFew(array, dim, nil) {
		return p.shortNorm(array)
	}
	t, s := p.irType(array.dataType), p.scalingFor(array)
	nothing := ir.Number(0, t)
	r := totals{name: "norm2", ops: []ir.Op{ir.Add, ir.Add, ir.Add}, types: []ir.Type{t, t, t}}
	r.terms = func(element ir.Expr) []ir.Expr {
		x := p.share(p.magnitude(array.dataType, element))
		isLarge, isSmall := ir.Compare(ir.Gt, x, s.large), ir.Compare(ir.Lt, x, s.small)
		square := p.share(p.product(times(x, s.factorFor(x)), 2))
		return []ir.Expr{
			ir.Choose(isLarge, square, nothing),
			ir.Choose(ir.Logical(ir.Or, isLarge, isSmall), nothing, square),
			ir.Choose(isSmall, square, nothing),
		}
	}
	r.finish = func(sums []ir.Expr) ir.Expr {
		large, middling, small := sums[0], sums[1], sums[2]
		hasLarge, onlySmall := ir.Compare(ir.Gt, large, nothing), ir.Compare(ir.Lt, middling, s.small)
		factor := p.hold(ir.Choose(hasLarge, s.down, ir.Choose(onlySmall, s.up, s.unit)))
		scaled := ir.Choose(hasLarge, large, ir.Choose(onlySmall, small, nothing))
		sum := plus(scaled, times(times(middling, factor), factor))
		return ir.Arith(ir.Div, p.maths(prim.Sqrt, array.dataType, sum), factor)
	}
	return p.accumulate(r, array, dim, nil)
}

func (s scaling) factorFor(size ir.Expr) ir.Expr {
	unlessLarge := ir.Choose(ir.Compare(ir.Lt, size, s.small), s.up, s.unit)
	return ir.Choose(ir.Compare(ir.Gt, size, s.large), s.down, unlessLarge)
}

// shortNorm scales a few elements alike, which is less work. It suits the length of a vector in an inner loop.
func (p *parser) shortNorm(array *value) *value {
	t, s := array.dataType, p.scalingFor(array)
	elements := p.elementsOf(array)
	largest := ir.Number(0, p.irType(t))
	for i := range elements {
		elements[i] = p.share(elements[i])
		largest = ir.Arith(ir.Max, p.magnitude(t, elements[i]), largest)
	}
	largest = p.share(largest)
	factor, sum := p.share(s.factorFor(largest)), ir.Number(0, p.irType(t))
	for _, x := range elements {
		sum = plus(sum, p.product(times(x, factor), 2))
	}
	s.down, s.up = s.up, s.down // to undo the scaling with no division
	return scalar(t, times(p.maths(prim.Sqrt, t, sum), s.factorFor(largest)))
}
