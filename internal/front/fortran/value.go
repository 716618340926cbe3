package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

var zero, one = ir.LongConst(0), ir.LongConst(1)

// value is a typed expression of any rank. An array is never stored unless it must be: it is a shape,
// and a way to get each element.
type value struct {
	dataType
	dims []dimension
	// at gives an element, counting each dimension from 0. It may emit statements.
	at func(index []ir.Expr) ir.Expr
	// isVariable is set when at gives places.
	isVariable bool
	// whole is the place of a whole variable, or nil.
	whole ir.Expr
	// ownRank counts the last dimensions that belong to a component of each element.
	ownRank int
	// exists tests that it is allocated, associated or present; nil if it always is.
	exists ir.Expr
	// present tests only that it is present; nil unless it is an optional argument.
	present ir.Expr
	// isBOZ is set for a constant such as z'ff', which is bits and no number.
	isBOZ bool
	// repointable is set for a pointer whose address, in exists, and dims are device code's own variables.
	repointable bool
}

// dimension has Longs. The stride is in elements, and is nil unless they lie evenly in memory. The extent
// is nil in the last dimension of an assumed-size array.
type dimension struct {
	lower, extent, stride ir.Expr
	// uneven, if not nil, tests that the distance is no whole number of elements after all. The stride is then 0.
	uneven ir.Expr
}

// mayLieUnevenly reports whether values of a type can be parts of larger ones at distances that are no multiple of
// their size.
func mayLieUnevenly(elem ir.Type) bool { return ir.SizeOf(elem) > ir.AlignOf(elem) }

func (d *dimension) setByteStride(bytes ir.Expr, elem ir.Type) {
	size := ir.LongConst(max(ir.SizeOf(elem), 1))
	d.stride = ir.Arith(ir.Div, bytes, size)
	if mayLieUnevenly(elem) {
		d.uneven = ir.Truth(ir.Arith(ir.Rem, bytes, size))
		d.stride = ir.Choose(d.uneven, zero, d.stride)
	}
}

func scalar(t dataType, e ir.Expr) *value {
	return &value{dataType: t, at: func([]ir.Expr) ir.Expr { return e }}
}

func (v *value) expr() ir.Expr { return v.at(nil) }

func (v *value) rank() int { return len(v.dims) }

func plus(x, y ir.Expr) ir.Expr  { return ir.Arith(ir.Add, x, y) }
func minus(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Sub, x, y) }
func times(x, y ir.Expr) ir.Expr {
	if ir.IsConst(x, 0) || ir.IsConst(y, 0) {
		return ir.Number(0, x.Type())
	}
	return ir.Arith(ir.Mul, x, y)
}

// arrayType gives the type of an array, whose run-time extents and strides are variables. It fills in the
// strides of a dense one.
func arrayType(elem ir.Type, dims []dimension, strided bool) ir.Type {
	step := one
	for d := range dims {
		array := &ir.Array{Elem: elem, Len: -1, Extent: ir.VarOf(dims[d].extent)}
		if length, fixed := ir.ConstOf(dims[d].extent); fixed {
			array.Len = length
		}
		if elem = array; strided {
			array.Stride = ir.VarOf(dims[d].stride)
		} else if dims[d].stride = step; dims[d].extent != nil {
			step = times(step, dims[d].extent)
		}
	}
	return elem
}

// variable makes the value of a place, or of an array whose last dimension a pointer walks.
func variable(t dataType, place ir.Expr, dims []dimension) *value {
	return &value{dataType: t, dims: dims, isVariable: true, whole: place, at: func(index []ir.Expr) ir.Expr {
		element := place
		for _, i := range slices.Backward(index) {
			element = ir.At(element, i)
		}
		return element
	}}
}

// shapeOf gives the dimensions of a result with these extents.
func shapeOf(dims []dimension) []dimension {
	var shape []dimension
	for _, d := range dims {
		shape = append(shape, dimension{lower: one, extent: d.extent})
	}
	return shape
}

func (p *parser) extents(v *value) []dimension {
	if v.rank() > 0 && v.dims[v.rank()-1].extent == nil {
		p.fail("the size of an assumed-size array is not known")
	}
	return shapeOf(v.dims)
}

func (p *parser) size(v *value) ir.Expr {
	count := one
	for _, d := range p.extents(v) {
		count = times(count, d.extent)
	}
	return count
}

func hasVariables(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool { return ir.VarOf(e) != nil })
}

// hold evaluates an expression once, so that later stores cannot change it.
func (p *parser) hold(e ir.Expr) ir.Expr {
	if v := ir.VarOf(e); !hasVariables(e) || v != nil && v.Storage == ir.Temporary && !p.reassigned.Has(v) || ir.IsArray(e.Type()) {
		return e
	}
	v := ir.NewTemp("t", e.Type())
	p.block.Add(&ir.Decl{Origin: p.origin(), Var: v, Init: e})
	return ir.Use(v)
}

// share makes an expression cheap to use several times in one statement.
func (p *parser) share(e ir.Expr) ir.Expr {
	if ir.VarOf(ir.Unconverted(e)) != nil {
		return e
	}
	return p.hold(e)
}

// accumulator declares a temporary that will be assigned again.
func (p *parser) accumulator(name string, first ir.Expr) ir.Expr {
	v := ir.NewTemp(name, first.Type())
	p.reassigned.Add(v)
	p.block.Add(&ir.Decl{Origin: p.origin(), Var: v, Init: first})
	return ir.Use(v)
}

