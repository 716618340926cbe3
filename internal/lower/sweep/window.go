package sweep

import (
	"cmp"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/live"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// A window is a copy of some statements that might be swept, with a scan of it.
type window struct {
	*depend.Sequence
	finder *Finder
	// ahead holds the declarations that come out of the sweep, and code all the rest.
	ahead  []ir.Stmt
	code   *ir.Block
	stages []*stage
	nests  []*nest
	// barrier says why the next statement is no stage, if that has a nest.
	barrier Refusal
	// stuck says, by a stage's number, why some course could not take it in.
	stuck map[int]string
}

// A stage is a statement with nests in it, and the assignments to scalars that lead up to that. Every iteration of the
// sweep runs all that is not in the nests.
type stage struct {
	code  *ir.Block
	nests []*nest
	// repeats is set if a sequential loop is around some of the nests.
	repeats bool
	// around is the usage of what is not in the nests.
	around *depend.Usage
	// end counts the statements of the source up to here.
	end int
}

// A nest is a loop that fans out.
type nest struct {
	stage int
	// whole declares the variables that are private to the loop, and ends with it.
	whole *ir.Block
	root  *ir.For
	arms  []arm
	// path lists the loops that could be its axis, the outermost first.
	path   []*ir.For
	usages map[*ir.For]*depend.Usage
	// hadLanes is set once its loop for the lanes has been fused.
	hadLanes bool
}

// study gives the window of up to some stages, or nil if it would have none.
func (f *Finder) study(stmts []ir.Stmt, most int) *window {
	w := &window{finder: f, code: ir.NewBlock(), stuck: map[int]string{}}
	open, kept := &stage{code: ir.NewBlock()}, 0
	var changes []*storage.Effects
	var inside ir.VarSet
	for i, s := range stmts {
		if decl, ok := s.(*ir.Decl); ok && mayGoAhead(decl, &inside, changes) {
			w.ahead = append(w.ahead, s)
			continue
		}
		if why := f.obstacleIn(s); why != "" {
			w.barrier = Refusal{Later: FirstNest(ir.NewBlock(stmts[i:min(i+2, len(stmts))]...)), Why: why}
			break
		}
		inside.Add(ir.Varying(s).List...)
		changes = append(changes, f.Storage.Of(s))
		open.code.Add(ir.CloneSharing(ir.NewBlock(s)).Stmts...)
		if FirstNest(s) == nil {
			continue
		}
		open.end, kept = i+1, len(w.ahead)
		w.add(open)
		if open = (&stage{code: ir.NewBlock()}); len(w.stages) == most {
			break
		}
	}
	w.ahead = w.ahead[:kept]
	if w.stages == nil || !w.scan() {
		return nil
	}
	return w
}

// mayGoAhead reports whether a declaration can move ahead of some code, given what that assigns and stores.
func mayGoAhead(decl *ir.Decl, assigned *ir.VarSet, changes []*storage.Effects) bool {
	isChanged := func(e *storage.Effects) bool { return decl.Init != nil && e.MayChange(decl.Init) }
	return !slices.ContainsFunc(ir.Free(decl).List, assigned.Has) && !slices.ContainsFunc(changes, isChanged)
}

// obstacleIn says why a statement cannot be part of a stage, or gives "".
func (f *Finder) obstacleIn(stmt ir.Stmt) (why string) {
	const between = "code that is not parallel comes between them"
	ir.Walk(stmt, func(s ir.Stmt) bool {
		if ir.IsSpread(s) {
			why = cmp.Or(why, f.obstacleInNest(s.(*ir.For)))
			return false
		}
		isControl := false
		switch s := s.(type) {
		case *ir.Block, *ir.If:
			isControl = true
		case *ir.Decl:
			isControl = f.Context.InRegister(s.Var)
		case *ir.Assign:
			isControl = ir.VarOf(s.Target) != nil && f.Context.InRegister(ir.VarOf(s.Target))
		case *ir.For:
			isControl = f.Context.InRegister(s.Var) && FirstNest(s) != nil
		}
		if !isControl {
			why = cmp.Or(why, between)
		}
		return why == ""
	})
	return why
}

func (f *Finder) obstacleInNest(loop *ir.For) string {
	plan := loop.Plan
	isInMemory := func(r ir.Reduction) bool { return ir.VarOf(r.Place) == nil || !f.Context.InRegister(ir.VarOf(r.Place)) }
	switch {
	case ir.Has[*ir.Call](loop):
		return "one of them makes a call"
	case ir.Has[*ir.Atomic](loop):
		return "one of them has atomic operations"
	case plan.Shared || plan.Redundant != nil || plan.Tile != nil:
		return "one of them asks for gangs or tiles of its own"
	case plan.Last != nil || plan.FirstPrivate != nil || slices.ContainsFunc(plan.Reductions, isInMemory):
		return "one of them reduces an array, or keeps values from before or for afterwards"
	case plan.Condition != nil && ir.Contains(plan.Condition, ir.IsRowTest):
		return "one of them goes through a table of pointers"
	}
	return ""
}

func (w *window) add(s *stage) {
	w.findNests(s, s.code, nil)
	w.nests = append(w.nests, s.nests...)
	w.stages = append(w.stages, s)
	w.code.Add(s.code)
}

// findNests goes through a block of a stage, which is in some arms.
func (w *window) findNests(s *stage, b *ir.Block, arms []arm) {
	for i, stmt := range b.Stmts {
		loop, isLoop := stmt.(*ir.For)
		if ir.IsSpread(stmt) {
			n := &nest{stage: len(w.stages), root: loop, whole: withOwnPrivates(loop), arms: arms}
			n.usages = map[*ir.For]*depend.Usage{}
			s.nests, b.Stmts[i] = append(s.nests, n), n.whole
			continue
		}
		s.repeats = s.repeats || isLoop
		for _, inner := range ir.Blocks(stmt) {
			within := arms
			if branch, ok := stmt.(*ir.If); ok && !s.repeats {
				within = append(slices.Clip(arms), arm{branch, inner})
			}
			w.findNests(s, inner, within)
		}
	}
}

// An arm is one side of a branch that runs once.
type arm struct {
	branch *ir.If
	side   *ir.Block
}

// excludes reports whether two nests never both run.
func (n *nest) excludes(other *nest) bool {
	return slices.ContainsFunc(n.arms, func(x arm) bool {
		return slices.ContainsFunc(other.arms, func(y arm) bool { return x.branch == y.branch && x.side != y.side })
	})
}

// withOwnPrivates puts a loop in a block that declares its private variables.
func withOwnPrivates(loop *ir.For) *ir.Block {
	whole := &ir.Block{Origin: loop.Origin}
	twins := map[*ir.Var]ir.Expr{}
	for _, v := range loop.Plan.Private {
		twins[v] = ir.Use(v.Twin())
		whole.Add(&ir.Decl{Var: ir.VarOf(twins[v])})
	}
	start := loop.Start
	if !loop.Declares {
		twins[loop.Var], loop.Declares = ir.Use(loop.Var.Twin()), true
	}
	ir.Rewrite(loop, ir.Substitute(twins))
	loop.Start = start
	whole.Add(loop)
	return whole
}

func (w *window) scan() bool {
	if w.Sequence = depend.NewSequence(w.code, w.finder.Context); w.Sequence == nil {
		return false
	}
	varying := ir.Varying(w.code)
	for _, s := range w.stages {
		var wholes []ir.Stmt
		for _, n := range s.nests {
			wholes = append(wholes, n.whole)
			n.path = w.pathOf(n, varying)
		}
		s.around = w.Around(s.code, wholes)
	}
	return true
}

// pathOf lists the loops of a nest that could be moved outside it, given the variables that change in the window.
func (w *window) pathOf(n *nest, varying *ir.VarSet) (path []*ir.For) {
	own, outermost := ir.Declared(n.whole), n.root.Plan
	for loop := n.root; loop != nil; loop = innerLoop(loop.Body, own) {
		plan := loop.Plan
		isFree := plan != nil && plan.Independent && plan.Last == nil && plan.FirstPrivate == nil
		if !isFree || len(plan.Reductions) != len(outermost.Reductions) {
			break
		}
		changes := func(e ir.Expr) bool { return varying.Has(ir.VarOf(e)) }
		if test := ownTest(loop, n.root); test != nil && (ir.Contains(test, changes) || ir.Contains(test, ir.IsRowTest)) {
			break
		}
		isPlain := (loop.Var.Type == ir.Int || loop.Var.Type == ir.Long) && ir.IsSigned(loop.Limit.Type()) &&
			(loop.Cmp == ir.Lt || loop.Cmp == ir.Le)
		if _, _, hasRange := w.Range(loop); hasRange && isPlain && !isShort(loop) && !w.Rereads(n.whole, loop) {
			path = append(path, loop)
		}
	}
	return path
}

// isShort reports whether a loop is known to have too few iterations to share out, as one over components has.
func isShort(loop *ir.For) bool {
	const leastTrips = 12
	trips, isFixed := ir.ConstOf(loop.Trips())
	return isFixed && trips < leastTrips
}

// ownTest gives what must hold for a loop of a nest to be independent, beyond the outermost one's test; or nil.
func ownTest(loop, root *ir.For) ir.Expr {
	if loop != root && loop.Plan.OverlapOnly && root.Plan.Apart {
		return nil
	}
	return loop.Plan.Condition
}

// innerLoop gives the loop with which a body ends, if all that is ahead of it may run again and again; or nil.
func innerLoop(body *ir.Block, own *ir.VarSet) *ir.For {
	if len(body.Stmts) == 0 {
		return nil
	}
	last := body.Stmts[len(body.Stmts)-1]
	for _, s := range body.Stmts[:len(body.Stmts)-1] {
		v, getsValue := ir.DeclaredBy(s), false
		switch s := s.(type) {
		case *ir.Assign:
			v, getsValue = ir.VarOf(s.Target), true
		case *ir.Decl:
			getsValue = s.Init != nil
		}
		if ir.IsLoop(s) || v == nil || !own.Has(v) || !ir.IsScalar(v.Type) && getsValue {
			return nil
		}
	}
	if block, ok := last.(*ir.Block); ok {
		return innerLoop(block, own)
	}
	loop, _ := last.(*ir.For)
	return loop
}

// handedOn finds a scalar that the window assigns, and of which each iteration of a sweep cannot have its own copy.
func (f *Finder) handedOn(w *window, source []ir.Stmt) *ir.Var {
	var reduced ir.VarSet
	inWindow := mentionsIn(w.code)
	for _, n := range w.nests {
		inNest := mentionsIn(n.whole)
		for _, r := range n.root.Plan.Reductions {
			v := ir.VarOf(r.Place)
			if reduced.Add(v); inNest[v] != inWindow[v] {
				return v
			}
		}
	}
	if f.mentions == nil {
		f.mentions = mentionsIn(f.Body)
	}
	inSource := mentionsIn(ir.NewBlock(source...))
	own := slices.DeleteFunc(ir.Varying(w.code).List, func(v *ir.Var) bool { return reduced.Has(v) || !f.Context.InRegister(v) })
	isLive := live.AtEntry(w.code, own)
	for _, v := range own {
		if isLive(v) || f.mentions[v] > inSource[v] {
			return v
		}
	}
	return nil
}

// mentionsIn counts the statements that use each variable.
func mentionsIn(code ir.Stmt) map[*ir.Var]int {
	counts := map[*ir.Var]int{}
	ir.EachExpr(code, func(e ir.Expr) {
		counts[ir.VarOf(e)]++
		for _, v := range ir.ShapeVars(e.Type()) {
			counts[v]++
		}
	})
	delete(counts, nil)
	return counts
}

// refusalAfter explains why no course has more than some stages.
func (w *window) refusalAfter(count int) Refusal {
	switch {
	case count == len(w.stages) && w.barrier.Later != nil:
		return Refusal{w.nests[len(w.nests)-1].root, w.barrier.Later, w.barrier.Why}
	case count == len(w.stages) || count == 0:
		return Refusal{}
	}
	return w.refusal(count, w.stuck[count])
}

func (w *window) refusal(number int, why string) Refusal {
	earlier := w.stages[number-1].nests
	return Refusal{earlier[len(earlier)-1].root, w.stages[number].nests[0].root, why}
}
