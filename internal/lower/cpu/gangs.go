package cpu

import (
	"slices"

	"gangway/internal/ir"
)

// lowerParallelism replaces the loops of code that gangs share or that fan out across threads.
func (l *lowering) lowerParallelism(owner *ir.Func, code ir.Stmt) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Spread && !loop.Plan.Shared {
			return nil
		}
		if loop.Plan.Condition != nil && !loop.Plan.Shared && slices.ContainsFunc(loop.Nest(loop.Plan.Collapse), hasBoundsInMemory) {
			both := keepPlainVersion(loop)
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
			block, begin, end = l.share(whole, iterations.total, &plan)
		}
		if plan.Spread {
			(&fork{lowering: l, owner: owner, plan: &plan, origin: loop.Origin, iterations: iterations}).lower(block, begin, end, work, uneven)
		} else {
			iterations.run(block, begin, end)
		}
		if slices.ContainsFunc(plan.Last, func(last ir.LastValue) bool { return last.Var == loop.Var }) {
			whole.Set(ir.Use(loop.Var), first.at(first.trips))
		}
		return whole
	})
}

func hasBoundsInMemory(loop *ir.For) bool {
	inMemory := func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return ir.IsPlace(e) && (v == nil || v.Escapes || v.Storage >= ir.Global)
	}
	return ir.Contains(loop.Start, inMemory) || ir.Contains(loop.Limit, inMemory) || ir.Contains(loop.Step, inMemory)
}

// keepPlainVersion tests a loop's condition ahead of two versions of it. Usually a failed test just
// leaves one part, but a loop that may then overwrite its own bounds cannot be counted at all.
func keepPlainVersion(loop *ir.For) ir.Stmt {
	plain := ir.Clone(ir.NewBlock(loop))
	for _, level := range plain.Stmts[0].(*ir.For).Nest(loop.Plan.Collapse) {
		level.Plan = nil
	}
	condition := ir.Logical(ir.And, loop.Trips(), loop.Plan.Condition)
	loop.Plan.Condition = nil
	return &ir.If{Origin: loop.Origin, Cond: condition, Then: ir.NewBlock(loop), Else: plain}
}

// makeGangs turns a loop into one over a grid of gangs, whose body has a context of its own.
func (l *lowering) makeGangs(b *ir.Block, loop *ir.For, asked []ir.Expr) {
	one := ir.LongConst(1)
	shape := []ir.Expr{one, one, one}
	for d, count := range asked {
		shape[d] = b.Hold("gangs", pure("gw_gangs", ir.Use(l.context), ir.Number(int64(d), ir.Int), count))
	}
	loop.Limit = ir.Arith(ir.Mul, ir.Arith(ir.Mul, shape[0], shape[1]), shape[2])
	state, context := ir.NewTemp("this_gang", contextType), l.context.Twin()
	ir.Rename(loop.Body, l.context, context)
	start := ir.NewBlock()
	evaluate(start, state, "gw_gang", slices.Concat([]ir.Expr{ir.Use(l.context), ir.Use(loop.Var)}, shape)...)
	start.Add(&ir.Decl{Var: context, Init: ir.Address(ir.Use(state))})
	loop.Body.Stmts = slices.Concat(start.Stmts, loop.Body.Stmts)
}

// share appends a loop over this gang's chunks of the iterations, and returns its body and each
// chunk's range.
func (l *lowering) share(b *ir.Block, total ir.Expr, plan *ir.Plan) (body *ir.Block, begin, end ir.Expr) {
	context, dim, asked := ir.Use(l.context), ir.Number(int64(plan.GangDim), ir.Int), plan.Chunk
	if asked == nil {
		asked = ir.LongConst(0)
	}
	size := b.Hold("chunk", pure("gw_chunk", context, dim, total, asked))
	round := b.Hold("round", ir.Arith(ir.Mul, pure("gw_gang_count", context, dim), size))
	chunks := b.Count("first", ir.Arith(ir.Mul, pure("gw_gang_number", context, dim), size), total)
	chunks.Step = round
	begin = ir.Use(chunks.Var)
	return chunks.Body, begin, chunks.Body.Hold("last", ir.Arith(ir.Min, ir.Arith(ir.Add, begin, size), total))
}
