package analysis

import (
	"slices"

	"gangway/internal/ir"
)

// gangLoops lists the outermost loops that gangs would share, and the statements outside them, which
// every gang runs.
func (p *planner) gangLoops(body *ir.Block) (loops []*ir.For, redundant []ir.Stmt) {
	ir.Walk(body, func(s ir.Stmt) bool {
		if loop, ok := s.(*ir.For); ok && schedule(loop).Mode != ir.Seq && p.takesGangs(loop) {
			loops = append(loops, loop)
			return false
		}
		redundant = append(redundant, s)
		return true
	})
	return loops, redundant
}

// needsRedundantGangs says how a program could tell the gangs of a parallel region apart, or "" if it
// could not. Only then does each gang run the whole region.
func (v *variant) needsRedundantGangs(newPlanner func(*ir.Block) *planner) string {
	if v.region.Site.Directive != ir.Parallel || v.asksForOneGang() {
		return ""
	}
	p := newPlanner(v.whole())
	loops, redundant := p.gangLoops(v.body)
	if slices.ContainsFunc(loops, func(loop *ir.For) bool { return p.uncountable(loop) != "" }) {
		return ""
	}
	if v.gangs != nil {
		if why := v.countShows(p, loops, redundant); why != "" {
			return why
		}
	}
	// Redundant gangs have no barrier. Unless the user asked for them, that rules out several loops,
	// and writes to shared memory around the loop.
	unsafe := func(s ir.Stmt) bool {
		store, isStore := s.(*ir.Assign)
		_, isCall := s.(*ir.Call)
		return isCall || isStore && !v.isOwn(p, store.Target) || isLoop(s) && encloses(s, loops[0])
	}
	if len(loops) == 0 || len(loops) == 1 && len(redundant) <= 2 && len(v.setup.Stmts) == 0 && v.gangs == nil ||
		v.gangs == nil && (len(loops) > 1 || slices.ContainsFunc(redundant, unsafe)) {
		return ""
	}
	for _, loop := range loops {
		if schedule(loop).Mode != ir.Independent {
			continue
		}
		f := p.examine(loop, position{reductions: v.reductions}, true, true)
		if v.gangs != nil && len(redundant) > 2 {
			for _, r := range f.implied {
				if x := ir.VarOf(r.Place); p.ownedByGang(x) {
					f.gangState = x
				}
			}
		}
		// An outer scalar with no clause is a gang's own only by default; the user hardly meant that.
		if x := f.gangState; x != nil && (f.obstacle != "" || v.gangs != nil) && v.isDeliberatelyPrivate(x) {
			return "each gang keeps its own '" + x.Name + "'"
		}
	}
	return ""
}

func isLoop(s ir.Stmt) bool {
	_, isFor := s.(*ir.For)
	_, isWhile := s.(*ir.While)
	return isFor || isWhile
}

func (v *variant) isDeliberatelyPrivate(x *ir.Var) bool {
	named := slices.ContainsFunc(v.region.FirstPrivate, func(d ir.Datum) bool { return ir.RootOf(d.Place).Pos == x.Pos })
	return (named || ir.Declared(v.whole()).Has(x)) && (v.gangs != nil || !ir.IsScalar(x.Type))
}

func (v *variant) isOwn(p *planner, place ir.Expr) bool {
	x := ir.VarOf(ir.Outermost(place))
	return x != nil && p.ownedByGang(x) || v.isReduced(place)
}

func (v *variant) isReduced(place ir.Expr) bool {
	return slices.ContainsFunc(v.reductions, func(r ir.Reduction) bool { return ir.RootOf(r.Place) == ir.RootOf(place) })
}

