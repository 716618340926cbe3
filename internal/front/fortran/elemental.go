package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// callElemental calls an elemental procedure for each element of its array arguments.
func (p *parser) callElemental(c *callee, values []*value, isFunction bool) *value {
	shape := p.presentShape(arraysAmong(values))
	if isFunction {
		at := func(index []ir.Expr) ir.Expr { return p.callOnce(c, p.elementsAt(c, values, index), true).expr() }
		return &value{dataType: p.typeOf(c.signature.Result), dims: shape, at: at}
	}
	loops := func() {
		p.each(shape, func(index []ir.Expr) { p.callOnce(c, p.elementsAt(c, values, index), false) })
	}
	direct := p.capture(loops)
	if !p.mayOverlap(direct) {
		p.block.Add(direct.Stmts...)
		return nil
	}
	// What the subroutine only reads must have its value from before any element changed.
	values = slices.Clone(values)
	for i, v := range values {
		attributes := c.signature.Dummies[i].Attributes
		isOnlyRead := attributes&syntax.Value != 0 || isIntentIn(c.signature.Dummies[i])
		if v != nil && isOnlyRead && (v.exists == nil || attributes&syntax.Optional == 0) {
			values[i] = p.stored(v)
		}
	}
	loops()
	return nil
}

func arraysAmong(values []*value) []*value {
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil || v.rank() == 0 })
}

// elementsAt gives the arguments of one call of an elemental procedure.
func (p *parser) elementsAt(c *callee, values []*value, index []ir.Expr) []*value {
	elements := slices.Clone(values)
	for i, v := range values {
		if v == nil || v.rank() == 0 {
			continue
		}
		if v.rank() != len(index) {
			p.fail("these arrays have different ranks")
		}
		elements[i] = scalar(v.dataType, v.at(index))
		elements[i].isVariable = v.isVariable
		if c.signature.Dummies[i].Attributes&syntax.Optional != 0 {
			elements[i] = unlessAbsent(elements[i], v.exists)
		}
	}
	return elements
}
