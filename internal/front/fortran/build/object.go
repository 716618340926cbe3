package build

import (
	"gangway/internal/device"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// UnknownType stands for the number of a dynamic type that device code has lost track of. No type has it.
var UnknownType = ir.LongConst(-1)

// TypeNumber gives the number of a value's dynamic type.
func TypeNumber(v *sema.Value) ir.Expr {
	switch {
	case !v.Class:
		return ir.LongConst(v.Derived.Number())
	case v.Dynamic == nil:
		return UnknownType
	}
	return v.Dynamic
}

// typeBehind gives the number of a polymorphic component's dynamic type. On the host its second word points at
// gfortran's table, which starts with the number. On other devices the runtime has put twice the number, plus one, in
// place of that word as it attached the component.
func typeBehind(container ir.Expr) ir.Expr {
	fields := container.Type().(*ir.Struct).Fields
	data := &ir.Member{X: container, Field: fields[0]}
	word := &ir.Member{X: container, Field: fields[1]}
	onHost := ir.Invoke(prim.OnDevice, ir.Int, ir.Number(int64(device.Host), ir.Int))
	inTable := ir.Cast(ir.Deref(ir.Cast(word, ir.PointerTo(ir.Int))), ir.Long)
	untagged := ir.Choose(ir.Logical(ir.And, onHost, data), inTable, UnknownType)
	return ir.Choose(ir.Arith(ir.BitAnd, word, arith.One), ir.Arith(ir.Shr, word, arith.One), untagged)
}

// Viewed gives a polymorphic scalar as a type that its dynamic type is known to be, or to extend.
func (bd *Builder) Viewed(object *sema.Value, d *sema.Derived, isClass bool) *sema.Value {
	t := sema.DataType{Base: syntax.Derived, Derived: d, Class: isClass}
	place := object.Expr()
	if d != object.Derived {
		place = ir.Deref(ir.Cast(ir.Address(place), ir.PointerTo(bd.Types.IRType(t))))
	}
	view := sema.Variable(t, place, nil)
	view.IsVariable = object.IsVariable
	view.Dynamic = object.Dynamic
	return view
}

// Otherwise emits a rule's statements under a condition, and leaves the builder in the block for the other case.
func (bd *Builder) Otherwise(cond ir.Expr, rule func()) {
	choice := &ir.If{Origin: bd.Origin(), Cond: cond, Then: bd.Capture(rule), Else: ir.NewBlock()}
	bd.Block.Add(choice)
	bd.Block = choice.Else
}
