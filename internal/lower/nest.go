package lower

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// Axis is one counted loop, whose bounds have been evaluated.
type Axis struct {
	Loop               *ir.For
	Start, Step, Trips ir.Expr
}

// At gives the index's value in iteration k.
func (a Axis) At(k ir.Expr) ir.Expr { return ir.Advance(a.Start, ir.Arith(ir.Mul, k, a.Step)) }

// Measure appends the statements that evaluate the bounds of a rectangular nest, and gives its total
// of iterations too. An inner loop's bounds are evaluated only if the loops around it run.
func Measure(b *ir.Block, nest []*ir.For) (axes []Axis, total ir.Expr) {
	total = ir.LongConst(1)
	for _, loop := range nest {
		hold := func(role string, e ir.Expr) ir.Expr {
			if ir.Contains(e, ir.MayTrap) {
				e = ir.Choose(total, e, ir.Number(1, e.Type()))
			}
			return b.Hold(loop.Var.Name+"_"+role, e)
		}
		bounds := *loop
		bounds.Start = hold("start", loop.Start)
		bounds.Limit = hold("limit", loop.Limit)
		bounds.Step = hold("step", loop.Step)
		a := Axis{loop, bounds.Start, bounds.Step, b.Hold(loop.Var.Name+"_trips", bounds.Trips())}
		axes = append(axes, a)
		if len(axes) == 1 {
			total = a.Trips
		} else {
			total = b.Hold("trips", ir.Arith(ir.Mul, total, a.Trips))
		}
	}
	return axes, total
}

// HasBoundsInMemory reports whether a store through a pointer could change a loop's bounds.
func HasBoundsInMemory(loop *ir.For) bool {
	return loop.BoundsContain(func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return ir.IsPlace(e) && (v == nil || v.Escapes || v.Storage >= ir.Global)
	})
}

// KeepPlainVersion tests a loop's condition ahead of two versions of it, of which one has no plan.
func KeepPlainVersion(loop *ir.For) *ir.If {
	plain := ir.Clone(ir.NewBlock(loop))
	for _, level := range plain.Stmts[0].(*ir.For).Nest(loop.Plan.Collapse) {
		level.Plan = nil
	}
	condition := ir.Logical(ir.And, loop.Trips(), loop.Plan.Condition)
	loop.Plan.Condition = nil
	return &ir.If{Origin: loop.Origin, Cond: condition, Then: ir.NewBlock(loop), Else: plain}
}

// Share appends a loop over this gang's chunks of the iterations, and returns its body and each
// chunk's range.
func Share(b *ir.Block, context, total ir.Expr, plan *ir.Plan) (body *ir.Block, begin, end ir.Expr) {
	dim := ir.Number(int64(plan.GangDim), ir.Int)
	asked := plan.Chunk
	if asked == nil {
		asked = ir.LongConst(0)
	}
	size := b.Hold("chunk", Pure(prim.Chunk, context, dim, total, asked))
	round := b.Hold("round", ir.Arith(ir.Mul, Pure(prim.GangCount, context, dim), size))
	chunks := b.Count("first", ir.Arith(ir.Mul, Pure(prim.GangNumber, context, dim), size), total)
	chunks.Step = round
	begin = ir.Use(chunks.Var)
	return chunks.Body, begin, chunks.Body.Hold("last", ir.Arith(ir.Min, ir.Arith(ir.Add, begin, size), total))
}

// CoverInnerLoops puts the outcome of a loop's test in place of the tests of inner loops that it implies. The
// outcome is nil where the test is known to have passed.
func CoverInnerLoops(loop *ir.For, outcome ir.Expr) {
	if !loop.Plan.Apart {
		return
	}
	ir.Each(loop.Body, func(inner *ir.For) {
		if inner.Plan != nil && inner.Plan.Condition != nil && inner.Plan.OverlapOnly {
			inner.Plan.Condition = outcome
		}
	})
}
