package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// offer adds to the forms among which Vectorize will choose.
func offer(loop *ir.For, forms ...ir.Form) { loop.Plan.Forms = slices.Concat(loop.Plan.Forms, forms) }

// OfferOuterLanes offers to take the lanes from loops that have long loops inside them. Those then run for all lanes
// together.
//
//	for i                               for i, a vector at a time
//	    for k                               for k
//	        a[k][i] += a[k - 1][i]              a[k][i ...] += a[k - 1][i ...]
func (c *Code) OfferOuterLanes() {
	c.eachOuterLoop(func(loop *ir.For) {
		if n, why := c.cpu().prepare(loop); why == "" {
			offer(loop, n.forms()...)
		}
	})
}

// Vectorize gives lanes to the loop of each nest that gains most by them: to an innermost one, or to another in a form
// that was offered for it. If it prefetches, vectors ask ahead for the next columns and lists. It reports whether it
// wrote any vectors.
func (c *Code) Vectorize(prefetches bool) (wrote bool) {
	ir.Transform(c.Body, func(s ir.Stmt) ir.Stmt {
		if code := c.passOver(s); code != nil {
			wrote = true
			return code
		}
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent {
			return nil
		}
		n, why := c.cpu().prepare(loop)
		if why != "" {
			c.remarkOnRefusal(loop, why)
			return nil
		}
		form, ok := c.choose(loop, n)
		if !ok {
			return nil
		}
		w := &writer{Code: c, source: loop, nest: n, form: form, mayPrefetch: prefetches}
		w.outcome.widest = loop.Plan.Widest
		if c.IsWidest && loop.Plan.Widest != nil {
			w.Code = c.widest()
			w.nest, _ = w.cpu().prepare(loop)
			w.form = *loop.Plan.Widest
		}
		code := w.write()
		c.remark(loop, "%s", w.outcome.describe())
		wrote = true
		return code
	})
	return wrote
}

// leastGain is the margin by which vectors must win, since estimates are rough and code is not free.
const leastGain = 1.15

// choose gives the form for a loop, unless that is better left as it is.
func (c *Code) choose(loop *ir.For, n *nest) (ir.Form, bool) {
	forms := loop.Plan.Forms
	if n.suitsCompiler() {
		return ir.Form{}, false
	} else if !c.cpu().hasLongLoop(loop.Body) {
		forms = n.forms()
	}
	if best, ok := cheapest(forms); ok && best.Cycles*leastGain <= n.cyclesWithoutLanes() {
		return best, true
	}
	if last := slices.IndexFunc(forms, func(f ir.Form) bool { return f.Lanes == 0 }); last >= 0 {
		return forms[last], true
	}
	return ir.Form{}, false
}

// cheapest gives the best of the forms that have lanes, if any has.
func cheapest(forms []ir.Form) (best ir.Form, ok bool) {
	for _, form := range forms {
		if form.Lanes > 0 && (!ok || form.Cycles < best.Cycles) {
			best = form
			ok = true
		}
	}
	return best, ok
}

// cyclesWithoutLanes prices an iteration of a nest that leaves the lanes to its inner loops.
func (n *nest) cyclesWithoutLanes() float64 {
	p := n.pricer(n.cpu.scalar(), inOrder)
	p.innerHaveLanes = true
	return p.iteration(n.loop, func() float64 { return p.block(n.counted.Body) })
}

// cyclesWithLanes prices a whole inner loop in its best form, if it has one.
func (cpu machine) cyclesWithLanes(loop *ir.For) (float64, bool) {
	if loop.Plan == nil || !loop.Plan.Independent {
		return 0, false
	}
	forms := loop.Plan.Forms
	if !cpu.hasLongLoop(loop.Body) {
		if n, why := cpu.prepare(loop); why == "" {
			forms = n.forms()
		}
	}
	best, ok := cheapest(forms)
	folds := float64(len(loop.Plan.Reductions))
	return tripsOf(loop)*best.Cycles + cpu.Cycles.LoopStart + cpu.Cycles.Fold*folds, ok
}

// forms lists the ways in which a nest's own loop can supply the lanes. If its plan allows, it promotes the nest.
func (n *nest) forms() (forms []ir.Form) {
	w := n.widthOf()
	trips, fixed := ir.ConstOf(n.loop.Trips())
	if fixed && trips < w.count {
		return nil
	}
	price := func(form ir.Form, order order) {
		p := n.pricer(w, order)
		form.Cycles = p.perIteration()
		if fixed && n.masksLastVector() {
			form.Cycles *= float64((trips+w.count-1)/w.count*w.count) / float64(trips)
		} else if fixed { // the iterations that are left over run one by one
			form.Cycles += form.Cycles * float64(w.count-1) * float64(trips%w.count) / float64(trips)
		}
		if n.isSmall() { // one slow chain is little of much code
			form.Parts = p.parts
		}
		forms = append(forms, form)
	}
	if strip := n.stripLength(); hasUnitStep(n.loop) && strip >= leastStripLanes && n.suitsStrips() {
		price(ir.Form{Lanes: w.count, Parts: 1, Strip: strip}, inStrips)
	}
	promotes := n.loop.Plan.Promotes && n.promote()
	price(ir.Form{Lanes: w.count, Parts: 1, Promotes: promotes}, inRegisters)
	return forms
}

// suitsCompiler reports whether an innermost loop is of the simple kind, on short integers or interleaved data, for
// which the C compiler has wider vectors or shuffles.
func (n *nest) suitsCompiler() bool {
	body := n.loop.Body
	if !n.loop.Plan.Lanes || len(n.reductions) > 0 || ir.Has[*ir.If](body) || ir.Has[*ir.Call](body) {
		return false
	}
	lanes := n.lanes(&ir.VarSet{})
	special, plain := false, true
	eachAccess(body, func(place ir.Expr, _ bool) {
		own, bytes := lanes.Place(place), ir.SizeOf(place.Type())
		if own.Kind != access.Same && !n.own.Has(ir.RootOf(place)) {
			special = special || bytes < 4 || !own.Is(bytes)
			plain = plain && own.Kind == access.Constant && own.Distance() <= 4*bytes
		}
	})
	ir.EachExpr(body, func(e ir.Expr) { plain = plain && !isLibraryMaths(e) })
	return special && plain
}

// isSmall reports whether another copy of the nest would take little time to compile.
func (n *nest) isSmall() bool {
	const mostNodes = 1200
	return sizeOfCode(n.loop.Body) <= mostNodes
}
