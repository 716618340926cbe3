package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// space is the iterations of a rectangular nest, numbered in order.
type space struct {
	axes  []lower.Axis
	total ir.Expr
}

func measure(b *ir.Block, nest []*ir.For) space {
	axes, total := lower.Measure(b, nest)
	return space{axes, total}
}

// axisLoop gives a loop over the iterations from begin up to end, of which there is at least one, and
// appends the evaluation of its limit. The index keeps the user's type, in which the C compiler knows that it does not wrap.
func axisLoop(b *ir.Block, a lower.Axis, begin, end ir.Expr, body *ir.Block, plan *ir.Plan) *ir.For {
	loop := &ir.For{Origin: a.Loop.Origin, Var: a.Loop.Var, Declares: true, Start: a.At(begin), Step: a.Step, Body: body, Plan: plan}
	one := ir.LongConst(1)
	if loop.Cmp = ir.Lt; !a.Loop.Ascends() {
		loop.Cmp, one = ir.Gt, ir.LongConst(-1)
	}
	if a.Loop.Cmp == ir.Ne {
		loop.Cmp = ir.Ne
	}
	limit := a.At(end)
	if !ir.Equal(a.Step, one) && loop.Cmp != ir.Ne {
		limit = ir.Advance(a.At(ir.Arith(ir.Sub, end, ir.LongConst(1))), one)
	}
	loop.Limit = b.Hold(loop.Var.Name+"_end", limit)
	return loop
}

// run appends code for the iterations from begin up to end. It divides only to find the first; from
// there the outer indices carry like the digits of a counter, and the innermost loop runs whole rows.
func (s space) run(b *ir.Block, begin, end ir.Expr) {
	last := len(s.axes) - 1
	inner := s.axes[last]
	if last == 0 {
		b.Add(axisLoop(b, inner, begin, end, inner.Loop.Body, inner.Loop.Plan))
		return
	}
	digits, rest := make([]ir.Expr, len(s.axes)), begin
	for d, a := range slices.Backward(s.axes) {
		digit := rest
		if d > 0 {
			digit, rest = ir.Arith(ir.Rem, rest, a.Trips), ir.Arith(ir.Div, rest, a.Trips)
		}
		digits[d] = ir.Use(b.Let(a.Loop.Var.Name+"_at", digit))
	}
	left, zero, row := ir.Use(b.Let("left", ir.Arith(ir.Sub, end, begin))), ir.LongConst(0), ir.NewBlock()
	b.Add(&ir.While{Origin: s.axes[0].Loop.Origin, Cond: ir.Compare(ir.Gt, left, zero), Body: row})
	for d, a := range s.axes[:last] {
		row.Add(&ir.Decl{Var: a.Loop.Var, Init: a.At(digits[d])})
	}
	count := row.Hold("count", ir.Arith(ir.Min, ir.Arith(ir.Sub, inner.Trips, digits[last]), left))
	row.Add(axisLoop(row, inner, digits[last], ir.Arith(ir.Add, digits[last], count), inner.Loop.Body, inner.Loop.Plan))
	row.Set(left, ir.Arith(ir.Sub, left, count))
	for d, carry := last, row; d > 0; d-- {
		carry.Set(digits[d], zero)
		if carry.Set(digits[d-1], ir.Arith(ir.Add, digits[d-1], ir.LongConst(1))); d > 1 {
			carry = carry.When(ir.Compare(ir.Eq, digits[d-1], s.axes[d-1].Trips))
		}
	}
}

// tiled returns the space of tiles, each of which runs its own elements.
func (s space) tiled(b *ir.Block, sizes []ir.Expr, defaultSize int64) space {
	tiles, zero, one := space{total: ir.LongConst(1)}, ir.LongConst(0), ir.LongConst(1)
	elements, bounds, loops := ir.NewBlock(), ir.NewBlock(), ir.NewBlock()
	block := loops
	for d, a := range s.axes {
		size := ir.LongConst(defaultSize)
		if sizes[d] != nil {
			size = b.Hold("tile", ir.Arith(ir.Max, sizes[d], one))
		}
		count := b.Hold(a.Loop.Var.Name+"_tiles", ir.Arith(ir.Div, ir.Arith(ir.Add, a.Trips, ir.Arith(ir.Sub, size, one)), size))
		counter := ir.NewBlock().Count(a.Loop.Var.Name+"_tile", zero, count)
		counter.Origin, counter.Body = a.Loop.Origin, elements
		tiles.axes, tiles.total = append(tiles.axes, lower.Axis{Loop: counter, Start: zero, Step: one, Trips: count}), b.Hold("tiles", ir.Arith(ir.Mul, tiles.total, count))

		first, body := ir.Arith(ir.Mul, ir.Use(counter.Var), size), ir.NewBlock()
		if d == len(s.axes)-1 {
			body = a.Loop.Body
		}
		// The bounds come ahead of all the loops, which thus stay tightly nested.
		loop := axisLoop(bounds, a, first, ir.Arith(ir.Min, ir.Arith(ir.Add, first, size), a.Trips), body, a.Loop.Plan)
		loop.Start = bounds.Hold(a.Loop.Var.Name+"_first", loop.Start)
		block.Add(loop)
		block = body
	}
	elements.Add(slices.Concat(bounds.Stmts, loops.Stmts)...)
	return tiles
}
