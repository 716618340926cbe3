package loops

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/device"
	"gangway/internal/ir"
)

// routine is a function with a body, specialized for a device.
type routine struct {
	body        *ir.Block
	summary     *depend.Summary
	summarizing bool
	Traits
}

// Traits are what some code does, itself or through its callees.
type Traits struct {
	// Observable is set when running it twice could be told from running it once, by an atomic
	// operation or a function that we cannot see.
	Observable bool
	// Levels are those of its loops, and those that its callees declare.
	Levels ir.Levels
	// Storage is set when it has variables in memory, which vector lanes would share.
	Storage bool
}

func (a Traits) with(b Traits) Traits {
	return Traits{a.Observable || b.Observable, a.Levels | b.Levels, a.Storage || b.Storage}
}

// RoutineLevels gives LevelsOf for one device type, without the rest of a Device's study.
func RoutineLevels(unit *ir.Unit, t device.Type) func(*ir.Func) ir.Levels {
	d := &Device{Type: t}
	d.findTraits(unit)
	return d.LevelsOf
}

func (d *Device) studyRoutines(unit *ir.Unit) {
	d.findTraits(unit)
	for _, f := range unit.Funcs {
		d.summary(f) // now, before any body is rewritten
	}
}

func (d *Device) findTraits(unit *ir.Unit) {
	d.routines = map[*ir.Func]*routine{}
	for _, f := range unit.Funcs {
		d.routines[f] = &routine{body: f.Bodies[d.Type]}
	}
	for changed := true; changed; {
		changed = false
		for _, f := range slices.Backward(unit.Funcs) {
			r := d.routines[f]
			if now := d.TraitsOf(r.body); now != r.Traits {
				r.Traits = now
				changed = true
			}
		}
	}
}

// LevelsOf gives the levels of parallelism that a call of f may use.
func (d *Device) LevelsOf(f *ir.Func) ir.Levels {
	var levels ir.Levels
	switch {
	case f == nil:
	case f.Routine != nil && !f.Routine.Inferred:
		levels = f.Routine.Levels.On(d.Type)
	case d.routines[f] != nil:
		levels = d.routines[f].Levels
	}
	return levels | levels>>1 | levels>>2
}

// TraitsOf finds what some code does.
func (d *Device) TraitsOf(code ir.Stmt) Traits {
	var all Traits
	addressed := ir.Addressed(code)
	ir.Each(code, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Atomic:
			all.Observable = all.Observable || s.Old != nil && s.New != nil
		case *ir.For:
			all.Levels |= s.Asked().Levels
		case *ir.Decl:
			all.Storage = all.Storage || ir.HasArray(s.Var.Type) || addressed.Has(s.Var)
		case *ir.Call:
			if r := d.routines[s.Func]; r != nil {
				all = all.with(r.Traits)
			} else {
				all.Observable, all.Storage = true, true
			}
			all.Levels |= d.LevelsOf(s.Func)
		}
	})
	return all
}

func (d *Device) summary(f *ir.Func) *depend.Summary {
	r := d.routines[f]
	switch {
	case f.Stops():
		return depend.NoEffect(f)
	case r == nil:
		return nil
	case r.summarizing:
		return &depend.Summary{Obstacle: "that is recursive"}
	case r.summary == nil:
		r.summarizing = true
		r.summary = depend.Summarize(f, r.body, d.ContextFor(RegistersOf(r.body, func(*ir.Var) bool { return false })))
		r.summarizing = false
	}
	return r.summary
}
