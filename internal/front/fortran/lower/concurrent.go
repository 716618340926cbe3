package lower

import (
	"slices"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// concurrentDirective gives the directive for the loops of a do concurrent, or nil. In a kernels construct
// they are independent without one.
func (st *statements) concurrentDirective(s *syntax.Do, directive *ir.LoopDirective) *ir.LoopDirective {
	if directive == nil && (st.hostVars.Region == nil || st.hostVars.Region.Site.Directive != ir.Kernels) {
		return nil
	} else if directive == nil {
		directive = &ir.LoopDirective{Pos: s.Pos}
	}
	directive.Concurrent = true
	cover := func(schedule ir.Schedule) ir.Schedule {
		schedule.Collapse = max(schedule.Collapse, len(s.Concurrent.Controls))
		if schedule.Mode == ir.Auto {
			schedule.Mode = ir.Independent
		}
		return schedule
	}
	directive.Schedules.Default = cover(directive.Schedules.Default)
	for t, schedule := range directive.Schedules.Named {
		directive.Schedules.Named[t] = cover(schedule)
	}
	for _, r := range s.Concurrent.Reductions {
		datum := st.clauses.datum(r.Var, true)
		datum.Pos = r.Var.Pos
		datum.Text = r.Var.Name
		directive.Reductions = append(directive.Reductions, acc.NewReduction(reductionSpellings[r.Op], *datum))
	}
	return directive
}

// concurrent emits the loops of a do concurrent or a forall, and returns the outermost. Their order is
// free, so the index that walks along memory goes innermost.
func (st *statements) concurrent(c *syntax.Concurrent, directive *ir.LoopDirective, body func()) *ir.For {
	outer := st.code.Block
	around := st.Names.Scope
	indices := map[string]sema.Meaning{}
	nest := make([]*ir.For, len(c.Controls))
	declarations := ir.NewBlock()
	for i, control := range c.Controls {
		t := st.Types.IndexTypeOf(control.Var)
		if c.Type != nil {
			t = st.Types.Resolve(c.Type)
		}
		v := &ir.Var{
			Name: control.Var.Name,
			Type: st.Types.IRType(st.code.Need(&sema.Value{DataType: t}, syntax.Integer).DataType),
			Pos:  control.Var.Pos,
		}
		start, step, trips := st.exprs.triplet(control.Start, control.End, control.Step)
		indices[v.Name] = sema.Meaning{Value: sema.Scalar(t, ir.Use(v))}
		if ir.IsConst(step, 1) {
			nest[i] = &ir.For{
				Var:      v,
				Declares: true,
				Start:    ir.Cast(start, v.Type),
				Cmp:      ir.Le,
				Limit:    st.code.Steady(st.exprs.index(control.End)),
				Step:     arith.One,
				Body:     ir.NewBlock(),
			}
		} else {
			nest[i] = ir.NewBlock().Count(v.Name, arith.Zero, trips)
			declarations.Add(&ir.Decl{
				Var:  v,
				Init: ir.Cast(arith.Plus(start, arith.Times(ir.Use(nest[i].Var), step)), v.Type),
			})
		}
		nest[i].Origin = st.Origin()
	}
	st.Names.Scope = &sema.Scope{Parent: around, Bound: indices}
	st.code.Block = declarations
	for _, name := range slices.Concat(c.Local, c.LocalInit) {
		original := st.exprs.name(name.Name)
		own := st.code.Temporary(name.Name, original.DataType, st.code.Extents(original))
		if slices.Contains(c.LocalInit, name) {
			st.code.Assign(own, original, nil)
		}
		for d := range own.Dims {
			own.Dims[d].Lower = original.Dims[d].Lower
		}
		indices[name.Name] = sema.Meaning{Value: own}
	}
	st.code.When(st.exprs.conditionOrNil(c.Mask), body)
	st.Names.Scope = around
	st.code.Block = outer

	slices.Reverse(nest)
	slices.SortStableFunc(nest, func(a, b *ir.For) int {
		return leadingUses(declarations, a.Var) - leadingUses(declarations, b.Var)
	})
	code := declarations
	for _, loop := range slices.Backward(nest) {
		loop.Body = code
		code = ir.NewBlock(loop)
	}
	nest[0].Directive = directive
	st.code.Block.Add(nest[0])
	return nest[0]
}

// leadingUses counts the elements of arrays of several dimensions whose first subscript has an index.
func leadingUses(code *ir.Block, index *ir.Var) (count int) {
	ir.EachExpr(code, func(e ir.Expr) {
		element, ok := e.(*ir.Index)
		isOfSeveral := ok && !ir.IsArray(e.Type()) && ir.VarOf(element.X) == nil
		if isOfSeveral && ir.Mentions(element.I, index) {
			count++
		}
	})
	return count
}
