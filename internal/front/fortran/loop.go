package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// do lowers a do construct, and returns its loop unless that has no trip count. The directive may be nil.
func (p *parser) do(s *syntax.Do, directive *ir.LoopDirective) (loop *ir.For) {
	if p.loops++; p.loops > maxLoopNesting {
		p.refuse("nesting loops deeper than the limit of %d", maxLoopNesting)
	}
	outer := p.windows
	p.windows = nil
	p.construct(&s.Header, true, func() {
		body := func() {
			p.statements(s.Body)
			p.place(p.jumps.again)
			p.label(s.EndLabel)
		}
		switch {
		case s.Control != nil:
			loop = p.counted(s.Control, body)
			loop.Directive, loop.Cached = directive, p.windows
			if index := ir.VarOf(p.name(s.Control.Var.Name).expr()); directive != nil && index != nil && index != loop.Var {
				directive.Private = append(directive.Private, ir.Datum{Pos: s.Pos, Text: index.Name, Place: ir.Use(index)})
			}
		case s.Concurrent != nil:
			loop = p.concurrent(s.Concurrent, p.concurrentDirective(s, directive), body)
		default:
			p.while(s, body)
		}
	})
	p.windows = outer
	p.loops--
	return loop
}

const maxLoopNesting = 32

func (p *parser) while(s *syntax.Do, body func()) {
	loop := &ir.While{Origin: p.origin(), Cond: ir.Number(1, ir.Int)}
	loop.Body = p.capture(func() {
		if s.While != nil {
			if cond := p.condition(s.While); p.block.Stmts == nil {
				loop.Cond = cond
			} else {
				p.when(ir.Apply(ir.Not, cond), func() { p.jump(p.jumps.exit) })
			}
		}
		body()
	})
	p.block.Add(loop)
}

// counted emits a loop whose trip count is fixed as it starts.
func (p *parser) counted(c *syntax.Control, body func()) *ir.For {
	index := p.expr(c.Var)
	if index.base != syntax.Integer || index.rank() > 0 || !index.isVariable {
		p.refuse("a 'do' variable that is not an integer")
	}
	place, origin := index.expr(), p.origin()
	bound := func(e syntax.Expr) ir.Expr {
		return ir.Cast(p.need(p.scalarOf(e), syntax.Integer, syntax.Real).expr(), place.Type())
	}
	start, end, step := bound(c.Start), bound(c.End), one
	if c.Step != nil {
		step = p.index(c.Step)
	}
	if p.pos = origin.Pos; p.jumps.again != nil {
		p.jumps.index = ir.VarOf(place)
	}
	code := p.capture(body)
	p.pos = origin.Pos

	by, fixed := ir.ConstOf(step)
	if !fixed || ir.VarOf(place) == nil || by == 0 { // count the iterations instead
		start, step = p.unchanging(ir.Cast(start, ir.Long), code, place), p.unchanging(step, code, place)
		trips := p.unchanging(tripCount(start, ir.Cast(end, ir.Long), step), code, place)
		loop := p.block.Count(c.Var.Name, zero, trips)
		loop.Origin, loop.Var.Storage = origin, ir.Local
		loop.Body.Set(place, plus(start, times(ir.Use(loop.Var), step)))
		loop.Body.Add(code.Stmts...)
		if !p.directed {
			p.set(place, plus(start, times(trips, step)))
		}
		return loop
	}
	loop := &ir.For{Origin: origin, Var: ir.VarOf(place), Start: start, Cmp: ir.Le, Limit: p.unchanging(end, code, place), Step: step, Body: code}
	if by < 0 {
		loop.Cmp = ir.Ge
	}
	p.block.Add(loop)
	return loop
}

// unchanging holds a loop's bound if its body may change that. Otherwise it stays where it is, so that
// the loop is tightly nested in any around it.
func (p *parser) unchanging(e ir.Expr, body *ir.Block, index ir.Expr) ir.Expr {
	changed := ir.Writable(body)
	changed.Add(ir.RootOf(index))
	aliased := false
	ir.Each(body, func(s *ir.Assign) {
		changed.Add(ir.RootOf(s.Target))
		aliased = aliased || p.pointers.Has(ir.RootOf(s.Target)) && ir.IsInteger(s.Target.Type())
	})
	ir.Each(body, func(call *ir.Call) {
		for _, arg := range call.Args {
			if ir.IsPointer(arg.Type()) {
				changed.Add(ir.RootOf(arg))
			}
		}
		if call.Func.Body != nil {
			changed.Add(ir.Writable(call.Func.Body).List...)
		}
	})
	if ir.Contains(e, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return changed.Has(v) && !isStruct(v) || aliased && (p.pointers.Has(v) || p.targets.Has(v)) || storesInto(body, e)
	}) {
		return p.hold(e)
	}
	return e
}

func isStruct(v *ir.Var) bool {
	t := v.Type
	for ir.ElemOf(t) != nil {
		t = ir.ElemOf(t)
	}
	_, is := t.(*ir.Struct)
	return is
}

