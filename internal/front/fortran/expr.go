package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) expr(e syntax.Expr) *value {
	if e == nil {
		p.fail("an expression is missing")
	}
	p.at(e.Position())
	switch e := e.(type) {
	case *syntax.Name:
		return p.name(e.Name)
	case *syntax.Literal:
		return p.literal(e)
	case *syntax.ComplexValue:
		re, im := p.scalarOf(e.Re), p.scalarOf(e.Im)
		t := p.defaultType(syntax.Complex)
		if re.base == syntax.Real || im.base == syntax.Real {
			t.kind = p.common(re.dataType, im.dataType).kind
		}
		return p.makeComplex(t, re, im)
	case *syntax.Paren:
		v := p.expr(e.X)
		return &value{dataType: v.dataType, dims: shapeOf(v.dims), at: v.at}
	case *syntax.Unary:
		return p.unary(e.Op, p.expr(e.X))
	case *syntax.Binary:
		x, y := p.expr(e.X), p.expr(e.Y)
		return p.binary(e.Op, x, y)
	case *syntax.Constructor:
		return p.constructor(e)
	case *syntax.Component:
		return p.component(e)
	case *syntax.Apply:
		return p.apply(e)
	}
	p.fail("'%s' is not an expression", syntax.Format(e))
	return nil
}

func (p *parser) scalarOf(e syntax.Expr) *value {
	v := p.expr(e)
	if v.rank() > 0 {
		p.fail("'%s' must be a scalar", syntax.Format(e))
	}
	return v
}

// index gives an integer as a Long.
func (p *parser) index(e syntax.Expr) ir.Expr { return p.asIndex(p.scalarOf(e)) }

func (p *parser) asIndex(v *value) ir.Expr {
	if v.base > syntax.Real || v.rank() > 0 {
		p.fail("an integer is needed here, not %s", v.dataType)
	}
	return ir.Cast(v.expr(), ir.Long)
}

func (p *parser) condition(e syntax.Expr) ir.Expr {
	v := p.scalarOf(e)
	if v.base != syntax.Logical {
		p.fail("'%s' must be a logical", syntax.Format(e))
	}
	return asTest(v.expr())
}

// asTest strips the conversion from a comparison to a logical's kind.
func asTest(e ir.Expr) ir.Expr {
	if c, ok := e.(*ir.Convert); ok && ir.Truth(c.X) == c.X {
		return c.X
	}
	return e
}

func isProcedure(e *syntax.Entity) bool {
	return e.Procedure != nil || e.Formula != nil || e.Attributes&(syntax.External|syntax.Intrinsic) != 0
}

func (p *parser) name(name string) *value {
	m := p.lookup(name)
	switch {
	case m.value != nil:
		return m.value
	case !m.exists():
		m.entity = p.implicitVariable(name)
	case m.entity == nil || isProcedure(m.entity):
		p.refuse("using the procedure or type '%s' as a value", name)
	}
	if m.entity.Attributes&syntax.Parameter != 0 {
		return p.parameter(m.entity)
	}
	return p.variableValue(m.entity, name)
}

// isData reports whether a name that parentheses follow is an array or a string, and not a function.
func (p *parser) isData(m meaning, args []syntax.Arg) bool {
	e := m.entity
	if m.value != nil || e == nil || isProcedure(e) {
		return m.value != nil
	}
	return e.Dims != nil || p.associated[e] != nil || e.Attributes&syntax.AssumedRank != 0 || isSubstring(args)
}

func isSubstring(args []syntax.Arg) bool {
	if len(args) != 1 {
		return false
	}
	_, isRange := args[0].Value.(*syntax.Range)
	return isRange
}

func (p *parser) apply(e *syntax.Apply) *value {
	if name, ok := e.X.(*syntax.Name); ok && !p.isData(p.lookup(name.Name), e.Args) {
		return p.function(name.Name, e.Args)
	}
	v := p.expr(e.X)
	if _, subscripted := e.X.(*syntax.Apply); v.base == syntax.Character && isSubstring(e.Args) && (v.rank() == 0 || subscripted) {
		return p.substring(v, e.Args[0].Value.(*syntax.Range))
	} else if v.ownRank == 0 {
		return p.section(v, e.Args)
	}
	return p.sectionOfParts(v, e.Args)
}

// triplet evaluates start:end:step, of which step may be nil.
func (p *parser) triplet(first, last, by syntax.Expr) (start, step, trips ir.Expr) {
	start, step = p.steady(p.index(first)), one
	end := p.index(last)
	if by != nil {
		step = p.steady(p.index(by))
	}
	return start, step, p.steady(tripCount(start, end, step))
}

