package analysis

import "gangway/internal/ir"

// planRedundant plans a region as one spread loop over its gangs, each of which runs the whole body.
func (v *variant) planRedundant(a *attributes, newPlanner func(*ir.Block) *planner, why string) (*ir.Block, *planner) {
	p := newPlanner(v.whole())
	plan := &ir.Plan{Independent: true, Spread: true, Collapse: 1, Redundant: v.gangShape()}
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
	v.copyScalars(p, gang, ir.Declared(before))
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

func (v *variant) gangShape() []ir.Expr {
	if v.gangs == nil {
		return []ir.Expr{ir.LongConst(0)}
	}
	var shape []ir.Expr
	for _, count := range v.gangs {
		shape = append(shape, ir.Use(count))
	}
	return shape
}

// copyScalars declares, in a gang's setup, its copies of the outer scalars that the body changes.
func (v *variant) copyScalars(p *planner, setup *ir.Block, totals *ir.VarSet) {
	changed, renamed := ir.Writable(v.body), map[*ir.Var]ir.Expr{}
	for _, x := range ir.Free(ir.NewBlock(setup, v.body)).List {
		if changed.Has(x) && p.ownedByGang(x) && ir.IsScalar(x.Type) && !totals.Has(x) {
			twin := x.Twin()
			renamed[x] = ir.Use(twin)
			setup.Add(&ir.Decl{Var: twin, Init: ir.Use(x)})
		}
	}
	ir.Rewrite(v.body, ir.Substitute(renamed))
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
			if v.isOwn(p, ir.Use(x)) || schedule(loop).Mode != ir.Independent {
				continue
			}
			if r := recognize(loop.Body, x); r != nil && recognize(v.body, x) != nil {
				promote(*r)
			}
		}
	})
}
