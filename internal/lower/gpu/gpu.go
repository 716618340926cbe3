// Package gpu lowers planned regions for GPUs: gangs become blocks, and workers and lanes the
// dimensions of a block.
//
// A region becomes a launcher on the host and a kernel per phase. That much is the same on every
// platform. Only the last step, which places data and checks what a platform cannot do, runs for each.
package gpu

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

var (
	contextType = &ir.Opaque{Name: "gw_place", InPrelude: true}
	zero, one   = ir.LongConst(0), ir.LongConst(1)
)

type lowering struct {
	unit    *ir.Unit
	log     *diag.Log
	targets device.Targets
	storage *storage.Analysis
	// context is the first parameter of every device function, and host that of every launcher.
	context, host *ir.Var
	functions     map[*ir.Func]*function
	routines      map[routineKey]*function
	imports       map[string]*function
	library       map[string]*ir.Func
	statics       map[*ir.Var]*ir.StaticInit
	initializers  map[*ir.Var]*function
	// inferred holds the levels of the routines that name none.
	inferred map[*ir.Block]ir.Levels
	failures map[*function]failure
	kernels  []*kernel
	exports  []*export
}

// function is device code, lowered as far as all platforms agree.
type function struct {
	*ir.Func
	// owners gives the team that has one copy of each variable in memory; a thread, by default.
	owners map[*ir.Var]level
	shared ir.VarSet
	// received holds the variables of a kernel that are the same for all its gangs.
	received ir.VarSet
	// strides holds the indices of the loops in which each part takes every n-th iteration.
	strides ir.VarSet
	// usesWorkers is set when it, or a callee, gives workers iterations that their lanes then share.
	usesWorkers bool
	isKernel    bool
	// at is the level of the teams that call a routine.
	at       level
	surveyed *survey
}

// Lower lowers an analysed unit, and leaves the unit as it was.
func Lower(unit *ir.Unit, targets device.Targets, log *diag.Log) *ir.Offloads {
	l := &lowering{
		unit: unit, log: log, targets: targets, storage: storage.New(unit),
		context:   ir.NewTemp("context", contextType),
		host:      ir.NewTemp("context", &ir.Pointer{Elem: lower.ContextType, Quals: ir.Const}),
		functions: map[*ir.Func]*function{}, routines: map[routineKey]*function{}, imports: map[string]*function{},
		library: map[string]*ir.Func{}, statics: map[*ir.Var]*ir.StaticInit{}, initializers: map[*ir.Var]*function{},
		inferred: map[*ir.Block]ir.Levels{}, failures: map[*function]failure{},
	}
	for _, static := range unit.Statics {
		l.statics[static.Var] = static
	}
	offloads := &ir.Offloads{Targets: targets, Launchers: map[*ir.Kernel]*ir.Launcher{}}
	for _, f := range unit.Funcs {
		if f.Public {
			l.export(f)
		}
	}
	for _, site := range unit.Sites {
		for _, t := range targets.Types() {
			if site.Region != nil && offloads.Launchers[site.Region.Kernels[t]] == nil {
				offloads.Launchers[site.Region.Kernels[t]] = l.launcher(site, t)
			}
		}
	}
	for _, platform := range targets.Platforms {
		offloads.Programs = append(offloads.Programs, l.program(platform))
	}
	l.reportRefusals(offloads)
	l.reportExcesses()
	return offloads
}

func (l *lowering) newFunction(f *ir.Func) *function {
	l.functions[f] = &function{Func: f, owners: map[*ir.Var]level{}}
	return l.functions[f]
}

// devicesWhere gives the types for which `same` holds, for the remarks on code that they have in common.
func (l *lowering) devicesWhere(same func(device.Type) bool) diag.Devices {
	all := l.targets.Types()
	types := slices.DeleteFunc(slices.Clone(all), func(t device.Type) bool { return !same(t) })
	if len(types) < len(all) {
		return diag.On(types)
	}
	return diag.OnGPUs
}

func intConst(value int) ir.Expr { return ir.Number(int64(value), ir.Int) }
