// Package plan decides how each loop may run: across gangs, as vector lanes, or in order. It leaves a Plan on the
// loop, in terms that suit any device, and a remark on every decision.
package plan

import (
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Unit plans every region and routine of a unit that package data has prepared.
func Unit(unit *ir.Unit, log *diag.Log) {
	devices := devicesOf(unit, log)
	shared := &memory{races: map[*ir.Block]*race{}, described: map[outcome]bool{}}
	for _, class := range unit.Classes {
		d := devices[class[0]]
		for _, f := range unit.Funcs {
			planRoutine(&planner{Survey: d.SurveyRoutine(f.Bodies[d.Type]), memory: shared}, d.LevelsOf(f))
		}
	}
	for _, site := range unit.Sites {
		if site.Region == nil {
			continue
		}
		for _, kernel := range site.Region.DistinctKernels() {
			v := newVariant(site.Region, kernel, devices)
			v.memory = shared
			v.awaitsLink = site.LinkSymbol != "" && !unit.IsLinked
			v.plan()
		}
	}
}

// devicesOf studies a unit's routines for each device type.
func devicesOf(unit *ir.Unit, log *diag.Log) map[device.Type]*loops.Device {
	effects := storage.New(unit)
	devices := map[device.Type]*loops.Device{}
	for _, class := range unit.Classes {
		d := loops.NewDevice(unit, class[0], effects, log).For(class, len(unit.Classes))
		for _, member := range class {
			devices[member] = d
		}
	}
	return devices
}

func newVariant(region *ir.Region, kernel *ir.Kernel, devices map[device.Type]*loops.Device) *variant {
	d := devices[kernel.Class[0]].For(kernel.Class, len(region.DistinctKernels()))
	return &variant{Device: d, Kernel: kernel, region: region, gangs: region.Launches.On(d.Type).Gangs}
}

// memory is what the planners of one unit have in common.
type memory struct {
	// races holds what has been found in the bodies of gang routines.
	races     map[*ir.Block]*race
	described map[outcome]bool
}

// planner gives a Plan to the loops of one region or routine.
type planner struct {
	*loops.Survey
	maxGangs ir.Expr
	// keepsOneThread is set where the user asks for one gang.
	keepsOneThread bool
	*memory

	// used collects the levels in use, and firstObstacle the reason for the first sequential loop.
	used          ir.Levels
	firstObstacle *obstacle
}

// planRoutine plans the loops of a routine that may use some levels.
func planRoutine(p *planner, allowed ir.Levels) {
	at := position{}
	if allowed&ir.Gang != 0 {
		at.maySpread = true
		at.FreeDims = 3
	}
	p.block(p.Body, at)
	p.keepNaNs(p.Body, nil)
}
