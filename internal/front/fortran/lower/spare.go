package lower

import (
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// spareInRoutine does the same for a routine's scalar dummy in a loop's clause.
func (lo *locals) spareInRoutine(name *syntax.Name, v *sema.Value) *sema.Value {
	own := sema.AddressOf(lo.code.Temporary("spare", v.DataType, nil))
	if v.IsNumeric() || v.Base == syntax.Logical {
		lo.code.Set(ir.Deref(own), ir.Number(0, lo.Types.IRType(v.DataType)))
	}
	pointer := lo.code.Hold(ir.Choose(v.Exists, ir.Cast(sema.AddressOf(v), own.Type()), own))
	spared := sema.Variable(v.DataType, ir.Deref(pointer), nil)
	spared.Exists = v.Exists
	spared.Present = v.Present
	lo.Names.Scope.Bound[name.Name] = sema.Meaning{Value: spared}
	return spared
}

// addressOrNull gives the address of a variable's first element, or null if it does not exist.
func (lo *locals) addressOrNull(v *sema.Value) ir.Expr {
	address := sema.AddressOf(v)
	place := v.First()
	root := ir.RootOf(place)
	h := lo.hostVars.ByVar[root]
	mayBeCopy := lo.copied.Has(root) || h != nil && lo.routines.current == nil && lo.hostVars.MayBeSpare(h)
	if !mayBeCopy {
		return address
	}
	if v.Rank() == 0 { // spelt out, so that a copy can take its place
		address = &ir.AddressOf{X: place, T: address.Type().(*ir.Pointer)}
	}
	if v.Exists == nil {
		return address
	}
	return ir.Choose(v.Exists, address, ir.Number(0, address.Type()))
}
