package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// An absent optional argument may be passed on, to an intrinsic or an elemental procedure too. It then counts as
// left out, and nothing of it may be read:
//
//	sum(a, mask=wet)    becomes    if (present(wet) ? wet(i) : .true.) total = total + a(i)

// noteOptional fills in the test of presence for an optional argument of host code.
func noteOptional(h *hostVariable, e *syntax.Entity) {
	switch {
	case e.Attributes&syntax.Optional == 0 || h.present != nil:
	case isDeferred(e): // it may be present, and yet not exist
		h.present = hostValue(e.Name+"_present", designator{guards: h.guards[:1]}.word("1"))
	default:
		h.present = h.exists
	}
}

// orIfOmitted gives an intrinsic's optional argument, with a scalar in its place where it is left out or absent.
func (p *parser) orIfOmitted(v, otherwise *value) *value {
	if v == nil {
		return otherwise
	} else if v.present == nil {
		return v
	}
	return p.orIfMissing(v, otherwise)
}

func (p *parser) orIfMissing(v, otherwise *value) *value {
	substitute := p.convert(otherwise.expr(), otherwise.dataType, v.dataType)
	return &value{dataType: v.dataType, dims: shapeOf(v.dims), at: func(index []ir.Expr) ir.Expr {
		return ir.Choose(v.exists, v.at(index), substitute)
	}}
}

// selection gives an intrinsic's mask, which selects everything if it is absent, not allocated or not associated.
func (p *parser) selection(mask *value) *value {
	if p.need(mask, syntax.Logical).exists == nil {
		return mask
	}
	return p.orIfMissing(mask, scalar(mask.dataType, ir.Number(1, p.irType(mask.dataType))))
}

// unlessAbsent gives an element whose address is null unless its array exists. A test of nil always holds.
func unlessAbsent(element *value, exists ir.Expr) *value {
	if exists == nil {
		return element
	}
	address := addressOf(element)
	guarded := variable(element.dataType, ir.Deref(ir.Choose(exists, address, ir.Number(0, address.Type()))), nil)
	guarded.exists = exists
	return guarded
}

// presentShape gives the shape of some conformable arrays, from one that is not absent.
func (p *parser) presentShape(arrays []*value) []dimension {
	if sure := slices.IndexFunc(arrays, func(v *value) bool { return v.exists == nil }); sure >= 0 {
		return p.extents(arrays[sure])
	}
	shape := p.extents(arrays[0])
	if len(arrays) == 1 || arrays[1].rank() != len(shape) {
		return shape
	}
	for d, other := range p.presentShape(arrays[1:]) {
		shape[d].extent = p.hold(ir.Choose(arrays[0].exists, shape[d].extent, other.extent))
	}
	return shape
}
