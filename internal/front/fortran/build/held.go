package build

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/ir"
)

// Unhold puts back, in a body, each held integer that has the same value throughout.
func (bd *Builder) Unhold(held, body *ir.Block) {
	if !isOnlyDeclarations(held) {
		return
	}
	var effects *storage.Effects
	original := map[*ir.Var]ir.Expr{}
	for _, s := range held.Stmts {
		decl := s.(*ir.Decl)
		if decl.Init == nil || !ir.IsInteger(decl.Var.Type) || bd.reassigned.Has(decl.Var) {
			continue
		}
		if effects == nil {
			effects = bd.Storage.Of(body)
		}
		if !effects.MayChange(decl.Init) {
			original[decl.Var] = ir.Replace(decl.Init, ir.Substitute(original))
		}
	}
	whole := ir.NewBlock(held, body)
	ir.Rewrite(whole, ir.Substitute(original))
	// A type may still need one as its extent.
	all := held.Stmts
	held.Stmts = slices.DeleteFunc(slices.Clone(all), func(s ir.Stmt) bool { return original[ir.DeclaredBy(s)] != nil })
	needed := ir.Free(whole)
	held.Stmts = slices.DeleteFunc(all, func(s ir.Stmt) bool {
		v := ir.DeclaredBy(s)
		return original[v] != nil && !needed.Has(v)
	})
}

// AsOneExpression gives the value that a rule makes, with the few integers that it has held put back in. A loop's
// bound such as n**2 then needs no statement, which would come between that loop and the one around it.
func (bd *Builder) AsOneExpression(rule func() ir.Expr) (e ir.Expr) {
	const mostHeld = 4
	held := bd.Capture(func() { e = rule() })
	original := map[*ir.Var]ir.Expr{}
	for _, s := range held.Stmts {
		decl, isDecl := s.(*ir.Decl)
		if !isDecl || decl.Init == nil || !ir.IsInteger(decl.Var.Type) || !bd.IsHeld(decl.Var) || len(original) == mostHeld {
			bd.Block.Add(held.Stmts...)
			return e
		}
		original[decl.Var] = ir.Replace(decl.Init, ir.Substitute(original))
	}
	return ir.Replace(e, ir.Substitute(original))
}

func isOnlyDeclarations(code *ir.Block) bool {
	return !slices.ContainsFunc(code.Stmts, func(s ir.Stmt) bool {
		_, isDecl := s.(*ir.Decl)
		return !isDecl
	})
}

// Unchanging holds a loop's bound if its body, or its index, may change that. Otherwise it stays where it is, so
// that the loop is tightly nested in any around it. A directive promises that unseen routines leave it alone.
func (bd *Builder) Unchanging(e ir.Expr, body *ir.Block, index ir.Expr, promised bool) ir.Expr {
	if !arith.HasVariables(e) {
		return e
	}
	iteration := ir.NewBlock(body, &ir.Assign{Target: index, Value: index})
	counts := func(a storage.Access) bool { return !promised || !a.Guessed }
	if slices.ContainsFunc(bd.Storage.Of(iteration).Changing(e), counts) {
		return bd.Hold(e)
	}
	return e
}

// PinSubscripts makes code that runs after a call use the values that its variables have now, since the callee may
// change them.
func (bd *Builder) PinSubscripts(code *ir.Block) {
	held := map[*ir.Var]ir.Expr{}
	for _, v := range ir.Free(code).List {
		if ir.IsInteger(v.Type) {
			held[v] = bd.Hold(ir.Use(v))
		}
	}
	ir.Rewrite(code, ir.Substitute(held))
}
