package gpu

import "gangway/internal/ir"

// mapLoads replaces each place whose value e reads, inner ones first, by what f gives.
func mapLoads(e ir.Expr, f func(place ir.Expr) ir.Expr) ir.Expr {
	if _, isAddress := e.(*ir.AddressOf); isAddress {
		return ir.Rebuild(e, func(place ir.Expr) ir.Expr { return mapLoadsWithin(place, f) })
	} else if ir.IsPlace(e) {
		return f(mapLoadsWithin(e, f))
	}
	return ir.Rebuild(e, func(e ir.Expr) ir.Expr { return mapLoads(e, f) })
}

// mapLoadsWithin is mapLoads for what it takes to find a place.
func mapLoadsWithin(place ir.Expr, f func(ir.Expr) ir.Expr) ir.Expr {
	container := ir.Container(place)
	return ir.Rebuild(place, func(e ir.Expr) ir.Expr {
		if e == container {
			return mapLoadsWithin(e, f)
		}
		return mapLoads(e, f)
	})
}

// mapOwnLoads applies mapLoads to the expressions that a statement itself holds.
func mapOwnLoads(s ir.Stmt, f func(ir.Expr) ir.Expr) {
	target := ir.StoredBy(s)
	ir.Slots(s, func(slot *ir.Expr) {
		if slot == target {
			*slot = mapLoadsWithin(*slot, f)
		} else {
			*slot = mapLoads(*slot, f)
		}
	})
}

// anyLoad reports whether a place that e reads satisfies test.
func anyLoad(e ir.Expr, test func(ir.Expr) bool) bool {
	found := false
	ir.EachLoad(e, func(place ir.Expr) { found = found || test(place) })
	return found
}

// anyOwnLoad is anyLoad for the expressions that a statement itself holds.
func anyOwnLoad(s ir.Stmt, test func(ir.Expr) bool) bool {
	found := false
	ir.EachOwnLoad(s, func(place ir.Expr) { found = found || test(place) })
	return found
}

// anyStmt reports whether s, or a statement in it, satisfies test.
func anyStmt(s ir.Stmt, test func(ir.Stmt) bool) bool {
	found := false
	ir.Walk(s, func(s ir.Stmt) bool {
		found = found || test(s)
		return !found
	})
	return found
}
