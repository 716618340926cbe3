package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code may point its own pointers: those of a routine or a block, and its copies of the
// host's. Each is an address and a shape, in plain variables.

func (p *parser) localPointer(e *syntax.Entity) *value {
	t := p.typeOf(e)
	if t.class {
		p.refuse("pointing the polymorphic '%s'", e.Name)
	}
	return p.newPointer(e.Name, t, len(e.Dims))
}

// newPointer declares a pointer that points nowhere.
func (p *parser) newPointer(name string, t dataType, rank int) *value {
	base := p.accumulator(name, ir.Number(0, ir.PointerTo(p.irType(t))))
	ir.VarOf(base).Identity = &ir.StorageID{Sharing: ir.Pointed, Whole: ir.VarOf(base)}
	v := &value{dataType: t, isVariable: true, exists: base, repointable: true}
	for range rank {
		v.dims = append(v.dims, dimension{
			lower:  p.accumulator(name+"_lower", one),
			extent: p.accumulator(name+"_extent", zero),
			stride: p.accumulator(name+"_stride", one),
		})
	}
	v.at = func(index []ir.Expr) ir.Expr {
		n := zero
		for d, i := range index {
			n = plus(n, times(i, v.dims[d].stride))
		}
		return ir.At(base, n)
	}
	return v
}

// point lowers a pointer assignment, which may give the pointer lower bounds, or a whole new shape.
func (p *parser) point(s *syntax.Assign) {
	var pointer *value
	if name := pointerName(s.Target); name != "" {
		pointer = p.name(name)
	}
	if pointer == nil || !pointer.repointable {
		p.refuse("pointing a component, or a routine's argument or global pointer,")
	} else if call, ok := s.Value.(*syntax.Apply); ok && pointerName(call) == "null" && !p.lookup("null").exists() {
		p.set(pointer.exists, ir.Number(0, pointer.exists.Type()))
		return
	}
	target := p.expr(s.Value)
	if !target.isVariable || !pointer.sameAs(target.dataType) {
		p.fail("the target must be a variable of the pointer's type")
	}
	p.requireStrides(target)
	dims := slices.Clone(target.dims)
	if bounds, ok := s.Target.(*syntax.Apply); ok {
		dims = p.remapped(dims, bounds.Args)
	}
	if len(dims) != pointer.rank() {
		p.fail("the target has another rank than the pointer")
	}
	p.aim(pointer, target, dims)
}

func (p *parser) requireStrides(target *value) {
	if slices.ContainsFunc(target.dims, func(d dimension) bool { return d.stride == nil }) {
		p.refuse("pointing at parts of an array's elements")
	}
	p.requireEven(target)
}

// requireEven stops the program unless an array's strides are whole numbers of elements.
func (p *parser) requireEven(v *value) {
	const reason = "device code cannot point at these components, or pass them to an assumed-shape argument, " +
		"since their distance is no multiple of their size"
	for _, d := range v.dims {
		if d.uneven != nil {
			p.when(d.uneven, func() { p.stopBecause(reason) })
		}
	}
}

// pointerTo gives a new pointer to a variable.
func (p *parser) pointerTo(target *value) *value {
	p.requireStrides(target)
	pointer := p.newPointer("selector", target.dataType, target.rank())
	p.aim(pointer, target, target.dims)
	return pointer
}

// aim gives a pointer the address of a target, and a shape.
func (p *parser) aim(pointer, target *value, dims []dimension) {
	// The target may be reached through the pointer, so all is read before any is stored.
	places, words := []ir.Expr{pointer.exists}, []ir.Expr{p.hold(addressOf(target))}
	for d, dim := range dims {
		places = append(places, pointer.dims[d].lower, pointer.dims[d].extent, pointer.dims[d].stride)
		words = append(words, p.hold(dim.lower), p.hold(p.extentOf(dim)), p.hold(dim.stride))
	}
	for i, place := range places {
		p.set(place, words[i])
	}
}

func (p *parser) remapped(target []dimension, bounds []syntax.Arg) (dims []dimension) {
	for d, arg := range bounds {
		r, ok := arg.Value.(*syntax.Range)
		if !ok || len(target) == 0 || r.High == nil && len(bounds) != len(target) {
			p.fail("these bounds do not suit the target")
		}
		dim := target[min(d, len(target)-1)]
		if dim.lower = p.index(r.Low); r.High != nil {
			if dim.extent = tripCount(dim.lower, p.index(r.High), one); d > 0 {
				dim.stride = times(dims[d-1].stride, p.extentOf(dims[d-1]))
			}
		}
		dims = append(dims, dim)
	}
	return dims
}

// pointsAt tests that a pointer has a target's elements, of which there are some, in their order.
func (p *parser) pointsAt(pointer, target *value) ir.Expr {
	if !target.isVariable || target.rank() != pointer.rank() {
		p.fail("the target must be a variable of the pointer's rank")
	}
	holds := ir.Compare(ir.Eq, ir.Cast(addressOf(pointer), voidPointer), ir.Cast(addressOf(target), voidPointer))
	for d, dim := range target.dims {
		own := pointer.dims[d]
		if dim.stride == nil || own.stride == nil {
			p.refuse("comparing a pointer with parts of an array's elements")
		}
		for _, test := range []ir.Expr{
			own.extent, ir.Compare(ir.Eq, p.extentOf(own), p.extentOf(dim)),
			ir.Logical(ir.Or, ir.Compare(ir.Eq, own.extent, one), ir.Compare(ir.Eq, own.stride, dim.stride)),
		} {
			holds = ir.Logical(ir.And, holds, test)
		}
	}
	return holds
}
