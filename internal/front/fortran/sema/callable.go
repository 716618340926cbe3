package sema

import (
	"fmt"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A procedure that is passed or pointed at is known by the address that it has on the host. Device code only compares
// such addresses. As a Value it is a byte at that address, so a procedure pointer is like any other pointer.

// ProcedureType is the type of that byte.
var ProcedureType = DataType{Base: syntax.Integer, Kind: 1}

// ProcedureAt gives a procedure, a dummy procedure or a procedure pointer as a value. The address is a Long.
func ProcedureAt(e *syntax.Entity, address ir.Expr) *Value {
	v := Variable(ProcedureType, ir.Deref(ir.Cast(address, ir.PointerTo(ir.SChar))), nil)
	v.Callable = e
	v.Exists = address
	return v
}

// IsIndirect reports whether calling an entity runs a procedure that is chosen at run time.
func IsIndirect(e *syntax.Entity) bool { return e.Has(syntax.Dummy | syntax.Pointer) }

// IsInternal reports whether an entity is a procedure inside another, or inside the main program.
func IsInternal(e *syntax.Entity) bool {
	return e.Procedure != nil && !e.Procedure.IsInterface && e.Owner != nil && !e.Owner.IsModule() && !IsIndirect(e)
}

// ModelOf gives the entity that declares the interface of a dummy procedure or a procedure pointer.
func (ps *Procedures) ModelOf(e *syntax.Entity) *syntax.Entity {
	if e.Procedure != nil || e.Interface == "" {
		return e
	}
	model := e
	ps.Names.In(ps.Names.ScopeOf(e.Owner), func() {
		if named := ps.Names.Lookup(e.Interface).Entity; named != nil {
			model = ps.ModelOf(named)
		}
	})
	return model
}

// A Family is the procedures among which a call chooses at run time.
type Family struct {
	// Symbol is the same in every file, or "" if no other file can add a member.
	Symbol string
	// Routine is the directive that its members have in common.
	Routine *ir.Routine
	// Key chooses the member: it is the number of a dynamic type, or the address of a procedure.
	Key ir.Expr
	// Members are those that this file knows.
	Members []Member
	// Object is the place of the argument whose dynamic type is the key, or -1.
	Object int
}

// A Member is one procedure of a Family, with the keys that choose it.
type Member struct {
	*Callee
	Keys []ir.Expr
}

// Characteristics spells what a procedure and the pointers to it must agree on. With an implicit interface, the
// arguments of a call tell that.
func (ps *Procedures) Characteristics(c *Callee, args []*Value, isFunction bool) string {
	var parts []string
	if c.Signature == nil {
		for _, v := range args {
			parts = append(parts, describeArgument(v.DataType, v.Callable != nil))
		}
		if isFunction {
			parts = append(parts, "gives", ps.Types.TypeOf(c.Entity).String())
		}
		return strings.Join(parts, " ")
	}
	for _, d := range c.Signature.Dummies {
		parts = append(parts, ps.describeDummy(d))
	}
	if result := c.Signature.Result; result != nil {
		parts = append(parts, "gives", ps.describeDummy(result))
		if result.Dims != nil {
			parts = append(parts, fmt.Sprint(len(result.Dims)))
		}
	}
	return strings.Join(parts, " ")
}

func describeArgument(t DataType, isProcedure bool) string {
	if isProcedure {
		return "procedure"
	}
	return t.String()
}

func (ps *Procedures) describeDummy(d *syntax.Entity) string {
	if d == nil {
		ps.Refuse("an argument that is a label")
	} else if d.IsProcedure() {
		return describeArgument(DataType{}, true)
	}
	t := ps.Types.TypeOf(d)
	text := describeArgument(t, false)
	if t.Class {
		text += ",class"
	}
	if d.Has(syntax.Value) {
		text += ",value"
	}
	if d.IsAssumedShape() {
		text += fmt.Sprint(",rank", len(d.Dims))
	}
	return text
}
