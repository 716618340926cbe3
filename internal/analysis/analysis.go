// Package analysis decides what each variable of a region is, and how each loop may run.
//
// It works on a copy of each region and routine per device type, since device_type clauses can change
// every answer. The result is in the IR: a Plan on each loop, and the Params and implicit Items of each
// region. Every decision leaves a remark.
package analysis

import (
	"slices"
	"sync"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Analyze plans every region and routine of a unit for the given device types.
func Analyze(unit *ir.Unit, types []device.Type, log *diag.Log) {
	findGlobals(unit)
	if passPrivates(unit, log) {
		findGlobals(unit)
	}
	var bodies []*ir.Block
	for _, f := range unit.Funcs {
		bodies = append(bodies, f.Body)
	}
	routineClasses := classesOf(types, bodies, nil)
	effects := storage.New(unit)
	routines := map[device.Type]map[*ir.Func]*routine{}
	for _, class := range routineClasses {
		t := &target{device: class[0], label: labelOf(class, routineClasses), log: log, storage: effects}
		t.planRoutines(unit)
		for _, member := range class {
			routines[member] = t.routines
			for _, f := range unit.Funcs {
				if f.Bodies == nil {
					f.Bodies = map[device.Type]*ir.Block{}
				}
				f.Bodies[member] = t.routines[f].body
			}
		}
	}
	for _, host := range unit.Hosts {
		needed := neededByHost(host)
		plainReads := sync.OnceValue(func() *liveness { return plainReadsIn(host) })
		ir.Each(host, func(c *ir.Compute) {
			r, calls := c.Region, ir.Has[*ir.Call](c.Region.Body)
			classes := classesOf(types, []*ir.Block{r.Body}, func(a, b device.Type) bool {
				sameRoutines := slices.ContainsFunc(routineClasses, func(class []device.Type) bool { return slices.Contains(class, a) && slices.Contains(class, b) })
				return r.Launches.Names(a) || r.Launches.Names(b) || calls && !sameRoutines
			})
			var targets []*target
			for _, class := range classes {
				targets = append(targets, &target{
					device: class[0], label: labelOf(class, classes), log: log, routines: routines[class[0]], storage: effects,
				})
			}
			planRegion(r, targets, hostView{host, c, needed[c], plainReads})
			for _, class := range classes {
				for _, member := range class[1:] {
					r.Kernels[member] = r.Kernels[class[0]]
				}
			}
		})
	}
	describeCalls(unit)
}

// target is the analysis for one device type.
type target struct {
	device device.Type
	// label starts each remark, when devices differ.
	label    string
	log      *diag.Log
	routines map[*ir.Func]*routine
	storage  *storage.Analysis
	// clashes holds the loops whose iterations meet in scratch of which they could not be given copies.
	clashes map[*ir.For]depend.Verdict
}

// classesOf groups the device types that need no separate analysis of some code. If differ is not nil,
// it knows of further differences.
func classesOf(types []device.Type, bodies []*ir.Block, differ func(a, b device.Type) bool) [][]device.Type {
	named, bound := map[device.Type]bool{}, map[*ir.Func]bool{}
	for _, body := range bodies {
		ir.Each(body, func(s ir.Stmt) {
			if loop, ok := s.(*ir.For); ok && loop.Directive != nil {
				for t := range loop.Directive.Schedules.Named {
					named[t] = true
				}
			} else if call, ok := s.(*ir.Call); ok && call.Func != nil && call.Func.Routine != nil {
				bound[call.Func] = true
			}
		})
	}
	var classes [][]device.Type
	for _, t := range types {
		i := slices.IndexFunc(classes, func(class []device.Type) bool {
			for f := range bound {
				if callee(f, t) != callee(f, class[0]) {
					return false
				}
			}
			return !named[t] && !named[class[0]] && (differ == nil || !differ(t, class[0]))
		})
		if i < 0 {
			i, classes = len(classes), append(classes, nil)
		}
		classes[i] = append(classes[i], t)
	}
	return classes
}

func labelOf(class []device.Type, all [][]device.Type) string {
	if len(all) == 1 {
		return ""
	}
	return "on " + device.List(class) + ": "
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
	return depend.Context{InRegister: inRegister, Summary: t.summary, TypesKeepApart: t.storage.TypesKeepApart()}
}
