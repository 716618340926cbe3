package simd

import "gangway/internal/ir"

// A nest that computes in single precision may still start with a few doubles, as in float s = sin(angle[i]). If those
// are outside its long loops, each lane works them out alone, and the nest keeps the lanes that floats allow.

// singleOperands gives the operands of four bytes or fewer from which a float is computed by way of doubles alone. It
// fails for any other expression, and for one that reads a double that varies.
func (n *nest) singleOperands(e ir.Expr) (operands []ir.Expr, ok bool) {
	rounding, isConversion := e.(*ir.Convert)
	if !isConversion || rounding.T != ir.Float || rounding.X.Type() != ir.Double {
		return nil, false
	}
	ok = true
	var visit func(e ir.Expr)
	visit = func(e ir.Expr) {
		_, chooses := e.(*ir.Select)
		switch {
		case !n.varies(e) || ir.SizeOf(e.Type()) <= 4:
			operands = append(operands, e)
		case e.Type() != ir.Double || ir.IsPlace(e) || chooses:
			ok = false
		default:
			ir.Operands(e, visit)
		}
	}
	visit(rounding.X)
	return operands, ok
}

// roundEachLane computes such a float from its operands.
func (v *vectorizer) roundEachLane(e ir.Expr, operands []ir.Expr) ir.Expr {
	lanes := map[ir.Expr]func(int64) ir.Expr{}
	for _, operand := range operands {
		lanes[operand] = v.inLanes("single", operand)
	}
	return v.each(v.holding(e.Type()), func(lane int64) ir.Expr {
		return ir.Replace(e, func(e ir.Expr) ir.Expr {
			if own := lanes[e]; own != nil {
				return own(lane)
			}
			return nil
		})
	})
}
