package analysis

import (
	"maps"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/opt/inline"
)

// Scratch is an array, a struct or a scalar in memory that the iterations of a loop share, and in which each
// stores before it reads. Each iteration gets a copy. If the variable may be read afterwards, the last iteration
// works on the variable itself:
//
//	for (i = 0; i < n; i++) {            for (i = 0; i < n; i++) {
//	    flux(i, f);                          if (i + 1 >= n) { flux(i, f); a[i] = f[0]; }
//	    a[i] = f[0];                         else { double g[3]; flux(i, g); a[i] = g[0]; }
//	}                                    }
//
// Where that cannot be done, and the iterations of a loop that the user calls parallel meet, it runs in order.

// A variable of up to smallScratch bytes is cheap to give to every thread. One of more than largestScratch gets no copies.
const (
	smallScratch   = 4 << 10
	largestScratch = 256 << 10
)

// scratcher finds the scratch of one region or routine.
type scratcher struct {
	*planner
	// readOutside tells whether code that runs after the body may read a variable, and usedOutside whether any
	// code but such loops as presume it scratch uses it at all.
	readOutside, usedOutside func(*ir.Var) bool
	// isPartlyMapped tells the variables of which the device may have only a section.
	isPartlyMapped func(*ir.Var) bool
	studies        *studies
	// cured lists the variables that each loop has copies of.
	cured map[*ir.For][]*ir.Var
}

// newScratcher assumes the surroundings of a routine, whose outer variables are its parameters and globals.
func newScratcher(p *planner) *scratcher {
	never := func(*ir.Var) bool { return false }
	isOuter := func(v *ir.Var) bool { return !ir.Declared(p.body).Has(v) }
	return &scratcher{
		planner: p, readOutside: never, usedOutside: isOuter, isPartlyMapped: never,
		studies: newStudies(p.target), cured: map[*ir.For][]*ir.Var{},
	}
}

// enclosure is what encloses a loop.
type enclosure struct {
	loops []*ir.For
	// forGangs is set where a loop may be one for the gangs.
	forGangs bool
}

// separateScratch rewrites the loops of some code, and reports whether it has.
func (s *scratcher) separateScratch(code ir.Stmt, in enclosure) (changed bool) {
	ir.Walk(code, func(stmt ir.Stmt) bool {
		loop, ok := stmt.(*ir.For)
		if !ok {
			return true
		}
		mode := schedule(loop).Mode
		isGangLoop := in.forGangs && mode != ir.Seq && s.takesGangs(loop)
		if mode != ir.Seq && (s.automatic || loop.Directive != nil) {
			for s.separateNext(loop, in, isGangLoop) {
				changed = true
			}
		}
		inner := enclosure{append(slices.Clip(in.loops), loop), in.forGangs && (!isGangLoop || schedule(loop).GangDim > 0)}
		changed = s.separateScratch(loop.Body, inner) || changed
		return false
	})
	return changed
}

// A cure gives one variable a copy in the iterations of a nest.
type cure struct {
	variable *ir.Var
	nest     []*ir.For
	// fills is set if each copy starts with the variable's value, and keepsLast if the last iteration has none.
	fills, keepsLast bool
}

// separateNext gives copies to some of a loop's scratch, and reports whether it has. That may uncover more.
func (s *scratcher) separateNext(loop *ir.For, in enclosure, isGangLoop bool) bool {
	if !s.mayHaveScratch(loop) || s.uncountable(loop) != "" {
		return false
	}
	study := s.studies.of(loop, s.inRegister)
	trusted := schedule(loop).Mode == ir.Independent
	var cures []cure
	var stuck []*ir.Var
	for _, v := range study.written() {
		if slices.Contains(s.cured[loop], v) {
			continue
		}
		// A gang's own variables are private to a loop that only gangs share, which classifyGangStorage sees to.
		isGangs := trusted && isGangLoop && s.isInGangs(study, v)
		if isGangs && schedule(loop).Levels&(ir.Worker|ir.Vector) == 0 || s.isReducedIn(loop, in, v) || !study.mayMeet(v) {
			continue
		}
		if c, ok := s.cureFor(study, v, trusted); ok && !(isGangs && c.keepsLast) {
			cures = append(cures, c)
		} else if !isGangs {
			stuck = append(stuck, v)
		}
	}
	if !trusted && (cures == nil || stuck != nil || !s.gainsBy(loop, in, cures)) {
		return false
	}
	if cures == nil {
		s.keepInOrder(study, stuck)
		return false
	}
	depth := len(cures[0].nest)
	cures = slices.DeleteFunc(cures, func(c cure) bool { return len(c.nest) != depth })
	s.apply(cures)
	for _, c := range cures {
		s.describeCure(loop, in, c.variable, isGangLoop)
	}
	s.studies.forget()
	return true
}

