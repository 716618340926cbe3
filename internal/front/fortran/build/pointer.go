package build

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// NewPointer declares a pointer that points nowhere.
func (bd *Builder) NewPointer(name string, t sema.DataType, rank int) *sema.Value {
	base := bd.Accumulator(name, ir.Number(0, ir.PointerTo(bd.Types.IRType(t))))
	ir.VarOf(base).Identity = &ir.StorageID{Sharing: ir.Pointed, Whole: ir.VarOf(base)}
	v := &sema.Value{DataType: t, IsVariable: true, Exists: base, Repointable: true}
	if t.Class {
		v.Dynamic = bd.Accumulator(name+"_type", UnknownType)
	}
	for range rank {
		v.Dims = append(v.Dims, sema.Dimension{
			Lower:  bd.Accumulator(name+"_lower", arith.One),
			Extent: bd.Accumulator(name+"_extent", arith.Zero),
			Stride: bd.Accumulator(name+"_stride", arith.One),
		})
	}
	v.At = func(index []ir.Expr) ir.Expr {
		n := arith.Zero
		for d, i := range index {
			n = arith.Plus(n, arith.Times(i, v.Dims[d].Stride))
		}
		return ir.At(base, n)
	}
	return v
}

// RequireStrides refuses a target that no pointer of device code could describe.
func (bd *Builder) RequireStrides(target *sema.Value) {
	if slices.ContainsFunc(target.Dims, func(d sema.Dimension) bool { return d.Stride == nil }) {
		bd.Refuse("pointing at parts of an array's elements")
	}
	bd.RequireEven(target)
}

// RequireEven stops the program unless an array's strides are whole numbers of elements.
func (bd *Builder) RequireEven(v *sema.Value) {
	const reason = "device code cannot point at these components, or pass them to an assumed-shape argument, " +
		"since their distance is no multiple of their size"
	for _, d := range v.Dims {
		if d.Uneven != nil {
			bd.When(d.Uneven, func() { bd.StopBecause(reason) })
		}
	}
}

// PointerTo gives a new pointer to a variable.
func (bd *Builder) PointerTo(target *sema.Value) *sema.Value {
	bd.RequireStrides(target)
	pointer := bd.NewPointer("selector", target.DataType, target.Rank())
	bd.Aim(pointer, target, target.Dims)
	return pointer
}

// Aim gives a pointer the address of a target, and a shape.
func (bd *Builder) Aim(pointer, target *sema.Value, dims []sema.Dimension) {
	if pointer.Holder != nil && len(dims) > 0 {
		bd.Describe(pointer.Holder, target, dims)
		return
	}
	// The target may be reached through the pointer, so all is read before any is stored.
	places := []ir.Expr{pointer.Exists}
	words := []ir.Expr{bd.Hold(sema.AddressOf(target))}
	if pointer.Class {
		places = append(places, pointer.Dynamic)
		words = append(words, bd.Hold(TypeNumber(target)))
	}
	for d, dim := range dims {
		places = append(places, pointer.Dims[d].Lower, pointer.Dims[d].Extent, pointer.Dims[d].Stride)
		words = append(words, bd.Hold(dim.Lower), bd.Hold(bd.ExtentOf(dim)), bd.Hold(dim.Stride))
	}
	for i, place := range places {
		bd.Set(place, words[i])
	}
}

// Nullify leaves a pointer or an allocatable variable with no storage. It frees nothing.
func (bd *Builder) Nullify(v *sema.Value) { bd.Set(v.Exists, ir.Number(0, v.Exists.Type())) }

// AddressIn gives the number in a c_ptr or a c_funptr.
func (bd *Builder) AddressIn(v *sema.Value) ir.Expr {
	if v.Derived == nil || v.Derived.Definition.Module != "iso_c_binding" {
		bd.Fail("a value of the type %s cannot stand here", v.DataType)
	}
	return bd.ComponentValue(v, v.Derived.All()[0]).First()
}

// PointsAt tests that a pointer has a target's elements, of which there are some, in their order.
func (bd *Builder) PointsAt(pointer, target *sema.Value) ir.Expr {
	if !target.IsVariable || target.Rank() != pointer.Rank() {
		bd.Fail("the target must be a variable of the pointer's rank")
	}
	holds := ir.Compare(ir.Eq, ir.Cast(sema.AddressOf(pointer), sema.VoidPointer),
		ir.Cast(sema.AddressOf(target), sema.VoidPointer))
	for d, dim := range target.Dims {
		own := pointer.Dims[d]
		if dim.Stride == nil || own.Stride == nil {
			bd.Refuse("comparing a pointer with parts of an array's elements")
		}
		for _, test := range []ir.Expr{
			own.Extent, ir.Compare(ir.Eq, bd.ExtentOf(own), bd.ExtentOf(dim)),
			ir.Logical(ir.Or, ir.Compare(ir.Eq, own.Extent, arith.One), ir.Compare(ir.Eq, own.Stride, dim.Stride)),
		} {
			holds = ir.Logical(ir.And, holds, test)
		}
	}
	return holds
}
