package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower/sweep"
)

// ShareSlabs gives each thread one slab of a workspace that has one for each iteration. The iterations are independent
// and nothing else uses it, so no value passes through it from one to another.
//
//	real :: t(n, blocks)
//	do b = 1, blocks                    do b = 1, blocks  ! private(t)
//	    call physics(t(:, b))               call physics(t(:))
func (l *Lowering) ShareSlabs() {
	for _, f := range l.Program.Funcs {
		region, loop := l.regionOf(f), sweep.FirstNest(f.Body)
		if region == nil || loop == nil || countForks(f.Body) > 1 || loop.Plan.Condition != nil || loop.Plan.Redundant != nil {
			continue
		}
		if loop.Plan.Collapse > 1 || loop.Plan.Tile != nil { // the slab would come between its loops
			continue
		}
		for _, param := range region.Params {
			if param.IsSlabbed && keepsToOneSlab(loop, param.Var) {
				l.shareSlab(loop, param.Var)
			}
		}
	}
}

// keepsToOneSlab reports whether a loop uses an array, and no loop that has been moved inside it goes through the slabs.
func keepsToOneSlab(loop *ir.For, array *ir.Var) bool {
	var indices ir.VarSet
	ir.Each(loop.Body, func(inner *ir.For) { indices.Add(inner.Var) })
	isUsed, moves := false, false
	ir.EachExpr(loop.Body, func(e ir.Expr) {
		if element, ok := e.(*ir.Index); ok && ir.VarOf(element.X) == array {
			isUsed = true
			moves = moves || ir.Contains(element.I, func(e ir.Expr) bool { return indices.Has(ir.VarOf(e)) })
		}
	})
	return isUsed && !moves
}

func (l *Lowering) shareSlab(loop *ir.For, array *ir.Var) {
	slab := array.Twin()
	slab.Type, slab.LowerBounds = ir.ElemOf(array.Type), array.LowerBounds[:max(len(array.LowerBounds)-1, 0)]
	ir.Rewrite(loop.Body, func(e ir.Expr) ir.Expr {
		if element, ok := e.(*ir.Index); ok && ir.VarOf(element.X) == array {
			return ir.Use(slab)
		}
		return nil
	})
	loop.Body.Stmts = append([]ir.Stmt{&ir.Decl{Var: slab}}, loop.Body.Stmts...)
	l.remarkOn(loop, "its iterations reuse one slab of '%s' in each thread", array.Name)
}
