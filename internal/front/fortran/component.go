package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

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
	if path == nil {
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
			dim.setByteStride(times(dim.stride, descriptorField(descriptor, spanField)), ir.ElemOf(base.Type()))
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
