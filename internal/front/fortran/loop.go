package fortran

import (
	"slices"

	"gangway/internal/analysis/storage"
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
	isIndependent := directive != nil && directive.Schedules.Default.Mode == ir.Independent
	p.covered = max(p.covered-1, 0)
	p.construct(&s.Header, true, func() {
		body := func() {
			if isIndependent {
				p.withIterationPointers(s.Body, func() { p.statements(s.Body) })
			} else {
				p.statements(s.Body)
			}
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
	if !fixed || ir.VarOf(place) == nil || by == 0 || overflowsPast(end, by) { // count the iterations instead
		start, step = p.unchanging(ir.Cast(start, ir.Long), code, place, covered), p.unchanging(step, code, place, covered)
		trips := p.unchanging(tripCount(start, ir.Cast(end, ir.Long), step), code, place, covered)
		loop := p.block.Count(c.Var.Name, zero, trips)
		loop.Origin, loop.Var.Storage = origin, ir.Local
		loop.Body = code
		setIndex(loop, place, plus(start, times(ir.Use(loop.Var), step)), p.covered)
		if !covered {
			p.set(place, plus(start, times(trips, step)))
		}
		return loop
	}
	loop := &ir.For{Origin: origin, Var: ir.VarOf(place), Start: start, Cmp: ir.Le, Limit: p.unchanging(end, code, place, covered), Step: step, Body: code}
	if by < 0 {
		loop.Cmp = ir.Ge
	}
	p.block.Add(loop)
	return loop
}

// overflowsPast reports whether a step beyond a constant end would leave the range of its type.
func overflowsPast(end ir.Expr, step int64) bool {
	last, fixed := ir.ConstOf(end)
	beyond, _ := ir.ConstOf(ir.Number(last+step, end.Type()))
	return fixed && (beyond > last) != (step > 0)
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

// unchanging holds a loop's bound if its body, or its index, may change that. Otherwise it stays where it is, so
// that the loop is tightly nested in any around it. A directive promises that unseen routines leave it alone.
func (p *parser) unchanging(e ir.Expr, body *ir.Block, index ir.Expr, promised bool) ir.Expr {
	if !hasVariables(e) {
		return e
	}
	iteration := ir.NewBlock(body, &ir.Assign{Target: index, Value: index})
	if slices.ContainsFunc(p.storage.Of(iteration).Changing(e), func(a storage.Access) bool { return !promised || !a.Guessed }) {
		return p.hold(e)
	}
	return e
}
