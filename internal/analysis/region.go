package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// variant is a region specialized for one target.
type variant struct {
	*target
	region *ir.Region
	host   hostView
	// setup declares a gang's own copies, and body is the user's code.
	setup, body *ir.Block
	reductions  []ir.Reduction
	gangs       []*ir.Var
	// firstPrivate lists the scalars of the firstprivate clauses.
	firstPrivate []*ir.Var
}

func planRegion(r *ir.Region, targets []*target, host hostView) {
	site := r.Site
	targets[0].log.Add(diag.Diagnostic{Pos: site.Pos, Message: fmt.Sprintf("%s region in '%s'", site.Directive, site.Function), Detail: &diag.Detail{End: site.End}})
	var variants []*variant
	for _, t := range targets {
		variants = append(variants, newVariant(r, t, host))
	}
	fruitless := variants[0].fruitlessStores()
	a := decideAttributes(r, variants, host.neededAfter)
	variants[0].noteLostValues(fruitless, a)
	r.Kernels = map[device.Type]*ir.Kernel{}
	for _, v := range variants {
		r.Kernels[v.device] = v.plan(a)
	}
}

func newVariant(r *ir.Region, t *target, host hostView) *variant {
	v := &variant{target: t, region: r, host: host, setup: ir.NewBlock(), body: t.specialize(r.Body), gangs: r.Launches.On(t.device).Gangs}
	t.privatize(v.body, func(x *ir.Var) bool {
		isCopiedOut := r.Site.Directive == ir.Kernels || r.Visible[x] != nil
		return isCopiedOut && host.neededAfter(x)
	})
	for _, d := range r.Private {
		if t.needsCopy(d, v.body, nil) {
			storage, _ := standIn(v.setup, d, v.body)
			v.setup.Add(&ir.Decl{Origin: ir.Origin{Pos: d.Pos}, Var: storage})
		}
	}
	for _, d := range r.FirstPrivate {
		if x := ir.VarOf(d.Place); x != nil && ir.IsScalar(x.Type) {
			v.firstPrivate = append(v.firstPrivate, x)
		} else if v.mayWrite(ir.RootOf(d.Place)) {
			storage, original := standIn(v.setup, d, v.body)
			v.setup.Add(&ir.Decl{Origin: ir.Origin{Pos: d.Pos}, Var: storage})
			v.setup.Set(ir.Use(storage), original)
		}
	}
	v.reductions = slices.Clone(r.Reductions)
	t.checkNesting(v.body, nesting{allowed: allLevels, gangDims: 3, lenient: r.Site.Directive == ir.Kernels, inLoop: true, reductions: r.Reductions})
	return v
}

// mayWrite reports whether the body does anything with root but read its elements.
func (v *variant) mayWrite(root *ir.Var) bool {
	may := false
	ir.Each(v.body, func(s *ir.Assign) { may = may || ir.RootOf(s.Target) == root })
	ir.Each(v.body, func(s *ir.Atomic) { may = may || ir.RootOf(s.Target) == root })
	ir.Each(v.body, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) { may = may || exposesAddress(*slot, root) })
	})
	return may
}

func exposesAddress(e ir.Expr, root *ir.Var) bool {
	if element, ok := e.(*ir.Index); ok && ir.VarOf(element.X) == root {
		return exposesAddress(element.I, root)
	}
	exposes := ir.IsPointer(e.Type()) && ir.RootOf(e) == root
	ir.Operands(e, func(e ir.Expr) { exposes = exposes || exposesAddress(e, root) })
	return exposes
}

// whole returns the variant's code, with a statement that stands for its reduction clauses.
func (v *variant) whole() *ir.Block {
	code := ir.NewBlock(slices.Clone(v.setup.Stmts)...)
	code.Add(v.body)
	for _, r := range v.reductions {
		place := r.Place
		if r.Count != nil {
			each := code.Count("element", ir.LongConst(0), r.Count)
			place = ir.At(ir.Address(place), ir.Use(each.Var))
			each.Body.Set(place, place)
		} else {
			code.Set(place, place)
		}
	}
	return code
}

