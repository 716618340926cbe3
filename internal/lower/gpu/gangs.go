package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// defaultGangs is the number of gangs that each run a whole region, unless num_gangs says. A program
// can count them, so it is the same on every GPU.
const defaultGangs = 256

// makeGangs turns a loop into one over a grid of gangs, whose body knows which gang it is.
func (l *lowering) makeGangs(b *ir.Block, loop *ir.For) {
	shape := []ir.Expr{ir.LongConst(defaultGangs), one, one}
	for d, count := range loop.Plan.Redundant {
		shape[d] = b.Hold("gangs", ir.Choose(ir.Compare(ir.Gt, count, zero), count, shape[d]))
	}
	loop.Limit = ir.Arith(ir.Mul, ir.Arith(ir.Mul, shape[0], shape[1]), shape[2])
	loop.Plan.Redundant = []ir.Expr{}
	l.shareAmongGangs(loop.Body)
	gang := ir.Invoke(prim.Gang, contextType, slices.Concat([]ir.Expr{ir.Use(l.context), ir.Use(loop.Var)}, shape)...)
	loop.Body = ir.NewBlock(&ir.Assign{Target: ir.Use(l.context), Value: gang}, loop.Body)
}

// shareAmongGangs makes each gang run its own part of the loops that gangs share.
func (l *lowering) shareAmongGangs(code ir.Stmt) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Shared {
			return nil
		}
		plan := *loop.Plan
		whole := &ir.Block{Origin: loop.Origin}
		nest := loop.Nest(loop.Plan.Collapse)
		plan.Independent = plan.Independent && !keepsGangState(loop)
		l.shareAmongGangs(bodyOf(nest))
		axes, total := lower.Measure(whole, nest)
		chunk, begin, end := lower.Share(whole, ir.Use(l.context), total, &plan)
		own := chunk.Count(loop.Var.Name, begin, end)
		own.Origin = loop.Origin
		own.Var.Storage = loop.Var.Storage
		own.Directive = loop.Directive
		var digits []ir.Expr
		var order []int
		for i, a := range axes {
			digits = append(digits, ir.Use(ir.NewTemp(a.Loop.Var.Name+"_at", ir.Long)))
			order = append(order, i)
		}
		decode(own.Body, ir.Use(own.Var), axes, digits, order)
		for i, a := range axes {
			index := a.Loop.Var.Twin()
			ir.Rename(bodyOf(nest), a.Loop.Var, index)
			own.Body.Add(&ir.Decl{Var: index, Init: a.At(digits[i])})
		}
		own.Body.Add(bodyOf(nest))
		finalIndices(whole, &plan, axes)
		plan.Shared = false
		plan.Spread = false
		plan.Collapse = 1
		plan.Chunk = nil
		plan.Tile = nil
		own.Plan = &plan
		return whole
	})
}

// keepsGangState reports whether a gang may rely on running its iterations of a loop in order, as when
// it fills a histogram of its own.
func keepsGangState(loop *ir.For) bool {
	switch s := asked(loop); {
	case s.Mode != ir.Independent || s.Levels&(ir.Worker|ir.Vector) != 0:
		return false
	case s.Levels == ir.Gang:
		return true
	}
	inner := ir.Declared(loop)
	isOuterAggregate := func(v *ir.Var) bool { return !ir.IsScalar(v.Type) && !inner.Has(v) }
	return slices.ContainsFunc(ir.Writable(loop.Body).List, isOuterAggregate)
}