// steady holds a subscript that reads an array, which the statement might change as it runs.
func (p *parser) steady(e ir.Expr) ir.Expr {
	if ir.Contains(e, func(e ir.Expr) bool { return ir.IsPlace(e) && ir.VarOf(e) == nil }) {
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
			own := dimension{lower: one, extent: extent}
			if dim.stride != nil {
				own.stride = times(dim.stride, step)
			}
			result.dims = append(result.dims, own)
			subscripts[d] = subscript{true, func(k ir.Expr) ir.Expr { return plus(offset, times(k, step)) }}
		} else if given := p.expr(arg.Value); given.rank() == 0 {
			i := minus(p.asIndex(given), dim.lower)
			if isArray {
				i = p.steady(i)
			}
			subscripts[d] = subscript{false, func(ir.Expr) ir.Expr { return i }}
		} else if given.rank() == 1 && given.base == syntax.Integer {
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

func (p *parser) component(e *syntax.Component) *value {
	if p.region != nil && p.routine == nil {
		if h := p.hoisted(e); h != nil {
			return h.value
		}
	}
	v := p.expr(e.X)
	if v.base == syntax.Complex && (e.Name == "re" || e.Name == "im") {
		part := &value{dataType: dataType{base: syntax.Real, kind: v.kind}, dims: shapeOf(v.dims), isVariable: v.isVariable}
		part.at = func(index []ir.Expr) ir.Expr { return &ir.Part{X: v.at(index), Imag: e.Name == "im"} }
		return part
	}
	return p.componentValue(v, p.componentPath(v.dataType, e.Name))
}

func (p *parser) componentPath(t dataType, name string) []*component {
	if t.derived == nil {
		p.fail("%s has no component '%s'", t, name)
	}
	path := t.derived.find(name)
	if path == nil && t.derived.hasProcedures {
		p.refuse("calling the type-bound procedure '%s'", name)
	} else if path == nil {
		p.fail("%s has no component '%s'", t, name)
	} else if path[len(path)-1].opaque {
		p.refuse("the component '%s'", name)
	}
	return path
}

func (p *parser) componentValue(v *value, path []*component) *value {
	c := path[len(path)-1]
	member := func(index []ir.Expr) ir.Expr {
		place := v.at(index)
		for _, step := range path {
			place = &ir.Member{X: place, Field: step.field}
		}
		return place
	}
	switch {
	case v.rank() > 0 && isDeferred(c.Entity):
		p.fail("an allocatable or pointer component cannot follow an array")
	case v.rank() > 0:
		return &value{dataType: c.dataType, dims: slices.Concat(shapeOf(v.dims), c.dims), ownRank: len(c.dims), isVariable: v.isVariable, at: func(index []ir.Expr) ir.Expr {
			return variable(c.dataType, member(index[:v.rank()]), c.dims).at(index[v.rank():])
		}}
	case !isDeferred(c.Entity):
		own := variable(c.dataType, member(nil), c.dims)
		own.isVariable = v.isVariable
		return own
	}
	holder := member(nil)
	if c.class {
		holder = &ir.Member{X: holder, Field: holder.Type().(*ir.Struct).Fields[0]}
	}
	if c.Dims == nil {
		own := variable(c.dataType, ir.Deref(holder), nil)
		own.exists = holder
		return own
	} else if c.class {
		p.refuse("the polymorphic array '%s'", c.Name)
	}
	return described(c.dataType, holder, len(c.Dims), c.Attributes&syntax.Pointer != 0)
}

func descriptorField(descriptor ir.Expr, field int) ir.Expr {
	return &ir.Member{X: descriptor, Field: descriptor.Type().(*ir.Struct).Fields[field]}
}

// descriptorWord gives a dimension's stride, lower bound or upper bound, for 0, 1 or 2.
func descriptorWord(descriptor ir.Expr, d, which int) ir.Expr {
	return ir.At(descriptorField(descriptor, dimsField), ir.LongConst(int64(3*d+which)))
}

// described gives the array behind a descriptor in device memory. A pointer's elements may be parts of
// larger ones.
func described(t dataType, descriptor ir.Expr, rank int, isPointer bool) *value {
	base := descriptorField(descriptor, baseField)
	v := &value{dataType: t, isVariable: true, exists: base}
	var strides []ir.Expr
	for d := range rank {
		dim := dimension{lower: descriptorWord(descriptor, d, 1), stride: descriptorWord(descriptor, d, 0)}
		if dim.extent = tripCount(dim.lower, descriptorWord(descriptor, d, 2), one); d == 0 && !isPointer {
			dim.stride = one
		}
		if strides = append(strides, dim.stride); isPointer {
			dim.stride = ir.Arith(ir.Div, times(dim.stride, descriptorField(descriptor, spanField)), ir.LongConst(max(ir.SizeOf(ir.ElemOf(base.Type())), 1)))
		}
		v.dims = append(v.dims, dim)
	}
	v.at = func(index []ir.Expr) ir.Expr {
		n := zero
		for d, i := range index {
			n = plus(n, times(i, strides[d]))
		}
		if !isPointer {
			return ir.At(base, n)
		}
		return ir.Deref(ir.Cast(ir.Offset(ir.Cast(base, ir.PointerTo(ir.UChar)), times(n, descriptorField(descriptor, spanField))), base.Type()))
	}
	return v
}
