package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// ShareAmongGangs lowers the regions that every gang runs whole. The loop that stands for the gangs gets their
// number as its limit, and each gang loop inside it, or in a routine, runs only the current gang's share.
//
//	for (i = 0; i < n; i++)  // shared        for (first = gang * chunk; first < n; first += gangs * chunk)
//	                                              for (i = first; i < min(first + chunk, n); i++)
func (l *Lowering) ShareAmongGangs() {
	for _, f := range l.Program.Funcs {
		l.shareLoops(f.Body)
	}
	for _, f := range l.forks {
		if shape := f.loop.Plan.Redundant; shape != nil {
			f.ahead(func(b *ir.Block) { l.makeGangs(b, f.loop, shape) })
		}
	}
}

// shareLoops leaves alone a loop that is spread too, since CutIntoParts divides only the gang's share of that.
func (l *Lowering) shareLoops(code ir.Stmt) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Shared || loop.Plan.Spread {
			return nil
		}
		l.shareLoops(loop.Body)
		whole := &ir.Block{Origin: loop.Origin}
		l.divide(whole, loop, count(whole, loop), func(b *ir.Block, iterations space, begin, end ir.Expr) {
			iterations.run(b, begin, end)
		})
		return whole
	})
}

// divide appends to b the code that runs a counted nest, or the current gang's share of it. For each range of
// iterations or tiles, that is whatever run appends.
func (l *Lowering) divide(b *ir.Block, loop *ir.For, all space, run func(b *ir.Block, s space, begin, end ir.Expr)) {
	plan, index, first := loop.Plan, loop.Var, all.axes[0]
	loop.Plan = withinPart(plan)
	if !loop.Declares { // each range counts for itself
		ir.Rename(loop, index, index.Twin())
	}
	if plan.Tile != nil {
		all = all.tiled(b, plan.Tile, l.processor.Loops.TileTrips)
	}
	if plan.Shared {
		chunk, begin, end := lower.Share(b, ir.Use(l.context), all.total, plan)
		run(chunk, all, begin, end)
	} else {
		run(b, all, ir.LongConst(0), all.total)
	}
	if slices.ContainsFunc(plan.Last, func(last ir.LastValue) bool { return last.Var == index }) {
		b.Set(ir.Use(index), first.At(first.Trips))
	}
}

// withinPart gives the plan that a loop keeps once it runs only some of its iterations: what its lanes need.
func withinPart(plan *ir.Plan) *ir.Plan {
	return &ir.Plan{
		Independent:  plan.Independent && plan.Redundant == nil,
		Lanes:        plan.Lanes,
		Traffic:      plan.Traffic,
		Condition:    plan.Condition,
		Reductions:   slices.Clone(plan.Reductions),
		Private:      slices.Clone(plan.Private),
		FirstPrivate: slices.Clone(plan.FirstPrivate),
		Last:         slices.Clone(plan.Last),
	}
}

// makeGangs turns a loop into one over a grid of gangs, whose body has a context of its own.
func (l *Lowering) makeGangs(b *ir.Block, loop *ir.For, asked []ir.Expr) {
	one := ir.LongConst(1)
	shape := []ir.Expr{one, one, one}
	for d, count := range asked {
		shape[d] = b.Hold("gangs", lower.Pure(prim.Gangs, ir.Use(l.context), ir.Number(int64(d), ir.Int), count))
	}
	loop.Limit = ir.Arith(ir.Mul, ir.Arith(ir.Mul, shape[0], shape[1]), shape[2])
	state := ir.NewTemp("this_gang", lower.ContextType)
	context := l.context.Twin()
	ir.Rename(loop.Body, l.context, context)
	start := ir.NewBlock()
	lower.Evaluate(start, state, prim.Gang, ir.Use(l.context), ir.Use(loop.Var), shape[0], shape[1], shape[2])
	start.Add(&ir.Decl{Var: context, Init: ir.Address(ir.Use(state))})
	loop.Body.Stmts = slices.Concat(start.Stmts, loop.Body.Stmts)
}
