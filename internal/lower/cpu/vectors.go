package cpu

import (
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower/simd"
)

// Vectorize writes vector code for the loops that gain by it.
func (l *Lowering) Vectorize() {
	for _, f := range l.Program.Funcs {
		l.vectorize(f.Body)
	}
}

// vectorize gives lanes to the loop of each nest that gains most by them. The others are left for lowerLanes.
func (l *lowering) vectorize(code *ir.Block) {
	context := l.dependenceContext(code, &ir.VarSet{})
	chooser := &simd.Chooser{Passes: l.passes, Apart: func(loop *ir.For) ir.Expr { return depend.NewScan(loop, context).Apart() }}
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent {
			return nil
		}
		replacement, remark := chooser.Vectorize(loop)
		if l.Program.HasVectors = l.Program.HasVectors || replacement != nil; replacement != nil || remark != "" && (!ir.Has[*ir.For](loop.Body) || asksForLanes(loop)) {
			l.remarkOn(loop, "%s", remark)
		}
		return replacement
	})
}

func asksForLanes(loop *ir.For) bool {
	return loop.Directive != nil && loop.Directive.Schedules.Default.Levels&ir.Vector != 0
}
