// Package cpu lowers planned regions for the host's processor, in small passes whose order is in package translate.
//
// Regions and routines become functions. Each loop that fans out is then a fork: passes choose its tiles and weigh its
// work, cut it into parts for the threads, and outline those. Package simd gives the loops vectors, and the last
// passes spell out atomic operations and storage.
package cpu

import (
	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
)

// Lowering is a unit on its way to the CPU. RouteCalls starts it, and each exported method is one pass.
type Lowering struct {
	Program *ir.Program
	// bindings holds the functions that do not yet get their variables from their parameters.
	bindings map[*ir.Func]*binding
	// forks lists the loops that fan out across the threads, from FindForks until Outline.
	forks     []*fork
	processor *target.Processor
	log       *diag.Log
	storage   *storage.Analysis
	// context is the first parameter of every function.
	context  *ir.Var
	routines map[*ir.Block]*ir.Func
	// external holds, by symbol, the device versions of routines in other files.
	external map[string]*ir.Func
	// twins gives, for some functions, the version that has the widest vectors.
	twins map[*ir.Func]*ir.Func
	// spare holds the outlined loops that run only when a sweep cannot. Remarks tell of the sweep instead.
	spare map[*ir.Func]bool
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

func (l *Lowering) remark(pos diag.Pos, format string, args ...any) {
	l.log.RemarkOn(diag.OnCPU, pos, format, args...)
}

func (l *Lowering) remarkOn(loop *ir.For, format string, args ...any) {
	if loop.Plan != nil && loop.Plan.IsSpare {
		return
	}
	l.log.Remark(loop.Pos, loop.Finding(diag.LoopCode, format, args...).On(diag.OnCPU))
}

// dependenceContext tells a scan which variables of some code only assignments by name can change.
func (l *Lowering) dependenceContext(code *ir.Block, inMemory *ir.VarSet) depend.Context {
	addressed := ir.Addressed(code)
	return depend.Context{
		InRegister: func(v *ir.Var) bool {
			isPlain := ir.IsScalar(v.Type) && v.Storage != ir.Static && v.Quals&(ir.Volatile|ir.AtomicQual) == 0
			return isPlain && !addressed.Has(v) && !inMemory.Has(v)
		},
		Summary:        func(*ir.Func) *depend.Summary { return nil },
		TypesKeepApart: l.storage.TypesKeepApart(),
	}
}
