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
		if earlier, ok := known.(*ir.Struct); ok && (p.text() != "{" || earlier.Fields == nil) {
			t = earlier
		}
		p.scope.declareTag(t.Tag, t)
	}
	if p.text() != "{" {
		return t
	}
	start := p.next
	t.MaxAlign = p.packingHere()
	// A member that we cannot understand leaves the type incomplete, which matters only to a region
	// that looks inside it.
	failed := p.attempt(func() {
		for p.next++; !p.accept("}"); {
			p.memberDeclaration(t)
		}
	})
	if failed != nil {
		p.next = start
		p.skipToken()
	}
	p.attributes(&a)
	if t.Packed, t.MinAlign = a.packed, a.minAlign; failed == nil && a.opaque == "" {
		t.Layout()
		p.completed[t] = p.next
	}
	return t
}

// member-declaration: specifiers [declarator] [':' width] (',' ...)* ';'
func (p *parser) memberDeclaration(t *ir.Struct) {
	if p.accept(";") || p.staticAssertion() {
		return
	}
	s := p.specifiers()
	if inner, ok := s.Type.(*ir.Struct); p.text() == ";" && (!ok || inner.Tag != "") {
		return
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
		f.Packed, f.MinAlign = a.packed, max(a.minAlign, d.align)
		if elem := ir.Innermost(f.Type); !ir.IsSized(elem) || elem == ir.Void || ir.IsFunction(elem) || ir.ShapeVars(f.Type) != nil || a.opaque != "" {
			p.fail("unsupported member")
		}
		t.Fields = append(t.Fields, f)
	}
	if p.text() != "}" {
		p.expect(";")
	}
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
		least, greatest := p.enumerators(t)
		if p.attributes(&a); t == nil {
			t = underlyingType(least, greatest, a.packed || p.options.ShortEnums)
		}
	}
	if t == nil {
		if t = p.scope.lookupTag(tag); t == nil {
			return ir.UInt
		}
	}
	p.scope.declareTag(tag, t)
	return t
}

func (p *parser) enumerators(fixed ir.Type) (least, greatest int64) {
	for value := int64(0); !p.accept("}"); value++ {
		name := p.identifier()
		p.attributes(&attributes{})
		if p.accept("=") {
			value = p.constant()
		}
		t := fixed
		if t == nil {
			if t = ir.Int; value != int64(int32(value)) {
				t = underlyingType(min(least, value), value, false)
			}
		}
		p.scope.declare(&symbol{name: name, constant: ir.Number(value, t)})
		least, greatest = min(least, value), max(greatest, value)
		if p.text() != "}" {
			p.expect(",")
		}
	}
	return least, greatest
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
