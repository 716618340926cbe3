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
		whole := &ir.Block{Origin: loop.Origin}
		l.arrange(whole, loop)
		plan := *loop.Plan
		// Within a part, the loop keeps only what its lanes need.
		loop.Plan = &ir.Plan{
			Independent: plan.Independent && plan.Redundant == nil, Lanes: plan.Lanes, Traffic: plan.Traffic, Condition: plan.Condition, Reductions: slices.Clone(plan.Reductions),
			Private: slices.Clone(plan.Private), FirstPrivate: slices.Clone(plan.FirstPrivate), Last: slices.Clone(plan.Last),
		}
		nest := loop.Nest(plan.Collapse)
		l.lowerParallelism(owner, nest[len(nest)-1].Body)
		if plan.Redundant != nil {
			l.makeGangs(whole, loop, plan.Redundant)
		}
		iterations := measure(whole, nest)
		shareCondition(whole, loop, &plan, iterations.total)
		work, uneven := estimate(iterations)
		if uneven = uneven && plan.Redundant == nil && l.passes.Has(lower.Balance); uneven && plan.Spread {
			l.remarkOn(loop, "its iterations are uneven, so threads take small parts as they finish")
		}
		if plan.Redundant != nil || !l.passes.Has(lower.Threshold) {
			work = unknownWork
		} else if plan.Spread && work != unknownWork {
			l.remarkOn(loop, "it stays on the calling thread when it has little work")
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

// shareCondition tests a loop's condition once, for all its parts and for the inner loops that it covers.
// A test of the rows of a table is slow, so that stays where it is needed.
func shareCondition(b *ir.Block, loop *ir.For, plan *ir.Plan, trips ir.Expr) {
	if plan.Condition == nil || ir.Contains(plan.Condition, isRowTest) {
		return
	}
	plan.Condition = b.Hold("independent", ir.Logical(ir.And, trips, plan.Condition))
	ir.Each(loop, func(s *ir.For) {
		if s == loop || plan.Apart && s.Plan != nil && s.Plan.Condition != nil && s.Plan.OverlapOnly {
			s.Plan.Condition = plan.Condition
		}
	})
}

func isRowTest(e ir.Expr) bool {
	test, ok := e.(*ir.Intrinsic)
	return ok && (test.Name == ir.RowsDistinct || test.Name == ir.RowsApart)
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