func (p *parser) set(target, e ir.Expr) {
	p.block.Add(&ir.Assign{Origin: p.origin(), Target: target, Value: ir.Cast(e, target.Type())})
}

func (p *parser) when(cond ir.Expr, rule func()) {
	if cond == nil {
		rule()
		return
	}
	then := p.capture(rule)
	p.block.Add(&ir.If{Origin: p.origin(), Cond: cond, Then: then, Else: ir.NewBlock()})
}

// elementwise applies f to the elements of some conformable operands.
func (p *parser) elementwise(result dataType, f func(x ...ir.Expr) ir.Expr, operands ...*value) *value {
	operands = slices.Clone(operands) // elements are made later, when the caller may have changed its list
	var dims []dimension
	for _, v := range operands {
		if v.rank() > 0 && dims != nil && v.rank() != len(dims) {
			p.fail("these arrays have different ranks")
		} else if v.rank() > 0 && (dims == nil || !hasVariables(p.size(v))) {
			dims = p.extents(v)
		}
	}
	scalars := make([]ir.Expr, len(operands))
	for i, v := range operands {
		if v.rank() == 0 {
			if scalars[i] = v.expr(); dims != nil {
				scalars[i] = p.share(scalars[i])
			}
		}
	}
	if dims == nil {
		return scalar(result, f(scalars...))
	}
	return &value{dataType: result, dims: dims, at: func(index []ir.Expr) ir.Expr {
		elements := slices.Clone(scalars)
		for i, v := range operands {
			if v.rank() > 0 {
				elements[i] = v.at(index)
			}
		}
		return f(elements...)
	}}
}

// each emits loops over a shape, the first dimension innermost.
func (p *parser) each(dims []dimension, rule func(index []ir.Expr)) {
	outer, index := p.block, make([]ir.Expr, len(dims))
	for d, dim := range slices.Backward(dims) {
		loop := p.block.Count("i", zero, dim.extent)
		loop.Origin, index[d], p.block = p.origin(), ir.Use(loop.Var), loop.Body
	}
	rule(index)
	p.block = outer
}

// temporary declares a dense array, or a scalar.
func (p *parser) temporary(name string, t dataType, shape []dimension) *value {
	dims := shapeOf(shape)
	for d := range dims {
		dims[d].extent = p.hold(dims[d].extent)
	}
	v := ir.NewTemp(name, arrayType(p.irType(t), dims, false))
	p.reassigned.Add(v)
	p.block.Add(&ir.Decl{Origin: p.origin(), Var: v})
	return variable(t, ir.Use(v), dims)
}

// stored evaluates a value into a temporary.
func (p *parser) stored(v *value) *value {
	copied := p.temporary("temporary", v.dataType, p.extents(v))
	p.each(copied.dims, func(index []ir.Expr) { p.store(copied.dataType, copied.at(index), v.dataType, v.at(index)) })
	return copied
}

// linear gives an element by its place in array element order.
func (p *parser) linear(v *value, n ir.Expr) ir.Expr {
	index := make([]ir.Expr, v.rank())
	for d, dim := range v.dims {
		if index[d] = n; d < v.rank()-1 {
			n = p.share(n)
			index[d], n = ir.Arith(ir.Rem, n, dim.extent), ir.Arith(ir.Div, n, dim.extent)
		}
	}
	return v.at(index)
}

// contiguous tests that an array variable's elements are neighbours in memory.
func contiguous(v *value) ir.Expr {
	holds, step := ir.Number(1, ir.Int), one
	for _, d := range v.dims {
		if d.stride == nil || !v.isVariable {
			return ir.Number(0, ir.Int)
		} else if !ir.Equal(d.stride, step) {
			holds = ir.Logical(ir.And, holds, ir.Compare(ir.Eq, d.stride, step))
		}
		if d.extent != nil {
			step = times(step, d.extent)
		}
	}
	return holds
}

func (v *value) first() ir.Expr { return v.at(slices.Repeat([]ir.Expr{zero}, v.rank())) }

// convert gives a number or a logical another type.
func (p *parser) convert(e ir.Expr, from, to dataType) ir.Expr {
	switch {
	case from.sameAs(to) && from.base != syntax.Logical:
		return e
	case from.base > syntax.Logical || to.base > syntax.Logical:
		p.fail("%s cannot be converted to %s", from, to)
	case to.base == syntax.Logical && from.base != syntax.Logical:
		e = ir.Truth(e)
	}
	return ir.Cast(e, p.irType(to))
}

func (p *parser) converted(v *value, to dataType) *value {
	if v.isBOZ {
		v = p.fromBits(v, to)
	}
	return p.elementwise(to, func(x ...ir.Expr) ir.Expr { return p.convert(x[0], v.dataType, to) }, v)
}

// store emits an intrinsic assignment of one element.
func (p *parser) store(to dataType, target ir.Expr, from dataType, e ir.Expr) {
	switch {
	case to.base == syntax.Character && from.base == syntax.Character:
		p.storeText(target, e)
	case to.base == syntax.Derived && to.derived.ownsMemory():
		p.refuse("assigning a %s, which has allocatable components,", to)
	default:
		p.set(target, p.convert(e, from, to))
	}
}
