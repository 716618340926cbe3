package analysis

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// facts are what is known of one loop's iterations.
type facts struct {
	// obstacle, if not "", says why they must run in order.
	obstacle string
	// counted is set when the trip count can be computed before the loop.
	counted bool
	verdict depend.Verdict
	// plan holds the variables of which each thread needs a copy.
	plan ir.Plan
	// implied lists the reductions that no clause asks for.
	implied []ir.Reduction
	// gangState is a variable that a gang builds up over its iterations and uses afterwards.
	gangState *ir.Var
	// scratch is set when iterations reuse an array that only gangs have copies of.
	scratch bool
}

// examine finds the facts of a loop. If trusted, it looks only for proof that the user is wrong.
func (p *planner) examine(loop *ir.For, at position, trusted, spreading bool) *facts {
	f := &facts{obstacle: p.uncountable(loop)}
	if f.counted = f.obstacle == ""; f.counted {
		p.classifyScalars(loop, at, trusted, f)
	}
	if f.obstacle != "" {
		return f
	}
	scan := depend.NewScan(loop, p.context)
	exempt := &ir.VarSet{}
	for _, r := range concat(declaredReductions(loop), at.reductions) {
		v := ir.RootOf(r.Place)
		if spreading && !exempt.Has(v) && (r.Count != nil || !p.inRegister(v)) && ir.Free(loop.Body).Has(v) {
			exempt.Add(v)
			f.plan.Reductions = append(f.plan.Reductions, r)
		}
	}
	if spreading {
		p.classifyGangStorage(loop, scan, trusted, exempt, f)
	}
	chosen := func(a *depend.Access) bool { return !exempt.Has(a.Base.Root) || a.Base.Loaded }
	if !trusted {
		f.verdict = scan.Prove(chosen)
	} else if spreading {
		f.verdict = scan.Disprove(chosen)
	} else {
		// Lanes have no copies of a reduced array, though the user is not wrong to ask.
		var reduced ir.VarSet
		for _, r := range concat(declaredReductions(loop), at.reductions) {
			reduced.Add(ir.RootOf(r.Place))
		}
		f.scratch = slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool { return a.Write && reduced.Has(a.Base.Root) })
		f.verdict = scan.Disprove(func(a *depend.Access) bool { return !reduced.Has(a.Base.Root) })
	}
	if f.obstacle == "" {
		f.obstacle = f.verdict.Doubt
	}
	return f
}

// uncountable says why a loop's trip count cannot be computed before it starts, or "".
func (p *planner) uncountable(loop *ir.For) string {
	if jump := ir.Escape(loop.Body); jump != nil {
		_, line := jump.Position().Line()
		return fmt.Sprintf("it can be left early, at line %d", line)
	}
	jumps := map[*ir.Label]int{}
	countJumps(loop.Body, jumps)
	entered := false
	ir.Each(loop.Body, func(label *ir.Label) { entered = entered || jumps[label] != p.jumps[label] })
	assigned := ir.Assigned(loop.Body)
	switch {
	case entered:
		return "a jump leads into it"
	case assigned.Has(loop.Var):
		return fmt.Sprintf("its body assigns the index '%s'", loop.Var.Name)
	case !p.inRegister(loop.Var) && (!loop.Declares || schedule(loop).Mode != ir.Independent):
		return fmt.Sprintf("its index '%s' may change through a pointer", loop.Var.Name)
	}
	for _, v := range assigned.List {
		if ir.IsScalar(v.Type) && (ir.Mentions(loop.Limit, v) || ir.Mentions(loop.Step, v)) {
			return fmt.Sprintf("its body assigns '%s', on which its bounds depend", v.Name)
		}
	}
	return ""
}

func countJumps(code ir.Stmt, jumps map[*ir.Label]int) {
	ir.Each(code, func(s *ir.Goto) { jumps[s.Target]++ })
	ir.Each(code, func(s *ir.Switch) {
		for _, c := range s.Cases {
			jumps[c.Label]++
		}
		jumps[s.Default]++
	})
}

// classifyScalars sorts the outer scalars that a loop assigns into private ones, reductions, and those
// that carry a value from one iteration to the next.
func (p *planner) classifyScalars(loop *ir.For, at position, trusted bool, f *facts) {
	scalars := slices.DeleteFunc(outerAssigned(loop.Body), func(v *ir.Var) bool { return !p.inRegister(v) })
	exposed, always := liveAtEntry(loop.Body, scalars), alwaysAssigned(loop.Body, scalars)
	after := func(v *ir.Var) bool { return p.live.has(p.live.after[loop], v) }
	if !loop.Declares && after(loop.Var) {
		f.plan.Last = append(f.plan.Last, ir.LastValue{Var: loop.Var, Always: true})
	}
	for _, v := range scalars {
		own := findReduction(declaredReductions(loop), ir.Use(v))
		switch {
		case own == nil && !exposed(v):
			f.plan.Private = append(f.plan.Private, v)
		case p.addReduction(loop, v, own, findReduction(at.reductions, ir.Use(v)), trusted, f):
			continue
		case trusted && own == nil && !readFirst(loop.Body, v):
			f.plan.FirstPrivate = append(f.plan.FirstPrivate, v)
		default:
			f.obstacle = fmt.Sprintf("'%s' carries a value from one iteration to the next", v.Name)
			if p.ownedByGang(v) && own == nil {
				f.gangState = v
			}
			return
		}
		if after(v) {
			f.plan.Last = append(f.plan.Last, ir.LastValue{Var: v, Always: always(v)})
		}
	}
}

