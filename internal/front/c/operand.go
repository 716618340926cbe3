package c

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// nothing is the value of a void expression.
type nothing struct{}

func (nothing) Type() ir.Type { return ir.Void }

// pendingStore is an assignment that has not been emitted, because how to emit it depends on whether
// its value is used.
type pendingStore struct {
	*ir.Assign
	yieldsOld bool
}

func (s *pendingStore) Type() ir.Type { return s.Target.Type() }

// discard emits the effects of an expression whose value is not used.
func (p *parser) discard(e ir.Expr) {
	if store, ok := e.(*pendingStore); ok {
		p.block.Add(store.Assign)
	}
}

func (p *parser) valueOrNothing(e ir.Expr) ir.Expr {
	if e.Type() == ir.Void {
		return nothing{}
	}
	return p.value(e)
}

// value emits an expression's effects and gives its value; arrays and functions decay to pointers.
func (p *parser) value(e ir.Expr) ir.Expr {
	if store, ok := e.(*pendingStore); ok {
		return p.storedValue(store)
	}
	switch t := e.Type().(type) {
	case *ir.Array:
		if !ir.IsPlace(e) {
			whole := ir.Outermost(e)
			held := p.hold(p.value(whole))
			e = ir.Replace(e, func(part ir.Expr) ir.Expr {
				if part == whole {
					return held
				}
				return nil
			})
		}
		p.noteEscape(e)
		return ir.Offset(e, ir.Number(0, ir.Int))
	case *ir.Signature:
		return ir.Address(e)
	case *ir.Opaque, *ir.Struct:
		if !ir.IsSized(t) && !p.inSizeOrTypeOnly {
			p.fail("the type '%s' is incomplete or not supported in device code", t)
		}
	}
	if e.Type() == ir.Void {
		p.fail("a void value is used")
	}
	return e
}

func (p *parser) storedValue(store *pendingStore) ir.Expr {
	result := store.Target
	switch {
	case store.yieldsOld:
		result = p.hold(store.Target)
	case bitField(store.Target) == nil:
		store.Value = p.hold(store.Value)
		result = store.Value
	}
	p.block.Add(store.Assign)
	if result == store.Target {
		return p.hold(promote(result))
	}
	return result
}

func (p *parser) noteEscape(place ir.Expr) {
	if v := ir.VarOf(ir.Outermost(place)); v != nil && !p.onDevice() {
		v.Escapes = true
		v.Confined = false
	}
}

func (p *parser) scalar(e ir.Expr) ir.Expr {
	if e = p.value(e); !ir.IsScalar(e.Type()) {
		p.failAt(p.lastOrigin().Pos, "expected a number or a pointer, not '%s'", e.Type())
	}
	return e
}

func (p *parser) integer(e ir.Expr) ir.Expr {
	if e = p.value(e); !ir.IsInteger(e.Type()) {
		p.failAt(p.lastOrigin().Pos, "expected an integer, not '%s'", e.Type())
	}
	return promote(e)
}

// convert gives the value of e as type t, for a cast or an assignment.
func (p *parser) convert(e ir.Expr, t ir.Type) ir.Expr {
	e = p.value(e)
	from := e.Type()
	numbers := ir.IsNumber(from) && ir.IsNumber(t)
	words := (ir.IsPointer(from) || ir.IsInteger(from)) && (ir.IsPointer(t) || ir.IsInteger(t))
	if !numbers && !words && from != t {
		p.failAt(p.lastOrigin().Pos, "cannot convert '%s' to '%s'", from, t)
	}
	if bitField(e) != nil {
		// GCC computes in the width of a wide bit-field unless it is converted, even to its own type.
		if e = promote(e); bitField(e) != nil && ir.SizeOf(from) > 4 {
			return &ir.Convert{X: e, T: t}
		}
	}
	return ir.Cast(e, t)
}

// explicitly is a cast, which unlike a conversion can make a union, or change what accesses mean.
func (p *parser) explicitly(e ir.Expr, t ir.Type) ir.Expr {
	e = p.value(e)
	if union, ok := t.(*ir.Struct); ok && union.Union && union.Complete {
		for _, f := range union.Fields {
			if ir.SameType(f.Type, e.Type()) {
				v := ir.NewTemp("t", t)
				p.block.Add(&ir.Decl{Origin: p.lastOrigin(), Var: v, Zero: true})
				p.block.Set(&ir.Member{X: ir.Use(v), Field: f}, e)
				return ir.Use(v)
			}
		}
	}
	e = p.convert(e, t)
	if to, ok := t.(*ir.Pointer); ok {
		changed := to.Quals ^ e.Type().(*ir.Pointer).Quals
		if changed&(ir.Volatile|ir.AtomicQual) != 0 || p.inSizeOrTypeOnly && !compatible(t, e.Type()) {
			return &ir.Convert{X: e, T: t}
		}
	}
	return e
}

