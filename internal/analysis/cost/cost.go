// Package cost weighs code in simple operations, for the choices that need only a rough idea of its work.
package cost

import (
	"gangway/internal/ir"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

// Of gives the operations in some code, with each statement counted once.
func Of(code ir.Stmt, processor *target.Processor) (operations int64) {
	ir.Each(code, func(s ir.Stmt) { operations += OfOwn(s, processor) })
	return operations
}

// OfOwn gives the operations in the expressions that a statement itself holds.
func OfOwn(s ir.Stmt, processor *target.Processor) (operations int64) {
	ir.Slots(s, func(slot *ir.Expr) {
		ir.Inspect(*slot, func(e ir.Expr) { operations += ofNode(e, &processor.Operations) })
	})
	return operations
}

// ofNode leaves out the sums and products of integers, which are mostly subscripts, and so free.
func ofNode(e ir.Expr, costs *target.Operations) int64 {
	switch e := e.(type) {
	case *ir.Index:
		if !ir.IsArray(e.Type()) {
			return 1
		}
	case *ir.Unary, *ir.Select:
		return 1
	case *ir.Binary:
		if e.Op == ir.Div || e.Op == ir.Rem {
			return 1 + costs.Division
		}
		if e.Op > ir.Mul || !ir.IsInteger(e.T) {
			return 1
		}
	case *ir.Intrinsic:
		switch ir.IntrinsicOf(e).Info().Cost {
		case prim.InstructionCost:
			return 1
		case prim.RootCost:
			return 2 * costs.Division
		}
		return costs.Math
	}
	return 0
}
