package hostvar

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// The functions here put Fortran's rules on which names may share storage in the IR's terms.

// IdentityOf gives the identity of a variable's data.
func (hv *Table) IdentityOf(e *syntax.Entity) (id *ir.StorageID) {
	if s, isAssociated := hv.Names.Selectors[e]; isAssociated {
		hv.Names.In(s.Scope, func() { id = hv.IdentityAt(s.Expr) })
		return id
	}
	id = &ir.StorageID{Whole: hv.Variables.StorageOf(e), Public: hv.Variables.OutlivesCalls(e)}
	if id.Public {
		id.Name = e.Name
	}
	isReference := e.Has(syntax.Dummy) && !e.Has(syntax.Value)
	switch {
	case e.Has(syntax.Pointer) || e.CrayPointer != nil:
		id.Sharing = ir.Pointed
		return id
	case e.Has(syntax.Target) && isReference:
		id.Sharing = ir.Pointed
	case e.Has(syntax.Target):
		id.Sharing = ir.Target
	}
	switch {
	case e.Has(syntax.Equivalenced):
		id.Area = &ir.Area{}
		id.Public = id.Public || e.Owner == nil || len(e.Owner.Commons) > 0
	case e.Has(syntax.InCommon):
		id.Area = hv.Variables.AreaOf(e)
	}
	return id
}

// IdentityAt gives the identity of what an expression in host code names.
func (hv *Table) IdentityAt(e syntax.Expr) *ir.StorageID {
	switch e := e.(type) {
	case *syntax.Name:
		entity := hv.Names.Lookup(e.Name).Entity
		if !hv.Names.Lookup(e.Name).Exists() {
			entity = hv.Types.ImplicitVariable(e.Name)
		}
		if entity == nil || entity.IsProcedure() { // the function's result may be a pointer
			return &ir.StorageID{Sharing: ir.Pointed}
		}
		return hv.IdentityOf(entity)
	case *syntax.Apply:
		if name, isName := e.X.(*syntax.Name); isName && !hv.Names.Lookup(name.Name).Exists() {
			break // an intrinsic function
		}
		return hv.IdentityAt(e.X)
	case *syntax.Component:
		id := hv.IdentityAt(e.X)
		var parent Data
		if hv.Attempt(func() { parent = hv.Describe(e.X) }) == nil && parent.Derived != nil {
			for _, c := range parent.Derived.Find(e.Name) {
				id = id.Member(c.Field)
			}
		}
		return id
	}
	return &ir.StorageID{Whole: e}
}

// noteArea lets the unit mix types once it has two names of different types for some storage.
func (hv *Table) noteArea(h *Variable) {
	if h.Var.Identity.Area == nil || hv.Unit.MixesTypes {
		return
	}
	elem := hv.Types.IRType(h.DataType)
	hv.Unit.MixesTypes = slices.ContainsFunc(hv.inAreas, func(other *Variable) bool {
		return !ir.SameType(elem, hv.Types.IRType(other.DataType)) &&
			storage.MayOverlap(storage.DataOf(h.Var), storage.DataOf(other.Var))
	})
	hv.inAreas = append(hv.inAreas, h)
}
