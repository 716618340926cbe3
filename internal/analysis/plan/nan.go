package plan

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/reduction"
	"gangway/internal/ir"
)

// The update `m = m > x ? m : x` stores an x that is NaN, and the next x replaces it. So its result depends on
// the order, and threads would lose the NaN of a run that has diverged. In a parallel loop a NaN therefore stays
// once it is stored. If the user asked for no reduction, a loop that ends with one then runs again in order:
//
//	before = m;
//	for (...) m = x != x || x > m ? x : m;                     in parallel
//	if (m != m) { m = before; for (...) m = m > x ? m : x; }   in order

// keepNaNs rewrites the minima and maxima of planned code. It is given the variables of the loops around.
func (p *planner) keepNaNs(code ir.Stmt, kept []*ir.Var) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		if store, ok := s.(*ir.Assign); ok && slices.Contains(kept, ir.VarOf(store.Target)) {
			return keepingNaN(store)
		} else if !ir.IsLoop(s) {
			return nil
		}
		own, whole := slices.DeleteFunc(runningExtremes(s), func(v *ir.Var) bool { return slices.Contains(kept, v) }), s
		if loop, ok := s.(*ir.For); ok && loop.Plan != nil {
			whole = p.withSecondRun(loop, own)
		}
		p.keepNaNs(s, slices.Concat(kept, own))
		return whole
	})
}

// runningExtremes lists the variables in which a loop must keep a NaN: those of its plan, and those of Fortran's
// min and max however it runs.
func runningExtremes(loop ir.Stmt) []*ir.Var {
	var all ir.VarSet
	if counted, ok := loop.(*ir.For); ok && counted.Plan != nil {
		for _, r := range counted.Plan.Reductions {
			if r.KeepsNaN(r.Place.Type()) {
				all.Add(ir.VarOf(r.Place))
			}
		}
	}
	body := ir.Blocks(loop)[0]
	ir.Each(body, func(s *ir.Assign) {
		v := ir.VarOf(s.Target)
		if v != nil && !all.Has(v) && reduction.IsOpenToNaN(s.Value, v) && ir.Mentions(s.Value, v) && reduction.Recognize(body, v) != nil {
			all.Add(v)
		}
	})
	return all.List
}

// keepingNaN gives what stands for an assignment, if that is a minimum or maximum that must keep NaNs; or nil.
func keepingNaN(store *ir.Assign) ir.Stmt {
	v := ir.VarOf(store.Target)
	r := reduction.Update(store.Value, v)
	if r == nil || !r.KeepsNaN(v.Type) {
		return nil
	}
	whole := &ir.Block{Origin: store.Origin}
	for _, term := range termsOf(store.Value, v) {
		held := ir.NewTemp("term", v.Type)
		whole.Add(&ir.Decl{Origin: store.Origin, Var: held, Init: ir.Cast(term, v.Type)})
		whole.Add(&ir.Assign{Origin: store.Origin, Target: store.Target, Value: r.Combine(store.Target, ir.Use(held))})
	}
	return whole
}

// termsOf lists the values that a minimum or maximum compares with v.
func termsOf(value ir.Expr, v *ir.Var) []ir.Expr {
	if !ir.Mentions(value, v) {
		return []ir.Expr{value}
	}
	switch e := ir.Unconverted(value).(type) {
	case *ir.Binary:
		return slices.Concat(termsOf(e.X, v), termsOf(e.Y, v))
	case *ir.Select:
		return slices.Concat(termsOf(e.Then, v), termsOf(e.Else, v))
	}
	return nil
}

// withSecondRun gives a loop, with the code that runs it again in order if one of some reductions is NaN. It gives
// just the loop if the user asked for those reductions, or if a second run would not find the same data.
func (p *planner) withSecondRun(loop *ir.For, reduced []*ir.Var) ir.Stmt {
	plan, isNaN := loop.Plan, ir.Number(0, ir.Int)
	for _, v := range reduced {
		r := reduction.Find(plan.Reductions, ir.Use(v))
		if r != nil && r.Inferred && hasOrderedUpdate(loop.Body, v) {
			isNaN = ir.Logical(ir.Or, isNaN, ir.Compare(ir.Ne, ir.Use(v), ir.Use(v)))
		}
	}
	inMemory := func(r ir.Reduction) bool { return ir.VarOf(r.Place) == nil || p.InMemory(ir.VarOf(r.Place)) }
	canRestart := !plan.Shared && plan.FirstPrivate == nil && !slices.ContainsFunc(plan.Reductions, inMemory)
	if ir.IsConst(isNaN, 0) || !canRestart {
		return loop
	}
	repeatable := depend.NewScan(loop, p.Context).Repeatable()
	startsFrom := func(v *ir.Var) bool { return ir.Mentions(loop.Start, v) }
	if repeatable == nil || ir.Has[*ir.Pace](loop) || slices.ContainsFunc(ir.Assigned(loop).List, startsFrom) {
		return loop
	}
	whole, again := &ir.Block{Origin: loop.Origin}, ir.NewBlock()
	for _, r := range plan.Reductions {
		again.Set(r.Place, ir.Use(whole.Let("start", r.Place)))
	}
	again.Add(ir.Clone(ir.NewBlock(loop)).Stmts...)
	ir.Each(again, func(level *ir.For) {
		level.Plan = nil
		level.Directive = nil
		level.Cached = nil
	})
	whole.Add(loop)
	whole.When(ir.Logical(ir.And, isNaN, ir.Logical(ir.And, loop.Trips(), repeatable))).Add(again)
	return whole
}

// hasOrderedUpdate reports whether code updates v with a comparison of its own, whose meaning for NaNs is fixed.
func hasOrderedUpdate(code ir.Stmt, v *ir.Var) (found bool) {
	ir.Each(code, func(s *ir.Assign) { found = found || ir.VarOf(s.Target) == v && !reduction.IsOpenToNaN(s.Value, v) })
	return found
}
