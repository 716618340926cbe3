package simd

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// An upwind scheme chooses a subscript in each iteration. Lanes that chose differently read elements that are not in
// order, but each choice alone is. So a vector loads both, and blends them:
//
//	if (u[i] > 0) donor = i - 1;        chosen = u[i] > 0
//	else donor = i;                     f[i] = chosen ? q[i - 1] : q[i]
//	f[i] = q[donor];

// selectIndices follows each branch that chooses integers with assignments that show the choice in one expression. The
// loop must have no jumps.
func selectIndices(loop *ir.For) {
	own, changing := ir.Declared(loop.Body), ir.Varying(loop.Body)
	ir.Transform(loop.Body, func(s ir.Stmt) ir.Stmt {
		branch, isBranch := s.(*ir.If)
		if !isBranch {
			return nil
		}
		then, otherwise := plainValues(branch.Then, changing), plainValues(branch.Else, changing)
		chosen := ir.NewTemp("chosen", ir.Bool)
		after := ir.NewBlock()
		for _, v := range ir.Assigned(branch).List {
			x, y := then[v], otherwise[v]
			if own.Has(v) && !ir.Declared(branch).Has(v) && x != nil && y != nil && (!isConstant(x) || !isConstant(y)) {
				after.Set(ir.Use(v), ir.Choose(ir.Use(chosen), x, y))
			}
		}
		if after.Stmts == nil {
			return nil
		}
		whole := ir.NewBlock(&ir.Decl{Var: chosen})
		whole.Set(ir.Use(chosen), ir.Truth(branch.Cond))
		branch.Cond = ir.Use(chosen)
		whole.Add(branch)
		whole.Add(after.Stmts...)
		return whole
	})
}

// plainValues gives the integers that an arm is sure to leave with a value that could be computed anywhere in the body.
func plainValues(arm *ir.Block, changing *ir.VarSet) map[*ir.Var]ir.Expr {
	values := map[*ir.Var]ir.Expr{}
	for _, s := range arm.Stmts {
		store, isStore := s.(*ir.Assign)
		if !isStore || ir.VarOf(store.Target) == nil || !ir.IsInteger(store.Target.Type()) {
			assigned := ir.Assigned(s)
			maps.DeleteFunc(values, func(v *ir.Var, _ ir.Expr) bool { return assigned.Has(v) })
			continue
		}
		value := ir.Replace(store.Value, ir.Substitute(values))
		delete(values, ir.VarOf(store.Target))
		changes := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }
		if !mayTrap(value) && !ir.Contains(value, changes) && size(value) <= maxPropagated/4 {
			values[ir.VarOf(store.Target)] = value
		}
	}
	return values
}

// isChosenIndex reports whether e chooses between two integers that cannot fault, and are not just constants.
func isChosenIndex(e ir.Expr) bool {
	choice, isChoice := e.(*ir.Select)
	if !isChoice || !ir.IsInteger(e.Type()) || mayTrap(choice.Then) || mayTrap(choice.Else) || asExtreme(choice) != nil {
		return false
	}
	return !isConstant(choice.Then) || !isConstant(choice.Else)
}

// blendChosenReads moves choices out of the subscripts of reads, wherever that leaves whole vectors to load.
func (n *nest) blendChosenReads() {
	blend := func(e ir.Expr) ir.Expr {
		if _, isAddress := e.(*ir.AddressOf); isAddress {
			return e
		} else if ir.IsPlace(e) && ir.IsScalar(e.Type()) && n.choiceIn(e) != nil {
			return n.blended(e, mostChoices)
		}
		return nil
	}
	ir.Each(n.loop.Body, func(s ir.Stmt) {
		if store, isStore := s.(*ir.Assign); isStore {
			store.Value = ir.Replace(store.Value, blend)
		} else if branch, isBranch := s.(*ir.If); isBranch {
			branch.Cond = ir.Replace(branch.Cond, blend)
		}
	})
}

// mostChoices bounds those in one read, since each doubles its loads.
const mostChoices = 2

// blended gives a read as a choice among reads of whole vectors, or nil.
func (n *nest) blended(place ir.Expr, choices int) ir.Expr {
	cond := n.choiceIn(place)
	switch {
	case cond == nil && (!n.varies(place) || n.layoutOf(place, n.lanes(&ir.VarSet{})) != apart):
		return place
	case cond == nil || choices == 0:
		return nil
	}
	arms := []ir.Expr{n.blended(taking(place, cond, true), choices-1), n.blended(taking(place, cond, false), choices-1)}
	if slices.Contains(arms, nil) {
		return nil
	}
	return ir.Choose(cond, arms[0], arms[1])
}

// choiceIn gives a condition that differs between lanes, by which a place's subscripts choose an index; or nil.
func (n *nest) choiceIn(place ir.Expr) (cond ir.Expr) {
	var search func(e ir.Expr)
	search = func(e ir.Expr) {
		if cond == nil && isChosenIndex(e) && n.varies(e.(*ir.Select).Cond) {
			cond = e.(*ir.Select).Cond
		} else if isAddressing(e) { // under anything else the choice might not be evaluated
			ir.Operands(e, search)
		}
	}
	eachSubscript(place, search)
	return cond
}

// taking gives what e is if a condition holds, or if it does not.
func taking(e, cond ir.Expr, holds bool) ir.Expr {
	return ir.Replace(e, func(e ir.Expr) ir.Expr {
		choice, isChoice := e.(*ir.Select)
		switch {
		case !isChoice || !ir.Equal(choice.Cond, cond):
			return nil
		case holds:
			return taking(choice.Then, cond, holds)
		}
		return taking(choice.Else, cond, holds)
	})
}
