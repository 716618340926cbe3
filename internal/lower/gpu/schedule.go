package gpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
)

// asked gives what a loop's directive says for this device.
func asked(loop *ir.For) ir.Schedule {
	if loop.Directive == nil {
		return ir.Schedule{Collapse: 1}
	}
	return loop.Directive.Schedules.Default
}

// onLanes makes the directive of a loop of ours that is meant for the lanes.
func onLanes(count int64) *ir.LoopDirective {
	schedule := ir.Schedule{Levels: ir.Vector, Lanes: count, Collapse: 1}
	return &ir.LoopDirective{Schedules: ir.PerDevice[ir.Schedule]{Default: schedule}}
}

func (t *team) remark(loop *ir.For, format string, args ...any) {
	isArrayStatement := t.log.Explains && t.unit.Notation.ArrayStatements
	if !t.quiet && (loop.Var.Storage != ir.Temporary || isArrayStatement) {
		t.log.Remark(loop.Pos, loop.Finding(diag.LoopCode, format, args...).On(t.label))
	}
}

// canShare reports whether a team's threads may divide a loop among them, and would gain by it.
func (t *team) canShare(loop *ir.For) bool {
	if loop.Plan == nil || !loop.Plan.Independent {
		return false
	}
	can, known := t.shareable[loop]
	if !known {
		trips, fixed := ir.ConstOf(tripsOf(loop.Nest(asked(loop).Depth())))
		isLong := !fixed || trips >= target.GPU.LeastLanes
		can = (isLong || asked(loop).Levels&(ir.Worker|ir.Vector) != 0) && t.isSafeToShare(loop)
		t.shareable[loop] = can
	}
	return can
}

func (t *team) isSafeToShare(loop *ir.For) bool {
	plan := loop.Plan
	if !loop.MayUse(ir.Vector) {
		return false
	}
	if plan.Condition != nil && (lower.HasBoundsInMemory(loop) || ir.Contains(plan.Condition, ir.IsRowTest)) {
		return false
	}
	copied := &ir.VarSet{}
	copied.Add(slices.Concat(plan.Private, plan.FirstPrivate)...)
	for _, r := range plan.Reductions {
		if !ir.IsScalar(r.Place.Type()) || ir.VarOf(r.Place) == nil {
			return false
		}
		copied.Add(ir.VarOf(r.Place))
	}
	if asked(loop).Mode != ir.Independent {
		return true
	}
	// The user's word does not cover a scalar or struct that each iteration uses as scratch: that is a
	// missing private clause, which the analysis forgives on the CPU by running the loop in order.
	inner := ir.Declared(loop)
	ir.Each(loop.Body, func(s *ir.Atomic) { copied.Add(ir.VarOf(ir.Outermost(s.Target))) })
	return !slices.ContainsFunc(ir.Writable(loop.Body).List, func(v *ir.Var) bool {
		return !inner.Has(v) && !copied.Has(v) && !t.foreign(v) && !ir.HasArray(v.Type)
	})
}

// nestOf lists the loops that run as one with this one: those that its plan collapses, and the
// independent, rectangular ones that are tightly nested in them. The test is that of the outer loop.
func (t *team) nestOf(loop *ir.For, test ir.Expr) []*ir.For {
	nest := loop.Nest(loop.Plan.Collapse)
	changing := ir.Varying(loop)
	for next := nest[len(nest)-1].Nested(); next != nil; next = next.Nested() {
		plan := next.Plan
		if plan == nil || !plan.Independent || plan.Shared || len(nest[len(nest)-1].Cached) > 0 ||
			next.BoundsContain(func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }) {
			break
		}
		// Only a test that arrays do not overlap is sure to be part of the outer loop's own.
		tested := plan.Condition == nil || plan.OverlapOnly && test != nil && asked(loop).Mode != ir.Independent
		reducedOutside := !slices.ContainsFunc(plan.Reductions, func(r ir.Reduction) bool {
			isSame := func(outer ir.Reduction) bool { return outer.Op == r.Op && ir.Equal(outer.Place, r.Place) }
			return !slices.ContainsFunc(loop.Plan.Reductions, isSame)
		})
		tookLanes := len(nest) >= asked(loop).Depth() && levelsIn(nest)&ir.Vector != 0
		belowLanes := tookLanes && asked(next).Levels&ir.Vector == 0
		if !tested || !reducedOutside || belowLanes || !t.isSafeToShare(next) {
			break
		}
		nest = append(nest, next)
	}
	return nest
}

