package gpu

import (
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// reportExcesses warns of the constant sizes that a device named on the command line does not have. The
// runtime cuts each launch down to what its device has, and the results are the same.
func (l *lowering) reportExcesses() {
	for _, model := range l.targets.Named {
		for _, site := range l.unit.Sites {
			if site.Region == nil || site.Region.Kernels[model.Type] == nil {
				continue
			}
			l.checkSizes(site.Pos, model, constantSizes(site.Region.Launches.On(model.Type)))
			ir.Each(site.Region.Kernels[model.Type].Body, func(loop *ir.For) {
				l.checkSizes(loop.Pos, model, asked(loop))
			})
		}
	}
}

// constantSizes gives those that a construct's clauses ask for, with 0 for each that is no constant.
func constantSizes(launch ir.Launch) ir.Schedule {
	sizes := ir.Schedule{Gangs: 1}
	for _, count := range launch.Gangs {
		value, _ := count.KnownValue()
		sizes.Gangs *= value
	}
	sizes.Workers, _ = launch.Workers.KnownValue()
	sizes.Lanes, _ = launch.VectorLength.KnownValue()
	return sizes
}

func (l *lowering) checkSizes(pos diag.Pos, model device.Model, sizes ir.Schedule) {
	check := func(what string, size int64, most int) {
		if size > int64(most) {
			l.log.Warnf(pos, "the %s is %d, but on %s a launch has at most %d", what, size, model.Name, most)
		}
	}
	check("number of gangs", sizes.Gangs, model.Gangs)
	check("number of workers", sizes.Workers, model.Workers)
	check("vector length", sizes.Lanes, model.Lanes)
}
