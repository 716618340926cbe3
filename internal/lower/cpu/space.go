package cpu

import (
	"slices"

	"gangway/internal/ir"
)

const defaultTile = 32

// axis is one counted loop, whose bounds have been evaluated.
type axis struct {
	loop               *ir.For
	start, step, trips ir.Expr
}

// space is the iterations of a rectangular nest, numbered in order.
type space struct {
	axes  []axis
	total ir.Expr
}

// measure appends the statements that evaluate the bounds of a nest. An inner loop's are evaluated only
// if the loops around it run.
func measure(b *ir.Block, nest []*ir.For) space {
	s := space{total: ir.LongConst(1)}
	for _, loop := range nest {
		hold := func(role string, e ir.Expr) ir.Expr {
			if ir.Contains(e, mayTrap) {
				e = ir.Choose(s.total, e, ir.Number(1, e.Type()))
			}
			return b.Hold(loop.Var.Name+"_"+role, e)
		}
		bounds := *loop
		bounds.Start, bounds.Limit, bounds.Step = hold("start", loop.Start), hold("limit", loop.Limit), hold("step", loop.Step)
		a := axis{loop, bounds.Start, bounds.Step, b.Hold(loop.Var.Name+"_trips", bounds.Trips())}
		if s.axes = append(s.axes, a); len(s.axes) == 1 {
			s.total = a.trips
		} else {
			s.total = b.Hold("trips", ir.Arith(ir.Mul, s.total, a.trips))
		}
	}
	return s
}

func mayTrap(e ir.Expr) bool {
	_, loads := e.(*ir.Index)
	b, ok := e.(*ir.Binary)
	if !ok || b.Op != ir.Div && b.Op != ir.Rem {
		return loads
	}
	divisor, fixed := ir.ConstOf(b.Y)
	return !fixed || divisor == 0
}

// at gives the index's value in iteration k.
func (a axis) at(k ir.Expr) ir.Expr { return ir.Advance(a.start, ir.Arith(ir.Mul, k, a.step)) }

// run returns a loop over the iterations from begin up to end, of which there is at least one. The
// index keeps the user's type, in which the C compiler knows that it does not wrap.
func (a axis) run(b *ir.Block, begin, end ir.Expr, body *ir.Block, plan *ir.Plan) {
	loop := &ir.For{Origin: a.loop.Origin, Var: a.loop.Var, Declares: true, Start: a.at(begin), Step: a.step, Body: body, Plan: plan}
	one := ir.LongConst(1)
	if loop.Cmp = ir.Lt; !a.loop.Ascends() {
		loop.Cmp, one = ir.Gt, ir.LongConst(-1)
	}
	if a.loop.Cmp == ir.Ne {
		loop.Cmp = ir.Ne
	}
	limit := a.at(end)
	if !ir.Equal(a.step, one) && loop.Cmp != ir.Ne {
		limit = ir.Advance(a.at(ir.Arith(ir.Sub, end, ir.LongConst(1))), one)
	}
	loop.Limit = b.Hold(loop.Var.Name+"_end", limit)
	b.Add(loop)
}

// run appends code for the iterations from begin up to end. It divides only to find the first; from
// there the outer indices carry like the digits of a counter, and the innermost loop runs whole rows.
func (s space) run(b *ir.Block, begin, end ir.Expr) {
	last := len(s.axes) - 1
	inner := s.axes[last]
	if last == 0 {
		inner.run(b, begin, end, inner.loop.Body, inner.loop.Plan)
		return
	}
	digits, rest := make([]ir.Expr, len(s.axes)), begin
	for d, a := range slices.Backward(s.axes) {
		digit := rest
		if d > 0 {
			digit, rest = ir.Arith(ir.Rem, rest, a.trips), ir.Arith(ir.Div, rest, a.trips)
		}
		digits[d] = ir.Use(b.Let(a.loop.Var.Name+"_at", digit))
	}
	left, zero, row := ir.Use(b.Let("left", ir.Arith(ir.Sub, end, begin))), ir.LongConst(0), ir.NewBlock()
	b.Add(&ir.While{Origin: s.axes[0].loop.Origin, Cond: ir.Compare(ir.Gt, left, zero), Body: row})
	for d, a := range s.axes[:last] {
		row.Add(&ir.Decl{Var: a.loop.Var, Init: a.at(digits[d])})
	}
	count := row.Hold("count", ir.Arith(ir.Min, ir.Arith(ir.Sub, inner.trips, digits[last]), left))
	inner.run(row, digits[last], ir.Arith(ir.Add, digits[last], count), inner.loop.Body, inner.loop.Plan)
	row.Set(left, ir.Arith(ir.Sub, left, count))
	for d, carry := last, row; d > 0; d-- {
		carry.Set(digits[d], zero)
		if carry.Set(digits[d-1], ir.Arith(ir.Add, digits[d-1], ir.LongConst(1))); d > 1 {
			carry = carry.When(ir.Compare(ir.Eq, digits[d-1], s.axes[d-1].trips))
		}
	}
}

// tiled returns the space of tiles, each of which runs its own elements.
func (s space) tiled(b *ir.Block, sizes []ir.Expr) space {
	tiles, zero, one := space{total: ir.LongConst(1)}, ir.LongConst(0), ir.LongConst(1)
	elements := ir.NewBlock()
	block := elements
	for d, a := range s.axes {
		size := ir.LongConst(defaultTile)
		if sizes[d] != nil {
			size = b.Hold("tile", ir.Arith(ir.Max, sizes[d], one))
		}
		count := b.Hold(a.loop.Var.Name+"_tiles", ir.Arith(ir.Div, ir.Arith(ir.Add, a.trips, ir.Arith(ir.Sub, size, one)), size))
		counter := ir.NewBlock().Count(a.loop.Var.Name+"_tile", zero, count)
		counter.Origin, counter.Body = a.loop.Origin, elements
		tiles.axes, tiles.total = append(tiles.axes, axis{counter, zero, one, count}), b.Hold("tiles", ir.Arith(ir.Mul, tiles.total, count))

		first, body, plan := ir.Arith(ir.Mul, ir.Use(counter.Var), size), ir.NewBlock(), (*ir.Plan)(nil)
		if d == len(s.axes)-1 {
			body, plan = a.loop.Body, a.loop.Plan
		}
		a.run(block, first, ir.Arith(ir.Min, ir.Arith(ir.Add, first, size), a.trips), body, plan)
		block = body
	}
	return tiles
}
