package cpu

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/simd"
)

// The user's order, tiles and levels were chosen for a GPU. Here they only say which loops are independent.

const (
	// fewTrips is too few iterations to share among threads, or to be worth a loop of their own.
	fewTrips = 16
	// blockColumns is the width of a tile whose rows are jammed: a multiple of every block's.
	blockColumns = 96
	deepestNest  = 6
)

// arrange orders the loops of a spread nest, and chooses how many of them the threads share, and in what
// tiles. It appends to b what that needs computed.
func (l *lowering) arrange(b *ir.Block, loop *ir.For) {
	plan, nest := loop.Plan, freeNest(loop)
	if plan.Shared || plan.Redundant != nil {
		return
	}
	if l.passes.Has(lower.Jam) && len(loop.Nest(2)) == 2 && simd.IsBlock(loop) {
		if plan.Collapse, plan.Tile = 1, nil; len(nest) > 1 {
			plan.Collapse, plan.Tile = 2, []ir.Expr{ir.LongConst(simd.BandRows), ir.LongConst(blockColumns)}
		}
		return
	}
	var accesses []simd.Access
	if len(nest) >= plan.Collapse {
		accesses = simd.Accesses(loop, len(nest))
	}
	if accesses == nil {
		return
	}
	if len(nest) > 1 && l.passes.Has(lower.Interchange) {
		l.interchange(nest, accesses)
	}
	if len(nest) > 1 && l.passes.Has(lower.Tile) {
		l.tile(nest, accesses)
	}
	if plan.Tile == nil {
		plan.Collapse = sharedDepth(nest, plan.Collapse)
	}
	if plan.Tile == nil && l.passes.Has(lower.Stream) {
		l.measureTraffic(b, nest, simd.BytesPerIteration(accesses))
	}
}

// measureTraffic tells the innermost loop of a nest how much data the whole nest goes through.
func (l *lowering) measureTraffic(b *ir.Block, nest []*ir.For, bytes int64) {
	inner, total, least := nest[len(nest)-1], ir.Number(bytes, ir.Double), float64(bytes)
	for _, level := range nest {
		if !isConstant(level.Step) {
			return
		}
		total = ir.Arith(ir.Mul, total, ir.Cast(level.Trips(), ir.Double))
		if trips, fixed := ir.ConstOf(level.Trips()); fixed {
			least *= float64(trips)
		} else {
			least = math.Inf(1)
		}
	}
	const smallestCache = 1 << 20
	if bytes > 0 && least >= smallestCache && !simd.HasLongLoop(inner.Body) {
		inner.Plan.Traffic = b.Hold("traffic", lower.Pure("gw_traffic", ir.Use(l.context), total))
	}
}

func isConstant(e ir.Expr) bool { _, fixed := ir.ConstOf(e); return fixed }

// ownIndices gives the tightly nested loops of each spread nest indices of their own, where nothing needs
// their values afterwards.
func ownIndices(code *ir.Block) {
	ir.Each(code, func(loop *ir.For) {
		if loop.Plan == nil || !loop.Plan.Spread || loop.Plan.Last != nil {
			return
		}
		for i, level := range loop.Nest(deepestNest) {
			old := level.Var
			if level.Declares || level.Plan == nil || level.Plan.Last != nil || ir.Mentions(level.Start, old) || i > 0 && !slices.Contains(loop.Plan.Private, old) {
				continue
			}
			for _, outer := range loop.Nest(i) {
				if outer.Plan != nil {
					outer.Plan.Private = slices.DeleteFunc(outer.Plan.Private, func(v *ir.Var) bool { return v == old })
				}
			}
			ir.Rename(level, old, old.Twin())
			level.Declares = true
		}
	})
}

