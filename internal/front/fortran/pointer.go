package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code may point its own pointers: those of a routine or a block, and those of the host that a
// region points before it uses them. Each is an address and a shape, in plain variables.

func (p *parser) localPointer(e *syntax.Entity) *value {
	t := p.typeOf(e)
	if t.class {
		p.refuse("pointing the polymorphic '%s'", e.Name)
	}
	base := p.accumulator(e.Name, ir.Number(0, ir.PointerTo(p.irType(t))))
	p.pointers.Add(ir.VarOf(base))
	v := &value{dataType: t, isVariable: true, exists: base, repointable: true}
	for range e.Dims {
		v.dims = append(v.dims, dimension{p.accumulator(e.Name+"_lower", one), p.accumulator(e.Name+"_extent", zero), p.accumulator(e.Name+"_stride", one)})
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

// pointedFirst lists the names whose first use in some statements is to be pointed somewhere.
func pointedFirst(stmts []syntax.Stmt) (names []string) {
	seen := map[string]bool{}
	eachStmt(stmts, func(s syntax.Stmt) {
		if a, ok := s.(*syntax.Assign); ok && a.Pointer {
			addNames(seen, a.Value)
			if name := pointerName(a.Target); name != "" && !seen[name] {
				names = append(names, name)
			}
		}
		addNames(seen, syntax.Exprs(s)...)
	})
	return names
}

// pointerName gives the name on the left of a pointer assignment, or "" for a component.
func pointerName(e syntax.Expr) string {
	if apply, ok := e.(*syntax.Apply); ok {
		e = apply.X
	}
	if name, ok := e.(*syntax.Name); ok {
		return name.Name
	}
	return ""
}

// withPointers runs a rule with new pointers in place of those of some names.
func (p *parser) withPointers(names []string, rule func()) {
	around, own := p.scope, map[string]meaning{}
	for _, name := range names {
		if e := p.lookup(name).entity; e != nil && e.Attributes&syntax.Pointer != 0 && !isProcedure(e) && e.Attributes&syntax.Dummy == 0 {
			own[name] = meaning{entity: e, value: p.localPointer(e)}
		}
	}
	if len(own) > 0 {
		p.scope = &scope{parent: around, bound: own}
	}
	rule()
	p.scope = around
}

// point lowers a pointer assignment, which may give the pointer lower bounds, or a whole new shape.
func (p *parser) point(s *syntax.Assign) {
	var pointer *value
	if name := pointerName(s.Target); name != "" {
		pointer = p.name(name)
	}
	if pointer == nil || !pointer.repointable {
		p.refuse("pointing a component, an argument, or a pointer whose earlier target the region uses,")
	} else if call, ok := s.Value.(*syntax.Apply); ok && pointerName(call) == "null" && !p.lookup("null").exists() {
		p.set(pointer.exists, ir.Number(0, pointer.exists.Type()))
		return
	}
	target := p.expr(s.Value)
	if !target.isVariable || !pointer.sameAs(target.dataType) {
		p.fail("the target must be a variable of the pointer's type")
	} else if slices.ContainsFunc(target.dims, func(d dimension) bool { return d.stride == nil }) {
		p.refuse("pointing at parts of an array's elements")
	}
	dims := slices.Clone(target.dims)
	if bounds, ok := s.Target.(*syntax.Apply); ok {
		dims = p.remapped(dims, bounds.Args)
	}
	if len(dims) != pointer.rank() {
		p.fail("the target has another rank than the pointer")
	}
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