// storesInto reports whether some code may change a component that e reads.
func storesInto(code *ir.Block, e ir.Expr) bool {
	member, ok := e.(*ir.Member)
	if !ok {
		return false
	}
	stores, root := false, ir.RootOf(e)
	ir.Each(code, func(s ir.Stmt) {
		if store, ok := s.(*ir.Assign); ok && ir.RootOf(store.Target) == root {
			stores = stores || !ir.IsScalar(store.Target.Type()) || slices.ContainsFunc(pathTo(store.Target), func(step ir.Expr) bool {
				other, ok := step.(*ir.Member)
				return ok && other.Field == member.Field && !lowersTo[*ir.Struct](member.Type())
			})
		} else if call, ok := s.(*ir.Call); ok {
			stores = stores || slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) && ir.RootOf(arg) == root })
		}
	})
	return stores
}

func lowersTo[T ir.Type](t ir.Type) bool { _, is := ir.Innermost(t).(T); return is }

// concurrentDirective gives the directive for the loops of a do concurrent, or nil. In a kernels construct
// they are independent without one.
func (p *parser) concurrentDirective(s *syntax.Do, directive *ir.LoopDirective) *ir.LoopDirective {
	if directive == nil && (p.region == nil || p.region.Site.Directive != ir.Kernels) {
		return nil
	} else if directive == nil {
		directive = &ir.LoopDirective{Pos: s.Pos}
	}
	cover := func(schedule ir.Schedule) ir.Schedule {
		if schedule.Collapse = max(schedule.Collapse, len(s.Concurrent.Controls)); schedule.Mode == ir.Auto {
			schedule.Mode = ir.Independent
		}
		return schedule
	}
	directive.Schedules.Default = cover(directive.Schedules.Default)
	for t, schedule := range directive.Schedules.Named {
		directive.Schedules.Named[t] = cover(schedule)
	}
	for _, r := range s.Concurrent.Reductions {
		datum := p.datum(r.Var, true)
		datum.Pos, datum.Text = r.Var.Pos, r.Var.Name
		directive.Reductions = append(directive.Reductions, ir.Reduction{Datum: *datum, Op: reductionOperator(r.Op)})
	}
	return directive
}

// concurrent emits the loops of a do concurrent or a forall, and returns the outermost. Their order is
// free, so the index that walks along memory goes innermost.
func (p *parser) concurrent(c *syntax.Concurrent, directive *ir.LoopDirective, body func()) *ir.For {
	outer, around := p.block, p.scope
	indices, nest := map[string]meaning{}, make([]*ir.For, len(c.Controls))
	declarations := ir.NewBlock()
	for i, control := range c.Controls {
		t := p.indexTypeOf(control.Var)
		if c.Type != nil {
			t = p.resolve(c.Type)
		}
		v := &ir.Var{Name: control.Var.Name, Type: p.irType(p.need(&value{dataType: t}, syntax.Integer).dataType), Pos: control.Var.Pos}
		start, step, trips := p.triplet(control.Start, control.End, control.Step)
		if indices[v.Name] = (meaning{value: scalar(t, ir.Use(v))}); ir.IsConst(step, 1) {
			nest[i] = &ir.For{Var: v, Declares: true, Start: ir.Cast(start, v.Type), Cmp: ir.Le, Limit: p.steady(p.index(control.End)), Step: one, Body: ir.NewBlock()}
		} else {
			nest[i] = ir.NewBlock().Count(v.Name, zero, trips)
			declarations.Add(&ir.Decl{Var: v, Init: ir.Cast(plus(start, times(ir.Use(nest[i].Var), step)), v.Type)})
		}
		nest[i].Origin = p.origin()
	}
	p.scope, p.block = &scope{parent: around, bound: indices}, declarations
	for _, name := range slices.Concat(c.Local, c.LocalInit) {
		original := p.name(name.Name)
		own := p.temporary(name.Name, original.dataType, p.extents(original))
		if slices.Contains(c.LocalInit, name) {
			p.assign(own, original, nil)
		}
		for d := range own.dims {
			own.dims[d].lower = original.dims[d].lower
		}
		indices[name.Name] = meaning{value: own}
	}
	p.when(p.conditionOrNil(c.Mask), body)
	p.scope, p.block = around, outer

	slices.Reverse(nest)
	slices.SortStableFunc(nest, func(a, b *ir.For) int { return leadingUses(declarations, a.Var) - leadingUses(declarations, b.Var) })
	code := declarations
	for _, loop := range slices.Backward(nest) {
		loop.Body, code = code, ir.NewBlock(loop)
	}
	nest[0].Directive = directive
	p.block.Add(nest[0])
	return nest[0]
}

// leadingUses counts the elements of arrays of several dimensions whose first subscript has an index.
func leadingUses(code *ir.Block, index *ir.Var) (count int) {
	ir.EachExpr(code, func(e ir.Expr) {
		if element, ok := e.(*ir.Index); ok && !ir.IsArray(e.Type()) && ir.VarOf(element.X) == nil && ir.Mentions(element.I, index) {
			count++
		}
	})
	return count
}
