package plan

import (
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/ir"
)

// planRedundant plans a region as one spread loop over its gangs, each of which runs the whole body.
func (v *variant) planRedundant(why string) (*ir.Block, *planner) {
	p := v.newPlanner(v.Whole())
	plan := &ir.Plan{Independent: true, Spread: true, Collapse: 1, Redundant: v.gangShape()}
	v.promoteReductions(p)
	gang, gangMerge, before, after := v.Setup, ir.NewBlock(), ir.NewBlock(), ir.NewBlock()
	at := position{Place: loops.Place{FreeDims: 3}}
	for _, r := range v.Reductions {
		total := r
		if ir.VarOf(r.Place) == nil {
			total = reduction.Into(before, after, r, v.Body)
		}
		plan.Reductions = append(plan.Reductions, total)
		at.Reductions = append(at.Reductions, reduction.Into(gang, gangMerge, total, v.Body))
	}
	v.copyScalars(p, gang, ir.Declared(before))
	reduction.ReplaceElements(v.Body)
	gang.Add(v.Body)
	gang.Add(gangMerge.Stmts...)
	gangs := before.Count("gang", ir.LongConst(0), ir.LongConst(1))
	gangs.Pos, gangs.Body, gangs.Plan = v.region.Site.Pos, gang, plan
	before.Add(after.Stmts...)
	code := v.region.Wrap(before)
	p = v.newPlanner(code)
	p.Remark(gangs.Pos, "every gang runs the whole region, because %s", why)
	p.used = ir.Gang
	p.block(v.Body, at)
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
	changed, renamed := ir.Writable(v.Body), map[*ir.Var]ir.Expr{}
	for _, x := range ir.Free(ir.NewBlock(setup, v.Body)).List {
		if changed.Has(x) && p.OwnedByGang(x) && ir.IsScalar(x.Type) && !totals.Has(x) {
			twin := x.Twin()
			renamed[x] = ir.Use(twin)
			setup.Add(&ir.Decl{Var: twin, Init: ir.Use(x)})
		}
	}
	ir.Rewrite(v.Body, ir.Substitute(renamed))
}

// promoteReductions makes the region's own those reductions of its loops that gangs would race on.
func (v *variant) promoteReductions(p *planner) {
	inner := ir.Declared(v.Whole())
	promote := func(r ir.Reduction) {
		local := func(e ir.Expr) bool { return inner.Has(ir.VarOf(e)) }
		if !v.isOwn(p, r.Place) && !ir.Contains(r.Place, local) && (r.Count == nil || !ir.Contains(r.Count, local)) {
			v.Reductions = append(v.Reductions, r)
		}
	}
	ir.Each(v.Body, func(loop *ir.For) {
		for _, r := range loop.AskedReductions() {
			promote(r)
		}
		for _, x := range ir.OuterAssigned(loop.Body) {
			if v.isOwn(p, ir.Use(x)) || loop.Asked().Mode != ir.Independent {
				continue
			}
			if r := reduction.Recognize(loop.Body, x); r != nil && reduction.Recognize(v.Body, x) != nil {
				promote(*r)
			}
		}
	})
}
