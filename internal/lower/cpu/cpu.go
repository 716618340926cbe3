// Package cpu lowers planned regions for the host's processor: gangs become parts that the runtime
// deals out to threads, and vector lanes become loops that the C compiler can turn into SIMD code.
package cpu

import (
	"fmt"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

type lowering struct {
	program *ir.Program
	passes  lower.Passes
	log     *diag.Log
	// context is the first parameter of every function.
	context  *ir.Var
	routines map[*ir.Block]*ir.Func
	// external holds, by symbol, the device versions of routines in other files.
	external map[string]*ir.Func
}

// Lower lowers an analysed unit.
func Lower(unit *ir.Unit, passes lower.Passes, log *diag.Log) *ir.Program {
	l := &lowering{
		passes: passes, log: log,
		program:  &ir.Program{Unit: unit, Kernels: map[*ir.Kernel]*ir.Func{}, Footprints: map[*ir.Item]*ir.Func{}},
		context:  ir.NewTemp("context", &ir.Pointer{Elem: lower.ContextType, Quals: ir.Const}),
		routines: map[*ir.Block]*ir.Func{}, external: map[string]*ir.Func{},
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
		}
	}
	return l.program
}

func (l *lowering) kernel(site *ir.Site, kernel *ir.Kernel, t device.Type) *ir.Func {
	args := ir.NewTemp("args", lower.WordsType)
	f := lower.NewFunc(lower.NameOf(site), ir.Void, l.context, args)
	f.Pos, f.Symbol = site.Pos, fmt.Sprintf("__gangway_kernel_%s_%d", l.program.Unit.ID, len(l.program.Kernels))
	l.lowerCalls(kernel.Body, t)
	l.lowerParallelism(f, kernel.Body)
	f.Body = lower.Bind(site.Region, args, kernel.Body)
	l.finish(f)
	l.program.Entries = append(l.program.Entries, f)
	return f
}

// footprint makes the function behind gw_item.infer.
func footprint(site *ir.Site, item *ir.Item) *ir.Func {
	words, result := ir.NewTemp("words", lower.WordsType), ir.NewTemp("range", ir.PointerTo(ir.LongLong))
	f, code := lower.NewFunc(lower.NameOf(site)+"_extent", ir.Void, words, result), ir.NewBlock()
	code.Set(ir.At(ir.Use(result), ir.LongConst(0)), ir.LongConst(0))
	code.Set(ir.At(ir.Use(result), ir.LongConst(1)), ir.LongConst(0))
	for _, span := range item.Footprint {
		code.When(span.When).Add(lower.Call("gw_widen", ir.Use(result), span.Low, span.High))
	}
	f.Body = lower.Bind(site.Region, words, code)
	return f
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

func (l *lowering) remarkOn(loop *ir.For, text string) {
	if loop.Var.Storage == ir.Temporary {
		l.remark(loop.Pos, "loop: %s", text)
	} else {
		l.remark(loop.Pos, "loop '%s': %s", loop.Var.Name, text)
	}
}
