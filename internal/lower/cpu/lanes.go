package cpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/cost"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
)

// MarkLanes prepares the vector loops that have no vectors yet for the C compiler's, and drops all other plans.
func (l *Lowering) MarkLanes() {
	for _, f := range l.Program.Funcs {
		lowerLanes(f.Body, l.processor)
	}
}

func lowerLanes(code ir.Stmt, processor *target.Processor) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok {
			return nil
		}
		plan := loop.Plan
		if loop.Plan, loop.Directive = nil, nil; plan == nil || !plan.Lanes {
			return nil
		}
		var plain *ir.Block
		dense := unitStrides(loop)
		if dense != nil {
			plain = ir.Clone(ir.NewBlock(loop))
		}
		// Where pointers may overlap, the C compiler makes its own test.
		if plan.Condition == nil {
			loop.Plan = &ir.Plan{Lanes: true}
		}
		whole := &ir.Block{Origin: loop.Origin}
		hold := func(role string, e *ir.Expr) {
			if ir.VarOf(*e) == nil && plan.Condition == nil {
				*e = whole.Hold(loop.Var.Name+"_"+role, *e)
			}
		}
		hold("limit", &loop.Limit)
		hold("step", &loop.Step)
		reals := slices.DeleteFunc(slices.Clone(plan.Reductions), func(r ir.Reduction) bool {
			return !ir.IsReal(r.Place.Type()) || ir.SizeOf(r.Place.Type()) > 8 || r.Op == ir.And || r.Op == ir.Or || ir.VarOf(r.Place) == nil
		})
		if len(reals) > 0 && (plan.Condition == nil || !ir.Contains(loop.Limit, ir.MayTrap) && !ir.Contains(loop.Step, ir.MayTrap)) {
			accumulate(whole, loop, reals, processor)
		}
		if whole.Add(loop); dense != nil {
			return &ir.If{Origin: loop.Origin, Cond: dense, Then: whole, Else: plain}
		} else if len(whole.Stmts) == 1 {
			return loop
		}
		return whole
	})
}

// unitStrides tests that the arrays along which a loop walks, and whose strides are known only at run
// time, are dense; or gives nil if there are none. Under that test the C compiler knows those strides.
func unitStrides(loop *ir.For) (test ir.Expr) {
	motion := access.MotionOf(loop, access.AllWrap)
	motion.Dense = &ir.VarSet{}
	ir.EachExpr(loop.Body, func(e ir.Expr) {
		if _, isElement := e.(*ir.Index); isElement && !ir.IsArray(e.Type()) {
			motion.Place(e)
		}
	})
	for _, stride := range motion.Dense.List {
		if isOne := ir.Compare(ir.Eq, ir.Use(stride), ir.LongConst(1)); test == nil {
			test = isOne
		} else {
			test = ir.Logical(ir.And, test, isOne)
		}
	}
	return test
}

// accumulate runs most of a loop's iterations in blocks, with one accumulator per lane, and leaves the
// loop to run the rest. A C compiler may not reorder real sums itself, short of -ffast-math.
func accumulate(b *ir.Block, loop *ir.For, reductions []ir.Reduction, processor *target.Processor) {
	width, leastBlocks := laneCount(loop, reductions, processor)
	if trips, fixed := ir.ConstOf(loop.Trips()); fixed && trips < width*leastBlocks {
		return
	}
	loop.Start = b.Hold(loop.Var.Name+"_start", loop.Start)
	blocks := b.Hold("blocks", ir.Arith(ir.Div, loop.Trips(), ir.LongConst(width)))
	if leastBlocks > 1 {
		blocks = b.Hold("blocks", ir.Choose(ir.Compare(ir.Ge, blocks, ir.LongConst(leastBlocks)), blocks, ir.LongConst(0)))
	}
	at := lower.Axis{Start: loop.Start, Step: ir.Arith(ir.Mul, loop.Step, ir.LongConst(width))}
	loop.Start = at.At(blocks)

	main := b.When(ir.Compare(ir.Gt, blocks, ir.LongConst(0)))
	sums, setup, merge := make([]ir.Expr, len(reductions)), ir.NewBlock(), ir.NewBlock()
	lanes := ir.NewBlock().Count("lane", ir.Number(0, ir.Int), ir.Number(width, ir.Int))
	body, index := ir.Clone(loop.Body), loop.Var.Twin()
	renamed := map[*ir.Var]ir.Expr{loop.Var: ir.Use(index)}
	for i, r := range reductions {
		v := ir.VarOf(r.Place)
		array := ir.NewTemp(v.Name+"_lanes", &ir.Array{Elem: v.Type, Len: width})
		main.Add(&ir.Decl{Var: array})
		r.Clear(main, ir.Use(array))
		sums[i] = ir.At(ir.Use(array), ir.Use(lanes.Var))
		renamed[v] = ir.Use(setup.Let(v.Name, sums[i]))
		fold(merge, r, ir.Use(array), width)
		lower.SelectExtremes(body, v)
	}
	ir.Rewrite(body, ir.Substitute(renamed))
	each := main.Count("block", ir.LongConst(0), blocks)
	first := each.Body.Hold(loop.Var.Name+"_first", at.At(ir.Use(each.Var)))
	lanes.Body.Add(&ir.Decl{Var: index, Init: laneIndex(first, ir.Use(lanes.Var), loop.Step)})
	lanes.Body.Add(setup.Stmts...)
	lanes.Body.Add(body)
	for i, r := range reductions {
		lanes.Body.Set(sums[i], renamed[ir.VarOf(r.Place)])
	}
	if lanes.Origin = loop.Origin; loop.Plan != nil {
		lanes.Plan = &ir.Plan{Lanes: true}
	}
	each.Body.Add(lanes)
	main.Add(merge.Stmts...)
}

// laneCount chooses the number of accumulators, and how many blocks of that many iterations repay
// setting them up. Scattered loads cannot fill vectors, so there a few only shorten the chain of sums.
func laneCount(loop *ir.For, reductions []ir.Reduction, processor *target.Processor) (width, leastBlocks int64) {
	if patternOf(loop, processor) != inOrder {
		return 4, 8
	}
	var bytes int64
	for _, r := range reductions {
		bytes = max(bytes, ir.SizeOf(r.Place.Type()))
	}
	if len(reductions) > 2 || cost.Of(loop.Body, processor) > 24 {
		bytes *= 2
	}
	return processor.Vectors.AccumulatorBytes / bytes, 1
}

// laneIndex stays in the index's own type where it can, so that the C compiler sees a plain stride.
func laneIndex(first, lane, step ir.Expr) ir.Expr {
	if t := first.Type(); t == ir.Int || t == ir.UInt {
		return ir.Arith(ir.Add, first, ir.Arith(ir.Mul, ir.Cast(lane, t), ir.Cast(step, t)))
	}
	return ir.Advance(first, ir.Arith(ir.Mul, ir.Cast(lane, ir.Long), step))
}

// fold appends a tree of merges, from the lanes' accumulators down to the reduction's variable.
func fold(b *ir.Block, r ir.Reduction, lanes ir.Expr, width int64) {
	plain := r
	plain.SkipsNaN = false
	for half := width / 2; half > 0; half /= 2 {
		each := b.Count("lane", ir.Number(0, ir.Int), ir.Number(half, ir.Int))
		lane := ir.Use(each.Var)
		plain.Merge(each.Body, ir.At(lanes, lane), ir.At(lanes, ir.Arith(ir.Add, lane, ir.Number(half, ir.Int))))
	}
	r.Merge(b, r.Place, ir.At(lanes, ir.Number(0, ir.Int)))
}
