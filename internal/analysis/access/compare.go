package access

import "gangway/internal/ir"

// Difference gives a - b, modulo 2⁶⁴, if that is a constant whenever both are evaluated at the same moment. They
// are integers, or else addresses, whose difference is in bytes.
func Difference(a, b ir.Expr, overflow Overflow) (difference int64, isConstant bool) {
	both := algebra{overflow: overflow, symbols: comparableSymbols()}
	difference, isConstant = both.value(a).Minus(both.value(b)).Constant()
	return difference, isConstant && !both.isFull()
}

// Equal reports whether two scalars have the same value, or as integers the same low 64 bits, whenever both
// are evaluated at the same moment.
func Equal(a, b ir.Expr, overflow Overflow) bool {
	difference, isConstant := Difference(a, b, overflow)
	return isConstant && difference == 0
}

// SameIterations reports whether the indices of two counted loops take the same values, if all their bounds
// are evaluated at the same moment. That is so for
//
//	for (i = 0; i < n + 1; i++)   and   for (j = 0; j <= n; j++)
func SameIterations(a, b *ir.For, overflow Overflow) bool {
	sameStart := ir.SameShape(a.Var.Type, b.Var.Type) && Equal(a.Start, b.Start, overflow)
	if !sameStart || !Equal(a.Step, b.Step, overflow) {
		return false
	}
	gap, isConstant := Difference(a.Limit, b.Limit, overflow)
	switch {
	case !isConstant:
		return false
	case a.Cmp == b.Cmp && ir.SameShape(a.Limit.Type(), b.Limit.Type()):
		return gap == 0
	case !hasSignedBound(a) || !hasSignedBound(b) || a.Ascends() != b.Ascends():
		return false
	}
	return gap == overshoot(a)-overshoot(b)
}

// hasSignedBound reports whether a loop's test orders its index and limit as whole numbers. Otherwise
// `i <= n - 1` is not `i < n`, where n is 0.
func hasSignedBound(loop *ir.For) bool {
	t := loop.Limit.Type()
	return loop.Cmp != ir.Ne && isWord(t) && ir.IsSigned(t) && Holds(t, loop.Var.Type)
}

// overshoot gives how far a loop's limit lies above the last value that passes its test.
func overshoot(loop *ir.For) int64 {
	switch loop.Cmp {
	case ir.Lt:
		return 1
	case ir.Gt:
		return -1
	}
	return 0
}
