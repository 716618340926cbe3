// Package cpu lowers planned regions for the host's processor: gangs become parts that the runtime
// deals out to threads, and vector lanes become loops that the C compiler can turn into SIMD code.
package cpu

import (
	"fmt"

	"gangway/internal/device"
	"gangway/internal/ir"
)

var (
	contextType = &ir.Opaque{Name: "gw_context", InPrelude: true}
	wordsType   = &ir.Pointer{Elem: ir.LongLong, Quals: ir.Const}
	voidPointer = ir.PointerTo(ir.Void)
)

type lowering struct {
	program *ir.Program
	// context is the first parameter of every function.
	context  *ir.Var
	routines map[*ir.Block]*ir.Func
	// external holds, by symbol, the device versions of routines in other files.
	external map[string]*ir.Func
}

// Lower lowers an analysed unit.
func Lower(unit *ir.Unit) *ir.Program {
	l := &lowering{
		program:  &ir.Program{Unit: unit, Kernels: map[*ir.Kernel]*ir.Func{}, Footprints: map[*ir.Item]*ir.Func{}},
		context:  ir.NewTemp("context", &ir.Pointer{Elem: contextType, Quals: ir.Const}),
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

func newFunc(name string, result ir.Type, params ...*ir.Var) *ir.Func {
	f := &ir.Func{Name: name, Type: &ir.Signature{Result: result}, Params: params, Body: ir.NewBlock()}
	for _, param := range params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	return f
}

func nameOf(site *ir.Site) string {
	_, line := site.Pos.Line()
	return fmt.Sprintf("%s_%d", site.Function, line)
}

func (l *lowering) kernel(site *ir.Site, kernel *ir.Kernel, t device.Type) *ir.Func {
	args := ir.NewTemp("args", wordsType)
	f := newFunc(nameOf(site), ir.Void, l.context, args)
	f.Pos, f.Symbol = site.Pos, fmt.Sprintf("__gangway_kernel_%s_%d", l.program.Unit.ID, len(l.program.Kernels))
	l.lowerCalls(kernel.Body, t)
	l.lowerParallelism(f, kernel.Body)
	f.Body = bind(site.Region, args, kernel.Body)
	l.finish(f)
	l.program.Entries = append(l.program.Entries, f)
	return f
}

// bind declares those parameters of a region that code uses, from an array of words.
func bind(region *ir.Region, words *ir.Var, code *ir.Block) *ir.Block {
	bound, used, pointers := ir.NewBlock(), ir.Free(code), indirection{}
	for i, param := range region.Params {
		v, word := param.Var, ir.At(ir.Use(words), ir.Number(int64(i), ir.Int))
		switch {
		case !used.Has(v):
		case param.InMemory():
			pointer := pointers.add(v)
			bound.Add(&ir.Decl{Var: pointer, Init: ir.Cast(word, pointer.Type)})
		case param.Pointee:
			bound.Add(&ir.Decl{Var: v, Init: ir.Cast(word, v.Type)})
		default:
			bound.Add(&ir.Decl{Var: v, Init: ir.Deref(ir.Cast(word, ir.PointerTo(v.Type)))})
		}
	}
	pointers.apply(code)
	bound.Add(code.Stmts...)
	return bound
}

// footprint makes the function behind gw_item.infer.
func footprint(site *ir.Site, item *ir.Item) *ir.Func {
	words, result := ir.NewTemp("words", wordsType), ir.NewTemp("range", ir.PointerTo(ir.LongLong))
	f, code := newFunc(nameOf(site)+"_extent", ir.Void, words, result), ir.NewBlock()
	code.Set(ir.At(ir.Use(result), ir.LongConst(0)), ir.LongConst(0))
	code.Set(ir.At(ir.Use(result), ir.LongConst(1)), ir.LongConst(0))
	for _, span := range item.Footprint {
		code.When(span.When).Add(call("gw_widen", ir.Use(result), span.Low, span.High))
	}
	f.Body = bind(site.Region, words, code)
	return f
}

// finish applies the last steps to a function whose loops have been outlined.
func (l *lowering) finish(f *ir.Func) {
	lowerAtomics(f.Body)
	lowerLanes(f.Body)
	l.placeStorage(f)
	l.program.Funcs = append(l.program.Funcs, f)
}

func call(name string, args ...ir.Expr) *ir.Call {
	return &ir.Call{Func: ir.Prelude(name, ir.Void), Args: args}
}

// evaluate appends a call of the prelude, and returns its result.
func evaluate(b *ir.Block, result *ir.Var, name string, args ...ir.Expr) ir.Expr {
	b.Add(&ir.Call{Result: result, Func: ir.Prelude(name, result.Type), Args: args})
	return ir.Use(result)
}

// pure calls a function of the prelude that has no effects and gives a Long.
func pure(name string, args ...ir.Expr) ir.Expr {
	return &ir.Intrinsic{Name: name, Args: args, T: ir.Long}
}
