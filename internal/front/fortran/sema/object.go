package sema

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// Binder gives the type that binds a name for this one: itself, an ancestor, or nil.
func (d *Derived) Binder(name string) *Derived {
	for d != nil && !slices.Contains(d.Definition.Bindings, name) {
		d = d.Parent
	}
	return d
}

// IsBinding reports whether a name after % is that of a type-bound procedure.
func (ts *Types) IsBinding(e *syntax.Component) bool {
	return ts.DeclaredType(e.X).Derived.Binder(e.Name) != nil
}

// AnyPart reports whether a test holds for a type, or for one that lies in it as a parent or a component. The
// type may be nil.
func (d *Derived) AnyPart(test func(*syntax.DerivedType) bool) bool {
	if d == nil {
		return false
	}
	inComponent := func(c *Component) bool { return !c.IsDeferred() && c.Derived.AnyPart(test) }
	return test(d.Definition) || d.Parent.AnyPart(test) || slices.ContainsFunc(d.order, inComponent)
}

// HoldsBoundAssignment reports whether a type, which may be nil, or a part of it has a type-bound assignment.
func (d *Derived) HoldsBoundAssignment() bool {
	return d.AnyPart(func(d *syntax.DerivedType) bool { return slices.Contains(d.Bindings, "assignment(=)") })
}

// Device code lays a class object out as its declared type, and calls no final procedure. The functions here refuse
// what would need more.

// NeedDeclaredType refuses something whose outcome depends on a value's dynamic type.
func (ts *Types) NeedDeclaredType(v *Value, what string) {
	if v.Class {
		ts.Refuse("%s of a polymorphic object, whose dynamic type only the host knows,", what)
	}
}

// NeedNoFinal refuses something that would finalise a value of a type.
func (ts *Types) NeedNoFinal(t DataType, what string) {
	if t.Derived.AnyPart(func(d *syntax.DerivedType) bool { return d.HasFinal }) {
		ts.Refuse("%s, which would call a final procedure of %s,", what, t)
	}
}

// NeedNoFinalLocals refuses a procedure or a block whose end would finalise a variable, even one that it never uses.
func (ts *Types) NeedNoFinalLocals(u *syntax.Unit) {
	const exempt = syntax.Dummy | syntax.Pointer | syntax.Save | syntax.Parameter | syntax.InCommon
	for _, e := range syntax.SortedValues(u.Entities) {
		isDerived := e.Type != nil && e.Type.Base == syntax.Derived
		if !isDerived || e.Has(exempt) || e.IsProcedure() || u.SavesAll {
			continue
		}
		var t DataType
		if ts.Attempt(func() { t = ts.TypeOf(e) }) == nil && !e.Has(syntax.Allocatable) {
			ts.At(e.Pos)
			ts.NeedNoFinal(t, "the local variable '"+e.Name+"'")
		}
	}
}
