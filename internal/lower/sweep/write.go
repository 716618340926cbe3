package sweep

import (
	"math"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// Code is what stands for the statements of a group.
type Code struct {
	// Ahead holds those of their declarations that come first, and Rest is the other statements.
	Ahead, Rest []ir.Stmt
	// Swept does the work of Rest if Test holds, which is nil if it always does.
	Test  ir.Expr
	Swept *ir.Block
}

// span is the iterations of a fused loop from first to last, as Longs.
type span struct{ first, last ir.Expr }

func (s span) count() ir.Expr {
	return ir.Arith(ir.Add, ir.Arith(ir.Sub, s.last, s.first), ir.LongConst(1))
}

// Write gives the code for a group, which it uses up.
func (g *Group) Write() Code {
	code := Code{Ahead: g.ahead, Swept: ir.NewBlock()}
	code.Rest = slices.DeleteFunc(slices.Clone(g.Source), func(s ir.Stmt) bool { return slices.Contains(g.ahead, s) })
	plan := g.sweepsPlan()
	g.requireSpans()
	code.Test = g.wholeTest()
	work, isUneven := g.finder.Work(g.code)

	body := ir.NewBlock()
	g.contractWorkspaces(code.Swept, body)
	g.declareScalars(body, plan)
	for i := range g.nests {
		g.release(i)
	}
	body.Add(g.code.Stmts...)
	if g.Workspaces == nil && !isUneven {
		g.inChunks(code.Swept, body, plan, work)
	} else {
		g.inIterations(code.Swept, body, plan)
	}
	code.Swept = ir.Clone(code.Swept)
	return code
}

// sweepsPlan gives the plan of the loop that fans out in place of the nests.
func (g *Group) sweepsPlan() *ir.Plan {
	plan := &ir.Plan{Independent: true, Spread: true, Collapse: 1}
	for _, n := range g.nests {
		own := n.root.Plan
		plan.Reductions = append(plan.Reductions, own.Reductions...)
		if plan.MaxGangs == nil {
			plan.MaxGangs = own.MaxGangs
		} else if own.MaxGangs != nil {
			plan.MaxGangs = ir.Arith(ir.Min, plan.MaxGangs, own.MaxGangs)
		}
	}
	return plan
}

// spanOf gives the fused iterations that an axis takes part in.
func (g *Group) spanOf(axis depend.Axis) span {
	first, last, _ := g.Range(axis.Loop)
	shift := ir.LongConst(axis.Shift)
	return span{ir.Arith(ir.Add, first, shift), ir.Arith(ir.Add, last, shift)}
}

// hull gives the fused iterations that any axis of a course takes part in.
func (g *Group) hull(c *course) span {
	all := g.spanOf(c.axes[0])
	for i, axis := range c.axes {
		if i > 0 && !slices.ContainsFunc(c.axes[:i], func(other depend.Axis) bool { return g.HaveSameRange(axis, other) }) {
			own := g.spanOf(axis)
			all = span{ir.Arith(ir.Min, all.first, own.first), ir.Arith(ir.Max, all.last, own.last)}
		}
	}
	return all
}

// indexType gives the type of a course's fused index. It is int if any index is, since vectors need to know that such a
// one does not wrap.
func indexType(c *course) ir.Type {
	if slices.ContainsFunc(c.axes, func(a depend.Axis) bool { return a.Loop.Var.Type == ir.Int }) {
		return ir.Int
	}
	return ir.Long
}

// requireSpans adds the tests that fused indices fit their type, and that the threads lose no work to share.
func (g *Group) requireSpans() {
	for _, c := range g.axes {
		isPlain := func(a depend.Axis) bool { return a.Loop.Var.Type == ir.Int && a.Shift == 0 }
		if all := g.hull(c); indexType(c) == ir.Int && slices.ContainsFunc(c.axes, func(a depend.Axis) bool { return !isPlain(a) }) {
			g.require(ir.Compare(ir.Gt, all.first, ir.LongConst(math.MinInt32)))
			g.require(ir.Compare(ir.Lt, all.last, ir.LongConst(math.MaxInt32)))
		}
	}
	outer := g.axes[0]
	hadMore := outer.lag() > 0
	for i, n := range g.nests {
		hadMore = hadMore || n.root.Plan.Collapse > 1 || outer.axes[i].Loop != n.root
	}
	if hadMore && len(g.axes) == 1 {
		const leastPerThread = 4
		threads := g.finder.Parts(ir.LongConst(math.MaxInt32), nil)
		enough := ir.Arith(ir.Mul, threads, ir.LongConst(leastPerThread*max(outer.lag(), 1)))
		g.require(ir.Compare(ir.Ge, g.hull(outer).count(), enough))
	}
}

// wholeTest joins the tests. It first asks that what is read ahead of the nests can be: a loop that is never reached
// may have its bounds behind a null pointer.
func (g *Group) wholeTest() (whole ir.Expr) {
	early := slices.Clone(g.tests)
	for _, c := range g.axes {
		all := g.hull(c)
		early = append(early, all.first, all.last)
	}
	for _, v := range g.Workspaces {
		for _, d := range g.contractions[v].Dimensions {
			early = append(early, d.Length)
		}
	}
	tests := g.tests
	g.tests = nil
	for _, e := range early {
		ir.EachLoad(e, func(place ir.Expr) {
			if element, ok := ir.Outermost(place).(*ir.Index); ok {
				g.require(ir.Truth(element.X))
			}
		})
	}
	for _, test := range slices.Concat(g.tests, tests) {
		if whole != nil {
			test = ir.Logical(ir.And, whole, test)
		}
		whole = test
	}
	return whole
}

// declareScalars gives each iteration of the sweep its own copies of the scalars that are assigned between the nests.
func (g *Group) declareScalars(body *ir.Block, plan *ir.Plan) {
	twins := map[*ir.Var]ir.Expr{}
	for _, v := range ir.OuterAssigned(g.code) {
		isReduced := slices.ContainsFunc(plan.Reductions, func(r ir.Reduction) bool { return ir.VarOf(r.Place) == v })
		if g.InRegister(v) && !isReduced {
			twins[v] = ir.Use(v.Twin())
			body.Add(&ir.Decl{Var: ir.VarOf(twins[v])})
		}
	}
	ir.Rewrite(g.code, ir.Substitute(twins))
}

// inIterations appends a nest of the fused loops, in which each axis has one iteration at a time.
func (g *Group) inIterations(b, body *ir.Block, plan *ir.Plan) {
	plan.Collapse = len(g.axes)
	var loops []*ir.For
	for _, c := range g.axes {
		all, t := g.hull(c), indexType(c)
		name := c.axes[0].Loop.Var.Name
		loop := &ir.For{
			Origin: c.axes[0].Loop.Origin, Var: &ir.Var{Name: name, Type: t}, Declares: true,
			Start: b.Hold(name+"_first", ir.Cast(all.first, t)), Cmp: ir.Le, Limit: b.Hold(name+"_last", ir.Cast(all.last, t)),
			Step: ir.LongConst(1), Body: ir.NewBlock(), Plan: plan,
		}
		isGuarded := !g.hasOneRange(c)
		for i, n := range g.nests {
			var runs ir.Expr
			if isGuarded {
				runs = g.holdSpan(b, c.axes[i]).holds(ir.Use(loop.Var))
			}
			n.fix(c.axes[i], ir.Use(loop.Var), runs)
		}
		loops = append(loops, loop)
		plan = &ir.Plan{Independent: true, Collapse: 1, Reductions: slices.Clone(plan.Reductions)}
	}
	for _, loop := range loops {
		b.Add(loop)
		b = loop.Body
	}
	b.Add(body.Stmts...)
	hasStorage := slices.ContainsFunc(ir.Declared(body).List, func(v *ir.Var) bool { return !ir.IsScalar(v.Type) })
	allHadLanes := !slices.ContainsFunc(g.nests, func(n *nest) bool { return !n.hadLanes })
	loops[len(loops)-1].Plan.Lanes = allHadLanes && !ir.HasLoop(body) && !hasStorage
}

func (g *Group) holdSpan(b *ir.Block, axis depend.Axis) span {
	own := g.spanOf(axis)
	return span{b.Hold("first", own.first), b.Hold("last", own.last)}
}

func (s span) holds(index ir.Expr) ir.Expr {
	index = ir.Cast(index, ir.Long)
	return ir.Logical(ir.And, ir.Compare(ir.Ge, index, s.first), ir.Compare(ir.Le, index, s.last))
}

// fix leaves of a nest only one iteration of its axis: that for a fused index, and only if runs is nil or holds.
func (n *nest) fix(axis depend.Axis, fused, runs ir.Expr) {
	loop := axis.Loop
	index := loop.Var.Twin()
	ir.Rename(loop.Body, loop.Var, index)
	ir.Transform(n.whole, func(s ir.Stmt) ir.Stmt {
		if s == ir.Stmt(loop) {
			return loop.Body
		}
		return nil
	})
	n.hadLanes = n.hadLanes || loop.Plan.Lanes
	ir.Each(n.whole, func(outer *ir.For) {
		if loop.Plan.Lanes && !ir.HasLoop(outer.Body) {
			outer.Plan.Lanes = !slices.ContainsFunc(outer.Plan.Private, func(v *ir.Var) bool { return !ir.IsScalar(v.Type) })
		}
	})
	value := ir.Cast(ir.Arith(ir.Sub, fused, ir.Number(axis.Shift, fused.Type())), index.Type)
	if same := ir.VarOf(value); same != nil {
		ir.Rename(n.whole, index, same)
	} else {
		n.whole.Stmts = slices.Insert(n.whole.Stmts, 0, ir.Stmt(&ir.Decl{Var: index, Init: value}))
	}
	if runs != nil {
		n.whole.Stmts = []ir.Stmt{&ir.If{Origin: loop.Origin, Cond: runs, Then: ir.NewBlock(n.whole.Stmts...), Else: ir.NewBlock()}}
	}
}