// rename changes a variable throughout the variant.
func (v *variant) rename(with map[*ir.Var]ir.Expr) {
	carrier := &ir.For{Var: ir.NewTemp("", ir.Long), Body: ir.NewBlock(v.setup, v.body), Directive: &ir.LoopDirective{Reductions: v.reductions}}
	ir.Rewrite(carrier, ir.Substitute(with))
	for i, x := range v.firstPrivate {
		v.firstPrivate[i] = cmp.Or(ir.VarOf(with[x]), x)
	}
}

func (v *variant) plan(a *attributes) *ir.Kernel {
	kind := v.region.Site.Directive
	newPlanner := func(body *ir.Block) *planner {
		p := v.newPlanner(body, a.inMemory.Has)
		p.automatic, p.context.Section = kind == ir.Kernels, a.section
		p.ownedByGang = func(x *ir.Var) bool { return kind != ir.Kernels && x.Storage <= ir.Temporary && !a.shared.Has(x) }
		return p
	}
	if kind != ir.Serial {
		v.separateScratch(a, newPlanner(v.whole()))
	}
	var p *planner
	var code *ir.Block
	if why := v.needsRedundantGangs(newPlanner); why != "" {
		code, p = v.planRedundant(a, newPlanner, why)
	} else {
		code, p = v.planSingle(a, newPlanner)
	}
	p.keepNaNs(v.body, nil)
	if p.used&ir.Gang == 0 && p.firstObstacle != nil && !v.asksForOneGang() && v.traitsOf(code).levels&ir.Gang&^p.ownLevels() == 0 {
		v.log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: p.firstObstacle.Pos,
			Message: p.label + "this " + kind.String() + " region runs on one thread, because " + p.firstObstacle.Message})
	}
	return &ir.Kernel{Body: code, Summary: p.used.String()}
}

func (v *variant) separateScratch(a *attributes, p *planner) {
	s := newScratcher(p)
	all := s.studies
	all.reductions = v.reductions
	s.isPartlyMapped = func(x *ir.Var) bool { return v.region.Visible[x] != nil && v.region.Visible[x].Dims != nil }
	s.readOutside = func(x *ir.Var) bool { return a.shared.Has(x) && v.host.mayReadAfter(x, all) }
	s.usedOutside = func(x *ir.Var) bool { return v.host.usesElsewhere(x, all) }
	s.separateScratch(v.body, enclosure{forGangs: true})
}

// ownLevels collects the levels that the planned body's own loops ask for.
func (p *planner) ownLevels() (levels ir.Levels) {
	ir.Each(p.body, func(loop *ir.For) { levels |= schedule(loop).Levels })
	return levels
}

func (v *variant) asksForOneGang() bool {
	return v.region.Site.Directive == ir.Serial || len(v.gangs) == 1 && v.gangs[0].Value == "1"
}

// planSingle plans a region as one gang, whose loops fan out across the threads in turn. That puts a
// barrier after each loop, and runs the code between them once.
func (v *variant) planSingle(a *attributes, newPlanner func(*ir.Block) *planner) (*ir.Block, *planner) {
	inner, merge := v.setup, ir.NewBlock()
	at := position{maySpread: true}
	for _, r := range v.reductions {
		if evident := v.evident(r); evident != nil {
			r.SkipsNaN = evident.SkipsNaN
			r.DropsNaN = evident.DropsNaN
		}
		at.reductions = append(at.reductions, reduceInto(inner, merge, r, v.body))
	}
	v.reduceElements(v.body)
	inner.Add(v.body)
	inner.Add(merge.Stmts...)
	code := a.wrap(inner)
	p := newPlanner(code)
	if v.region.Site.Directive == ir.Serial {
		ir.Each(v.body, func(loop *ir.For) { p.remark(loop.Pos, "%s is sequential: it is in a serial region", loopName(loop)) })
		return code, p
	}
	for _, count := range v.gangs {
		if p.maxGangs == nil {
			p.maxGangs = ir.Use(count)
		} else {
			p.maxGangs = ir.Arith(ir.Mul, p.maxGangs, ir.Use(count))
		}
	}
	p.block(v.body, at)
	return code, p
}

func (v *variant) evident(r ir.Reduction) *ir.Reduction {
	if x := ir.VarOf(r.Place); x != nil {
		return recognize(v.body, x)
	}
	return nil
}
