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
	outer, covered := p.windows, p.covered
	if p.windows = nil; directive != nil {
		p.covered = coveredBy(directive)
	}
	isSeq := directive != nil && directive.Schedules.Default.Mode == ir.Seq
	isCovered := p.covered > 0 && !isSeq
	var own []string // the pointers of which each iteration has its own
	if directive != nil && directive.Schedules.Default.Mode != ir.Seq {
		own = pointedFirst(s.Body)
	}
	p.covered = max(p.covered-1, 0)
	p.construct(&s.Header, true, func() {
		body := func() {
			p.withPointers(own, func() { p.statements(s.Body) })
			p.place(p.jumps.again)
			p.label(s.EndLabel)
		}
		switch {
		case s.Control != nil:
			loop = p.counted(s.Control, isCovered, body)
			loop.Directive, loop.Cached = directive, p.windows
			if index := ir.VarOf(p.name(s.Control.Var.Name).expr()); directive != nil && index != nil && index != loop.Var {
				directive.Private = append(directive.Private, ir.Datum{Pos: s.Pos, Text: index.Name, Place: ir.Use(index), IsIndex: true})
			}
		case s.Concurrent != nil:
			loop = p.concurrent(s.Concurrent, p.concurrentDirective(s, directive), body)
		default:
			p.while(s, body)
		}
	})
	p.windows, p.covered = outer, covered
	p.loops--
	return loop
}

const maxLoopNesting = 32

// coveredBy gives the most loops that a directive covers on any device.
func coveredBy(d *ir.LoopDirective) int {
	depth := max(d.Schedules.Default.Depth(), 1)
	for _, schedule := range d.Schedules.Named {
		depth = max(depth, schedule.Depth())
	}
	return depth
}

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

// counted emits a loop whose trip count is fixed as it starts. One that a parallel directive covers leaves no
// value in its index.
func (p *parser) counted(c *syntax.Control, covered bool, body func()) *ir.For {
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
		loop.Body = code
		setIndex(loop, place, plus(start, times(ir.Use(loop.Var), step)), p.covered)
		if !covered {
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

// setIndex assigns an index at the top of its loop's body, or as many loops further in as it may, so that
// those stay tightly nested.
func setIndex(loop *ir.For, index, e ir.Expr, further int) {
	for ; further > 0 && len(loop.Body.Stmts) == 1; further-- {
		inner, ok := loop.Body.Stmts[0].(*ir.For)
		if !ok || ir.Mentions(inner.Start, ir.RootOf(index)) || ir.Mentions(inner.Limit, ir.RootOf(index)) {
			break
		}
		loop = inner
	}
	rest := loop.Body.Stmts
	loop.Body.Stmts = nil
	loop.Body.Set(index, e)
	loop.Body.Add(rest...)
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
