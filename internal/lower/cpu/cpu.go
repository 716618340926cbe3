// Package cpu lowers planned regions for the host's processor: gangs become parts that the runtime
// deals out to threads, and loops are ordered, tiled and fused before package simd gives them vectors.
package cpu

import (
	"fmt"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

type lowering struct {
	program *ir.Program
	passes  lower.Passes
	log     *diag.Log
	storage *storage.Analysis
	// inMemory holds the variables that the current region works on in place.
	inMemory *ir.VarSet
	// context is the first parameter of every function.
	context  *ir.Var
	routines map[*ir.Block]*ir.Func
	// external holds, by symbol, the device versions of routines in other files.
	external map[string]*ir.Func
	callers  map[*ir.Func]int
}

// DropPacing removes the sync, flush and yield directives from the CPU's code, before it is checked or lowered.
func DropPacing(unit *ir.Unit) {
	for _, t := range device.CPUTypes() {
		for _, f := range unit.Funcs {
			lower.DropPacing(f.Bodies[t])
		}
		for _, site := range unit.Sites {
			if site.Region != nil {
				lower.DropPacing(site.Region.Kernels[t].Body)
			}
		}
	}
}

// Lower lowers an analysed unit.
func Lower(unit *ir.Unit, passes lower.Passes, log *diag.Log) *ir.Program {
	l := &lowering{
		passes: passes, log: log, storage: storage.New(unit), inMemory: &ir.VarSet{},
		program:  &ir.Program{Unit: unit, Kernels: map[*ir.Kernel]*ir.Func{}, Footprints: map[*ir.Item]*ir.Func{}, Reaches: map[*ir.Item]*ir.Func{}},
		context:  ir.NewTemp("context", &ir.Pointer{Elem: lower.ContextType, Quals: ir.Const}),
		routines: map[*ir.Block]*ir.Func{}, external: map[string]*ir.Func{}, callers: countCallers(unit),
	}
	for _, f := range unit.Funcs {
		if f.Public {
			l.export(f)
		}
	}
	for _, site := range unit.Sites {
		if site.Region == nil {
			continue
		}
		for _, t := range device.CPUTypes() {
			if kernel := site.Region.Kernels[t]; l.program.Kernels[kernel] == nil {
				l.program.Kernels[kernel] = l.kernel(site, kernel, t)
			}
		}
		for _, item := range site.Items {
			if item.Footprint != nil {
				l.program.Footprints[item] = footprint(site, item)
			}
			if item.Reached != nil {
				l.program.Reaches[item] = reached(site, item)
			}
		}
	}
	return l.program
}

func (l *lowering) kernel(site *ir.Site, kernel *ir.Kernel, t device.Type) *ir.Func {
	args := ir.NewTemp("args", lower.WordsType)
	f := lower.NewFunc(lower.NameOf(site), ir.Void, l.context, args)
	f.Pos = site.Pos
	l.lowerCalls(kernel.Body, t)
	ownIndices(kernel.Body)
	l.inMemory = &ir.VarSet{}
	for _, param := range site.Region.Params {
		if param.InMemory() {
			l.inMemory.Add(param.Var)
		}
	}
	l.fuseRegion(kernel.Body)
	hasPhases := l.passes.Has(lower.Crew) && mayForkAgain(kernel.Body)
	l.lowerParallelism(f, kernel.Body)
	f.Body = lower.Bind(site.Region, args, kernel.Body)
	if l.finish(f); hasPhases {
		l.remark(site.Pos, "the threads stay together from one loop to the next")
		entry := lower.NewFunc(f.Name+"_phases", ir.Void, l.context, args)
		entry.Body.Add(lower.Call("gw_phases", ir.Use(l.context), ir.Use(args), &ir.FuncAddress{Func: f}))
		entry.Pos, f.Outlined = f.Pos, true
		f, l.program.Funcs = entry, append(l.program.Funcs, entry)
	}
	f.Symbol = fmt.Sprintf("__gangway_kernel_%s_%d", l.program.Unit.ID, len(l.program.Kernels))
	l.program.Entries = append(l.program.Entries, f)
	return f
}

// mayForkAgain reports whether code has several spread loops, or one within another loop.
func mayForkAgain(code *ir.Block) bool {
	var count func(s ir.Stmt) int
	count = func(s ir.Stmt) (forks int) {
		loop, isCounted := s.(*ir.For)
		if isCounted && loop.Plan != nil && loop.Plan.Spread {
			return 1
		}
		for _, block := range ir.Blocks(s) {
			own := 0
			for _, inner := range block.Stmts {
				own += count(inner)
			}
			forks = max(forks, own)
		}
		if _, repeats := s.(*ir.While); repeats || isCounted {
			forks *= 2
		}
		return min(forks, 2)
	}
	return count(code) > 1
}

// finish applies the last steps to a function whose loops have been outlined.
func (l *lowering) finish(f *ir.Func) {
	l.vectorize(f.Body)
	lowerAtomics(f.Body)
	lowerLanes(f.Body)
	l.placeStorage(f)
	l.program.Funcs = append(l.program.Funcs, f)
}

func (l *lowering) remark(pos diag.Pos, format string, args ...any) {
	if pos.Source != nil {
		l.log.Remarkf(pos, "on the CPU: %s", fmt.Sprintf(format, args...))
	}
}

func (l *lowering) remarkOn(loop *ir.For, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if loop.Var.Storage == ir.Temporary {
		l.remark(loop.Pos, "loop: %s", text)
	} else {
		l.remark(loop.Pos, "loop '%s': %s", loop.Var.Name, text)
	}
}
