package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower/simd"
	"gangway/internal/target/prim"
)

// Widen gives a twin to each function with a loop that gains by the widest vectors, which only some processors have.
// Other functions get none, since code for those vectors takes as long to compile as the rest.
//
//	f(a, n)                             f(a, n)
//	    loops                               if (the processor has them) return f_widest(a, n)
//	                                        loops
//	                                    f_widest(a, n)
//	                                        loops
func (l *Lowering) Widen() {
	if l.processor.Widest == nil {
		return
	}
	l.twins = map[*ir.Func]*ir.Func{}
	const manyNodes = 4000 // about half a second of the C compiler's time
	size := 0
	for _, f := range slices.Clone(l.Program.Funcs) {
		if l.spare[f] || !ir.Has[*ir.For](f.Body) || !slices.Contains(f.Params, l.context) || !l.codeOf(f).OfferWidest() {
			continue
		}
		twin := &ir.Func{
			Name: f.Name + "_widest", Type: f.Type, Pos: f.Pos, Params: f.Params,
			Body: ir.CloneSharing(f.Body), IsWidest: true,
		}
		l.Program.Funcs = append(l.Program.Funcs, twin)
		l.Program.VectorBytes = l.processor.Widest.Vectors.Bytes
		l.twins[f] = twin
		ir.EachExpr(twin.Body, func(ir.Expr) { size++ })
	}
	l.Program.HasLargeTwins = size > manyNodes && l.mayMixBuilds()
}

// mayMixBuilds reports whether one run may use code from several builds of the unit, each with its own static variables.
func (l *Lowering) mayMixBuilds() bool {
	return !slices.ContainsFunc(l.Program.Unit.Statics, func(s *ir.StaticInit) bool { return s.Var.Quals&ir.Const == 0 })
}

// CallWidest has each function with a twin hand over to it. It comes last, so that nothing is set up ahead of that.
func (l *Lowering) CallWidest() {
	for f, twin := range l.twins {
		start := ir.NewBlock()
		onWidest := start.When(simd.Available).When(ir.Invoke(prim.RunsWidest, ir.Int, ir.Use(l.context)))
		onWidest.Add(ir.HandOver(ir.Origin{}, f.Params, twin).Stmts...)
		f.Body.Stmts = slices.Concat(start.Stmts, f.Body.Stmts)
	}
}
