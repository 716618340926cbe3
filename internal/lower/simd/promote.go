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
	if !ir.IsPointer(pointer.Type()) || !ir.IsPlace(pointer) || n.own.Has(ir.RootOf(pointer)) || ir.Contains(pointer, wanders) {
		return nil
	}
	return pointer
}

// mayMeet reports whether two places can overlap although different bases do not.
func (n *nest) mayMeet(x, y ir.Expr) bool {
	a, b := n.baseOf(x), n.baseOf(y)
	return a == nil || b == nil || ir.Equal(a, b)
}

// promotable lists the places that a loop updates in every iteration, and could keep in a variable if
// different bases do not overlap.
func (n *nest) promotable(loop *ir.For) (places []ir.Expr) {
	moving := motionOf(loop)
	if !isLong(loop) || readsMemory(loop.Limit) && slices.ContainsFunc(n.stores(loop.Body), func(e ir.Expr) bool { return !ir.IsReal(e.Type()) }) {
		return nil
	}
	for _, s := range loop.Body.Stmts {
		store, ok := s.(*ir.Assign)
		if !ok || ir.VarOf(store.Target) != nil || n.own.Has(ir.VarOf(ir.Outermost(store.Target))) || moving.moves(store.Target) {
			continue
		}
		alone := !slices.ContainsFunc(places, func(e ir.Expr) bool { return ir.Equal(e, store.Target) })
		eachAccess(loop.Body, func(place ir.Expr, writes bool) {
			alone = alone && (ir.Equal(place, store.Target) || !n.mayMeet(place, store.Target)) && (!writes || ir.IsReal(place.Type()) || !hasReadSubscript(store.Target))
		})
		if alone {
			places = append(places, store.Target)
		}
	}
	return places
}

func hasReadSubscript(place ir.Expr) (found bool) {
	eachSubscript(place, func(e ir.Expr) { found = found || readsMemory(e) })
	return found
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

// promote keeps those places in variables, and reports whether there were any.
func (n *nest) promote() (found bool) {
	visit := func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok {
			return nil
		}
		places := n.promotable(loop)
		if places == nil {
			return nil
		}
		whole, loads, stores := ir.NewBlock(), ir.NewBlock(), ir.NewBlock()
		runs := whole.When(entersTest(loop))
		for _, place := range places {
			held := ir.NewTemp(ir.RootOf(place).Name, place.Type())
			runs.Add(&ir.Decl{Var: held})
			loads.Set(ir.Use(held), place)
			stores.Set(place, ir.Use(held))
			ir.Rewrite(loop.Body, func(e ir.Expr) ir.Expr {
				if ir.Equal(e, place) {
					return ir.Use(held)
				}
				return nil
			})
		}
		runs.Add(slices.Concat(loads.Stmts, []ir.Stmt{loop}, stores.Stmts)...)
		found, n.promoted = true, places[0]
		return whole.Stmts[0]
	}
	if ir.Transform(n.loop.Body, visit); found {
		n.classify()
	}
	return found
}
