package cpu

import (
	"fmt"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
)

// RouteCalls makes a function of each kernel, and of each routine that a kernel or another file calls. Callees
// come ahead of their callers.
func RouteCalls(unit *ir.Unit, processor *target.Processor, log *diag.Log) *Lowering {
	l := &Lowering{
		Program: &ir.Program{
			Unit:       unit,
			Kernels:    map[*ir.Kernel]*ir.Func{},
			Builds:     map[*ir.Kernel]ir.Builds{},
			Footprints: map[*ir.Item]*ir.Func{},
			Reaches:    map[*ir.Item]*ir.Func{},
		},
		processor: processor,
		log:       log,
		storage:   storage.New(unit),
		context:   ir.NewTemp("context", &ir.Pointer{Elem: lower.ContextType, Quals: ir.Const}),
		bindings:  map[*ir.Func]*binding{},
		routines:  map[*ir.Block]*ir.Func{},
		spare:     map[*ir.Func]bool{},
		external:  map[string]*ir.Func{},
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
			if kernel := site.Region.Kernels[t]; l.Program.Kernels[kernel] == nil {
				l.lowerCalls(kernel.Body, t)
				l.addKernel(kernel, lower.NameOf(site), site.Pos, site.Region)
			}
		}
		for _, item := range site.Items {
			if item.Footprint != nil {
				l.Program.Footprints[item] = footprint(site, item)
			}
			if item.Reached != nil {
				l.Program.Reaches[item] = reached(site, item)
			}
		}
	}
	return l
}

// addKernel gives a kernel its function, whose words are the parameters of a region.
func (l *Lowering) addKernel(kernel *ir.Kernel, name string, pos diag.Pos, region *ir.Region) {
	f := lower.NewFunc(name, ir.Void, l.context, ir.NewTemp("args", lower.WordsType))
	f.Pos = pos
	f.Body = kernel.Body
	f.Symbol = fmt.Sprintf("__gangway_kernel_%s_%d", l.Program.Unit.ID, len(l.Program.Kernels))
	l.bindings[f] = &binding{region: region}
	l.Program.Funcs = append(l.Program.Funcs, f)
	l.Program.Entries = append(l.Program.Entries, f)
	l.Program.Kernels[kernel] = f
}
