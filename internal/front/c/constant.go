package c

import (
	"math"
	"strconv"

	"gangway/internal/ir"
)

// constant reads an integer constant expression.
func (p *parser) constant() int64 { return p.typedConstant().Value }

func (p *parser) typedConstant() *ir.IntConst {
	pos := p.pos()
	var e ir.Expr
	p.unevaluated(func() { e = p.integer(p.conditional()) })
	value, ok := p.fold(e).(*ir.IntConst)
	if !ok {
		p.failAt(pos, "expected an integer constant")
	}
	return value
}

// fold goes beyond C's integer constant expressions where a constant is required, as GCC and Clang
// do: it also works out real arithmetic and const variables.
func (p *parser) fold(e ir.Expr) ir.Expr {
	switch e := ir.Rebuild(e, p.fold).(type) {
	case *ir.Ref:
		if sym := p.symbolOf[e.Var]; sym != nil && sym.initial != nil {
			return sym.initial
		}
		return e
	case *ir.Convert:
		if value, ok := realValue(e.X); ok && ir.IsInteger(e.T) && e.T != ir.Bool && math.Abs(value) < 1<<53 {
			return ir.Number(int64(value), e.T)
		}
		return ir.Cast(e.X, e.T)
	case *ir.Unary:
		return ir.Apply(e.Op, e.X)
	case *ir.Select:
		return ir.Choose(e.Cond, e.Then, e.Else)
	case *ir.Binary:
		if e.Op.IsComparison() {
			return ir.Compare(e.Op, e.X, e.Y)
		} else if e.Op >= ir.And {
			return ir.Logical(e.Op, e.X, e.Y)
		}
		return ir.Arith(e.Op, e.X, e.Y)
	default:
		return e
	}
}

// realValue works out arithmetic on float and double constants.
func realValue(e ir.Expr) (value float64, ok bool) {
	if t := e.Type(); t != ir.Float && t != ir.Double {
		return 0, false
	}
	switch e := e.(type) {
	case *ir.RealConst:
		value, ok = ir.RealOf(e)
	case *ir.Convert:
		if whole, constant := ir.ConstOf(e.X); constant {
			value, ok = float64(whole), whole >= 0 || ir.IsSigned(e.X.Type())
		} else {
			value, ok = realValue(e.X)
		}
	case *ir.Unary:
		value, ok = realValue(e.X)
		value = -value
	case *ir.Binary:
		x, xKnown := realValue(e.X)
		y, yKnown := realValue(e.Y)
		value, ok = [...]float64{ir.Add: x + y, ir.Sub: x - y, ir.Mul: x * y, ir.Div: x / y}[e.Op], xKnown && yKnown
	}
	if e.Type() == ir.Float {
		value = float64(float32(value))
	}
	return value, ok
}

// noteInitial remembers the value of a const number, for fold.
func (p *parser) noteInitial(sym *symbol, value ir.Expr, constexpr bool) {
	if v := sym.variable; value == nil || v.Quals != ir.Const || !ir.IsNumber(v.Type) {
		return
	}
	value = p.fold(value)
	if _, whole := ir.ConstOf(value); whole {
		if sym.initial = value; constexpr {
			sym.constant = value
		}
	} else if number, ok := realValue(value); ok && number >= 0 && !math.IsInf(number, 0) {
		sym.initial = &ir.RealConst{Digits: strconv.FormatFloat(number, 'e', -1, 64), T: value.Type().(*ir.Basic)}
	}
}
