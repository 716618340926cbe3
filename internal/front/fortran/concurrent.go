package fortran

import (
	"slices"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// concurrentDirective gives the directive for the loops of a do concurrent, or nil. In a kernels construct
// they are independent without one.
func (p *parser) concurrentDirective(s *syntax.Do, directive *ir.LoopDirective) *ir.LoopDirective {
	if directive == nil && (p.region == nil || p.region.Site.Directive != ir.Kernels) {
		return nil
	} else if directive == nil {
		directive = &ir.LoopDirective{Pos: s.Pos}
	}
	directive.Concurrent = true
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
		directive.Reductions = append(directive.Reductions, acc.NewReduction(reductionSpellings[r.Op], *datum))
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
