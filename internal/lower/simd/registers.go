package simd

import (
	"math"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// inRegisters appends code for a span. As far as it can, it runs that many parts together. The count must
// be a multiple of the width, unless the rest is to run under a mask.
//
//	for i                               t = {0, 0, 0, 0}
//	    if (a[i] > 0)                   for i, four at a time
//	        s += a[i]                       on = a[i ...] > 0
//	                                        t = blend(on, t + a[i ...], t)
//	                                    s += t[0] + t[1] + t[2] + t[3]
func (n *nest) inRegisters(b *ir.Block, s span, w width, parts int64, masked bool, dense *ir.VarSet) {
	totals := make([]*ir.Var, len(n.reductions))
	for i, r := range n.reductions {
		totals[i] = accumulator(b, r, w)
	}
	ahead, code, done := ir.NewBlock(), ir.NewBlock(), ir.LongConst(0)
	hasWholeVectors := masked && n.isSmall() && !n.cpu.hasLongLoop(n.loop.Body) // which then need no mask
	if parts > 1 || hasWholeVectors {
		done = b.Hold("done", ir.Arith(ir.BitAnd, s.count, ir.LongConst(-w.count*parts)))
		v := newVectorizer(n, w, dense)
		v.ahead = ahead
		code.Add(v.runParts(s, done, parts, totals))
	}
	v := newVectorizer(n, w, dense)
	v.ahead = ahead
	if masked {
		each := code.Count("first", done, s.count)
		each.Origin = n.loop.Origin
		each.Step = ir.LongConst(w.count)
		left := ir.Arith(ir.Sub, s.count, ir.Use(each.Var))
		v.region = region{mask: each.Body.Hold("on", w.between(ir.LongConst(0), left)), end: math.MaxInt - 1}
		v.tail, v.lanesOn = v.mask, left
		v.iteration(each.Body, s.at(ir.Use(each.Var)), totals)
	} else {
		each := v.count(code, s, done, s.count, ir.LongConst(w.count))
		v.iteration(each.Body, ir.Use(each.Var), totals)
	}
	b.Add(slices.Concat(ahead.Stmts, code.Stmts)...)
	if v.streamed {
		b.When(n.streams()).Add(lower.Call(prim.EndStreams))
	}
	for i, r := range n.reductions {
		r.Merge(b, r.Place, w.fold(b, r, ir.Use(totals[i])))
	}
}

// count appends a loop over some iterations of a span. It counts in the index's own type, in which the C
// compiler knows that subscripts do not wrap.
func (v *vectorizer) count(b *ir.Block, s span, from, to, step ir.Expr) *ir.For {
	index := v.loop.Var
	loop := &ir.For{Origin: v.loop.Origin, Var: index.Twin(), Declares: true, Cmp: ir.Ne, Body: ir.NewBlock()}
	loop.Start = s.at(from)
	loop.Limit = b.Hold(index.Name+"_end", s.at(to))
	loop.Step = ir.Arith(ir.Mul, step, s.step)
	b.Add(loop)
	return loop
}

// iteration appends the body, for the lanes from a given index on.
func (v *vectorizer) iteration(b *ir.Block, first ir.Expr, totals []*ir.Var) {
	for i, r := range v.reductions {
		v.vectors[ir.VarOf(r.Place)] = totals[i]
	}
	b.Add(&ir.Decl{Var: v.loop.Var, Init: first})
	v.into(b, func() {
		if v.traffic != nil && v.reductions == nil {
			v.prefetch()
		}
		if v.prefetches {
			for _, address := range v.loop.Plan.Upcoming {
				v.out.Add(lower.Call(prim.Prefetch, ir.Cast(address, lower.VoidPointer), ir.LongConst(0)))
			}
		}
		v.block(v.loop.Body)
	})
}

// runParts gives the code for the first iterations of a span, in which each part has its own accumulators.
func (v *vectorizer) runParts(s span, count ir.Expr, parts int64, totals []*ir.Var) *ir.Block {
	part, code, index := ir.NewTemp("part", ir.Long), ir.NewBlock(), v.loop.Var
	partial := make([]*ir.Var, len(totals))
	for i, r := range v.reductions {
		partial[i] = accumulator(code, r, v.width)
	}
	gap, step, end := ir.LongConst(v.width.count), ir.LongConst(v.width.count*parts), count
	// Memory serves several streams faster than one, so in a long sum the parts work far apart.
	if v.traffic != nil && v.reductions != nil {
		const leastCount = 1 << 14
		far := code.Hold("far", ir.Compare(ir.Ge, count, ir.LongConst(leastCount)))
		share := ir.Arith(ir.Div, count, ir.LongConst(parts))
		step = code.Hold("step", ir.Choose(far, gap, step))
		gap = code.Hold("gap", ir.Choose(far, share, gap))
		end = ir.Choose(far, share, count)
	}
	each := v.count(code, s, ir.LongConst(0), end, step)
	offset := ir.Cast(ir.Arith(ir.Mul, ir.Arith(ir.Mul, ir.Use(part), gap), s.step), index.Type)
	v.iteration(each.Body, ir.Arith(ir.Add, ir.Use(each.Var), offset), partial)
	for i, r := range v.reductions {
		code.Set(ir.Use(totals[i]), v.combine(r, ir.Use(totals[i]), ir.Use(partial[i])))
	}
	interleave(code, part, parts, true, partial...)
	return code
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
	switch r.Op {
	case ir.Min, ir.Max:
		merged := extreme(r.Op, y, x)
		if r.KeepsNaN(t.Part) {
			return w.blend(w.compare(ir.Ne, y, y), y, merged)
		}
		return merged
	case ir.And, ir.Or:
		bitwise := ir.BitAnd
		if r.Op == ir.Or {
			bitwise = ir.BitOr
		}
		holds := ir.Arith(bitwise, w.compare(ir.Ne, x, zero), w.compare(ir.Ne, y, zero))
		if r.Place.Type() == ir.Bool {
			return holds
		}
		return w.blend(holds, one, zero)
	case ir.Eq, ir.Ne:
		return w.blend(w.compare(r.Op, x, y), one, zero)
	}
	return ir.Arith(r.Op, x, y)
}

// fold merges the lanes of an accumulator, in a tree.
func (w width) fold(b *ir.Block, r ir.Reduction, lanes ir.Expr) ir.Expr {
	values := make([]ir.Expr, w.count)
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
