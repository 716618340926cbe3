package simd

import (
	"slices"

	"gangway/internal/ir"
)

// maxPropagated bounds the expressions that are copied into their uses.
const maxPropagated = 48

// propagate puts cheap integer and address arithmetic in place of the variables that hold it, so that
// each access shows its stride. The C compiler shares the copies again.
func propagate(loop *ir.For, single *ir.VarSet) {
	values, assigned := map[*ir.Var]ir.Expr{}, ir.Varying(loop.Body)
	var block func(b *ir.Block)
	block = func(b *ir.Block) {
		stmts, rest := b.Stmts, ir.NewBlock()
		b.Stmts = nil
		// simple holds in a variable each part of e that must be evaluated just here.
		var simple func(e ir.Expr) ir.Expr
		simple = func(e ir.Expr) ir.Expr {
			if address, ok := e.(*ir.AddressOf); ok {
				return ir.Address(withSubscripts(address.X, simple))
			} else if isAddressing(e) {
				return ir.Rebuild(e, simple)
			} else if v := ir.VarOf(e); v != nil && (single.Has(v) || !assigned.Has(v)) {
				return e
			}
			held := ir.NewTemp("term", e.Type())
			single.Add(held)
			b.Add(&ir.Decl{Var: held})
			rest.Set(ir.Use(held), e)
			return ir.Use(held)
		}
		for _, s := range stmts {
			if _, ok := s.(*ir.Decl); ok {
				b.Add(s)
				continue
			}
			ir.Slots(s, func(slot *ir.Expr) { *slot = ir.Replace(*slot, ir.Substitute(values)) })
			if store, ok := s.(*ir.Assign); ok && single.Has(ir.VarOf(store.Target)) && size(store.Value) <= maxPropagated {
				if v := ir.VarOf(store.Target); isAddressing(store.Value) || ir.VarOf(store.Value) != nil && !ir.IsReal(v.Type) {
					values[v] = simple(store.Value)
					continue
				}
			}
			for _, inner := range ir.Blocks(s) {
				block(inner)
			}
			rest.Add(s)
		}
		b.Stmts = slices.DeleteFunc(b.Stmts, func(s ir.Stmt) bool { return values[ir.DeclaredBy(s)] != nil })
		b.Add(rest.Stmts...)
	}
	block(loop.Body)
}

// isAddressing reports whether e itself is an operation that subscripts and addresses are made of.
func isAddressing(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.IntConst, *ir.AddressOf:
		return true
	case *ir.Unary:
		return e.Op == ir.Neg && ir.IsInteger(e.T)
	case *ir.Binary:
		return (e.Op <= ir.Mul || e.Op == ir.Shl) && ir.IsInteger(e.T)
	case *ir.Convert:
		return !ir.IsReal(e.T) && !ir.IsReal(e.X.Type())
	}
	return false
}
