package c

import (
	"math"

	"gangway/internal/ir"
)

// struct-or-union: ('struct' | 'union') [tag] ['{' member-declaration* '}']
func (p *parser) structSpecifier() ir.Type {
	t := &ir.Struct{Union: p.text() == "union"}
	p.next++
	var a attributes
	p.attributes(&a)
	if p.kind() == identifier {
		t.Tag = p.identifier()
		known := p.scope.lookupTag(t.Tag)
		if p.text() == "{" || p.text() == ";" {
			known = p.scope.tags[t.Tag]
		}
		earlier, ok := known.(*ir.Struct)
		_, begun := p.completed[earlier]
		switch {
		case !ok || p.text() == "{" && begun && !earlier.Complete:
			p.scope.declareTag(t.Tag, t)
		case p.text() == "{" && begun: // C23 lets a definition be repeated
			p.skipToken()
			p.attributes(&a)
			return earlier
		default:
			t = earlier
		}
	}
	if p.text() != "{" {
		return t
	}
	start := p.next
	t.MaxAlign, p.completed[t] = p.packingHere(), 0
	var typeAligns []int64
	// A member that we cannot understand leaves the type incomplete, which matters only to a region
	// that looks inside it.
	failed := p.attempt(func() {
		outer := p.inMembers
		p.inMembers = true
		for p.next++; !p.accept("}"); {
			typeAligns = append(typeAligns, p.memberDeclaration(t)...)
		}
		p.inMembers = outer
		p.measure(t)
	})
	if failed != nil {
		p.next, t.Fields = start, nil
		p.skipToken()
	}
	p.attributes(&a)
	if t.Packed, t.MinAlign = a.packed, a.minAlign; failed == nil && a.opaque == "" {
		for i, f := range t.Fields {
			// The alignment that a typedef gives may be less than the natural one, and packing overrides it.
			if natural := ir.AlignOf(f.Type); typeAligns[i] != natural && !t.Packed && !f.Packed {
				f.Packed, f.MinAlign = typeAligns[i] < natural, max(f.MinAlign, typeAligns[i])
			}
			// Under the pack pragma, even a packed bit-field aligns its struct.
			if f.BitField && f.Name != "" && t.MaxAlign > 0 {
				t.MinAlign = max(t.MinAlign, min(typeAligns[i], t.MaxAlign))
			}
		}
		t.Layout()
		p.completed[t] = p.next
	}
	return t
}

// member-declaration: specifiers [declarator] [':' width] (',' ...)* ';'
//
// It returns the alignment of the type of each member that it adds.
func (p *parser) memberDeclaration(t *ir.Struct) (typeAligns []int64) {
	if p.accept("__extension__") || p.accept(";") || p.staticAssertion() {
		return nil
	}
	s := p.specifiers()
	if inner, ok := s.Type.(*ir.Struct); p.text() == ";" && (!ok || inner.Tag != "") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		d, a := p.declarator(s.ctype), s.attributes
		f := &ir.Field{Name: d.name, Type: d.Type, Quals: d.quals}
		if f.BitField = p.accept(":"); f.BitField {
			if f.Bits = p.constant(); !ir.IsInteger(f.Type) || f.Bits < 0 || f.Bits > 8*ir.SizeOf(f.Type) {
				p.fail("invalid bit-field")
			}
		}
		p.attributes(&a)
		d.Type = p.withLayout(p.retyped(d.Type, &a))
		f.Type, f.Packed, f.MinAlign = d.Type, a.packed, a.minAlign
		if elem := ir.Innermost(f.Type); !ir.IsSized(elem) || elem == ir.Void || ir.IsFunction(elem) || ir.ShapeVars(f.Type) != nil {
			p.fail("unsupported member")
		}
		t.Fields, typeAligns = append(t.Fields, f), append(typeAligns, d.alignment())
	}
	if p.text() != "}" {
		p.expect(";")
	}
	return typeAligns
}

// enum: 'enum' [tag] [':' specifiers] ['{' (name ['=' constant] ',')* '}']
//
// An enumeration is its underlying integer type.
func (p *parser) enumSpecifier() ir.Type {
	p.next++
	var a attributes
	p.attributes(&a)
	tag := ""
	if p.kind() == identifier {
		tag = p.identifier()
	}
	var t ir.Type
	if p.accept(":") {
		if !p.atTypeName() {
			p.next-- // a bit-field's width, or an association of _Generic
		} else if t = p.specifiers().Type; !ir.IsInteger(t) {
			p.fail("an enumeration needs an integer type")
		}
	}
	if p.accept("{") {
		wide, least, greatest := p.enumerators(t)
		if p.attributes(&a); t == nil {
			t = underlyingType(least, greatest, a.packed || p.options.ShortEnums)
		}
		for _, sym := range wide {
			sym.constant = ir.Cast(sym.constant, t)
		}
	}
	if t == nil {
		if t = p.scope.lookupTag(tag); !ir.IsInteger(t) {
			return ir.UInt
		}
	}
	p.scope.declareTag(tag, t)
	return t
}

// enumerators returns the constants that an int cannot hold, which take the enumeration's type.
func (p *parser) enumerators(fixed ir.Type) (wide []*symbol, least, greatest int64) {
	for next := (ir.IntConst{T: ir.Int}); !p.accept("}"); next.Value++ {
		name := p.identifier()
		p.attributes(&attributes{})
		if p.accept("=") {
			next = *p.typedConstant()
		}
		value, t := next.Value, fixed
		if value < 0 && !ir.IsSigned(next.T) {
			value = math.MaxInt64
		}
		sym := p.scope.declare(&symbol{name: name})
		if t == nil && value == int64(int32(value)) {
			t = ir.Int
		} else if t == nil {
			t, wide = underlyingType(min(least, value), value, false), append(wide, sym)
		}
		sym.constant, least, greatest = ir.Number(next.Value, t), min(least, value), max(greatest, value)
		if p.text() != "}" {
			p.expect(",")
		}
	}
	return wide, least, greatest
}

func underlyingType(least, greatest int64, narrowest bool) *ir.Basic {
	types := []*ir.Basic{ir.UChar, ir.SChar, ir.UShort, ir.Short, ir.UInt, ir.Int, ir.ULong}
	if !narrowest {
		types = types[4:]
	}
	for _, t := range types {
		top := int64(math.MaxInt64) >> (64 - 8*t.Bytes)
		if t.Signed && -top-1 <= least && greatest <= top || !t.Signed && least >= 0 && greatest/2 <= top {
			return t
		}
	}
	return ir.Long
}

// member finds a field by name, through anonymous members; nil if there is none.
func member(x ir.Expr, name string) ir.Expr {
	for _, f := range x.Type().(*ir.Struct).Fields {
		if f.Name == name {
			return &ir.Member{X: x, Field: f}
		}
		if _, ok := f.Type.(*ir.Struct); ok && f.Name == "" {
			if found := member(&ir.Member{X: x, Field: f}, name); found != nil {
				return found
			}
		}
	}
	return nil
}
