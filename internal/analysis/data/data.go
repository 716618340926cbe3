// Package data decides what each variable of a region is: a value that the host passes, memory that a clause maps,
// or a copy that each gang or iteration has. That fixes the words which host code hands to the runtime.
//
// The result is in the IR: the Params and implicit Items of each region, and for each class of device a copy of each
// region and routine, in which private variables are declarations. There are classes because device_type clauses can
// change every answer. No later pass looks at host code. Every decision leaves a remark.
package data

import (
	"slices"
	"sync"

	"gangway/internal/analysis/live"
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Decide works on every region and routine of a unit, for the given device types.
func Decide(unit *ir.Unit, types []device.Type, log *diag.Log) {
	checkBindings(unit, types, log)
	if log.Errors() > 0 {
		return
	}
	FindGlobals(unit)
	if passPrivates(unit, log) {
		FindGlobals(unit)
	}
	var bodies []*ir.Block
	for _, f := range unit.Funcs {
		bodies = append(bodies, f.Body)
		f.Bodies = map[device.Type]*ir.Block{}
	}
	unit.Classes = classesOf(types, bodies, nil)
	effects := storage.New(unit)
	devices := map[device.Type]*loops.Device{}
	for _, class := range unit.Classes {
		d := prepareRoutines(unit, class, effects, log)
		for _, member := range class {
			devices[member] = d
		}
	}
	entered := enteredBy(unit)
	for _, host := range unit.Hosts {
		needed := neededByHost(host)
		plainReads := sync.OnceValue(func() *live.Analysis { return plainReadsIn(host) })
		ir.Each(host, func(c *ir.Compute) {
			r := c.Region
			calls := ir.Has[*ir.Call](r.Body)
			classes := classesOf(types, []*ir.Block{r.Body}, func(a, b device.Type) bool {
				return r.Launches.Names(a) || r.Launches.Names(b) || calls && devices[a] != devices[b]
			})
			decideRegion(r, classes, devices, hostView{host, c, needed[c], plainReads, entered})
		})
	}
	describeCalls(unit)
}

// prepareRoutines gives each routine its body for one class of devices.
func prepareRoutines(unit *ir.Unit, class []device.Type, effects *storage.Analysis, log *diag.Log) *loops.Device {
	for _, f := range unit.Funcs {
		body := specialize(f.Body, class[0])
		privatize(body, log, func(*ir.Var) bool { return false })
		for _, member := range class {
			f.Bodies[member] = body
		}
	}
	d := loops.NewDevice(unit, class[0], effects, log).For(class, len(unit.Classes))
	for _, f := range unit.Funcs {
		body := f.Bodies[d.Type]
		allowed := d.LevelsOf(f)
		checkNesting(d, body, nesting{routine: f, allowed: allowed, gangDims: 3})
		reduction.ReplaceElements(body)
		newScratcher(d.SurveyRoutine(body)).separateScratch(body, enclosure{forGangs: allowed&ir.Gang != 0})
	}
	return d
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

// specialize copies a body, keeping only what applies to one device type.
func specialize(body *ir.Block, t device.Type) *ir.Block {
	body = ir.Clone(body)
	bindCalls(body, t)
	ir.Each(body, func(loop *ir.For) {
		if d := loop.Directive; d != nil {
			s := d.Schedules.On(t)
			s.Tile = slices.Clone(s.Tile)
			d.Schedules = ir.PerDevice[ir.Schedule]{Default: s}
		}
	})
	return body
}
