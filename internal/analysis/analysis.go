// Package analysis decides what each variable of a region is, and how each loop may run.
//
// It works on a copy of each region and routine per device type, since device_type clauses can change
// every answer. The result is in the IR: a Plan on each loop, and the Params and implicit Items of each
// region. Every decision leaves a remark.
package analysis

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Analyze plans every region and routine of a unit for the given device types.
func Analyze(unit *ir.Unit, types []device.Type, log *diag.Log) {
	findGlobals(unit)
	routinesDiffer := slices.ContainsFunc(unit.Funcs, func(f *ir.Func) bool { return dependsOnDevice(f.Body, types) })
	var targets []*target
	changed := changedGlobals(unit)
	for i, t := range types {
		targets = append(targets, &target{device: t, log: log, changedByRoutines: changed})
		if i > 0 && !routinesDiffer {
			targets[i].routines = targets[0].routines
		} else {
			targets[i].planRoutines(unit, routinesDiffer)
		}
		for _, f := range unit.Funcs {
			if f.Bodies == nil {
				f.Bodies = map[device.Type]*ir.Block{}
			}
			f.Bodies[t] = targets[i].routines[f].body
		}
	}
	for _, host := range unit.Hosts {
		needed := neededByHost(host)
		ir.Each(host, func(c *ir.Compute) {
			r, variants := c.Region, targets[:1]
			if dependsOnDevice(r.Body, types) || slices.ContainsFunc(types, r.Launches.Names) || routinesDiffer && ir.Has[*ir.Call](r.Body) {
				variants = targets
			}
			planRegion(r, variants, needed[c])
			for _, t := range types[len(variants):] {
				r.Kernels[t] = r.Kernels[types[0]]
			}
		})
	}
}

// target is the analysis for one device type.
type target struct {
	device   device.Type
	log      *diag.Log
	routines map[*ir.Func]*routine
	// changedByRoutines holds the globals that some routine may write, on any device.
	changedByRoutines *ir.VarSet
}

func dependsOnDevice(body *ir.Block, types []device.Type) bool {
	depends := false
	ir.Each(body, func(loop *ir.For) {
		depends = depends || loop.Directive != nil && slices.ContainsFunc(types, loop.Directive.Schedules.Names)
	})
	ir.Each(body, func(call *ir.Call) {
		depends = depends || slices.ContainsFunc(types, func(t device.Type) bool { return callee(call.Func, t) != call.Func })
	})
	return depends
}

// callee applies a bind clause, which holds on every device but the host.
func callee(f *ir.Func, t device.Type) *ir.Func {
	if f == nil || f.Routine == nil || t == device.Host || f.Routine.Bind.On(t) == nil {
		return f
	}
	bound := f.Routine.Bind.On(t)
	if bound.Body == nil && bound.Type.Unprototyped {
		bound.Type = f.Type
	}
	return bound
}

// specialize copies a body, keeping only what applies to the target.
func (t *target) specialize(body *ir.Block) *ir.Block {
	body = ir.Clone(body)
	ir.Each(body, func(call *ir.Call) { call.Func = callee(call.Func, t.device) })
	ir.Each(body, func(loop *ir.For) {
		if d := loop.Directive; d != nil {
			s := d.Schedules.On(t.device)
			s.Tile = slices.Clone(s.Tile)
			d.Schedules = ir.PerDevice[ir.Schedule]{Default: s}
		}
	})
	return body
}

// schedule gives what a specialized loop's directive asks for.
func schedule(loop *ir.For) ir.Schedule {
	if loop.Directive == nil {
		return ir.Schedule{Collapse: 1}
	}
	return loop.Directive.Schedules.Default
}

// registersOf returns the test for variables that only assignments by name can change.
func registersOf(body ir.Stmt, inMemory func(*ir.Var) bool) func(*ir.Var) bool {
	addressed := ir.Addressed(body)
	return func(v *ir.Var) bool {
		return ir.IsScalar(v.Type) && v.Storage <= ir.Temporary && v.Quals&(ir.Volatile|ir.AtomicQual) == 0 && !addressed.Has(v) && !inMemory(v)
	}
}

func (t *target) context(inRegister func(*ir.Var) bool) depend.Context {
	return depend.Context{InRegister: inRegister, Summary: t.summary}
}
