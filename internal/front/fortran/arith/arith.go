// Package arith has short names for the arithmetic on indices, bounds and tests that every part of the Fortran front
// end writes. Each gives an expression of the IR, and emits no statement.
package arith

import "gangway/internal/ir"

// Zero and One are Longs, as every index and bound is.
var Zero, One = ir.LongConst(0), ir.LongConst(1)

// Plus adds, and folds constants.
func Plus(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Add, x, y) }

// Minus subtracts, and folds constants.
func Minus(x, y ir.Expr) ir.Expr { return ir.Arith(ir.Sub, x, y) }

// Times multiplies, and drops the other operand of a constant 0.
func Times(x, y ir.Expr) ir.Expr {
	if ir.IsConst(x, 0) || ir.IsConst(y, 0) {
		return ir.Number(0, x.Type())
	}
	return ir.Arith(ir.Mul, x, y)
}

// TripCount counts the values of start:end:step, which may be none.
func TripCount(start, end, step ir.Expr) ir.Expr {
	if first, fixed := ir.ConstOf(start); fixed && ir.IsConst(step, 1) {
		return ir.Arith(ir.Max, Minus(end, ir.LongConst(first-1)), Zero)
	}
	return ir.Arith(ir.Max, ir.Arith(ir.Div, Plus(Minus(end, start), step), step), Zero)
}

// HasVariables reports whether an expression reads any.
func HasVariables(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool { return ir.VarOf(e) != nil })
}

// Negative tests that a number is below 0.
func Negative(x ir.Expr) ir.Expr { return ir.Compare(ir.Lt, x, ir.Number(0, x.Type())) }

// Either tests that one of two tests holds. A test of nil is left out.
func Either(x, y ir.Expr) ir.Expr {
	if x == nil {
		return y
	} else if y == nil {
		return x
	}
	return ir.Logical(ir.Or, x, y)
}

// AsTest strips the conversion from a comparison to a logical's kind.
func AsTest(e ir.Expr) ir.Expr {
	if c, ok := e.(*ir.Convert); ok && ir.Truth(c.X) == c.X {
		return c.X
	}
	return e
}
