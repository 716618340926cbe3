package lower

import (
	"slices"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// callElemental calls an elemental procedure for each element of its array arguments.
func (ca *calls) callElemental(c *sema.Callee, values []*sema.Value, isFunction bool) *sema.Value {
	shape := ca.code.PresentShape(arraysAmong(values))
	if isFunction {
		at := func(index []ir.Expr) ir.Expr { return ca.callOnce(c, ca.elementsAt(c, values, index), true).Expr() }
		return &sema.Value{DataType: ca.Types.TypeOf(c.Signature.Result), Dims: shape, At: at}
	}
	loops := func() {
		ca.code.Each(shape, func(index []ir.Expr) { ca.callOnce(c, ca.elementsAt(c, values, index), false) })
	}
	direct := ca.code.Capture(loops)
	if !ca.code.MayOverlap(direct) {
		ca.code.Block.Add(direct.Stmts...)
		return nil
	}
	// What the subroutine only reads must have its value from before any element changed.
	values = slices.Clone(values)
	for i, v := range values {
		attributes := c.Signature.Dummies[i].Attributes
		isOnlyRead := attributes&syntax.Value != 0 || c.Signature.Dummies[i].IsIntentIn()
		if v != nil && isOnlyRead && (v.Exists == nil || attributes&syntax.Optional == 0) {
			values[i] = ca.code.Stored(v)
		}
	}
	loops()
	return nil
}

func arraysAmong(values []*sema.Value) []*sema.Value {
	return slices.DeleteFunc(slices.Clone(values), func(v *sema.Value) bool { return v == nil || v.Rank() == 0 })
}

// elementsAt gives the arguments of one call of an elemental procedure.
func (ca *calls) elementsAt(c *sema.Callee, values []*sema.Value, index []ir.Expr) []*sema.Value {
	elements := slices.Clone(values)
	for i, v := range values {
		if v == nil || v.Rank() == 0 {
			continue
		}
		if v.Rank() != len(index) {
			ca.Fail("these arrays have different ranks")
		}
		elements[i] = sema.Scalar(v.DataType, v.At(index))
		elements[i].IsVariable = v.IsVariable
		if c.Signature.Dummies[i].Has(syntax.Optional) {
			elements[i] = build.UnlessAbsent(elements[i], v.Exists)
		}
	}
	return elements
}
