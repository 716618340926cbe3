package simd

import (
	"slices"

	"gangway/internal/ir"
)

// baseOf gives the variable, or the fixed read of a pointer, from which a place is reached; or nil if
// two spellings of that might stand for one base.
func (n *nest) baseOf(place ir.Expr) ir.Expr {
	whole := ir.Outermost(place)
	element, ok := whole.(*ir.Index)
	if !ok {
		return whole
	}
	pointer := ir.Unconverted(element.X)
	if address, ok := pointer.(*ir.AddressOf); ok {
		return n.baseOf(address.X)
	}
	wanders := func(e ir.Expr) bool {
		element, ok := e.(*ir.Index)
		return ok && !isConstant(element.I)
	}
	isRead := ir.IsPointer(pointer.Type()) && ir.IsPlace(pointer)
	if !isRead || n.own.Has(ir.RootOf(pointer)) || ir.Contains(pointer, wanders) {
		return nil
	}
	return pointer
}

// mayMeet reports whether two places can overlap although different bases do not.
func (n *nest) mayMeet(x, y ir.Expr) bool {
	a, b := n.baseOf(x), n.baseOf(y)
	return a == nil || b == nil || ir.Equal(a, b)
}

// stores lists the places in shared memory that code writes.
func (n *nest) stores(code ir.Stmt) (places []ir.Expr) {
	eachAccess(code, func(place ir.Expr, writes bool) {
		if writes && !n.own.Has(ir.VarOf(ir.Outermost(place))) {
			places = append(places, place)
		}
	})
	return places
}

// mayStore reports whether code can change a place although different bases do not overlap.
func (n *nest) mayStore(code ir.Stmt, place ir.Expr) bool {
	return slices.ContainsFunc(n.stores(code), func(target ir.Expr) bool { return n.mayMeet(place, target) })
}
