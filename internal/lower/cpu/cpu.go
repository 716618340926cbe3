// Package cpu lowers planned regions for the host's processor: gangs become parts that the runtime
// deals out to threads, and loops are ordered, tiled and fused before package simd gives them vectors.
package cpu

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// lowering is the name by which the files that are about to leave this package know a Lowering.
type lowering = Lowering

// Lowering is a unit on its way to the CPU. RouteCalls starts it, and each exported method is one pass.
type Lowering struct {
	Program *ir.Program
	// bindings holds the functions that do not yet get their variables from their parameters.
	bindings map[*ir.Func]*binding
	passes   lower.Passes
	log      *diag.Log
	storage  *storage.Analysis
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

// binding is the variables that a function still uses by name. They are easier to reason about like that, so
// only Outline makes the function fetch them.
type binding struct {
	// A kernel has the parameters of its region, and a routine its globals.
	region  *ir.Region
	kernel  *ir.Kernel
	globals []*ir.Var
	// pointers holds the parameters through which a routine reaches its globals.
	pointers lower.Indirection
	// keepsTeam is set when the threads stay together from one loop of the kernel to the next.
	keepsTeam bool
}

// Unbound gives the variables that a function may use, for now, although they are not its parameters.
func (l *Lowering) Unbound(f *ir.Func) *ir.VarSet {
	unbound := &ir.VarSet{}
	b := l.bindings[f]
	if b == nil {
		return unbound
	}
	unbound.Add(b.globals...)
	if b.region != nil {
		for _, param := range b.region.Params {
			unbound.Add(param.Var)
		}
	}
	return unbound
}

// inMemoryIn gives the variables that a function works on in place, as other code may too.
func (l *Lowering) inMemoryIn(f *ir.Func) *ir.VarSet {
	inMemory := &ir.VarSet{}
	if b := l.bindings[f]; b != nil && b.region != nil {
		for _, param := range b.region.Params {
			if param.InMemory() {
				inMemory.Add(param.Var)
			}
		}
	}
	return inMemory
}

// Inline puts the bodies of routines in place of their calls in independent loops.
func Inline(unit *ir.Unit, log *diag.Log) {
	l := &Lowering{log: log, callers: countCallers(unit)}
	done := map[*ir.Block]*ir.Block{}
	for _, t := range device.CPUTypes() {
		for _, site := range unit.Sites {
			if site.Region != nil && done[site.Region.Kernels[t].Body] == nil {
				body := site.Region.Kernels[t].Body
				done[body] = body
				l.inline(body, t)
			}
		}
		for _, f := range unit.Funcs {
			if body := f.Bodies[t]; done[body] == nil {
				done[body] = ir.Clone(body) // the original may yet be inlined
				l.inline(done[body], t)
			}
		}
	}
	for _, t := range device.CPUTypes() {
		for _, f := range unit.Funcs {
			f.Bodies[t] = done[f.Bodies[t]]
		}
	}
}

// RouteCalls makes a function of each kernel, and of each routine that a kernel or another file calls. Callees
// come ahead of their callers.
func RouteCalls(unit *ir.Unit, passes lower.Passes, log *diag.Log) *Lowering {
	l := &Lowering{
		Program: &ir.Program{
			Unit:       unit,
			Kernels:    map[*ir.Kernel]*ir.Func{},
			Footprints: map[*ir.Item]*ir.Func{},
			Reaches:    map[*ir.Item]*ir.Func{},
		},
		passes:   passes,
		log:      log,
		storage:  storage.New(unit),
		context:  ir.NewTemp("context", &ir.Pointer{Elem: lower.ContextType, Quals: ir.Const}),
		bindings: map[*ir.Func]*binding{},
		routines: map[*ir.Block]*ir.Func{},
		external: map[string]*ir.Func{},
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
				l.Program.Kernels[kernel] = l.kernel(site, kernel, t)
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

func (l *Lowering) kernel(site *ir.Site, kernel *ir.Kernel, t device.Type) *ir.Func {
	f := lower.NewFunc(lower.NameOf(site), ir.Void, l.context, ir.NewTemp("args", lower.WordsType))
	f.Pos = site.Pos
	f.Body = kernel.Body
	f.Symbol = fmt.Sprintf("__gangway_kernel_%s_%d", l.Program.Unit.ID, len(l.Program.Kernels))
	l.lowerCalls(f.Body, t)
	l.bindings[f] = &binding{region: site.Region, kernel: kernel}
	l.Program.Funcs = append(l.Program.Funcs, f)
	l.Program.Entries = append(l.Program.Entries, f)
	return f
}

// eachKernel calls visit with the functions that stand for regions.
func (l *Lowering) eachKernel(visit func(*ir.Func, *binding)) {
	for _, f := range l.Program.Funcs {
		if b := l.bindings[f]; b != nil && b.region != nil {
			visit(f, b)
		}
	}
}

// OwnIndices gives the loops of spread nests indices of their own.
func (l *Lowering) OwnIndices() {
	l.eachKernel(func(f *ir.Func, _ *binding) { ownIndices(f.Body) })
}

// Fuse makes one nest of neighbouring nests that share an array.
func (l *Lowering) Fuse() {
	l.eachKernel(func(f *ir.Func, _ *binding) { l.fuse(f.Body, l.dependenceContext(f.Body, l.inMemoryIn(f))) })
}

// KeepTeams keeps the threads together in the kernels that fan out more than once.
func (l *Lowering) KeepTeams() {
	l.eachKernel(func(f *ir.Func, b *binding) {
		if mayForkAgain(f.Body) {
			b.keepsTeam = true
			l.remark(f.Pos, "the threads stay together from one loop to the next")
		}
	})
}

// Outline moves the loops that fan out into functions that threads can run.
func (l *Lowering) Outline() {
	sources := l.Program.Funcs
	l.Program.Funcs = nil
	for _, f := range sources {
		b := l.bindings[f]
		l.inMemory = l.inMemoryIn(f)
		l.lowerParallelism(f, f.Body)
		l.Program.Funcs = append(l.Program.Funcs, f)
		switch {
		case b == nil:
		case b.region == nil:
			b.pointers.Apply(f.Body)
		default:
			f.Body = lower.Bind(b.region, f.Params[1], f.Body)
		}
		if b != nil && b.keepsTeam {
			entry := lower.NewFunc(f.Name+"_phases", ir.Void, f.Params...)
			entry.Body.Add(lower.Call("gw_phases", ir.Use(l.context), ir.Use(f.Params[1]), &ir.FuncAddress{Func: f}))
			entry.Pos, entry.Symbol, f.Outlined, f.Symbol = f.Pos, f.Symbol, true, ""
			l.Program.Funcs = append(l.Program.Funcs, entry)
			l.Program.Entries[slices.Index(l.Program.Entries, f)] = entry
			l.Program.Kernels[b.kernel] = entry
		}
	}
	l.bindings = nil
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

// LowerAtomics turns atomic statements into the processor's own operations.
func (l *Lowering) LowerAtomics() {
	for _, f := range l.Program.Funcs {
		lowerAtomics(f.Body)
	}
}

// MarkLanes prepares the loops that have no vectors yet for the C compiler's.
func (l *Lowering) MarkLanes() {
	for _, f := range l.Program.Funcs {
		lowerLanes(f.Body)
	}
}

// PlaceStorage moves large variables off the stack.
func (l *Lowering) PlaceStorage() {
	for _, f := range l.Program.Funcs {
		l.placeStorage(f)
	}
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
