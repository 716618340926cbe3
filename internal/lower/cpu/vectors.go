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
	addressed := ir.Addressed(code)
	context := depend.Context{
		InRegister: func(v *ir.Var) bool {
			return ir.IsScalar(v.Type) && v.Storage != ir.Static && v.Quals&(ir.Volatile|ir.AtomicQual) == 0 && !addressed.Has(v)
		},
		Summary: func(*ir.Func) *depend.Summary { return nil },
	}
	chooser := &simd.Chooser{Passes: l.passes, Apart: func(loop *ir.For) ir.Expr { return depend.NewScan(loop, context).Apart() }}
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent {
			return nil
		}
		replacement, remark := chooser.Vectorize(loop)
		if l.program.HasVectors = l.program.HasVectors || replacement != nil; replacement != nil || remark != "" && !ir.Has[*ir.For](loop.Body) {
			l.remarkOn(loop, remark)
		}
		return replacement
	})
}
