package cpu

import (
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/simd"
)

// vectorize gives lanes to the loop of each nest that gains most by them. The others are left for lowerLanes.
func (l *lowering) vectorize(code *ir.Block) {
	if !l.passes.Has(lower.Vector) {
		return
	}
	context := l.dependenceContext(code, &ir.VarSet{})
	chooser := &simd.Chooser{Passes: l.passes, Apart: func(loop *ir.For) ir.Expr { return depend.NewScan(loop, context).Apart() }}
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent {
			return nil
		}
		replacement, remark := chooser.Vectorize(loop)
		if l.program.HasVectors = l.program.HasVectors || replacement != nil; replacement != nil || remark != "" && (!ir.Has[*ir.For](loop.Body) || asksForLanes(loop)) {
			l.remarkOn(loop, "%s", remark)
		}
		return replacement
	})
}

func asksForLanes(loop *ir.For) bool {
	return loop.Directive != nil && loop.Directive.Schedules.Default.Levels&ir.Vector != 0
}
