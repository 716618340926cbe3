package c

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// operate applies a binary operator, other than && and ||, to two values.
func (p *parser) operate(pos diag.Pos, op ir.Op, x, y ir.Expr) ir.Expr {
	a, b := x.Type(), y.Type()
	integers := ir.IsInteger(a) && ir.IsInteger(b)
	numbers := ir.IsNumber(a) && ir.IsNumber(b)
	switch {
	case integers && (op == ir.Shl || op == ir.Shr):
		return ir.Arith(op, promote(x), promote(y))
	case numbers && op.IsComparison() && (op <= ir.Ne || !ir.IsComplex(a) && !ir.IsComplex(b)):
		x, y = balance(x, y)
		return ir.Compare(op, x, y)
	case integers, numbers && op <= ir.Div:
		x, y = balance(x, y)
		return ir.Arith(op, x, y)
	case op.IsComparison() && ir.IsPointer(a) && (ir.IsPointer(b) || ir.IsInteger(b)):
		return ir.Compare(op, x, ir.Cast(y, a))
	case op.IsComparison() && ir.IsInteger(a) && ir.IsPointer(b):
		return ir.Compare(op, ir.Cast(x, b), y)
	case op == ir.Add && ir.IsInteger(a) && ir.IsPointer(b):
		return p.offset(pos, y, promote(x))
	case op == ir.Add && ir.IsPointer(a) && ir.IsInteger(b):
		return p.offset(pos, x, promote(y))
	case op == ir.Sub && ir.IsPointer(a) && ir.IsInteger(b):
		return p.offset(pos, x, ir.Apply(ir.Neg, ir.Cast(y, ir.Long)))
	case op == ir.Sub && ir.IsPointer(a) && ir.IsPointer(b) && ir.IsSized(ir.ElemOf(a)):
		return ir.Arith(ir.Div, ir.Arith(ir.Sub, ir.Cast(x, ir.Long), ir.Cast(y, ir.Long)), ir.Bytes(ir.ElemOf(a)))
	}
	p.failAt(pos, "invalid operands to '%s': '%s' and '%s'", op, a, b)
	return nil
}

func (p *parser) offset(pos diag.Pos, pointer, i ir.Expr) ir.Expr {
	if t := pointer.Type(); ir.ElemOf(t) == ir.Void {
		return ir.Cast(ir.Offset(ir.Cast(pointer, ir.PointerTo(p.char)), i), t)
	}
	return ir.Address(p.element(pos, pointer, i))
}

func (p *parser) element(pos diag.Pos, pointer, i ir.Expr) ir.Expr {
	elem := ir.ElemOf(pointer.Type())
	if elem == nil {
		p.failAt(pos, "'%s' is not a pointer or an array", ir.Format(pointer))
	}
	if !ir.IsConst(i, 0) && (!ir.IsSized(elem) || elem == ir.Void || ir.IsFunction(elem)) {
		p.failAt(pos, "the type '%s' is incomplete or not supported in device code", elem)
	}
	return ir.At(pointer, i)
}

// prefix applies a prefix operator.
func (p *parser) prefix(pos diag.Pos, operator string, x ir.Expr) ir.Expr {
	switch operator {
	case "__extension__":
		return x
	case "++":
		return p.modify(pos, x, ir.Add, ir.Number(1, ir.Int), false)
	case "--":
		return p.modify(pos, x, ir.Sub, ir.Number(1, ir.Int), false)
	case "&":
		if !ir.IsPlace(x) || bitField(x) != nil {
			p.failAt(pos, "this expression has no address")
		}
		p.noteEscape(x)
		return p.foldOffset(ir.Address(x))
	case "*":
		return p.element(pos, p.value(x), ir.Number(0, ir.Int))
	case "!":
		return ir.Apply(ir.Not, p.scalar(x))
	}
	x = p.value(x)
	switch t := x.Type(); {
	case !ir.IsNumber(t) || operator == "~" && ir.IsReal(t):
		p.failAt(pos, "invalid operand to '%s': '%s'", operator, t)
	case operator == "-":
		return ir.Apply(ir.Neg, promote(x))
	case operator == "~":
		return ir.Apply(ir.BitNot, promote(x))
	case operator == "+":
		return promote(x)
	case ir.IsComplex(t):
		return &ir.Part{X: x, Imag: operator == "__imag__"}
	case operator == "__imag__":
		return ir.Number(0, t)
	}
	return x
}

// foldOffset makes a constant of the address of a part of an object at a constant address, which is
// what offsetof comes to.
func (p *parser) foldOffset(address ir.Expr) ir.Expr {
	taken, ok := address.(*ir.AddressOf)
	if !ok {
		return address
	}
	var offset int64
	for e := taken.X; ; {
		switch part := e.(type) {
		case *ir.IntConst:
			return ir.Number(offset+part.Value, address.Type())
		case *ir.Member:
			offset, e = offset+part.Field.Offset, part.X
		case *ir.Index:
			i, ok := ir.ConstOf(part.I)
			if _, fixed := ir.ConstOf(part.X); !ok || ir.IsRunTimeSized(e.Type()) || ir.IsPointer(part.X.Type()) && !fixed {
				return address
			}
			offset, e = offset+i*ir.SizeOf(e.Type()), part.X
		default:
			return address
		}
	}
}
