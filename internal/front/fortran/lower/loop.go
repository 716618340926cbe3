package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// do lowers a do construct, and returns its loop unless that has no trip count. The directive may be nil.
func (st *statements) do(s *syntax.Do, directive *ir.LoopDirective) (loop *ir.For) {
	st.loops++
	if st.loops > maxLoopNesting {
		st.Refuse("nesting loops deeper than the limit of %d", maxLoopNesting)
	}
	outer := st.windows
	covered := st.covered
	st.windows = nil
	if directive != nil {
		st.covered = coveredBy(directive)
	}
	isSeq := directive != nil && directive.Schedules.Default.Mode == ir.Seq
	isCovered := st.covered > 0 && !isSeq
	isIndependent := directive != nil && directive.Schedules.Default.Mode == ir.Independent
	st.covered = max(st.covered-1, 0)
	wasInParallelLoop := st.hostVars.InParallelLoop
	st.hostVars.InParallelLoop = wasInParallelLoop || isIndependent
	st.construct(&s.Header, true, func() {
		body := func() {
			if isIndependent {
				st.locals.withIterationPointers(s.Body, func() { st.list(s.Body) })
			} else {
				st.list(s.Body)
			}
			st.place(st.jumps.again)
			st.label(s.EndLabel)
		}
		switch {
		case s.Control != nil:
			loop = st.counted(s.Control, isCovered, body)
			loop.Directive = directive
			loop.Cached = st.windows
			index := ir.VarOf(st.exprs.name(s.Control.Var.Name).Expr())
			if directive != nil && index != nil && index != loop.Var {
				directive.Private = append(directive.Private, ir.Datum{
					Pos:     s.Pos,
					Text:    index.Name,
					Place:   ir.Use(index),
					IsIndex: true,
				})
			}
		case s.Concurrent != nil:
			loop = st.concurrent(s.Concurrent, st.concurrentDirective(s, directive), body)
		default:
			st.while(s, body)
		}
	})
	st.windows = outer
	st.hostVars.InParallelLoop = wasInParallelLoop
	st.covered = covered
	st.loops--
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

func (st *statements) while(s *syntax.Do, body func()) {
	loop := &ir.While{Origin: st.Origin(), Cond: ir.Number(1, ir.Int)}
	loop.Body = st.code.Capture(func() {
		if s.While != nil {
			if cond := st.exprs.condition(s.While); st.code.Block.Stmts == nil {
				loop.Cond = cond
			} else {
				st.code.When(ir.Apply(ir.Not, cond), func() { st.jump(st.jumps.exit) })
			}
		}
		body()
	})
	st.code.Block.Add(loop)
}

// counted emits a loop whose trip count is fixed as it starts. One that a parallel directive covers leaves no
// value in its index.
func (st *statements) counted(c *syntax.Control, covered bool, body func()) *ir.For {
	index := st.exprs.expr(c.Var)
	if index.Base != syntax.Integer || index.Rank() > 0 || !index.IsVariable {
		st.Refuse("a 'do' variable that is not an integer")
	}
	place := index.Expr()
	origin := st.Origin()
	bound := func(e syntax.Expr) ir.Expr {
		return st.code.AsOneExpression(func() ir.Expr {
			return ir.Cast(st.code.Need(st.loopBound(c, e, covered), syntax.Integer, syntax.Real).Expr(), place.Type())
		})
	}
	start := bound(c.Start)
	end := bound(c.End)
	step := arith.One
	if c.Step != nil {
		step = st.code.AsIndex(st.loopBound(c, c.Step, covered))
	}
	st.Pos = origin.Pos
	if st.jumps.again != nil {
		st.jumps.index = ir.VarOf(place)
	}
	code := st.code.Capture(body)
	st.Pos = origin.Pos

	by, fixed := ir.ConstOf(step)
	if !fixed || ir.VarOf(place) == nil || by == 0 || overflowsPast(end, by) { // count the iterations instead
		start = st.code.Unchanging(ir.Cast(start, ir.Long), code, place, covered)
		step = st.code.Unchanging(step, code, place, covered)
		trips := st.code.Unchanging(arith.TripCount(start, ir.Cast(end, ir.Long), step), code, place, covered)
		loop := st.code.Block.Count(c.Var.Name, arith.Zero, trips)
		loop.Origin = origin
		loop.Var.Storage = ir.Local
		loop.Body = code
		setIndex(loop, place, arith.Plus(start, arith.Times(ir.Use(loop.Var), step)), st.covered)
		if !covered {
			st.code.Set(place, arith.Plus(start, arith.Times(trips, step)))
		}
		return loop
	}
	loop := &ir.For{
		Origin: origin,
		Var:    ir.VarOf(place),
		Start:  start,
		Cmp:    ir.Le,
		Limit:  st.code.Unchanging(end, code, place, covered),
		Step:   step,
		Body:   code,
	}
	if by < 0 {
		loop.Cmp = ir.Ge
	}
	st.code.Block.Add(loop)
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
