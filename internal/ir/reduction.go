package ir

import "gangway/internal/target/prim"

// Identity gives the value of type t that leaves any other unchanged under a reduction operator.
func Identity(op Op, t *Basic) Expr {
	switch {
	case op == Mul || op == And || op == Eq:
		return Number(1, t)
	case op == BitAnd:
		return Cast(Number(-1, Long), t)
	case op != Min && op != Max:
		return Number(0, t)
	case IsReal(t):
		infinity := Cast(Invoke(prim.Inf, Double), t)
		if op == Max {
			return Apply(Neg, infinity)
		}
		return infinity
	}
	largest := Cast(Number(-1, Long), t)
	if t.Signed && t.Bytes > 8 {
		largest = Cast(Arith(Shr, Cast(largest, UInt128), Number(1, Int)), t)
	} else if t.Signed {
		largest = Number(1<<(8*t.Bytes-1)-1, t)
	}
	switch {
	case op == Min:
		return largest
	case t.Signed:
		return Apply(BitNot, largest)
	}
	return Number(0, t)
}

// Combine folds a partial result into a total of the same type. A partial minimum or maximum that
// is NaN makes the total one, since the user's code chose to store it.
func (r *Reduction) Combine(total, partial Expr) Expr {
	t := total.Type()
	switch {
	case r.Op == And || r.Op == Or:
		return Cast(Logical(r.Op, total, partial), t)
	case r.Op == Eq: // of Fortran's logicals
		return Cast(Compare(Eq, total, partial), t)
	case r.SkipsNaN && IsReal(t):
		updated := Compare(Ne, partial, Identity(r.Op, t.(*Basic)))
		return Choose(Logical(And, Compare(Ne, total, total), updated), partial, Arith(r.Op, partial, total))
	case r.KeepsNaN(t):
		return Choose(Compare(Ne, partial, partial), partial, Arith(r.Op, partial, total))
	case r.Op == Min || r.Op == Max:
		return Arith(r.Op, partial, total)
	case IsInteger(t) && SizeOf(t) < 4:
		return Cast(Arith(r.Op, Cast(total, Int), Cast(partial, Int)), t)
	}
	return Arith(r.Op, total, partial)
}

// KeepsNaN reports whether the reduction is a minimum or maximum of reals whose partial results may be NaN.
func (r *Reduction) KeepsNaN(t Type) bool {
	return (r.Op == Min || r.Op == Max) && IsReal(t) && !r.DropsNaN
}

// Clear appends statements that set every scalar in a place to the identity.
func (r *Reduction) Clear(b *Block, place Expr) {
	EachScalar(b, place, place, func(b *Block, scalar, _ Expr) {
		b.Set(scalar, Identity(r.Op, scalar.Type().(*Basic)))
	})
}

// Merge appends statements that fold every scalar of partial into total.
func (r *Reduction) Merge(b *Block, total, partial Expr) {
	EachScalar(b, total, partial, func(b *Block, total, partial Expr) { b.Set(total, r.Combine(total, partial)) })
}

// EachScalar appends loops that pair the scalars of two places of one shape, and lets f fill them.
// What f appends must touch nothing else.
func EachScalar(b *Block, x, y Expr, f func(b *Block, x, y Expr)) {
	switch t := x.Type().(type) {
	case *Array:
		loop := b.Count("element", LongConst(0), t.Length())
		loop.Plan = &Plan{Independent: true, Collapse: 1}
		EachScalar(loop.Body, At(x, Use(loop.Var)), At(y, Use(loop.Var)), f)
	case *Struct:
		for _, field := range t.Fields {
			if field.Name != "" || !field.BitField {
				EachScalar(b, &Member{x, field}, &Member{y, field}, f)
			}
		}
	default:
		f(b, x, y)
	}
}
