package simd

import "gangway/internal/ir"

// span is the iterations of a loop that vectors will run: count of them, from the one whose index is first.
type span struct {
	first, step, count ir.Expr
}

func (s span) at(k ir.Expr) ir.Expr {
	return ir.Advance(s.first, ir.Arith(ir.Mul, k, s.step))
}

// inRegisters appends code for a span, whose count is a multiple of the width. As far as it can, it runs
// that many parts together.
func (n *nest) inRegisters(b *ir.Block, s span, w width, parts int64, dense *ir.VarSet) {
	totals := make([]*ir.Var, len(n.reductions))
	for i, r := range n.reductions {
		totals[i] = accumulator(b, r, w)
	}
	ahead, done := ir.NewBlock(), ir.LongConst(0)
	code := ir.NewBlock()
	if parts > 1 {
		part, wide := ir.NewTemp("part", ir.Long), ir.NewBlock()
		partial := make([]*ir.Var, len(totals))
		for i, r := range n.reductions {
			partial[i] = accumulator(wide, r, w)
		}
		done = b.Hold("done", ir.Arith(ir.Sub, s.count, ir.Arith(ir.Rem, s.count, ir.LongConst(int64(w)*parts))))
		v := newVectorizer(n, w, dense)
		v.ahead = ahead
		v.run(wide, s, ir.LongConst(0), done, parts, ir.Use(part), partial)
		for i, r := range n.reductions {
			wide.Set(ir.Use(totals[i]), w.combine(r, ir.Use(totals[i]), ir.Use(partial[i])))
		}
		interleave(wide, part, parts, true)
		code.Add(wide)
	}
	v := newVectorizer(n, w, dense)
	v.ahead = ahead
	v.run(code, s, done, s.count, 1, ir.LongConst(0), totals)
	b.Add(ahead.Stmts...)
	b.Add(code.Stmts...)
	for i, r := range n.reductions {
		r.Merge(b, r.Place, w.fold(b, r, ir.Use(totals[i])))
	}
}

// run appends the loop over the iterations of a span from one up to another.
func (v *vectorizer) run(b *ir.Block, s span, from, to ir.Expr, parts int64, part ir.Expr, totals []*ir.Var) {
	for i, r := range v.reductions {
		v.vectors[ir.VarOf(r.Place)] = totals[i]
	}
	// The loop counts in the index's own type, in which the C compiler knows that subscripts do not wrap.
	index, lanes := v.nest.loop.Var, ir.LongConst(int64(v.width))
	loop := &ir.For{Origin: v.nest.loop.Origin, Var: index.Twin(), Declares: true, Cmp: ir.Ne, Body: ir.NewBlock()}
	loop.Start, loop.Limit = s.at(from), b.Hold(index.Name+"_end", s.at(to))
	loop.Step = ir.Arith(ir.Mul, ir.LongConst(int64(v.width)*parts), s.step)
	offset := ir.Cast(ir.Arith(ir.Mul, ir.Arith(ir.Mul, part, lanes), s.step), index.Type)
	loop.Body.Add(&ir.Decl{Var: index, Init: ir.Arith(ir.Add, ir.Use(loop.Var), offset)})
	v.into(loop.Body, func() { v.block(v.nest.loop.Body) })
	b.Add(loop)
}

func accumulator(b *ir.Block, r ir.Reduction, w width) *ir.Var {
	t := r.Place.Type().(*ir.Basic)
	identity := ir.Identity(r.Op, t)
	if t == ir.Bool {
		identity = ir.Apply(ir.Neg, ir.Cast(identity, ir.Int))
	}
	return b.Let(ir.VarOf(r.Place).Name, splat(identity, w.holding(t)))
}

// combine merges two accumulators, lane by lane.
func (w width) combine(r ir.Reduction, x, y ir.Expr) ir.Expr {
	t := x.Type().(*ir.Basic)
	zero, one := splat(ir.Number(0, t.Part), t), splat(ir.Number(1, t.Part), t)
	switch {
	case r.Op == ir.Min || r.Op == ir.Max:
		return apply(r.Op.String(), t, y, x)
	case r.Op == ir.And || r.Op == ir.Or:
		bitwise := map[ir.Op]ir.Op{ir.And: ir.BitAnd, ir.Or: ir.BitOr}[r.Op]
		holds := ir.Arith(bitwise, w.compare(ir.Ne, x, zero), w.compare(ir.Ne, y, zero))
		if r.Place.Type() == ir.Bool {
			return holds
		}
		return w.blend(holds, one, zero)
	case r.Op == ir.Eq || r.Op == ir.Ne:
		return w.blend(w.compare(r.Op, x, y), one, zero)
	}
	return ir.Arith(r.Op, x, y)
}

// fold merges the lanes of an accumulator, in a tree.
func (w width) fold(b *ir.Block, r ir.Reduction, lanes ir.Expr) ir.Expr {
	values := make([]ir.Expr, w)
	for lane := range values {
		values[lane] = ir.Cast(laneAt(lanes, int64(lane)), r.Place.Type())
	}
	r.SkipsNaN = false
	for half := len(values) / 2; half > 0; half /= 2 {
		for i := range half {
			values[i] = b.Hold("folded", r.Combine(values[i], values[i+half]))
		}
	}
	return values[0]
}
