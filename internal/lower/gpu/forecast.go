package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// An array whose size is known only at run time, and that has no scratch of its own, comes from its thread's stack.
// That is fixed once the kernel starts, so the launcher works out what it will need, by following each size back
// through calls and assignments:
//
//	do i = 1, n                    most = 0
//	  call smooth(count(i))        for i in 1..n: most = max(most, 8 * peek(&count(i)))
//	end do                         expect_stack(most)
//	subroutine smooth(m)
//	  real(8) :: work(m)
//
// The answer is a forecast, and may be wrong: it takes no notice of conditions, or of what the kernel stores. A thread
// still tests that its arrays fit. So the forecast need only be safe to compute, and a peek gives 0 for a wild address.

// mostCalls bounds the calls that are followed from one kernel.
const mostCalls = 2000

// A forecaster writes the launcher's code for one kernel.
type forecaster struct {
	*region
	kernel *kernel
	out    *ir.Block
	// path holds the functions from the kernel to the one being looked at, and calls counts those entered so far.
	path  []*function
	calls int
	// stores holds what gives a value to each variable of those functions. For a parameter, that is its argument.
	stores map[*ir.Var][]*ir.Assign
	// around gives the loop that each index belongs to, for the loops around the statement being looked at.
	around map[*ir.Var]*ir.For
	// isOpen remembers which functions have such arrays, themselves or in their callees.
	isOpen map[*function]bool
}

// expectStack appends to a kernel's launch what tells the runtime how much stack each thread is likely to need.
func (r *region) expectStack(k *kernel) {
	f := &forecaster{
		region: r, kernel: k, out: ir.NewBlock(),
		stores: map[*ir.Var][]*ir.Assign{}, around: map[*ir.Var]*ir.For{}, isOpen: map[*function]bool{},
	}
	if bytes := f.stackOf(k.function, make([]ir.Expr, len(k.Params))); !ir.IsConst(bytes, 0) {
		f.out.Add(lower.Call(prim.ExpectStack, ir.Use(r.host), bytes))
		k.launch.Add(f.out)
	}
}

func (f *forecaster) hasOpenStack(of *function) bool {
	if of == nil || of.Body == nil {
		return false
	} else if is, known := f.isOpen[of]; known {
		return is
	}
	f.isOpen[of] = false // for a recursive call
	f.isOpen[of] = anyStmt(of.Body, func(s ir.Stmt) bool {
		if call, isCall := s.(*ir.Call); isCall {
			return f.hasOpenStack(f.functions[call.Func])
		}
		decl, isDecl := s.(*ir.Decl)
		return isDecl && ir.IsRunTimeSized(decl.Var.Type)
	})
	return f.isOpen[of]
}

// stackOf gives the bytes that a function takes when it is called with some arguments.
func (f *forecaster) stackOf(of *function, args []ir.Expr) ir.Expr {
	if !f.hasOpenStack(of) || slices.Contains(f.path, of) || f.calls == mostCalls || len(args) != len(of.Params) {
		return zero
	}
	f.calls++
	f.path = append(f.path, of)
	own := ir.Declared(of.Body)
	for i, param := range of.Params {
		if ir.VarOf(args[i]) != param { // a value of the host's has one variable in all functions
			own.Add(param)
		}
	}
	for _, v := range own.List {
		f.stores[v] = []*ir.Assign{}
	}
	note := func(target, value ir.Expr) {
		if v := ir.VarOf(ir.Outermost(target)); value != nil && own.Has(v) {
			f.stores[v] = append(f.stores[v], &ir.Assign{Target: target, Value: value})
		}
	}
	for i, param := range of.Params {
		note(ir.Use(param), args[i])
	}
	ir.Each(of.Body, func(decl *ir.Decl) { note(ir.Use(decl.Var), decl.Init) })
	ir.Each(of.Body, func(store *ir.Assign) { note(store.Target, store.Value) })
	bytes := f.stackIn(of.Body)
	f.path = f.path[:len(f.path)-1]
	return bytes
}

// stackIn gives the bytes of a block's own arrays, and the most that one of its other statements takes.
func (f *forecaster) stackIn(b *ir.Block) ir.Expr {
	own := zero
	deepest := zero
	deepen := func(bytes ir.Expr) {
		if !ir.IsConst(bytes, 0) {
			deepest = f.out.Hold("stack", ir.Arith(ir.Max, deepest, bytes))
		}
	}
	for _, s := range b.Stmts {
		switch s := s.(type) {
		case *ir.Decl:
			if ir.IsRunTimeSized(s.Var.Type) {
				own = ir.Arith(ir.Add, own, f.mostBytes(s.Var))
			}
		case *ir.Call:
			deepen(f.stackOf(f.functions[s.Func], s.Args))
		case *ir.For:
			f.around[s.Var] = s
			deepen(f.stackIn(s.Body))
			delete(f.around, s.Var)
		default:
			for _, inner := range ir.Blocks(s) {
				deepen(f.stackIn(inner))
			}
		}
	}
	return ir.Arith(ir.Add, own, deepest)
}

// mostBytes gives the most that an array takes in any iteration, or 0 if that cannot be told.
func (f *forecaster) mostBytes(array *ir.Var) ir.Expr {
	const (
		padding = 16
		absurd  = 1 << 44 // what a size that is read too early may come to
	)
	t := &tracer{forecaster: f, numbers: map[*ir.For]*ir.Var{}}
	bytes := t.number(ir.Bytes(array.Type))
	if bytes == nil {
		return zero
	}
	most := ir.Use(f.out.Let("most", zero))
	body := ir.NewBlock()
	f.out.Add(body)
	for _, loop := range t.loops {
		body = loop.sample(body, t.peeks)
	}
	bytes = body.Hold("bytes", bytes)
	sane := body.When(ir.Compare(ir.Lt, bytes, ir.LongConst(absurd)))
	sane.Set(most, ir.Arith(ir.Max, most, ir.Arith(ir.Add, bytes, ir.LongConst(padding))))
	return most
}

// A sampledLoop is one on whose index a size depends.
type sampledLoop struct {
	// number counts its iterations from 0.
	number *ir.Var
	trips  ir.Expr
}

// sample appends a loop over all the iterations, or else over the first, the last and some between. It gives its body.
func (loop sampledLoop) sample(b *ir.Block, all bool) *ir.Block {
	const mostSamples = 256
	trips := b.Hold("trips", loop.trips)
	if all {
		each := b.Count("", zero, trips)
		each.Var = loop.number
		return each.Body
	}
	count := b.Hold("samples", ir.Arith(ir.Min, trips, ir.LongConst(mostSamples)))
	each := b.Count("sample", zero, count)
	gaps := ir.Arith(ir.Max, ir.Arith(ir.Sub, count, one), one)
	number := ir.Arith(ir.Div, ir.Arith(ir.Mul, ir.Use(each.Var), ir.Arith(ir.Sub, trips, one)), gaps)
	each.Body.Add(&ir.Decl{Var: loop.number, Init: number})
	return each.Body
}
