package check

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

func schedule(loop *ir.For) ir.Schedule {
	if loop.Directive == nil {
		return ir.Schedule{}
	}
	return loop.Directive.Schedules.Default
}

func isOverGangs(loop *ir.For) bool { return loop.Plan != nil && loop.Plan.Redundant != nil }

// takesGangs reports whether any compiler would share an outermost loop among the gangs.
func takesGangs(loop *ir.For) bool {
	asked := schedule(loop)
	inner := false
	ir.Each(loop.Body, func(loop *ir.For) { inner = inner || schedule(loop).Levels&ir.Gang != 0 })
	return asked.Mode == ir.Independent && (asked.Levels&ir.Gang != 0 || asked.Levels == 0 && !inner)
}

// countPhases counts the outermost gang loops, and those that are repeated twice.
func countPhases(code ir.Stmt, repeated bool) (count int) {
	loop, isFor := code.(*ir.For)
	if isFor && takesGangs(loop) {
		if repeated {
			return 2
		}
		return 1
	}
	_, isWhile := code.(*ir.While)
	for _, block := range ir.Blocks(code) {
		for _, s := range block.Stmts {
			count += countPhases(s, repeated || isFor || isWhile)
		}
	}
	return count
}

func reducedBy(loop *ir.For) (roots []*ir.Var) {
	var reductions []ir.Reduction
	if loop.Directive != nil {
		reductions = loop.Directive.Reductions
	}
	if loop.Plan != nil {
		reductions = slices.Concat(reductions, loop.Plan.Reductions)
	}
	for _, r := range reductions {
		roots = append(roots, ir.RootOf(r.Place))
	}
	return roots
}

// hidesReduction reports whether a loop may update shared memory that it reduces other than by its name.
func (w *watcher) hidesReduction(loop *ir.For, reduced []*ir.Var) (hides bool) {
	isShared := func(v *ir.Var) bool {
		isReduced := v != nil && slices.Contains(reduced, v)
		return isReduced && (w.inMemory.Has(v) || w.isPrivateMemory(v) || ir.IsPointer(v.Type))
	}
	ir.Each(loop.Body, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) { hides = hides || ir.IsPointer((*slot).Type()) && isShared(ir.RootOf(*slot)) })
		if call, ok := s.(*ir.Call); ok && call.Func != nil {
			hides = hides || slices.ContainsFunc(call.Func.Globals, isShared)
		}
	})
	return hides
}

// isParallel reports whether the user has said that a loop's iterations may run at the same time.
func (w *watcher) isParallel(loop *ir.For, in scope) bool {
	asked := schedule(loop)
	switch {
	case isOverGangs(loop):
		return true
	case asked.Mode != ir.Independent || ir.Escape(loop.Body) != nil || w.hidesReduction(loop, in.reduced):
		return false
	}
	return in.covered > 0 || !in.exhausted && (w.region != nil || asked.Levels != 0)
}

// isOnlyForGangs reports whether the iterations of a parallel loop that run at once are all in different gangs.
func (w *watcher) isOnlyForGangs(loop *ir.For, in scope) bool {
	levels := schedule(loop).Levels
	switch {
	case isOverGangs(loop) || in.covered > 0:
		return true
	case levels != 0:
		return levels == ir.Gang
	}
	return (in.parallel == nil || isOverGangs(in.parallel)) && takesGangs(loop)
}

// loop is statement for a loop.
func (w *watcher) loop(checks *ir.Block, loop *ir.For, in scope) []ir.Stmt {
	a := accessor{w, in, w.pos}
	asked := schedule(loop)
	pos := w.pos
	for _, bound := range []ir.Expr{loop.Start, loop.Limit, loop.Step} {
		a.readsWithout(checks, bound, loop.Var)
	}
	inner := in
	inner.reduced = slices.Concat(in.reduced, reducedBy(loop))
	parallel := w.isParallel(loop, inner)
	forgiven := w.forgiven.ofLoop(loop)
	inner.covered = 0
	if parallel {
		inner.parallel = loop
		inner.varying = ir.Varying(loop)
		inner.own = ir.Declared(loop)
		inner.belowGangs = in.belowGangs || !w.isOnlyForGangs(loop, in)
		inner.covered = max(in.covered, asked.Depth()) - 1
		inner.exhausted = in.exhausted || asked.Levels&ir.Vector != 0
	}
	isPhase := w.hasPhases && in.parallel == nil && takesGangs(loop)
	loop.Plan = inOrder(loop.Plan)
	loop.Directive = nil
	w.block(loop.Body, inner)

	var last pardon
	if n := len(forgiven); parallel && n > 0 && forgiven[n-1].pos == loop.Pos {
		last = forgiven[n-1]
		forgiven = forgiven[:n-1]
	}
	for _, p := range forgiven {
		checks.Add(w.announce(p))
	}
	if !parallel {
		return nil
	}
	flags := 0
	severalGangs := ir.Number(1, ir.Int)
	if isPhase {
		flags = phase
		severalGangs = w.severalGangs()
	}
	if !inner.belowGangs {
		flags |= onlyGangs
	}
	where := w.place(pos, flags, last.message, last.cure)
	checks.Add(lower.Call(prim.CheckLoop, slices.Concat([]ir.Expr{severalGangs}, where)...))
	loop.Body.Stmts = slices.Insert(loop.Body.Stmts, 0, ir.Stmt(lower.Call(prim.CheckIteration)))
	return []ir.Stmt{lower.Call(prim.CheckLoopEnd)}
}

func (w *watcher) severalGangs() ir.Expr {
	gangs := w.region.Launches.Default.Gangs
	several := ir.Number(0, ir.Int)
	if gangs == nil && len(w.region.Launches.Named) == 0 {
		return ir.Number(1, ir.Int)
	}
	for _, count := range gangs {
		several = ir.Logical(ir.Or, several, ir.Compare(ir.Ne, ir.Use(count), ir.Number(1, count.Type)))
	}
	return several
}

// inOrder keeps of a plan only what a program can observe: its gangs, and their shares of a loop.
func inOrder(plan *ir.Plan) *ir.Plan {
	switch {
	case plan == nil || plan.Redundant != nil:
		return plan
	case plan.Shared:
		return &ir.Plan{Shared: true, GangDim: plan.GangDim, Chunk: plan.Chunk, Collapse: 1}
	}
	return nil
}
