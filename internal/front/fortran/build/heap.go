package build

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// Device code allocates with C's malloc, which every device has. An allocatable variable of its own is an address and
// bounds, in plain variables.

// NewAllocatable declares a variable that is not allocated.
func (bd *Builder) NewAllocatable(name string, t sema.DataType, rank int, identity *ir.StorageID) *sema.Value {
	base := bd.Accumulator(name, ir.Number(0, ir.PointerTo(bd.Types.IRType(t))))
	ir.VarOf(base).Identity = identity
	var dims []sema.Dimension
	for range rank {
		dims = append(dims, sema.Dimension{
			Lower:  bd.Accumulator(name+"_lower", arith.One),
			Extent: bd.Accumulator(name+"_extent", arith.Zero),
		})
	}
	bd.allocatables[ir.VarOf(base)] = dense(t, base, dims)
	return bd.allocatables[ir.VarOf(base)]
}

// dense gives the array whose elements lie side by side from an address on.
func dense(t sema.DataType, base ir.Expr, dims []sema.Dimension) *sema.Value {
	sema.ArrayType(ir.Void, dims, false)
	return &sema.Value{DataType: t, Dims: dims, IsVariable: true, Exists: base, At: func(index []ir.Expr) ir.Expr {
		return ir.At(base, OffsetIn(dims, index))
	}}
}

// OwnAllocatable gives the variable from NewAllocatable of which a value is the whole, or nil.
func (bd *Builder) OwnAllocatable(v *sema.Value) *sema.Value {
	return bd.allocatables[ir.VarOf(v.Exists)]
}

// NewStorage allocates memory for a variable to have, with some bounds. The variable does not change.
func (bd *Builder) NewStorage(v *sema.Value, bounds []sema.Dimension) *sema.Value {
	var dims []sema.Dimension
	for _, d := range bounds {
		dims = append(dims, sema.Dimension{Lower: bd.Hold(d.Lower), Extent: bd.Hold(d.Extent)})
	}
	elem := bd.Types.IRType(v.DataType)
	bytes := ir.Arith(ir.Max, arith.Times(bd.Size(&sema.Value{Dims: dims}), ir.Bytes(elem)), arith.One)
	call := ir.RuntimeCall(bd.Origin(), "__builtin_malloc", sema.VoidPointer, ir.Cast(bytes, ir.ULong))
	call.Result = ir.NewTemp("memory", sema.VoidPointer)
	bd.Block.Add(call)
	bd.When(ir.Apply(ir.Not, ir.Use(call.Result)), func() { bd.StopBecause("there is no memory for this allocation") })
	base := bd.Block.Let("storage", ir.Cast(ir.Use(call.Result), ir.PointerTo(elem)))
	if own := ir.VarOf(v.Exists); own != nil {
		base.Identity = own.Identity
	}
	return dense(v.DataType, ir.Use(base), dims)
}

// Adopt gives an allocatable variable, or a pointer, some dense storage and its bounds. It frees nothing.
func (bd *Builder) Adopt(v, storage *sema.Value) {
	if v.IsPointable() {
		bd.Aim(v, storage, storage.Dims)
		return
	}
	bd.Set(v.Exists, storage.Exists)
	for d, dim := range storage.Dims {
		bd.Set(v.Dims[d].Lower, dim.Lower)
		bd.Set(v.Dims[d].Extent, dim.Extent)
	}
}

// Free frees whatever storage a variable has, and leaves it with none.
func (bd *Builder) Free(v *sema.Value) {
	bd.Block.Add(ir.RuntimeCall(bd.Origin(), "__builtin_free", ir.Void, ir.Cast(v.Exists, sema.VoidPointer)))
	bd.Nullify(v)
}

// Fill gives new storage a value, which is a scalar or has its shape.
func (bd *Builder) Fill(storage, given *sema.Value) {
	bd.Each(storage.Dims, func(index []ir.Expr) {
		bd.Store(storage.DataType, storage.At(index), given.DataType, given.At(index[:given.Rank()]))
	})
}

// AtAddress gives the dense array, or the scalar, that starts at an address.
func (bd *Builder) AtAddress(t sema.DataType, address ir.Expr, dims []sema.Dimension) *sema.Value {
	return dense(t, bd.Hold(ir.Cast(address, ir.PointerTo(bd.Types.IRType(t)))), dims)
}

// AssignAllocating assigns to a whole allocatable variable, which first gets the value's bounds unless it has its shape.
func (bd *Builder) AssignAllocating(target, given *sema.Value) {
	if given.Rank() != target.Rank() {
		bd.Assign(target, given, nil)
		return
	}
	differs := ir.Apply(ir.Not, target.Exists)
	for d, dim := range bd.Extents(given) {
		differs = arith.Either(differs, ir.Compare(ir.Ne, dim.Extent, target.Dims[d].Extent))
	}
	anew := bd.Capture(func() {
		storage := bd.NewStorage(target, BoundsOf(given))
		bd.Fill(storage, given)
		bd.Free(target)
		bd.Adopt(target, storage)
	})
	inPlace := bd.Capture(func() { bd.Assign(target, given, nil) })
	bd.Block.Add(&ir.If{Origin: bd.Origin(), Cond: differs, Then: anew, Else: inPlace})
}

// BoundsOf gives the bounds that a variable takes from a value.
func BoundsOf(v *sema.Value) []sema.Dimension {
	dims := sema.ShapeOf(v.Dims)
	for d, dim := range v.Dims {
		dims[d].Lower = dim.Lower
	}
	return dims
}

// OnLeaving puts what a rule emits at the end of some code, and ahead of each jump out of it.
func (bd *Builder) OnLeaving(code *ir.Block, rule func()) {
	if bd.Capture(rule).Stmts == nil {
		return
	}
	inside := map[*ir.Label]bool{}
	ir.Each(code, func(label *ir.Label) { inside[label] = true })
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		if jump, ok := s.(*ir.Goto); ok && !inside[jump.Target] {
			return ir.NewBlock(bd.Capture(rule), jump)
		}
		return nil
	})
	bd.Into(code, rule)
}
