package simplify

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// removeUnread removes the scalars that nothing reads, among those of inlined code and the compiler's own.
func removeUnread(code *ir.Block) {
	reads := map[*ir.Var]int{}
	ir.Each(code, func(s ir.Stmt) { eachRead(s, func(v *ir.Var) { reads[v]++ }) })
	inlined := ir.DeclaredByInlined(code)
	var all []ir.Stmt
	stores, isRemovable := map[*ir.Var][]ir.Stmt{}, map[*ir.Var]bool{}
	ir.Each(code, func(s ir.Stmt) {
		if v := storedVariable(s); v != nil {
			stores[v] = append(stores[v], s)
			all = append(all, s)
		}
	})
	// A variable is declared after those that its first value needs, so going backwards frees whole chains.
	for _, s := range slices.Backward(all) {
		v := ir.DeclaredBy(s)
		if v == nil || reads[v] > 0 || !ir.IsScalar(v.Type) || isVolatile(v.Quals) {
			continue
		}
		if !inlined.Has(v) && v.Storage != ir.Temporary || slices.ContainsFunc(stores[v], readsVolatile) {
			continue
		}
		isRemovable[v] = true
		for _, store := range stores[v] {
			eachRead(store, func(v *ir.Var) { reads[v]-- })
		}
	}
	removeStores(code, func(v *ir.Var) bool { return isRemovable[v] })
}

// storedVariable gives the variable that a Decl declares, or that an Assign sets whole; or nil.
func storedVariable(s ir.Stmt) *ir.Var {
	switch s := s.(type) {
	case *ir.Decl:
		return s.Var
	case *ir.Assign:
		return ir.VarOf(s.Target)
	}
	return nil
}

// removeStores removes the declarations of some variables, and the assignments to them.
func removeStores(code *ir.Block, isChosen func(*ir.Var) bool) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if v := storedVariable(s); v != nil && isChosen(v) {
			return []ir.Stmt{}
		}
		return nil
	})
}

// eachRead visits the variables that a statement itself needs, in its expressions, types and clauses.
func eachRead(s ir.Stmt, visit func(*ir.Var)) {
	inVariable := func(v *ir.Var) {
		for _, shape := range ir.ShapeVars(v.Type) {
			visit(shape)
		}
		for _, bound := range v.LowerBounds {
			visit(ir.VarOf(bound))
		}
	}
	inExpr := func(e ir.Expr) {
		ir.Inspect(e, func(e ir.Expr) {
			if v := ir.VarOf(e); v != nil {
				visit(v)
				inVariable(v)
			}
			for _, shape := range ir.ShapeVars(ir.SpeltType(e)) {
				visit(shape)
			}
		})
	}
	ir.Slots(s, func(slot *ir.Expr) {
		if store, ok := s.(*ir.Assign); !ok || slot != &store.Target || ir.VarOf(store.Target) == nil {
			inExpr(*slot)
		}
	})
	if v := ir.DeclaredBy(s); v != nil {
		inVariable(v)
	}
	switch s := s.(type) {
	case *ir.Call:
		for _, place := range s.Defines {
			inExpr(place)
		}
	case *ir.For:
		visit(s.Var)
		for _, window := range s.Cached {
			inExpr(window.First)
		}
		for _, r := range s.AskedReductions() {
			inExpr(r.Place)
			if r.Count != nil {
				inExpr(r.Count)
			}
		}
	}
}

func readsVolatile(s ir.Stmt) (found bool) {
	ir.EachOwnLoad(s, func(place ir.Expr) { found = found || isVolatile(ir.QualsOf(place)) })
	return found
}