func bitField(e ir.Expr) *ir.Field {
	if m, ok := e.(*ir.Member); ok && m.Field.BitField {
		return m.Field
	}
	return nil
}

// promotedType applies the integer promotions.
func promotedType(e ir.Expr) ir.Type {
	t := e.Type()
	switch f := bitField(e); {
	case f != nil && f.Bits == 32 && !ir.IsSigned(t):
		return ir.UInt
	case f != nil && f.Bits <= 32, ir.IsInteger(t) && ir.SizeOf(t) < 4:
		return ir.Int
	}
	return t
}

func promote(e ir.Expr) ir.Expr { return ir.Cast(e, promotedType(e)) }

func realOf(t *ir.Basic) *ir.Basic {
	if t.Part != nil {
		return t.Part
	}
	return t
}

var unsignedOf = map[*ir.Basic]*ir.Basic{ir.Int: ir.UInt, ir.Long: ir.ULong, ir.LongLong: ir.ULongLong, ir.Int128: ir.UInt128}

// commonRealType applies the usual arithmetic conversions, leaving aside whether either is complex.
func commonRealType(x, y ir.Expr) *ir.Basic {
	a, b := realOf(promotedType(x).(*ir.Basic)), realOf(promotedType(y).(*ir.Basic))
	if a.Class < b.Class || a.Class == b.Class && a.Rank < b.Rank {
		a, b = b, a
	}
	if a.Class == ir.IntegerClass && a.Signed && !b.Signed && a.Bytes == b.Bytes {
		return unsignedOf[a]
	}
	return a
}

// balance converts two numbers for an operator. A real operand stays real beside a complex one, as
// C requires: making it complex would turn infinities into NaNs.
func balance(x, y ir.Expr) (ir.Expr, ir.Expr) {
	t := commonRealType(x, y)
	each := func(e ir.Expr) ir.Expr {
		if ir.IsComplex(e.Type()) {
			return ir.Cast(e, complexOf(t))
		}
		return ir.Cast(e, t)
	}
	return each(x), each(y)
}

// commonType gives the type of a conditional expression with these arms.
func (p *parser) commonType(x, y ir.Expr) ir.Type {
	a, b := x.Type(), y.Type()
	switch {
	case a == ir.Void || b == ir.Void:
		return ir.Void
	case ir.IsComplex(a) && ir.IsNumber(b) || ir.IsNumber(a) && ir.IsComplex(b):
		return complexOf(commonRealType(x, y))
	case ir.IsNumber(a) && ir.IsNumber(b):
		return commonRealType(x, y)
	case ir.IsPointer(a) && (ir.IsInteger(b) || ir.IsConst(y, 0)):
		return a
	case ir.IsPointer(b) && (ir.IsInteger(a) || ir.IsConst(x, 0)):
		return b
	case ir.SameType(a, b):
		return a
	case !ir.IsPointer(a) || !ir.IsPointer(b):
		p.failAt(p.lastOrigin().Pos, "the arms of '?:' have the types '%s' and '%s'", a, b)
	}
	return voidPointer
}

func (p *parser) requirePlace(pos diag.Pos, e ir.Expr) {
	if !ir.IsPlace(e) || ir.IsArray(e.Type()) || ir.IsFunction(e.Type()) || e.Type() == ir.Void {
		p.failAt(pos, "this expression cannot be assigned")
	}
}

func (p *parser) assign(pos diag.Pos, target, value ir.Expr) ir.Expr {
	p.requirePlace(pos, target)
	return &pendingStore{Assign: &ir.Assign{Origin: ir.Origin{Pos: pos}, Target: target, Value: p.convert(value, target.Type())}}
}

// modify is a compound assignment, an increment or a decrement.
func (p *parser) modify(pos diag.Pos, target ir.Expr, op ir.Op, operand ir.Expr, yieldsOld bool) ir.Expr {
	p.requirePlace(pos, target)
	if ir.QualsOf(target)&ir.AtomicQual == 0 {
		store := p.assign(pos, target, p.operate(pos, op, target, operand)).(*pendingStore)
		store.yieldsOld = yieldsOld
		return store
	}
	old := ir.NewTemp("old", target.Type())
	updated := p.convert(p.operate(pos, op, ir.Use(old), p.hold(operand)), old.Type)
	p.block.Add(&ir.Atomic{Origin: ir.Origin{Pos: pos}, Target: target, Old: old, New: updated})
	if yieldsOld {
		return ir.Use(old)
	}
	return updated
}
