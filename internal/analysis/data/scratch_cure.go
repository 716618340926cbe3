package data

import (
	"maps"
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/ir"
)

// A cure gives one variable a copy in the iterations of a nest.
type cure struct {
	variable *ir.Var
	nest     []*ir.For
	// fills is set if each copy starts with the variable's value, and keepsLast if the last iteration has none.
	fills, keepsLast bool
}

// cureFor finds how a variable can have copies, if it can.
func (s *scratcher) cureFor(study *study, v *ir.Var, trusted bool) (c cure, ok bool) {
	loop := study.loop
	if !study.isNamed(v) || !study.canCopy(v) || s.isLent(v, loop) {
		return c, false
	}
	common := study.commonWrite(v, false) != nil
	nest := rectangularNest(loop)
	for depth := len(nest); depth > 0 && (common || isSmall(v)); depth-- {
		definition := study.define(depth, v)
		if !definition.First || !study.isRead(v) && !common {
			continue
		}
		c = cure{variable: v, nest: nest[:depth], fills: definition.ReadsOld}
		c.keepsLast = s.isReadAfter(loop, v)
		// Where the others copy the variable, the last iteration's use of it is a race, if a harmless one.
		canKeep := definition.Always && ir.IsInteger(loop.Var.Type) && (!c.fills || trusted && !loop.IsConcurrent())
		if (canKeep || !c.keepsLast) && (!c.fills || s.canFill(v)) {
			return c, trusted || isSmall(v) || len(nest) > 1 && isColumn(v)
		}
	}
	if !trusted {
		return c, false
	}
	c = cure{variable: v, nest: nest[:min(len(nest), loop.Asked().Depth())]}
	// In a do concurrent, an iteration may read only what it has stored itself, or what none stores.
	if loop.IsConcurrent() && common && s.canFill(v) && !study.HasOtherName(v) && !s.isReadAfter(loop, v) {
		c.fills = true
		return c, true
	}
	// What has no value before the loop and no use after it can only hold what an unseen routine stores for its caller.
	if study.goesUnseen(v) && !s.usedOutside(v) {
		if study.isEvidentScratch(v) {
			return c, s.studies.onlyEvidentUses(s.Body, v)
		}
		return c, isSmall(v) && s.isOnlyUse(loop, v) && !s.isReadAfter(loop, v)
	}
	return c, false
}

// canFill reports whether each iteration can afford to copy all of a variable, and finds it all there.
func (s *scratcher) canFill(v *ir.Var) bool {
	return (isSmall(v) || isColumn(v)) && !s.isPartlyMapped(v)
}

// rectangularNest lists a loop and those tightly nested in it, as far as they could run as one.
func rectangularNest(loop *ir.For) []*ir.For {
	nest, changing := []*ir.For{loop}, ir.Varying(loop)
	varies := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }
	for level := loop.Nested(); level != nil; level = level.Nested() {
		moves := ir.Contains(level.Start, varies) || ir.Contains(level.Limit, varies) || ir.Contains(level.Step, varies)
		isCounted := ir.IsInteger(level.Var.Type) && ir.Escape(level.Body) == nil &&
			!ir.Assigned(level.Body).Has(level.Var)
		if moves || !isCounted || level.Asked().Mode == ir.Seq {
			break
		}
		nest = append(nest, level)
	}
	return nest
}

// isLent reports whether a pointer that outlives a loop's iterations may be made to point into a variable.
func (s *scratcher) isLent(v *ir.Var, loop *ir.For) bool {
	if v.Identity != nil && v.Identity.Sharing == ir.Unshared && !s.isAimedAt(v) {
		return false
	}
	for _, pointer := range ir.OuterAssigned(loop.Body) {
		if s.PointsInto[pointer] == v && (!s.InRegister(pointer) || s.Live.After(loop, pointer)) {
			return true
		}
	}
	lent := false
	ir.Walk(s.Body, func(stmt ir.Stmt) bool {
		other, ok := stmt.(*ir.For)
		if ok && (other == loop || !holds(other, loop) && s.studies.keepsToItself(other, v)) {
			return false
		}
		ir.Slots(stmt, func(slot *ir.Expr) { lent = lent || exposesAddress(*slot, v) })
		return true
	})
	return lent
}

func (s *scratcher) isAimedAt(v *ir.Var) bool {
	return slices.Contains(slices.Collect(maps.Values(s.PointsInto)), v)
}

func holds(outer, inner *ir.For) (found bool) {
	ir.Each(outer.Body, func(loop *ir.For) { found = found || loop == inner })
	return found
}

func (s *scratcher) isOnlyUse(loop *ir.For, v *ir.Var) bool {
	return !mentionsOutside(s.Body, v, func(stmt ir.Stmt) bool { return stmt == loop })
}

// isReadAfter reports whether the program may read what a loop leaves in a variable.
func (s *scratcher) isReadAfter(loop *ir.For, v *ir.Var) bool {
	if v.Storage > ir.Temporary || v.Quals&ir.Volatile != 0 {
		return true
	}
	values := live.Track([]*ir.Var{v})
	if !ir.Declared(s.Body).Has(v) && s.readOutside(v) {
		if !v.HasOnlyItsName() { // a later store proves nothing, since another name may read it first
			return true
		}
		values.ReadAtExit(v)
	}
	values.Hides = func(other *ir.For) bool { return !holds(other, loop) && s.studies.definesFirst(other, v) }
	return values.Solve(s.Body).After(loop, v)
}

// apply makes some cures of one nest.
func (s *scratcher) apply(cures []cure) {
	nest := cures[0].nest
	inner := nest[len(nest)-1]
	for _, c := range cures {
		for _, level := range nest {
			s.cured[level] = append(s.cured[level], c.variable)
		}
		s.studies.inline(inner.Body, func(f *ir.Func) bool { return slices.Contains(f.Globals, c.variable) })
		if !c.keepsLast {
			inner.Body = withCopy(inner.Body, c)
		}
	}
	if !slices.ContainsFunc(cures, func(c cure) bool { return c.keepsLast }) {
		return
	}
	last := &ir.If{Cond: ir.Number(1, ir.Int), Then: ir.Clone(inner.Body), Else: inner.Body}
	for _, level := range nest {
		next := ir.Arith(ir.Add, ir.Cast(ir.Use(level.Var), ir.Long), level.Step)
		last.Cond = ir.Logical(ir.And, last.Cond, ir.Compare(level.Cmp.Negated(), next, ir.Cast(level.Limit, ir.Long)))
	}
	for _, c := range cures {
		if c.keepsLast {
			last.Else = withCopy(last.Else, c)
		}
	}
	inner.Body = ir.NewBlock(last)
}

// withCopy makes a body use a variable of its own.
func withCopy(body *ir.Block, c cure) *ir.Block {
	own := c.variable.Twin()
	own.Type = denseType(own.Type)
	ir.Rename(body, c.variable, own)
	start := ir.NewBlock(&ir.Decl{Var: own})
	if c.fills && own.Type == c.variable.Type {
		start.Set(ir.Use(own), ir.Use(c.variable))
	} else if c.fills {
		ir.EachScalar(start, ir.Use(own), ir.Use(c.variable), (*ir.Block).Set)
	}
	body.Stmts = slices.Concat(start.Stmts, body.Stmts)
	return body
}

// denseType gives an array type with no strides.
func denseType(t ir.Type) ir.Type {
	array, ok := t.(*ir.Array)
	if !ok || array.Stride == nil {
		return t
	}
	return &ir.Array{Elem: denseType(array.Elem), Len: array.Len, Extent: array.Extent}
}
