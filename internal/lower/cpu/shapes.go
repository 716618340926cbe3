package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// sameEachTime gives the integers that a loop's body declares with the same value in every iteration, each as
// an expression that is safe before the loop.
func sameEachTime(body *ir.Block, changing *ir.VarSet) map[*ir.Var]ir.Expr {
	same, writable := map[*ir.Var]ir.Expr{}, ir.Writable(body)
	ir.Each(body, func(s *ir.Decl) {
		if s.Init == nil || !ir.IsInteger(s.Var.Type) || writable.Has(s.Var) {
			return
		}
		value := ir.Replace(s.Init, ir.Substitute(same))
		unfit := func(e ir.Expr) bool {
			return changing.Has(ir.VarOf(e)) || writable.Has(ir.VarOf(e)) || ir.MayTrap(e)
		}
		if nodes(value) <= maxEstimateSize && !ir.Contains(value, unfit) {
			same[s.Var] = value
		}
	})
	return same
}

// hoistExtents takes out of a loop the extents that all its iterations give their arrays, since lanes can
// share only such arrays. It returns their declarations.
func hoistExtents(loop *ir.For) (hoisted []ir.Stmt) {
	var extents ir.VarSet
	ir.Walk(loop.Body, func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.If, *ir.Switch:
			return false // the test may be what keeps a size sensible
		case *ir.Decl:
			if ir.IsArray(s.Var.Type) {
				extents.Add(ir.ShapeVars(s.Var.Type)...)
			}
		}
		return true
	})
	if extents.List == nil {
		return nil
	}
	same := sameEachTime(loop.Body, ir.Varying(loop))
	lower.Expand(loop.Body, func(s ir.Stmt) []ir.Stmt {
		if decl, ok := s.(*ir.Decl); ok && extents.Has(decl.Var) && same[decl.Var] != nil {
			hoisted = append(hoisted, &ir.Decl{Var: decl.Var, Init: ir.Arith(ir.Max, same[decl.Var], ir.Number(0, decl.Var.Type))})
			return []ir.Stmt{}
		}
		return nil
	})
	return hoisted
}
