package analysis

import (
	"gangway/internal/analysis/depend"
	"gangway/internal/device"
	"gangway/internal/ir"
)

// routine is a function with a body, specialized for a target.
type routine struct {
	body        *ir.Block
	summary     *depend.Summary
	summarizing bool
	race        *race // found when first needed
	traits
}

// traits are what some code does, itself or through its callees.
type traits struct {
	// observable is set when running it twice could be told from running it once, by an atomic
	// operation or a function that we cannot see.
	observable bool
	// levels are those of its loops, and those that its callees declare.
	levels ir.Levels
	// storage is set when it has variables in memory, which vector lanes would share.
	storage bool
}

func (a traits) with(b traits) traits {
	return traits{a.observable || b.observable, a.levels | b.levels, a.storage || b.storage}
}

func (t *target) planRoutines(unit *ir.Unit) {
	t.routines = map[*ir.Func]*routine{}
	for _, f := range unit.Funcs {
		t.routines[f] = &routine{body: t.specialize(f.Body)}
		t.privatize(t.routines[f].body, func(*ir.Var) bool { return false })
	}
	for changed := true; changed; {
		changed = false
		for i := range unit.Funcs {
			r := t.routines[unit.Funcs[len(unit.Funcs)-1-i]]
			if now := t.traitsOf(r.body); now != r.traits {
				r.traits, changed = now, true
			}
		}
	}
	for _, f := range unit.Funcs {
		t.summary(f)
	}
	for _, f := range unit.Funcs {
		body, allowed := t.routines[f].body, t.levelsOf(f)
		t.checkNesting(body, nesting{routine: f, allowed: allowed, gangDims: 3})
		t.reduceElements(body)
		t.planRoutine(body, allowed)
	}
}

// planRoutine plans the loops of a routine that may use some levels.
func (t *target) planRoutine(body *ir.Block, allowed ir.Levels) {
	newScratcher(t.routinePlanner(body)).separateScratch(body, enclosure{forGangs: allowed&ir.Gang != 0})
	p := t.routinePlanner(body)
	p.block(body, position{maySpread: allowed&ir.Gang != 0, freeDims: 3 * int(allowed/ir.Gang)})
	p.keepNaNs(body, nil)
}

func (t *target) routinePlanner(body *ir.Block) *planner {
	p := t.newPlanner(body, func(*ir.Var) bool { return false })
	p.inRoutine, p.ownedByGang = true, func(v *ir.Var) bool { return v.Storage <= ir.Temporary }
	return p
}

// levelsOf gives the levels of parallelism that a call of f may use.
func (t *target) levelsOf(f *ir.Func) ir.Levels {
	var levels ir.Levels
	switch {
	case f == nil:
	case f.Routine != nil && !f.Routine.Inferred:
		levels = f.Routine.Levels.On(t.device)
	case t.routines[f] != nil:
		levels = t.routines[f].levels
	}
	return levels | levels>>1 | levels>>2
}

func (t *target) traitsOf(code ir.Stmt) traits {
	var all traits
	addressed := ir.Addressed(code)
	ir.Each(code, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Atomic:
			all.observable = all.observable || s.Old != nil && s.New != nil
		case *ir.For:
			all.levels |= schedule(s).Levels
		case *ir.Decl:
			all.storage = all.storage || ir.HasArray(s.Var.Type) || addressed.Has(s.Var)
		case *ir.Call:
			if r := t.routines[s.Func]; r != nil {
				all = all.with(r.traits)
			} else {
				all.observable, all.storage = true, true
			}
			all.levels |= t.levelsOf(s.Func)
		}
	})
	return all
}

func (t *target) summary(f *ir.Func) *depend.Summary {
	r := t.routines[f]
	switch {
	case f.Stops():
		return depend.NoEffect(f)
	case r == nil:
		return nil
	case r.summarizing:
		return &depend.Summary{Obstacle: "that is recursive"}
	case r.summary == nil:
		r.summarizing = true
		r.summary = depend.Summarize(f, r.body, t.context(registersOf(r.body, func(*ir.Var) bool { return false })))
		r.summarizing = false
	}
	return r.summary
}

// calleeGlobals collects the globals that some code's callees use, on any device.
func calleeGlobals(code ir.Stmt) *ir.VarSet {
	globals := &ir.VarSet{}
	ir.Each(code, func(call *ir.Call) {
		if call.Func == nil {
			return
		}
		for _, facts := range device.Table {
			globals.Add(callee(call.Func, facts.Type).Globals...)
		}
	})
	return globals
}

// findGlobals lists the globals of each routine. They become its hidden parameters, so that it works
// on whichever copy its caller has.
func findGlobals(unit *ir.Unit) {
	own := map[*ir.Func][]*ir.Var{}
	for _, f := range unit.Funcs {
		for _, v := range freeVars(f.Body).List {
			if v.Storage == ir.Global || v.Value != "" {
				own[f] = append(own[f], v)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for i := range unit.Funcs {
			f := unit.Funcs[len(unit.Funcs)-1-i]
			globals := calleeGlobals(f.Body)
			if globals.Add(own[f]...); len(globals.List) > len(f.Globals) {
				f.Globals, changed = globals.List, true
			}
		}
	}
	var exported ir.VarSet
	for _, f := range unit.Funcs {
		if f.Public {
			exported.Add(f.Globals...)
		}
	}
	unit.Exported = exported.List
}
