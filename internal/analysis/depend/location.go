package depend

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/analysis/storage"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Base is an object, or the target of a pointer, in which accesses have comparable subscripts.
type Base struct {
	// Root is the variable that the base is, or is reached from; nil if that is not known.
	Root *ir.Var
	// Named is set when the memory is Root's own.
	Named bool
	// Loaded is set when the base is behind a pointer that was read from memory.
	Loaded bool
	// Start is the base's address, if that can be computed before the analysed code runs.
	Start ir.Expr
	// Holder is the base that holds the pointer, and Offset its constant place there, or negative.
	Holder *Base
	Offset int64

	// object is the base as package storage knows it.
	object   storage.Object
	restrict bool
	field    *ir.Field // that holds the pointer, if any
	// rows is set when the base stands for many targets, told apart only by their subscripts.
	rows bool
}

// isUnknown reports whether the base is the target of a pointer that was not followed, and so may be
// anywhere in each iteration.
func (b *Base) isUnknown() bool { return b.Root == nil || b.Start == nil && !b.Loaded }

// location is a place within a base.
type location struct {
	base  *Base
	dims  []poly.Poly // subscripts and field numbers, outermost first
	bytes poly.Poly
	// sealed is set once deeper subscripts no longer tell places apart, as in a union.
	sealed bool
	// loose is set when the last subscript may have run past its row, so only bytes can be trusted.
	loose bool
	fence fence
}

// Access is one read or write of memory.
type Access struct {
	location
	Base          *Base
	Write, Atomic bool
	// Unbounded is set when a callee may go anywhere from this place on, and Passed when the address
	// only goes to a function that we cannot see.
	Unbounded, Passed bool
	Place             ir.Expr
	Pos               diag.Pos

	// uniform marks a write of the same value in every iteration, and update one that reads its target.
	uniform, update bool
	// typed is set when a callee keeps to the type of the place.
	typed bool
	// roams is set when it is fenced within a row, and its own subscripts give no bounds.
	roams bool
	spread
	loops []*loop
	known knowledge
}

func (l location) key(place ir.Expr) string {
	if m, ok := place.(*ir.Member); ok {
		return fmt.Sprintf("%p%s %p", l.base, l.bytes.Key(), m.Field)
	}
	return fmt.Sprintf("%p%s %s", l.base, l.bytes.Key(), place.Type())
}

func (l location) deeper(index, bytes poly.Poly) location {
	if !l.sealed {
		l.dims = append(slices.Clip(l.dims), index)
	}
	l.bytes = l.bytes.Plus(bytes)
	return l
}

func (s *Scan) base(key any, make func() Base) *Base {
	if s.bases[key] == nil {
		b := make()
		s.bases[key] = &b
	}
	return s.bases[key]
}

// anywhere is the target of a pointer that could hold anything derived from root.
func anywhere(root *ir.Var) location {
	return location{base: &Base{Root: root}, dims: []poly.Poly{nil}}
}

func (s *Scan) stride(t ir.Type) poly.Poly {
	for inner := ir.ElemOf(t); ir.IsArray(inner); inner = ir.ElemOf(inner) {
		if extent := inner.(*ir.Array).Extent; extent != nil && !s.changing.Has(extent) {
			s.symbols[(s.register(extent).integer.Lone()-firstSymbol)/2].natural = true
		}
	}
	return s.integer(ir.ByteStep(t))
}

// locate evaluates the address of a place.
func (s *Scan) locate(place ir.Expr) location {
	switch e := place.(type) {
	case *ir.Ref:
		return location{base: s.base(e.Var, func() Base {
			return Base{Root: e.Var, Named: true, Start: ir.Address(e), object: storage.Variable(e.Var)}
		})}
	case *ir.Index:
		if ir.IsArray(e.X.Type()) {
			at, i := s.locate(e.X), s.integer(e.I)
			return at.deeper(i, s.scaled(i, e.X.Type()))
		}
		return s.moved(s.pointer(e.X), s.integer(e.I), e.X.Type())
	case *ir.Member:
		at := s.locate(e.X)
		at.sealed = at.sealed || e.X.Type().(*ir.Struct).Union || e.Field.BitField
		return at.deeper(poly.Constant(int64(e.Field.Index)), poly.Constant(e.Field.Offset))
	case *ir.Part:
		at := s.locate(e.X)
		at.sealed = true
		if e.Imag {
			at.bytes = at.bytes.Shift(ir.SizeOf(e.Type()))
		}
		return at
	}
	return location{base: s.base("constants", func() Base { return Base{Named: true} })}
}

func (s *Scan) scaled(i poly.Poly, t ir.Type) poly.Poly {
	if stride := s.stride(t); stride.Tame() {
		return i.Times(stride)
	}
	return s.unknown()
}

