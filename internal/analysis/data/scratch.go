package data

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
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

// A variable of up to smallScratch bytes is cheap to give to every thread.
// One of more than largestScratch gets no copies.
const (
	smallScratch   = 4 << 10
	largestScratch = 256 << 10
)

// scratcher finds the scratch of one region or routine.
type scratcher struct {
	*loops.Survey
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
func newScratcher(p *loops.Survey) *scratcher {
	never := func(*ir.Var) bool { return false }
	isOuter := func(v *ir.Var) bool { return !ir.Declared(p.Body).Has(v) }
	return &scratcher{
		Survey: p, readOutside: never, usedOutside: isOuter, isPartlyMapped: never,
		studies: newStudies(p.Device), cured: map[*ir.For][]*ir.Var{},
	}
}

// enclosure is what encloses a loop.
type enclosure struct {
	loops []*ir.For
	// forGangs is set where a loop may be one for the gangs.
	forGangs bool
	// collapsed counts the loops from here down that a gang loop's clauses make part of it.
	collapsed int
	gangLoop  *ir.For
}

// separateScratch rewrites the loops of some code.
func (s *scratcher) separateScratch(code ir.Stmt, in enclosure) {
	ir.Walk(code, func(stmt ir.Stmt) bool {
		loop, ok := stmt.(*ir.For)
		if !ok {
			return true
		}
		mode := loop.Asked().Mode
		isGangLoop := in.forGangs && mode != ir.Seq && s.TakesGangs(loop)
		in := in
		if in.collapsed == 0 && isGangLoop {
			in.gangLoop = loop
			in.collapsed = loop.Asked().Depth()
		}
		mayBeParallel := s.Automatic || loop.Directive != nil || in.forGangs && s.IsUndirected(loop)
		for more := mode != ir.Seq && mayBeParallel; more; {
			more = s.separateNext(loop, in, isGangLoop || in.collapsed > 0)
		}
		in.loops = append(slices.Clip(in.loops), loop)
		in.forGangs = in.forGangs && (!isGangLoop || loop.Asked().GangDim > 0)
		in.collapsed = max(in.collapsed-1, 0)
		s.separateScratch(loop.Body, in)
		return false
	})
}

// separateNext gives copies to some of a loop's scratch, and reports whether it has. That may uncover more.
func (s *scratcher) separateNext(loop *ir.For, in enclosure, isGangLoop bool) bool {
	if !s.mayHaveScratch(loop) || s.Uncountable(loop) != "" {
		return false
	}
	study := s.studies.of(loop, s.InRegister)
	trusted := loop.Asked().Mode == ir.Independent
	var cures []cure
	var stuck []*ir.Var
	for _, v := range study.written() {
		if slices.Contains(s.cured[loop], v) {
			continue
		}
		// A gang's own variables are private to a loop that only gangs share, which classifyGangStorage sees to.
		isGangs := trusted && isGangLoop && s.isInGangs(study, v)
		hasLanes := isGangs && (loop.Asked().Levels|in.gangLoop.Asked().Levels)&(ir.Worker|ir.Vector) != 0
		if isGangs && !hasLanes || s.isReducedIn(loop, in, v) || !study.mayMeet(v) {
			continue
		}
		if c, ok := s.cureFor(study, v, trusted); ok && (!isGangs || !c.keepsLast) {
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
		v = s.PointsInto[v]
	}
	return v != nil && s.OwnedByGang(v)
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
		if found || place == nil || v != nil && (own.Has(v) || s.InRegister(v)) {
			return
		}
		if apart == nil {
			apart = distinctionsIn(loop, s.InRegister, false)
		}
		isFew := v != nil && isSmall(v) && !ir.Mentions(place, loop.Var)
		found = !apart.ofPlace(place) || isFew || loop.IsConcurrent() && !isPlainlyOwn(place, loop)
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

func isSmall(v *ir.Var) bool {
	return ir.IsSized(v.Type) && !ir.IsRunTimeSized(v.Type) && ir.SizeOf(v.Type) <= smallScratch
}

// isColumn reports whether a variable has one dimension, whose length is known only at run time.
func isColumn(v *ir.Var) bool { return ir.IsRunTimeSized(v.Type) && !ir.IsArray(ir.ElemOf(v.Type)) }

func (s *scratcher) isReducedIn(loop *ir.For, in enclosure, v *ir.Var) bool {
	isReducedInside := !ir.IsScalar(v.Type) && reduction.InClauses(loop.Body).Has(v)
	return isReducedInside || reduction.Covers(loop.AskedReductions(), v) || reduction.Covers(s.studies.reductions, v) ||
		slices.ContainsFunc(in.loops, func(outer *ir.For) bool { return reduction.Covers(outer.AskedReductions(), v) })
}

// gainsBy reports whether some cures make a loop parallel that is in no parallel loop.
func (s *scratcher) gainsBy(loop *ir.For, in enclosure, cures []cure) bool {
	for _, outer := range in.loops {
		mode := outer.Asked().Mode
		if mode == ir.Independent || mode == ir.Auto && s.Examine(outer, loops.Place{}, false, true).Obstacle == "" {
			return false
		}
	}
	f := s.Examine(loop, loops.Place{Reductions: s.studies.reductions}, false, true)
	if !f.ByVerdict {
		return false
	}
	isLeft := func(a *depend.Access) bool {
		return !slices.ContainsFunc(cures, func(c cure) bool { return a.Base.Named && a.Base.Root == c.variable })
	}
	return depend.NewScan(loop, s.Context).Prove(isLeft).Doubt == ""
}

func (s *scratcher) describeCure(loop *ir.For, in enclosure, v *ir.Var, isGangLoop bool) {
	s.RemarkOnLoop(loop, diag.LoopVerdict, "implicit private(%s)", v.Name)
	asked := loop.Asked()
	// Within a vector loop, and in a routine with no level, no compiler shares a loop out.
	isOnLanes := func(outer *ir.For) bool { return outer.Asked().Levels&ir.Vector != 0 }
	runsAlone := slices.ContainsFunc(in.loops, isOnLanes) || s.InRoutine && asked.Levels == 0
	isValid := asked.Mode != ir.Independent || loop.IsConcurrent() || runsAlone || isGangLoop && s.OwnedByGang(v)
	if !isValid && loop.Pos.Source != nil && v.Storage != ir.Temporary {
		s.ForgiveClause(loop, "private("+v.Name+")")
	}
}

// keepInOrder notes where the iterations of a loop meet in variables that could not be given copies.
func (s *scratcher) keepInOrder(study *study, stuck []*ir.Var) {
	for _, v := range stuck {
		if clash := study.clashIn(v); clash != nil {
			study.loop.Directive.Clash = clash
			return
		}
	}
}
