package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// lowerParallelism replaces the loops of code that gangs share or that fan out across threads.
func (l *lowering) lowerParallelism(owner *ir.Func, code ir.Stmt) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Spread && !loop.Plan.Shared {
			return nil
		}
		// Usually a failed test just leaves one part, but a loop that may then overwrite its own bounds
		// cannot be counted at all.
		if loop.Plan.Condition != nil && !loop.Plan.Shared && slices.ContainsFunc(loop.Nest(loop.Plan.Collapse), lower.HasBoundsInMemory) {
			both := lower.KeepPlainVersion(loop)
			l.lowerParallelism(owner, both)
			return both
		}
		plan, whole := *loop.Plan, &ir.Block{Origin: loop.Origin}
		// Within a part, the loop keeps only what its lanes need.
		loop.Plan = &ir.Plan{Lanes: plan.Lanes, Condition: plan.Condition, Reductions: slices.Clone(plan.Reductions)}
		nest := loop.Nest(plan.Collapse)
		l.lowerParallelism(owner, nest[len(nest)-1].Body)
		if plan.Redundant != nil {
			l.makeGangs(whole, loop, plan.Redundant)
		}
		iterations := measure(whole, nest)
		work, uneven := estimate(iterations)
		if plan.Redundant != nil {
			work, uneven = unknownWork, false
		}
		first := iterations.axes[0]
		if plan.Tile != nil {
			iterations = iterations.tiled(whole, plan.Tile)
		}
		block, begin, end := whole, ir.LongConst(0), iterations.total
		if plan.Shared {
			block, begin, end = lower.Share(whole, ir.Use(l.context), iterations.total, &plan)
		}
		if plan.Spread {
			(&fork{lowering: l, owner: owner, plan: &plan, origin: loop.Origin, iterations: iterations}).run(block, begin, end, work, uneven)
		} else {
			iterations.run(block, begin, end)
		}
		if slices.ContainsFunc(plan.Last, func(last ir.LastValue) bool { return last.Var == loop.Var }) {
			whole.Set(ir.Use(loop.Var), first.At(first.Trips))
		}
		return whole
	})
}

// makeGangs turns a loop into one over a grid of gangs, whose body has a context of its own.
func (l *lowering) makeGangs(b *ir.Block, loop *ir.For, asked []ir.Expr) {
	one := ir.LongConst(1)
	shape := []ir.Expr{one, one, one}
	for d, count := range asked {
		shape[d] = b.Hold("gangs", lower.Pure("gw_gangs", ir.Use(l.context), ir.Number(int64(d), ir.Int), count))
	}
	loop.Limit = ir.Arith(ir.Mul, ir.Arith(ir.Mul, shape[0], shape[1]), shape[2])
	state, context := ir.NewTemp("this_gang", lower.ContextType), l.context.Twin()
	ir.Rename(loop.Body, l.context, context)
	start := ir.NewBlock()
	lower.Evaluate(start, state, "gw_gang", slices.Concat([]ir.Expr{ir.Use(l.context), ir.Use(loop.Var)}, shape)...)
	start.Add(&ir.Decl{Var: context, Init: ir.Address(ir.Use(state))})
	loop.Body.Stmts = slices.Concat(start.Stmts, loop.Body.Stmts)
}