func (p *planner) addReduction(loop *ir.For, v *ir.Var, own, inherited *ir.Reduction, trusted bool, f *facts) bool {
	evident, declared := recognize(loop.Body, v), own
	if declared == nil {
		declared = inherited
	}
	switch {
	case evident != nil && declared != nil && evident.Op == declared.Op:
	case declared != nil && (trusted || own != nil) && !leaks(loop.Body, v):
		evident = declared
	// Adding reals in another order changes the result, so that needs the user's leave.
	case evident != nil && (loop.Directive != nil || p.automatic || ir.IsInteger(v.Type) || evident.Op == ir.Min || evident.Op == ir.Max):
		f.implied = append(f.implied, *evident)
	default:
		return false
	}
	f.plan.Reductions = append(f.plan.Reductions, *evident)
	return true
}

// readFirst reports whether the first thing that code does with v, in source order, is to read it.
func readFirst(code ir.Stmt, v *ir.Var) bool {
	read, written := false, false
	ir.Walk(code, func(s ir.Stmt) bool {
		if read || written {
			return false
		}
		store, isStore := s.(*ir.Assign)
		if loop, ok := s.(*ir.For); ok && loop.Var == v {
			read, written = ir.Mentions(loop.Start, v), true
		} else if isStore && ir.VarOf(store.Target) == v {
			read, written = ir.Mentions(store.Value, v), true
		} else {
			ir.Slots(s, func(slot *ir.Expr) { read = read || ir.Mentions(*slot, v) })
		}
		return true
	})
	return read
}

// classifyGangStorage handles a gang's own arrays, and scalars in memory, that a spread loop writes.
// The threads stand for one gang, so they share such a variable where that is safe; otherwise each
// gets a copy, as a gang would.
func (p *planner) classifyGangStorage(loop *ir.For, scan *depend.Scan, trusted bool, exempt *ir.VarSet, f *facts) {
	var written ir.VarSet
	for _, a := range scan.Accesses {
		if a.Write && a.Base.Named {
			written.Add(a.Base.Root)
		}
	}
	inner := ir.Declared(loop)
	for _, b := range scan.Strays {
		if b.Named && b.Root != nil && !inner.Has(b.Root) {
			written.Add(b.Root)
		}
	}
	for _, v := range written.List {
		if !p.ownedByGang(v) || exempt.Has(v) || !trusted {
			continue
		}
		strays := slices.ContainsFunc(scan.Strays, func(b *depend.Base) bool { return b.Named && b.Root == v })
		verdict := scan.Within(func(a *depend.Access) bool { return a.Base.Named && a.Base.Root == v })
		used, set := p.usesElsewhere(v, loop)
		if used {
			f.gangState = v
		}
		switch exempt.Add(v); {
		case verdict.Doubt == "" && verdict.Condition == nil && !strays:
		case used:
			f.obstacle = fmt.Sprintf("its iterations build up '%s', which the gang uses afterwards", v.Name)
		case set:
			f.plan.FirstPrivate = append(f.plan.FirstPrivate, v)
		default:
			f.plan.Private = append(f.plan.Private, v)
		}
	}
	// A pointer made earlier to the gang's array would lead every thread to the same copy.
	for _, a := range scan.Accesses {
		if v := p.pointsInto[a.Base.Root]; a.Write && !a.Base.Named && v != nil && p.ownedByGang(v) && !inner.Has(v) {
			if own := scan.Within(func(b *depend.Access) bool { return b.Base == a.Base }); own.Doubt != "" {
				f.gangState, f.obstacle = v, fmt.Sprintf("its iterations share '%s' through the pointer '%s'", v.Name, a.Base.Root.Name)
			}
		}
	}
}

// usesElsewhere reports whether code that may run after a loop reads v, and whether v may have a value
// before it. Another parallel loop that writes v is taken to use it as scratch space.
func (p *planner) usesElsewhere(v *ir.Var, loop *ir.For) (used, set bool) {
	passed := false
	set = !ir.Declared(p.body).Has(v)
	var visit func(code ir.Stmt, repeats bool)
	visit = func(code ir.Stmt, repeats bool) {
		ir.Walk(code, func(s ir.Stmt) bool {
			other, isFor := s.(*ir.For)
			if other == loop {
				passed = true
				return false
			}
			if isFor && schedule(other).Mode == ir.Independent && !encloses(other, loop) && passed && (ir.Assigned(other).Has(v) || ir.Addressed(other).Has(v)) && !onlyUpdates(other, v) {
				return false
			}
			if decl, ok := s.(*ir.Decl); ok && decl.Var == v {
				set, repeats = decl.Init != nil || decl.Zero, false
			}
			ir.Slots(s, func(slot *ir.Expr) {
				if store, ok := s.(*ir.Assign); ir.Mentions(*slot, v) {
					set = set || !passed || repeats
					used = used || (passed || repeats) && (!ok || slot != &store.Target)
				}
			})
			if _, isWhile := s.(*ir.While); (isFor || isWhile) && !repeats && encloses(s, loop) {
				visit(ir.Blocks(s)[0], true)
				return false
			}
			return true
		})
	}
	visit(p.body, false)
	return used, set
}

// onlyUpdates reports whether code reads part of v before it writes any.
func onlyUpdates(code ir.Stmt, v *ir.Var) bool {
	read, written := false, false
	ir.Each(code, func(s ir.Stmt) {
		store, isStore := s.(*ir.Assign)
		_, isCall := s.(*ir.Call)
		ir.Slots(s, func(slot *ir.Expr) {
			if !written && !read && ir.Mentions(*slot, v) {
				written = isStore && slot == &store.Target || isCall || ir.IsPointer((*slot).Type())
				read = !written
			}
		})
	})
	return read
}

func encloses(outer ir.Stmt, loop *ir.For) bool {
	found := false
	ir.Each(outer, func(other *ir.For) { found = found || other == loop })
	return found
}