// freeNest lists the tightly nested loops that may run in any order.
func freeNest(loop *ir.For) []*ir.For {
	nest, changing := loop.Nest(deepestNest), ir.Varying(loop)
	for i, level := range nest {
		p := level.Plan
		if p == nil || !p.Independent || !level.Declares || p.Last != nil || p.FirstPrivate != nil || len(p.Reductions) != len(loop.Plan.Reductions) ||
			slices.ContainsFunc(p.Private, func(v *ir.Var) bool { return !ir.IsScalar(v.Type) }) ||
			lower.BoundsContain(level, func(e ir.Expr) bool { return lower.MayTrap(e) || changing.Has(ir.VarOf(e)) }) ||
			p.Condition != nil && (!p.OverlapOnly || !loop.Plan.Apart) {
			return nest[:i]
		}
	}
	return nest
}

// sharedDepth says how many loops to number as one for the threads: enough to have many iterations, but
// not a short innermost one, which the C compiler can unroll only if its bounds stay constant.
func sharedDepth(nest []*ir.For, depth int) int {
	isShort := func(level *ir.For) bool { trips, fixed := ir.ConstOf(level.Trips()); return fixed && trips <= fewTrips }
	for depth > 1 && isShort(nest[depth-1]) && slices.ContainsFunc(nest[:depth-1], func(level *ir.For) bool { return !isShort(level) }) {
		depth--
	}
	return max(depth, len(nest)-1)
}

// interchange puts innermost the loop that goes through memory in the smallest steps.
func (l *lowering) interchange(nest []*ir.For, accesses []simd.Access) {
	misses, order := make([]int64, len(nest)), make([]int, len(nest))
	for level, loop := range nest {
		order[level] = level
		for _, a := range accesses {
			weight := int64(2)
			if a.Writes {
				weight = 3
			}
			if a.IsFar(level) {
				misses[level] += 4 * weight
			} else if a.Bytes[level] < 0 {
				misses[level] += 2 * weight
			}
		}
		if trips, fixed := ir.ConstOf(loop.Trips()); fixed && trips <= fewTrips {
			return // it will be unrolled, or lies outside for a reason
		}
	}
	last := len(nest) - 1
	best := slices.MinFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(misses[a], misses[b]), b-a) })
	if 4*misses[best] >= 3*misses[last] || !slices.ContainsFunc(accesses, func(a simd.Access) bool { return a.IsNear(best) }) {
		return
	}
	order = append(slices.Delete(order, best, best+1), best)
	heads, names := make([]ir.For, len(nest)), make([]string, len(nest))
	for i, from := range order {
		heads[i], names[i] = *nest[from], "'"+nest[from].Var.Name+"'"
	}
	l.remark(nest[0].Pos, "the loops are interchanged, to run in the order %s", strings.Join(names, ", "))
	for i, level := range nest {
		// The outermost test covers every pair of iterations.
		heads[i].Body, heads[i].Plan = level.Body, level.Plan
		if i > 0 && level.Plan.Condition != nil {
			level.Plan.Condition = nest[0].Plan.Condition
		}
		*level = heads[i]
	}
	for _, a := range accesses {
		copy(a.Bytes[best:], append(slices.Clone(a.Bytes[best+1:]), a.Bytes[best]))
	}
}

// tile keeps or makes tiles just where an access crosses the rows of the innermost loop, as in a transpose.
func (l *lowering) tile(nest []*ir.For, accesses []simd.Access) {
	plan, last := nest[0].Plan, len(nest)-1
	crossing := slices.IndexFunc(accesses, func(a simd.Access) bool { return a.IsFar(last) && a.IsNear(last-1) })
	switch {
	case crossing < 0 && plan.Tile != nil && !ir.Has[*ir.For](nest[last].Body):
		plan.Tile = nil
		l.remark(nest[0].Pos, "the loops are not tiled, since whole rows go through memory faster")
	case crossing >= 0 && plan.Tile == nil && len(nest) == 2 && !ir.Has[*ir.For](nest[last].Body):
		plan.Collapse, plan.Tile = 2, make([]ir.Expr, 2)
		l.remark(nest[0].Pos, "the loops are tiled for the cache, since '%s' crosses their rows", ir.Format(accesses[crossing].Place))
	}
}
