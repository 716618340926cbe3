package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// platform takes the last step for one platform.
type platform struct {
	*lowering
	device.Platform
	out       *ir.GPUProgram
	placed    map[*function]*placed
	instances map[instanceKey]*ir.Func
	// fields has the static variables that the code uses, which kept lists in order.
	fields map[*ir.Var]*ir.Field
	kept   []*ir.Var
}

type instanceKey struct {
	f      *function
	spaces string
}

func (l *lowering) program(on device.Platform) *ir.GPUProgram {
	p := &platform{
		lowering: l, Platform: on, placed: map[*function]*placed{},
		instances: map[instanceKey]*ir.Func{}, fields: map[*ir.Var]*ir.Field{},
		out: &ir.GPUProgram{Platform: on, Refusals: map[*ir.Kernel]*ir.Refusal{}},
	}
	for _, k := range l.kernels {
		if k.serves(on) && p.out.Refusals[k.planned] == nil {
			p.out.Refusals[k.planned] = p.refusal(k.function)
		}
	}
	for _, k := range l.kernels {
		described := ir.GPUKernel{Schedule: k.team.used.String(), Layout: k.layout, Reduces: k.reduces}
		if k.serves(on) && p.out.Refusals[k.planned] == nil {
			described.Func = p.instance(k.function, nil)
			described.Needs = p.needs(k.function)
		}
		p.out.Kernels = append(p.out.Kernels, described)
	}
	var shared []*ir.Func
	for _, e := range l.exports {
		if e.platform == on {
			shared = append(shared, p.addExport(e)...)
		}
	}
	if p.kept != nil {
		p.out.Initializer = p.instance(p.initializer(), nil)
		shared = append(shared, p.out.Initializer)
	}
	p.separateRoutines(shared)
	return p.out
}

func (k *kernel) serves(on device.Platform) bool {
	return slices.ContainsFunc(on.Types(), func(t device.Type) bool { return k.site.Region.Kernels[t] == k.planned })
}

func (p *platform) addExport(e *export) (entry []*ir.Func) {
	described := ir.Export{Symbol: e.Symbol, Refusal: p.refusal(e.function)}
	if described.Refusal == nil {
		entry = []*ir.Func{p.instance(e.function, nil)}
		described.Needs = p.needs(e.function)
	}
	for _, v := range e.source.Globals {
		described.Globals = append(described.Globals, slices.Index(p.unit.Exported, v))
	}
	p.out.Exports = append(p.out.Exports, described)
	return entry
}

// separateRoutines moves to Routines the functions that some roots reach.
func (p *platform) separateRoutines(roots []*ir.Func) {
	reached := map[*ir.Func]bool{}
	var visit func(*ir.Func)
	visit = func(f *ir.Func) {
		if f.Body != nil && !reached[f] {
			reached[f] = true
			ir.Each(f.Body, func(call *ir.Call) { visit(call.Func) })
		}
	}
	for _, f := range roots {
		visit(f)
	}
	p.out.Funcs = slices.DeleteFunc(p.out.Funcs, func(f *ir.Func) bool {
		if reached[f] {
			p.out.Routines = append(p.out.Routines, f)
		}
		return reached[f]
	})
}

// instance gives the final form of a function whose classes of pointers lead into the given spaces.
func (p *platform) instance(f *function, spaces map[*class]ir.Space) *ir.Func {
	if f.Body == nil {
		if !slices.Contains(p.out.Imports, f.Func) {
			p.out.Imports = append(p.out.Imports, f.Func)
		}
		return f.Func
	}
	placed := p.place(f)
	key := instanceKey{f, placed.signature(spaces)}
	if p.instances[key] != nil {
		return p.instances[key]
	}
	final := *f.Func
	final.Body = placed.body
	final.Memory = placed.memory(spaces)
	if placed.isGeneric() {
		final.Body = ir.CloneSharing(placed.body)
	}
	if p.takesArgumentInMemory(f) {
		readArgumentFromMemory(&final)
	}
	p.instances[key] = &final
	ir.Each(final.Body, func(call *ir.Call) {
		if callee := p.functions[call.Func]; callee != nil {
			call.Func = p.instance(callee, p.spacesFor(callee, call, final.Memory))
		}
	})
	p.out.Funcs = append(p.out.Funcs, &final)
	return &final
}

// needs sums up what some code needs of the runtime.
func (p *platform) needs(root *function) ir.Needs {
	r := p.reachOf(root)
	needs := ir.Needs{Recurses: r.recursive != nil, MayFail: p.failureOf(root) == mayFail}
	needs.ArgumentInMemory = p.takesArgumentInMemory(root)
	for _, f := range r.functions {
		if f.Body == nil {
			needs.Imports = append(needs.Imports, slices.Index(p.out.Imports, f.Func))
			needs.SlotBytes = largestSlot
			continue
		}
		placed := p.place(f)
		needs.Stack += placed.stack
		needs.OpenStack = needs.OpenStack || placed.openStack || needs.Recurses && placed.stack > 0
		needs.Table = needs.Table || f.Public && len(p.unit.Exported) > 0 || p.survey(f).statics != nil
		needs.OneBlock = p.needsOneGang(f) || needs.OneBlock
		needs.Lock = needs.Lock || calls(placed.body, prim.TryLock)
		needs.Heap = needs.Heap || calls(f.Body, prim.HeapTake, prim.HeapRoom)
		needs.Log = needs.Log || needs.OpenStack || calls(f.Body, prim.LogOpen)
		ir.Each(placed.body, func(call *ir.Call) {
			if calls(call, prim.WorkerReduce, prim.GangReduce) {
				needs.SlotBytes = max(needs.SlotBytes, (ir.SizeOf(call.Args[1].Type())+7)&^7)
			}
		})
	}
	// A block that one gang has freed might still be in its cache when another takes it.
	needs.OneBlock = needs.OneBlock || needs.Heap && p.Can().SeparateAtomics
	return needs
}

// largestSlot is the size of the largest thing that a team reduces: a complex number and an iteration.
const largestSlot = 24

// calls reports whether code calls any of the given primitives.
func calls(code ir.Stmt, ids ...prim.ID) bool {
	return anyStmt(code, func(s ir.Stmt) bool { return slices.Contains(ids, ir.PrimitiveOf(s)) })
}
