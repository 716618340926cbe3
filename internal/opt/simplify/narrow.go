package simplify

import (
	"slices"
	"strconv"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// narrowReals does in single precision what C widens only to round again, wherever that gives the same bits:
//
//	float y = sqrt(x), z = 0.5 * x;              float y = sqrtf(x), z = 0.5f * x;
//
// A vector then holds twice the lanes, and a GPU is spared its slow double precision.
func narrowReals(code *ir.Block) {
	var replace ir.Replacer
	replace = func(e ir.Expr) ir.Expr {
		rounding, ok := e.(*ir.Convert)
		if !ok || rounding.T != ir.Float || rounding.X.Type() != ir.Double {
			return nil
		}
		single := roundedOnce(rounding.X)
		if single == nil {
			return nil
		}
		return ir.Rebuild(single, func(operand ir.Expr) ir.Expr { return ir.Replace(operand, replace) })
	}
	ir.Rewrite(code, replace)
}

// roundedOnce gives the rounded value of a double, or nil. It allows one operation that is not exact: a double has more
// than twice the digits of a float, so rounding such a result twice is the same as rounding it once.
func roundedOnce(e ir.Expr) ir.Expr {
	if operation, ok := e.(*ir.Binary); ok && slices.Contains([]ir.Op{ir.Add, ir.Sub, ir.Mul, ir.Div}, operation.Op) {
		if x, y := exactly(operation.X), exactly(operation.Y); x != nil && y != nil {
			return ir.Arith(operation.Op, x, y)
		}
		return nil
	}
	if ir.IsIntrinsic(e, prim.Sqrt) {
		return onSingles(e.(*ir.Intrinsic))
	}
	return exactly(e)
}

// exactFunctions never round: their result fits a float if their arguments do.
var exactFunctions = []prim.ID{prim.FAbs, prim.FMin, prim.FMax, prim.CopySign, prim.Floor, prim.Ceil, prim.Trunc}

// exactly gives a float with the very value of a double, or nil.
func exactly(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Convert:
		if e.X.Type() == ir.Float {
			return e.X
		}
	case *ir.RealConst:
		if value, ok := ir.RealOf(e); ok && float64(float32(value)) == value {
			return &ir.RealConst{Digits: strconv.FormatFloat(value, 'e', -1, 64), T: ir.Float}
		}
	case *ir.Unary:
		if x := exactly(e.X); x != nil && e.Op == ir.Neg {
			return ir.Apply(ir.Neg, x)
		}
	case *ir.Intrinsic:
		if slices.Contains(exactFunctions, e.ID) {
			return onSingles(e)
		}
	}
	return nil
}

// onSingles gives a function of floats, if all its arguments are exactly floats; or else nil.
func onSingles(e *ir.Intrinsic) ir.Expr {
	args := make([]ir.Expr, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = exactly(arg); args[i] == nil {
			return nil
		}
	}
	return ir.Invoke(e.ID, ir.Float, args...)
}
