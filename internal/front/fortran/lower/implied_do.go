package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// An implied do that cannot be spelt out becomes loops that fill a temporary. Where each iteration gives as many
// elements as the others, it knows its place, and so the loop may be parallel:
//
//	[((i*j, i = 1, m), j = 1, n)]    becomes    for j in 0..n: for i in 0..m: items[j*m + i] = (i + 1)*(j + 1)
//
// Otherwise one loop counts the elements, and a second stores them in order.

// impliedDo gives the elements of an implied do. They have the constructor's type, or if that is nil, the first one's.
func (ex *expressions) impliedDo(loop *syntax.ImpliedDo, spec *syntax.TypeSpec) *sema.Value {
	var t sema.DataType
	if spec != nil {
		t = ex.Types.Resolve(spec)
	} else {
		ex.hostVars.Aside(func() { t = ex.typeOfItem(loop) })
	}
	whole := ex.code.Temporary("items", t, []sema.Dimension{{Extent: ex.countItems([]syntax.Expr{loop})}})
	ex.storeItems([]syntax.Expr{loop}, whole, arith.Zero)
	return &sema.Value{DataType: t, Dims: sema.ShapeOf(whole.Dims), At: whole.At}
}

// withIndex runs a rule in which the variable of an implied do has a value, given as a Long.
func (ex *expressions) withIndex(loop *syntax.ImpliedDo, value ir.Expr, rule func()) {
	t := ex.Types.IndexTypeOf(loop.Var)
	ex.Names.In(ex.Names.Scope, func() {
		ex.Names.Bind()[loop.Var.Name] = sema.Meaning{Value: sema.Scalar(t, ir.Cast(value, ex.Types.IRType(t)))}
		rule()
	})
}

func anyIndex() ir.Expr { return ir.Use(ir.NewTemp("k", ir.Long)) }

func (ex *expressions) typeOfItem(item syntax.Expr) (t sema.DataType) {
	loop, isLoop := item.(*syntax.ImpliedDo)
	if !isLoop {
		return ex.expr(item).DataType
	}
	ex.withIndex(loop, anyIndex(), func() { t = ex.typeOfItem(loop.Items[0]) })
	return t
}

// eachIteration emits the loop of an implied do. The rule gets the iteration's number, from 0.
func (ex *expressions) eachIteration(loop *syntax.ImpliedDo, rule func(k ir.Expr)) {
	start, step, trips := ex.triplet(loop.Start, loop.End, loop.Step)
	ex.code.Each([]sema.Dimension{{Extent: trips}}, func(k []ir.Expr) {
		ex.withIndex(loop, arith.Plus(start, arith.Times(k[0], step)), func() { rule(k[0]) })
	})
}

// evenCount gives how many elements each iteration of an implied do has, or nil unless that is plainly the same.
func (ex *expressions) evenCount(loop *syntax.ImpliedDo) (count ir.Expr) {
	index := anyIndex()
	code := ex.code.Capture(func() { ex.withIndex(loop, index, func() { count = ex.countItems(loop.Items) }) })
	if code.Stmts != nil || ir.Mentions(count, ir.VarOf(index)) {
		return nil
	}
	return count
}

func (ex *expressions) countItems(items []syntax.Expr) ir.Expr {
	total := arith.Zero
	for _, item := range items {
		loop, isLoop := item.(*syntax.ImpliedDo)
		if !isLoop {
			total = arith.Plus(total, ex.sizeOfItem(item))
		} else if each := ex.evenCount(loop); each != nil {
			_, _, trips := ex.triplet(loop.Start, loop.End, loop.Step)
			total = arith.Plus(total, arith.Times(trips, each))
		} else {
			count := ex.code.Accumulator("count", total)
			ex.eachIteration(loop, func(ir.Expr) { ex.code.Set(count, arith.Plus(count, ex.countItems(loop.Items))) })
			total = count
		}
	}
	return total
}

// sizeOfItem keeps the item's statements only if its size needs them. They run again when it is stored.
func (ex *expressions) sizeOfItem(item syntax.Expr) (size ir.Expr) {
	code := ex.code.Capture(func() { size = ex.code.Size(ex.expr(item)) })
	declared := ir.Declared(code)
	if !ir.Contains(size, func(e ir.Expr) bool { return declared.Has(ir.VarOf(e)) }) {
		return size
	} else if ir.Has[*ir.Call](code) {
		ex.Refuse("an implied do with an item that calls a function, and whose size is not constant,")
	}
	ex.code.Block.Add(code.Stmts...)
	return size
}

// storeItems stores some items from a place on, and gives the place after them.
func (ex *expressions) storeItems(items []syntax.Expr, whole *sema.Value, done ir.Expr) ir.Expr {
	for _, item := range items {
		loop, isLoop := item.(*syntax.ImpliedDo)
		if !isLoop {
			done = ex.storeItem(ex.expr(item), whole, done)
		} else if each := ex.evenCount(loop); each != nil {
			ex.eachIteration(loop, func(k ir.Expr) {
				ex.storeItems(loop.Items, whole, arith.Plus(done, arith.Times(k, each)))
			})
			done = arith.Plus(done, ex.countItems([]syntax.Expr{loop}))
		} else {
			place := ex.code.Accumulator("place", done)
			ex.eachIteration(loop, func(ir.Expr) { ex.code.Set(place, ex.storeItems(loop.Items, whole, place)) })
			done = place
		}
	}
	return done
}

// storeItem stores a value's elements from a place on, and gives the place after them.
func (ex *expressions) storeItem(item, whole *sema.Value, done ir.Expr) ir.Expr {
	ex.code.Each(ex.code.Extents(item), func(index []ir.Expr) {
		place := whole.At([]ir.Expr{arith.Plus(done, build.OffsetIn(item.Dims, index))})
		ex.code.Store(whole.DataType, place, item.DataType, item.At(index))
	})
	return arith.Plus(done, ex.code.Size(item))
}

// readsVariables reports whether the elements of an implied do may be other than constants.
func (ex *expressions) readsVariables(loop *syntax.ImpliedDo, spec *syntax.TypeSpec) (reads bool) {
	ex.Attempt(func() {
		ex.hostVars.Aside(func() {
			code := ex.code.Capture(func() { ex.impliedDo(loop, spec) })
			reads = ir.Free(code).List != nil || ir.Has[*ir.Call](code)
		})
	})
	return reads
}
