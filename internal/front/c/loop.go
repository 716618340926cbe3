package c

import (
	"math"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// loopBody reads the body of a loop. It returns the label that break leads to, and what its cache
// directives name.
func (p *parser) loopBody() (*ir.Block, *target, []ir.Window) {
	if p.onDevice() {
		if p.loops++; p.loops > maxLoopNesting {
			p.exceed("loops are nested deeper than the limit of %d", maxLoopNesting)
		}
		defer func() { p.loops-- }()
	}
	saved, exit, again := p.jumps, p.newTarget("end_loop"), p.newTarget("next")
	p.jumps.exit, p.jumps.again = exit, again
	outer := p.windows
	p.windows = nil
	body := p.substatement()
	windows := p.windows
	p.jumps, p.windows = saved, outer
	if again.used {
		body = ir.NewBlock(body, again.Label)
	}
	return body, exit, windows
}

// emitWhile emits a loop that runs head, tests cond, and runs the rest.
func (p *parser) emitWhile(origin ir.Origin, head *ir.Block, cond ir.Expr, exit *target, rest ...*ir.Block) {
	s := &ir.While{Origin: origin, Cond: cond, Body: head}
	if len(head.Stmts) > 0 {
		s.Cond, exit.used = ir.Number(1, ir.Int), true
		head.When(ir.Apply(ir.Not, cond)).Add(&ir.Goto{Origin: origin, Target: exit.Label})
	}
	for _, block := range rest {
		if len(rest) == 1 && len(head.Stmts) == 0 {
			s.Body = block
		} else if len(block.Stmts) > 0 {
			head.Add(block)
		}
	}
	p.block.Add(s)
	exit.place(p.block)
}

// while: 'while' '(' expression ')' statement
func (p *parser) whileStatement() {
	origin := p.origin()
	p.next++
	p.expect("(")
	var cond ir.Expr
	head := p.capture(func() { cond = p.condition(")") })
	body, exit, _ := p.loopBody()
	p.emitWhile(origin, head, cond, exit, body)
}

// do: 'do' statement 'while' '(' expression ')' ';'
func (p *parser) doStatement() {
	origin := p.origin()
	p.next++
	body, exit, _ := p.loopBody()
	p.expect("while")
	p.expect("(")
	var cond ir.Expr
	head := p.capture(func() {
		p.block.Add(body)
		cond = p.condition(")")
	})
	p.expect(";")
	if ir.IsConst(cond, 0) { // the wrapper of a macro, not a loop
		p.block.Add(body)
		exit.place(p.block)
		return
	}
	p.emitWhile(origin, head, cond, exit)
}

// forParts is a for statement as written.
type forParts struct {
	origin                 ir.Origin
	init, head, step, body *ir.Block
	cond                   ir.Expr
	// commas is set when the test or the step has an operand that is there for its effects alone.
	commas    bool
	directive *ir.LoopDirective
	// wraps is set when signed arithmetic does.
	wraps bool
}

// for: 'for' '(' (declaration | [expression] ';') [expression] ';' [expression] ')' statement
//
// It returns the loop if that is in canonical form.
func (p *parser) forStatement(directive *ir.LoopDirective) (loop *ir.For) {
	f := forParts{origin: p.origin(), cond: ir.Number(1, ir.Int), directive: directive, wraps: p.options.Wraps}
	start, sites := p.next, len(p.unit.Sites)
	p.next++
	p.expect("(")
	whole := p.scoped(func() {
		if f.init = p.block; p.atDeclaration() {
			p.declaration()
		} else {
			p.effects(";")
			p.expect(";")
		}
		test := p.next
		f.head = p.capture(func() {
			if !p.accept(";") {
				f.cond = p.condition(";")
			}
		})
		f.step = p.capture(func() { p.effects(")") })
		f.commas = p.countOutsideBrackets(test, p.next, ",") > 0
		p.expect(")")
		var exit *target
		var windows []ir.Window
		f.body, exit, windows = p.loopBody()
		if loop = f.canonical(); loop == nil {
			p.emitWhile(f.origin, f.head, f.cond, exit, f.body, f.step)
			return
		}
		loop.Cached = windows
		p.block.Add(loop)
		exit.place(p.block)
	})
	if len(whole.Stmts) == 1 {
		p.block.Add(whole.Stmts[0])
	} else {
		p.block.Add(whole)
	}
	if loop != nil && directive == nil && !p.onDevice() && len(p.unit.Sites) > sites {
		p.noteHostLoop(loop, start)
	}
	return loop
}

// noteHostLoop offers a loop of host code, which has just been read from the given token on, to chains of regions.
func (p *parser) noteHostLoop(loop *ir.For, start int) {
	step, isFixed := ir.ConstOf(loop.Step)
	if !isFixed || len(p.foreignBetween(start, start)) > 0 { // nothing may part a pragma from its loop
		return
	}
	counted := &ir.HostLoop{Index: loop.Var, Step: step}
	p.unit.Flow.NoteLoop(loop, counted)
	p.host.insertIf(&counted.EndsChain, int(p.tokens[start].offset), "{ ")
	p.host.insertIf(&counted.EndsChain, int(p.tokens[p.next-1].end), " __gangway_end_chain(); }")
}

// canonical recognises `for (v = start; v < limit; v += step)` in all its spellings. On success it
// leaves in f.init only what must run before the loop.
func (f *forParts) canonical() *ir.For {
	if len(f.step.Stmts) == 0 {
		return nil
	}
	last := len(f.step.Stmts) - 1
	increment, ok := f.step.Stmts[last].(*ir.Assign)
	if !ok {
		return nil
	}
	v := ir.VarOf(increment.Target)
	if v == nil || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 || v.Type == ir.Bool || !ir.IsInteger(v.Type) && !ir.IsPointer(v.Type) {
		return nil
	}
	loop := &ir.For{Origin: f.origin, Var: v, Start: ir.Use(v), Step: stepOf(v, increment.Value), Body: f.body, Directive: f.directive}
	if loop.Step == nil || !f.readLimit(loop) {
		return nil
	}
	// A directive promises that the bounds are invariant, so calls in them are made once.
	hoisted := ir.NewBlock(slices.Concat(f.head.Stmts, f.step.Stmts[:last])...)
	if len(hoisted.Stmts) > 0 && !f.mayHoist(hoisted, v) {
		return nil
	}
	f.takeStart(loop)
	f.init.Add(hoisted.Stmts...)
	return loop
}

func (f *forParts) promisesCount() bool {
	return f.directive != nil && f.directive.Schedules.Default.Mode == ir.Independent
}

func (f *forParts) mayHoist(hoisted *ir.Block, index *ir.Var) bool {
	changed, own := ir.Assigned(f.body), ir.Assigned(hoisted)
	stores := false
	ir.Each(hoisted, func(store *ir.Assign) {
		v := ir.VarOf(ir.Outermost(store.Target))
		stores = stores || v == nil || v.Storage != ir.Temporary
	})
	return f.promisesCount() && !f.commas && !stores && !ir.Has[*ir.Atomic](hoisted) && !slices.ContainsFunc(ir.Free(hoisted).List, func(v *ir.Var) bool {
		return v == index || changed.Has(v) || own.Has(v)
	})
}

func (f *forParts) takeStart(loop *ir.For) {
	last := len(f.init.Stmts) - 1
	if last < 0 {
		return
	}
	switch s := f.init.Stmts[last].(type) {
	case *ir.Decl:
		if s.Var == loop.Var && s.Init != nil {
			loop.Start, loop.Declares, f.init.Stmts = s.Init, true, f.init.Stmts[:last]
		}
	case *ir.Assign:
		if ir.VarOf(s.Target) == loop.Var {
			loop.Start, f.init.Stmts = s.Value, f.init.Stmts[:last]
		}
	}
}

// isIndex reports whether e is v, converted at most to a type as wide.
func isIndex(e ir.Expr, v *ir.Var) bool {
	if c, ok := e.(*ir.Convert); ok && ir.IsNumber(v.Type) && (ir.IsReal(c.T) || ir.IsInteger(c.T) && ir.SizeOf(c.T) >= ir.SizeOf(v.Type)) {
		e = c.X
	}
	return ir.VarOf(e) == v
}

// stepOf finds the amount by which an assignment of next moves v, as a Long; or nil.
func stepOf(v *ir.Var, next ir.Expr) ir.Expr {
	var step ir.Expr
	op := ir.Add
	if c, ok := next.(*ir.Convert); ok {
		next = c.X
	}
	switch e := next.(type) {
	case *ir.AddressOf:
		if element, ok := e.X.(*ir.Index); ok && ir.VarOf(element.X) == v {
			step = element.I
		}
	case *ir.Binary:
		if op = e.Op; (op == ir.Add || op == ir.Sub) && isIndex(e.X, v) {
			step = e.Y
		} else if op == ir.Add && isIndex(e.Y, v) {
			step = e.X
		}
	}
	if step == nil || !ir.IsInteger(step.Type()) || ir.SizeOf(step.Type()) > 8 || ir.Mentions(step, v) {
		return nil
	}
	// An unsigned index moves down by adding what is really a negative number.
	if c, ok := step.(*ir.Convert); ok && ir.IsInteger(c.X.Type()) && ir.SizeOf(c.X.Type()) <= ir.SizeOf(c.T) {
		step = c.X
	} else if _, ok := ir.ConstOf(step); ok && step.Type() == ir.UInt && ir.IsInteger(v.Type) {
		step = ir.Cast(step, ir.Int)
	}
	if step = ir.Cast(step, ir.Long); op == ir.Sub {
		return ir.Apply(ir.Neg, step)
	}
	return step
}

// readLimit fills in the comparison, and reports whether the loop moves towards its limit.
func (f *forParts) readLimit(loop *ir.For) bool {
	test, ok := f.cond.(*ir.Binary)
	if !ok || !test.Op.IsComparison() || test.Op == ir.Eq {
		return false
	}
	index, limit, cmp := test.X, test.Y, test.Op
	if !ir.Mentions(index, loop.Var) {
		index, limit, cmp = limit, index, cmp.Mirrored()
	}
	if shifted, ok := index.(*ir.Binary); ok && ir.IsInteger(shifted.T) && ir.IsSigned(shifted.T) && shifted.Op <= ir.Sub && !ir.Mentions(shifted.Y, loop.Var) {
		index, limit = shifted.X, ir.Arith(ir.Sub-shifted.Op, ir.Cast(limit, ir.Long), ir.Cast(shifted.Y, ir.Long))
	}
	if !isIndex(index, loop.Var) || ir.Mentions(limit, loop.Var) || ir.IsComplex(limit.Type()) {
		return false
	}
	if ir.IsReal(limit.Type()) {
		value, constant := ir.RealOf(limit)
		if cmp == ir.Ne || !f.promisesCount() && (!constant || math.Abs(value) > 1<<53) {
			return false
		}
		rounding := prim.Floor
		if cmp == ir.Lt || cmp == ir.Ge {
			rounding = prim.Ceil
		}
		limit = ir.Cast(ir.Invoke(rounding, ir.Double, ir.Cast(limit, ir.Double)), ir.Long)
	}
	loop.Cmp, loop.Limit = cmp, limit
	if step, constant := ir.ConstOf(loop.Step); constant {
		return step != 0 && loop.Ascends() == (step > 0)
	}
	return cmp != ir.Ne && !f.mayEndByWrapping(loop)
}

// mayEndByWrapping reports whether a loop seems to move away from its limit, as `for (; i > 0; i += step)` does,
// with an index that can come round to it.
func (f *forParts) mayEndByWrapping(loop *ir.For) bool {
	t := loop.Var.Type
	wraps := ir.IsInteger(t) && (f.wraps || !ir.IsSigned(t) || ir.SizeOf(t) < 4)
	negation, isUnary := loop.Step.(*ir.Unary)
	subtracts := isUnary && negation.Op == ir.Neg
	return wraps && subtracts == loop.Ascends() && !f.promisesCount()
}