// pointer evaluates a pointer to the location that it points at.
func (s *Scan) pointer(e ir.Expr) location {
	if v := ir.VarOf(e); v != nil && s.InRegister(v) {
		return s.register(v).target
	}
	switch e := e.(type) {
	case *ir.AddressOf:
		return s.locate(e.X)
	case *ir.Convert:
		if ir.IsPointer(e.X.Type()) {
			at := s.pointer(e.X)
			at.loose = true
			return at
		}
		s.forges = true
	case *ir.Select:
		s.either(e.Cond, func() { s.stray(s.pointer(e.Then)) }, func() { s.stray(s.pointer(e.Else)) })
		return anywhere(nil)
	}
	if ir.IsPlace(e) {
		return s.loadPointer(e)
	}
	ir.Operands(e, func(e ir.Expr) { s.integer(e) })
	return anywhere(nil)
}

func (s *Scan) loadPointer(place ir.Expr) location {
	at := s.touch(place, false)
	target := Base{Root: at.base.Root, Loaded: true, Holder: at.base, Offset: -1, restrict: ir.QualsOf(place)&ir.Restrict != 0}
	if at.base.Root != nil && s.declared.Has(at.base.Root) {
		return anywhere(nil)
	}
	if m, ok := place.(*ir.Member); ok && !at.sealed && !at.loose {
		target.field = m.Field
	}
	target.object = s.targetOf(place, at)
	if offset, ok := at.bytes.Constant(); ok && !at.base.rows {
		target.Offset = offset
	}
	if !at.bytes.Has(s.varies) && at.base.Start != nil {
		b := s.base(at.key(place), func() Base { return target })
		if b.Start == nil {
			b.Start = s.reloadable(at, place)
		}
		return location{base: b, dims: []poly.Poly{nil}}
	}
	target.rows, target.restrict = true, target.restrict && !at.loose && !at.sealed
	b := s.base(fmt.Sprintf("%p %d %s %v %p", at.base, len(at.dims), place.Type(), target.restrict, target.field), func() Base { return target })
	if !slices.Equal(b.object.Path, target.object.Path) { // the base stands for the targets of several members
		b.object = storage.Behind(at.base.Root, target.restrict)
	}
	return location{base: b, dims: append(slices.Clip(at.dims), nil), loose: at.loose || at.sealed}
}

// targetOf describes, for package storage, the target of a pointer that is read from a place.
func (s *Scan) targetOf(pointer ir.Expr, at location) storage.Object {
	if at.loose || at.sealed || at.base.Root == nil {
		return storage.Object{}
	}
	// The place is spelt from its base's root unless a pointer of the code's own is on the way.
	if ir.RootOf(pointer) == at.base.Root && !s.changing.Has(at.base.Root) {
		return storage.ObjectAt(ir.Deref(pointer))
	}
	return storage.Behind(at.base.Root, ir.QualsOf(pointer)&ir.Restrict != 0)
}

// reloadable returns an expression that reads the place before the analysed code runs, if that is
// safe and gives the same value; otherwise nil.
func (s *Scan) reloadable(at location, place ir.Expr) ir.Expr {
	b := at.base
	if b.Start == nil || b.Root == nil || at.bytes.Has(s.varies) || s.declared.Has(b.Root) || isBitField(place) {
		return nil
	}
	if b.Named && s.changing.Has(b.Root) && !ir.IsPointer(place.Type()) || s.Unstable != nil && s.Unstable(b) || ir.QualsOf(place)&(ir.Volatile|ir.AtomicQual) != 0 {
		return nil
	}
	// Only a fixed part of a named object is sure to exist where a condition fails.
	if _, fixed := at.bytes.Constant(); s.guarded() && (!b.Named || !fixed) {
		return nil
	}
	if !b.Named && len(s.loops) > 1 && !slices.Contains(s.early, b.Start) {
		s.early = append(s.early, b.Start)
	}
	if !ir.Contains(place, func(e ir.Expr) bool { return s.changing.Has(ir.VarOf(e)) }) {
		return place
	}
	return ir.Deref(ir.Cast(ir.Offset(ir.Cast(b.Start, ir.PointerTo(ir.UChar)), s.expr(at.bytes)), ir.PointerTo(place.Type())))
}

func isBitField(place ir.Expr) bool {
	m, ok := place.(*ir.Member)
	return ok && m.Field.BitField
}

func (s *Scan) record(at location, place ir.Expr, write bool) *Access {
	a := &Access{location: at, Base: at.base, Write: write, Place: place, Pos: s.pos, loops: s.loops, known: s.known}
	a.roams = at.fence.isPresumed && !s.isBounded(a)
	a.known.vague = a.known.vague || len(s.jumps) > 0
	if !at.base.Named || at.base.Root != nil && !s.declared.Has(at.base.Root) {
		s.Accesses, s.byBase[a.Base] = append(s.Accesses, a), append(s.byBase[a.Base], a)
	}
	return a
}

func (s *Scan) touch(place ir.Expr, write bool) location {
	at := s.locate(place)
	s.record(at, place, write)
	return at
}

// stray notes that a pointer has gone where the scan cannot follow it.
func (s *Scan) stray(at location) {
	if !s.strayed[at.base] {
		s.strayed[at.base], s.Strays = true, append(s.Strays, at.base)
	}
}

// IsFirst reports whether the access stays within the one element that its base points at.
func (a *Access) IsFirst() bool {
	return !a.Unbounded && !a.loose && !a.Base.Loaded && len(a.dims) > 0 && a.dims[0] == nil
}
