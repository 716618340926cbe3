package sweep

import (
	"gangway/internal/ir"
)

// bandTrips is how many iterations each nest runs at a time, where the axes go along rows.
const bandTrips = 1024

// inChunks appends a sweep in which each thread goes through one chunk of the fused iterations, in order.
//
// A nest with a lag waits, in the first iterations of a chunk, for what the previous chunk computes last. So it leaves
// those for a second phase:
//
//	for (phase = 0; phase < 2; phase++)
//	    for (each chunk, from begin to end)  // spread
//	        for (j = begin; j < end; j++) {
//	            if (phase == 0) flux(j);
//	            if (phase == 0 ? j >= begin + 1 : j < begin + 1) update(j - 1);
//	        }
func (g *Group) inChunks(b, body *ir.Block, plan *ir.Plan, work ir.Expr) {
	c, one := g.axes[0], ir.LongConst(1)
	add := func(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Add, x, y) }
	origin, lag, all := c.axes[0].Loop.Origin, c.lag(), g.hull(c)
	first := b.Hold("first", all.first)
	count := b.Hold("count", ir.Arith(ir.Max, all.count(), ir.LongConst(0)))
	step, least := one, max(lag, 1)
	if g.isBanded {
		const wholeVectors = 16
		step, least = ir.LongConst(bandTrips), max(lag, wholeVectors)
	}
	units := ir.Arith(ir.Div, count, ir.LongConst(least))
	chunks := b.Hold("chunks", ir.Arith(ir.Max, g.finder.Parts(units, work), one))
	spans := make([]span, len(g.nests))
	for i := range spans {
		spans[i] = g.holdSpan(b, c.axes[i])
	}

	isFirstPhase := ir.Number(1, ir.Int)
	if lag > 0 {
		phases := b.Count("phase", ir.Number(0, ir.Int), ir.Number(2, ir.Int))
		b, isFirstPhase = phases.Body, ir.Compare(ir.Eq, ir.Use(phases.Var), ir.Number(0, ir.Int))
	}
	each := b.Count("chunk", ir.LongConst(0), chunks)
	each.Origin, each.Plan, plan.IsCut = origin, plan, true
	edge := func(number ir.Expr) ir.Expr {
		whole := ir.Arith(ir.Div, ir.Arith(ir.Mul, units, number), chunks)
		return add(first, ir.Choose(ir.Compare(ir.Eq, number, chunks), count, ir.Arith(ir.Mul, whole, ir.LongConst(least))))
	}
	begin := each.Body.Hold("begin", edge(ir.Use(each.Var)))
	end := each.Body.Hold("end", edge(add(ir.Use(each.Var), one)))
	afterLag := func(lag int64) ir.Expr { return ir.Arith(ir.Min, add(begin, ir.LongConst(lag)), end) }

	for i := range spans {
		middle := afterLag(c.lags[i])
		from, to := ir.Choose(isFirstPhase, middle, begin), ir.Choose(isFirstPhase, end, middle)
		spans[i].first = each.Body.Hold("first", ir.Arith(ir.Max, spans[i].first, from))
		spans[i].last = each.Body.Hold("last", ir.Arith(ir.Min, spans[i].last, ir.Arith(ir.Sub, to, one)))
	}
	if !g.isBanded {
		g.prefetchRows(each.Body)
	}
	limit := each.Body.Hold("limit", ir.Choose(isFirstPhase, end, afterLag(lag)))
	bands := each.Body.Count(c.axes[0].Loop.Var.Name+"_swept", begin, limit)
	bands.Origin, bands.Step, bands.Body = origin, step, body
	for i, n := range g.nests {
		index := ir.Use(bands.Var)
		if !g.isBanded {
			n.fix(c.axes[i], index, spans[i].holds(index))
			continue
		}
		band := span{
			ir.Arith(ir.Max, spans[i].first, index),
			ir.Arith(ir.Min, spans[i].last, add(index, ir.LongConst(bandTrips-1))),
		}
		n.restrict(c.axes[i].Loop, c.axes[i].Shift, band)
	}
}

// restrict leaves of a nest only the iterations of its axis that are in a band.
func (n *nest) restrict(loop *ir.For, shift int64, band span) {
	whole := ir.NewBlock()
	first, last := whole.Hold("first", band.first), whole.Hold("last", band.last)
	runs := whole.When(ir.Compare(ir.Le, first, last))
	own := func(name string, fused ir.Expr) ir.Expr {
		return runs.Hold(loop.Var.Name+name, ir.Cast(ir.Arith(ir.Sub, fused, ir.LongConst(shift)), loop.Var.Type))
	}
	loop.Start, loop.Cmp, loop.Limit = own("_first", first), ir.Le, own("_last", last)
	runs.Add(n.whole.Stmts...)
	n.whole.Stmts = whole.Stmts
}