// isInGangs reports whether what a loop writes in or through a variable is a gang's own.
func (s *scratcher) isInGangs(study *study, v *ir.Var) bool {
	if !study.isNamed(v) {
		v = s.pointsInto[v]
	}
	return v != nil && s.ownedByGang(v)
}

// mayHaveScratch is a quick test that spares most loops a study.
func (s *scratcher) mayHaveScratch(loop *ir.For) bool {
	own, found := ir.Declared(loop), false
	var apart *distinctions
	ir.Each(loop.Body, func(stmt ir.Stmt) {
		var place ir.Expr
		switch stmt := stmt.(type) {
		case *ir.Assign:
			place = stmt.Target
		case *ir.For:
			place = ir.Use(stmt.Var)
		case *ir.Call:
			found = found || s.mayWriteMemory(stmt)
		}
		v := ir.VarOf(ir.Outermost(place))
		if found || place == nil || v != nil && (own.Has(v) || s.inRegister(v)) {
			return
		}
		if apart == nil {
			apart = distinctionsIn(loop, s.inRegister, false)
		}
		isFew := v != nil && isSmall(v) && !ir.Mentions(place, loop.Var)
		found = !apart.ofPlace(place) || isFew || isConcurrent(loop) && !isPlainlyOwn(place, loop)
	})
	return found
}

// isPlainlyOwn reports whether a place has a subscript that is just a loop's index, give or take a fixed distance.
func isPlainlyOwn(place ir.Expr, loop *ir.For) bool {
	element, ok := place.(*ir.Index)
	if ok {
		subscript := ir.Unconverted(element.I)
		if moved, ok := subscript.(*ir.Binary); ok && moved.Op == ir.Sub && !ir.Mentions(moved.Y, loop.Var) {
			subscript = ir.Unconverted(moved.X)
		}
		if ir.VarOf(subscript) == loop.Var {
			return true
		}
	}
	return ir.Container(place) != nil && isPlainlyOwn(ir.Container(place), loop)
}

func (s *scratcher) mayWriteMemory(call *ir.Call) bool {
	hasPointer := slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) })
	return hasPointer || call.Func != nil && call.Func.Globals != nil
}

func isConcurrent(loop *ir.For) bool { return loop.Directive != nil && loop.Directive.Concurrent }

func isSmall(v *ir.Var) bool {
	return ir.IsSized(v.Type) && !ir.IsRunTimeSized(v.Type) && ir.SizeOf(v.Type) <= smallScratch
}

// isColumn reports whether a variable has one dimension, whose length is known only at run time.
func isColumn(v *ir.Var) bool { return ir.IsRunTimeSized(v.Type) && !ir.IsArray(ir.ElemOf(v.Type)) }

