package gpu

import (
	"gangway/internal/ir"
)

// invariant spells an expression of a kernel so that the host can evaluate it before the launch, or
// gives nil.
func (r *region) invariant(code *ir.Block, e ir.Expr) ir.Expr {
	if _, fixed := ir.ConstOf(e); fixed {
		return e
	}
	declared := ir.Declared(code)
	e = ir.Replace(e, definitionsIn(code))
	if !r.onHost(e) || ir.Contains(e, func(e ir.Expr) bool {
		_, isCall := e.(*ir.Intrinsic)
		return isCall || ir.MayTrap(e) || declared.Has(ir.VarOf(e))
	}) {
		return nil
	}
	return e
}

// definitionsIn replaces the variables that code declares, and never changes, by their values. It stops
// before an expression grows large.
func definitionsIn(code *ir.Block) ir.Replacer {
	changed := ir.Writable(code)
	values := map[*ir.Var]ir.Expr{}
	budget := 100
	ir.Each(code, func(decl *ir.Decl) {
		if !changed.Has(decl.Var) {
			values[decl.Var] = decl.Init
		}
	})
	var expand ir.Replacer
	expand = func(e ir.Expr) ir.Expr {
		if value := values[ir.VarOf(e)]; value != nil && budget > 0 {
			budget--
			return ir.Replace(value, expand)
		}
		return nil
	}
	return expand
}