func levelsIn(nest []*ir.For) (levels ir.Levels) {
	for _, loop := range nest {
		levels |= asked(loop).Levels
	}
	return levels
}

func tripsOf(nest []*ir.For) ir.Expr {
	total := one
	for _, loop := range nest {
		total = ir.Arith(ir.Mul, total, loop.Trips())
	}
	return total
}

func bodyOf(nest []*ir.For) *ir.Block { return nest[len(nest)-1].Body }

// innerWork lists the outermost loops in some code that a team could share, and gives the levels that
// all such loops, and calls, ask for.
func (t *team) innerWork(code *ir.Block) (loops []*ir.For, levels ir.Levels) {
	ir.Walk(code, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		ok = ok && t.canShare(loop)
		if ok {
			loops = append(loops, loop)
		}
		return !ok
	})
	ir.Each(code, func(s ir.Stmt) {
		if loop, ok := s.(*ir.For); ok && t.canShare(loop) {
			levels |= asked(loop).Levels
		} else if call, ok := s.(*ir.Call); ok {
			levels |= t.levelsOf(call.Func, t.device)
		}
	})
	return loops, levels
}

// leavesLanesInside reports whether the lanes should go to the loops inside a nest rather than to the
// nest. Where the user leaves the choice to us, neighbouring lanes should touch neighbouring memory.
func (t *team) leavesLanesInside(nest []*ir.For) bool {
	body := bodyOf(nest)
	inner, levels := t.innerWork(body)
	switch outer := levelsIn(nest); {
	case outer&ir.Vector != 0 && levels&ir.Vector == 0:
		return false
	case levels != 0:
		return true
	case inner == nil:
		return false
	case outer != 0 && slices.ContainsFunc(inner, func(loop *ir.For) bool { return loop.Directive != nil }):
		return true
	}
	if trips, fixed := ir.ConstOf(tripsOf(nest)); fixed && trips < target.GPU.LeastThreads {
		return true
	}
	accesses := access.NewSurvey(body)
	outside := scatterOf(accesses, nest[laneAxis(nest)]).inLoop
	gain := int64(0)
	for _, loop := range inner {
		least := outside[loop]
		ir.Each(loop, func(lanes *ir.For) {
			if t.canShare(lanes) {
				least = min(least, scatterOf(accesses, lanes).inLoop[loop])
			}
		})
		gain += outside[loop] - least
	}
	return gain > 0
}

// laneAxis chooses the loop of a nest whose neighbouring iterations go to neighbouring lanes.
func laneAxis(nest []*ir.For) int {
	last := len(nest) - 1
	if last == 0 || asked(nest[last]).Levels&ir.Vector != 0 {
		return last
	}
	accesses := access.NewSurvey(bodyOf(nest))
	best := last
	least := scatterOf(accesses, nest[last]).whole
	for i := last - 1; i >= 0 && least > 0; i-- {
		if cost := scatterOf(accesses, nest[i]).whole; cost < least {
			best = i
			least = cost
		}
	}
	return best
}

// partOf says how a team shares a loop: the nest that starts there, and the parts of the team that each
// take iterations. The nest is nil if the whole team runs every iteration.
func (t *team) partOf(loop *ir.For, whole level) ([]*ir.For, level) {
	if !t.canShare(loop) {
		return nil, whole
	}
	nest := []*ir.For{loop}
	if loop.Plan.Condition == nil {
		nest = t.nestOf(loop, nil)
	}
	switch {
	case !t.leavesLanesInside(nest):
		return nest, threadLevel
	case whole == gangLevel && t.mayUseWorkers && loop.MayUse(ir.Worker):
		return nest, workerLevel
	}
	return nil, whole
}

// describe leaves a remark on each loop of a nest that has been shared out.
func (t *team) describe(nest []*ir.For, part, whole level) {
	t.used |= levelNames(part, whole)
	lanes := laneAxis(nest)
	for i, loop := range nest {
		levels := levelNames(part, whole)
		if i != lanes && part == threadLevel {
			levels = levels&^ir.Vector | ir.Worker
		}
		t.remark(loop, "%s", levels)
	}
}