func (s *scratcher) isReducedIn(loop *ir.For, in enclosure, v *ir.Var) bool {
	reduced := reducedByClauses(ir.NewBlock(loop)).Has(v) && !ir.IsScalar(v.Type) || reduces(declaredReductions(loop), v)
	return reduced || reduces(s.studies.reductions, v) ||
		slices.ContainsFunc(in.loops, func(outer *ir.For) bool { return reduces(declaredReductions(outer), v) })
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
		canKeep := definition.Always && ir.IsInteger(loop.Var.Type) && (!c.fills || trusted && !isConcurrent(loop))
		canKeep = canKeep && inline.Copy(nest[depth-1].Body) != nil
		if (canKeep || !c.keepsLast) && (!c.fills || s.canFill(v)) {
			return c, trusted || isSmall(v) || len(nest) > 1 && isColumn(v)
		}
	}
	if !trusted {
		return c, false
	}
	c = cure{variable: v, nest: nest[:min(len(nest), schedule(loop).Depth())]}
	// In a do concurrent, an iteration may read only what it has stored itself, or what none stores.
	if isConcurrent(loop) && common && s.canFill(v) && !study.HasOtherName(v) && !s.isReadAfter(loop, v) {
		c.fills = true
		return c, true
	}
	// What has no value before the loop and no use after it can only hold what an unseen routine stores for its caller.
	if study.goesUnseen(v) && !s.usedOutside(v) {
		if study.isEvidentScratch(v) {
			return c, s.studies.onlyEvidentUses(s.body, v)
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
		if moves || schedule(level).Mode == ir.Seq || !ir.IsInteger(level.Var.Type) || ir.Escape(level.Body) != nil || ir.Assigned(level.Body).Has(level.Var) {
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
	for _, pointer := range outerAssigned(loop.Body) {
		if s.pointsInto[pointer] == v && (!s.inRegister(pointer) || s.live.has(s.live.after[loop], pointer)) {
			return true
		}
	}
	lent := false
	ir.Walk(s.body, func(stmt ir.Stmt) bool {
		if other, ok := stmt.(*ir.For); ok && (other == loop || !holds(other, loop) && s.studies.keepsToItself(other, v)) {
			return false
		}
		ir.Slots(stmt, func(slot *ir.Expr) { lent = lent || exposesAddress(*slot, v) })
		return true
	})
	return lent
}

func (s *scratcher) isAimedAt(v *ir.Var) bool {
	return slices.Contains(slices.Collect(maps.Values(s.pointsInto)), v)
}

func holds(outer, inner *ir.For) (found bool) {
	ir.Each(outer.Body, func(loop *ir.For) { found = found || loop == inner })
	return found
}

func (s *scratcher) isOnlyUse(loop *ir.For, v *ir.Var) bool {
	return !mentionsOutside(s.body, v, func(stmt ir.Stmt) bool { return stmt == loop })
}

// isReadAfter reports whether the program may read what a loop leaves in a variable.
func (s *scratcher) isReadAfter(loop *ir.For, v *ir.Var) bool {
	if v.Storage > ir.Temporary || v.Quals&ir.Volatile != 0 {
		return true
	}
	live := newLiveness([]*ir.Var{v})
	live.set(live.exit, v, !ir.Declared(s.body).Has(v) && s.readOutside(v))
	live.hides = func(other *ir.For) bool { return !holds(other, loop) && s.studies.definesFirst(other, v) }
	return live.has(live.solve(s.body).after[loop], v)
}

// gainsBy reports whether some cures make a loop parallel that is in no parallel loop.
func (s *scratcher) gainsBy(loop *ir.For, in enclosure, cures []cure) bool {
	for _, outer := range in.loops {
		if mode := schedule(outer).Mode; mode == ir.Independent || mode == ir.Auto && s.examine(outer, position{}, false, true).obstacle == "" {
			return false
		}
	}
	if f := s.examine(loop, position{reductions: s.studies.reductions}, false, true); f.obstacle != f.verdict.Doubt {
		return false
	}
	isLeft := func(a *depend.Access) bool {
		return !slices.ContainsFunc(cures, func(c cure) bool { return a.Base.Named && a.Base.Root == c.variable })
	}
	return depend.NewScan(loop, s.context).Prove(isLeft).Doubt == ""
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
	last := &ir.If{Cond: ir.Number(1, ir.Int), Then: inline.Copy(inner.Body), Else: inner.Body}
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
	body.Stmts = concat(start.Stmts, body.Stmts)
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

func (s *scratcher) describeCure(loop *ir.For, in enclosure, v *ir.Var, isGangLoop bool) {
	name := loopName(loop)
	s.remark(loop.Pos, "%s: implicit private(%s)", name, v.Name)
	asked := schedule(loop)
	// Within a vector loop, and in a routine with no level, no compiler shares a loop out.
	isOnLanes := func(outer *ir.For) bool { return schedule(outer).Levels&ir.Vector != 0 }
	runsAlone := slices.ContainsFunc(in.loops, isOnLanes) || s.inRoutine && asked.Levels == 0
	isValid := asked.Mode != ir.Independent || isConcurrent(loop) || runsAlone || isGangLoop && s.ownedByGang(v)
	if !isValid && loop.Pos.Source != nil && v.Storage != ir.Temporary {
		s.forgiveClause(loop, "private("+v.Name+")")
	}
}

// keepInOrder notes where the iterations of a loop meet in variables that could not be given copies.
func (s *scratcher) keepInOrder(study *study, stuck []*ir.Var) {
	for _, v := range stuck {
		if verdict, meets := study.clashIn(v); meets {
			if s.clashes == nil {
				s.clashes = map[*ir.For]depend.Verdict{}
			}
			s.clashes[study.loop] = verdict
			return
		}
	}
}