// countShows says how the result depends on the number of gangs, or "".
func (v *variant) countShows(p *planner, loops []*ir.For, redundant []ir.Stmt) string {
	if len(v.gangs) > 1 && (v.traitsOf(v.body).observable || v.reductions != nil || slices.ContainsFunc(loops, func(loop *ir.For) bool { return declaredReductions(loop) != nil })) {
		return "it has several gang dimensions, and effects that depend on them"
	}
	for _, s := range redundant {
		switch s := s.(type) {
		case *ir.Atomic, *ir.Call:
			if t := v.traitsOf(s); t.observable {
				return "code outside its gang loops has atomic updates or calls"
			}
			if call, ok := s.(*ir.Call); ok && slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) && v.isReduced(arg) }) {
				return "each gang contributes to a reduction"
			}
		case *ir.Assign:
			if v.isReduced(s.Target) {
				return "each gang contributes to a reduction"
			}
		case *ir.For:
			if slices.ContainsFunc(declaredReductions(s), func(r ir.Reduction) bool { return !v.isOwn(p, r.Place) }) && !slices.ContainsFunc(loops, func(loop *ir.For) bool { return encloses(s, loop) }) {
				return "each gang contributes to a reduction"
			}
		}
	}
	return ""
}

// planRedundant plans a region as one spread loop over its gangs, each of which runs the whole body.
func (v *variant) planRedundant(a *attributes, newPlanner func(*ir.Block) *planner, why string) (*ir.Block, *planner) {
	p := newPlanner(v.whole())
	plan := &ir.Plan{Independent: true, Spread: true, Collapse: 1, Redundant: []ir.Expr{ir.LongConst(0)}}
	if v.gangs != nil {
		plan.Redundant = nil
		for _, count := range v.gangs {
			plan.Redundant = append(plan.Redundant, ir.Use(count))
		}
	}
	v.promoteReductions(p)
	gang, gangMerge, before, after := v.setup, ir.NewBlock(), ir.NewBlock(), ir.NewBlock()
	at := position{freeDims: 3}
	for _, r := range v.reductions {
		total := r
		if ir.VarOf(r.Place) == nil {
			total = reduceInto(before, after, r, v.body)
		}
		plan.Reductions = append(plan.Reductions, total)
		at.reductions = append(at.reductions, reduceInto(gang, gangMerge, total, v.body))
	}
	changed := ir.Assigned(v.body)
	changed.Add(ir.Addressed(v.body).List...)
	for _, x := range ir.Free(ir.NewBlock(gang, v.body)).List {
		if own := ir.Declared(before); changed.Has(x) && p.ownedByGang(x) && ir.IsScalar(x.Type) && !own.Has(x) && !ir.Declared(gang).Has(x) {
			twin := x.Twin()
			ir.Rename(v.body, x, twin)
			gang.Add(&ir.Decl{Var: twin, Init: ir.Use(x)})
		}
	}
	v.reduceElements(v.body)
	gang.Add(v.body)
	gang.Add(gangMerge.Stmts...)
	gangs := before.Count("gang", ir.LongConst(0), ir.LongConst(1))
	gangs.Pos, gangs.Body, gangs.Plan = v.region.Site.Pos, gang, plan
	before.Add(after.Stmts...)
	code := a.wrap(before)
	p = newPlanner(code)
	p.remark(gangs.Pos, "every gang runs the whole region, because %s", why)
	p.used = ir.Gang
	p.block(v.body, at)
	return code, p
}

// promoteReductions makes the region's own those reductions of its loops that gangs would race on.
func (v *variant) promoteReductions(p *planner) {
	inner := ir.Declared(v.whole())
	promote := func(r ir.Reduction) {
		local := func(e ir.Expr) bool { return inner.Has(ir.VarOf(e)) }
		if !v.isOwn(p, r.Place) && !ir.Contains(r.Place, local) && (r.Count == nil || !ir.Contains(r.Count, local)) {
			v.reductions = append(v.reductions, r)
		}
	}
	ir.Each(v.body, func(loop *ir.For) {
		for _, r := range declaredReductions(loop) {
			promote(r)
		}
		for _, x := range outerAssigned(loop.Body) {
			if r := recognize(loop.Body, x); r != nil && schedule(loop).Mode == ir.Independent && recognize(v.body, x) != nil {
				promote(*r)
			}
		}
	})
}
