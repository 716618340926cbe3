package simd

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// vector gives the value of e in every lane.
func (v *vectorizer) vector(e ir.Expr) ir.Expr {
	t := v.holding(e.Type())
	switch {
	case v.given[e] != nil:
		return v.given[e]
	case !v.varies(e) && e.Type() == ir.Bool:
		return v.truth(e)
	case !v.varies(e):
		return splat(v.uniform(e), t)
	case ir.VarOf(e) == v.loop.Var:
		steps := v.each(t, func(lane int64) ir.Expr { return ir.Arith(ir.Mul, ir.LongConst(lane), v.loop.Step) })
		return ir.Arith(ir.Add, splat(e, t), steps)
	case ir.IsPlace(e):
		return v.load(e)
	case isTest(e):
		return v.fromMask(v.truth(e), e.Type())
	case v.width.count*ir.Double.Bytes > v.registerBytes:
		if operands, ok := v.singleOperands(e); ok {
			return v.roundEachLane(e, operands)
		}
	}
	switch e := e.(type) {
	case *ir.AddressOf:
		at := v.perLane(e.X)
		return v.each(t, func(lane int64) ir.Expr { return ir.Address(at(lane)) })
	case *ir.Unary:
		return v.narrow(ir.Apply(e.Op, v.vector(e.X)), e.T)
	case *ir.Binary:
		return v.narrow(v.binary(e, t), e.T)
	case *ir.Convert:
		if e.T == ir.Bool {
			return v.truth(e.X)
		} else if isTest(e.X) || e.X.Type() == ir.Bool {
			return v.fromMask(v.truth(e.X), e.T)
		}
		return v.narrow(convert(v.vector(e.X), t), e.T)
	case *ir.Select:
		return v.choose(e)
	}
	return v.intrinsic(e.(*ir.Intrinsic), t)
}

func isTest(e ir.Expr) bool { return ir.IsInteger(e.Type()) && ir.Truth(e) == e }

// fromMask gives 1 in the lanes that are on, and 0 in the others.
func (v *vectorizer) fromMask(mask ir.Expr, t ir.Type) ir.Expr {
	if t == ir.Bool {
		return mask
	}
	vector := v.holding(t)
	return v.blend(mask, splat(ir.Number(1, vector.Part), vector), splat(ir.Number(0, vector.Part), vector))
}

// narrow wraps lanes to the range of t, if that is a short integer.
func (v *vectorizer) narrow(x ir.Expr, t ir.Type) ir.Expr {
	bits, vector := 8*ir.SizeOf(t), x.Type().(*ir.Basic)
	switch {
	case bits >= 32 || t == ir.Bool:
		return x
	case !ir.IsSigned(t):
		return ir.Arith(ir.BitAnd, x, splat(ir.Number(1<<bits-1, ir.Int), vector))
	}
	spare := splat(ir.Number(32-bits, ir.Int), vector)
	return ir.Arith(ir.Shr, ir.Arith(ir.Shl, x, spare), spare)
}

func (v *vectorizer) binary(e *ir.Binary, t *ir.Basic) ir.Expr {
	x := v.vector(e.X)
	y := v.vector(ir.Cast(e.Y, e.X.Type())) // a shift's count may have another type
	switch divisor, fixed := ir.ConstOf(e.Y); {
	case e.Op == ir.Min || e.Op == ir.Max:
		return extreme(e.Op, x, y)
	case dividesAsReals(e) && v.width.count*ir.Double.Bytes <= v.registerBytes:
		return v.divideAsReals(e, v.let("dividend", x), v.let("divisor", y))
	case (e.Op == ir.Div || e.Op == ir.Rem) && ir.IsInteger(e.T) && v.mask != nil && (!fixed || divisor <= 0):
		y = v.blend(v.mask, y, splat(ir.Number(1, t.Part), t))
	}
	return ir.Arith(e.Op, x, y)
}

// dividesAsReals recognises a quotient or a remainder of ints by a value that is not constant. Vectors have neither.
func dividesAsReals(e ir.Expr) bool {
	binary, isBinary := e.(*ir.Binary)
	return isBinary && (binary.Op == ir.Div || binary.Op == ir.Rem) && binary.T == ir.Int && !isConstant(binary.Y)
}

// divideAsReals multiplies by a reciprocal, which is computed once if the divisor does not change. The dividend first
// moves a half away from zero. No rounding then takes the product across a whole number, so the result is exact.
func (v *vectorizer) divideAsReals(e *ir.Binary, x, y ir.Expr) ir.Expr {
	ints, reals := v.holding(ir.Int), v.holding(ir.Double)
	one, half := ir.Number(1, ir.Double), &ir.RealConst{Digits: "0.5", T: ir.Double}
	reciprocal := ir.Arith(ir.Div, splat(one, reals), convert(y, reals))
	if !v.varies(e.Y) {
		reciprocal = splat(ir.Arith(ir.Div, one, ir.Cast(laneAt(y, 0), ir.Double)), reals)
	}
	minusIfNegative := convert(ir.Arith(ir.Shr, x, splat(ir.Number(31, ir.Int), ints)), reals)
	moved := ir.Arith(ir.Add, convert(x, reals), ir.Arith(ir.Add, minusIfNegative, splat(half, reals)))
	quotient := convert(ir.Arith(ir.Mul, moved, reciprocal), ints)
	if e.Op == ir.Div {
		return quotient
	}
	return ir.Arith(ir.Sub, x, ir.Arith(ir.Mul, quotient, y))
}

// truth gives the mask of the lanes in which e is not zero.
func (v *vectorizer) truth(e ir.Expr) ir.Expr {
	if !v.varies(e) {
		return splat(ir.Apply(ir.Neg, ir.Truth(v.uniform(e))), v.maskType())
	}
	switch e := e.(type) {
	case *ir.Unary:
		if e.Op == ir.Not {
			return complement(v.truth(e.X))
		}
	case *ir.Convert:
		if isTest(e.X) || e.X.Type() == ir.Bool {
			return v.truth(e.X)
		}
	case *ir.Binary:
		switch {
		case e.Op == ir.And || e.Op == ir.Or:
			return v.logical(e)
		case (e.Op == ir.Eq || e.Op == ir.Ne) && ir.IsConst(e.Y, 0) && lowBits(e.X) != nil:
			return v.truth(ir.Compare(e.Op, lowBits(e.X), e.Y))
		case e.Op == ir.Ne && ir.IsConst(e.Y, 0):
			return v.truth(e.X)
		case e.Op.IsComparison() && e.X.Type() == ir.Bool:
			return v.compare(e.Op, v.vector(ir.Cast(e.X, ir.Int)), v.vector(ir.Cast(e.Y, ir.Int)))
		case e.Op.IsComparison():
			return v.compare(e.Op, v.vector(e.X), v.vector(e.Y))
		}
	}
	x := v.vector(e)
	if e.Type() == ir.Bool {
		return x
	}
	t := x.Type().(*ir.Basic)
	return v.compare(ir.Ne, x, splat(ir.Number(0, t.Part), t))
}

// lowBits gives, for a remainder by a power of two, a cheaper value that is zero in the same cases; or nil.
func lowBits(e ir.Expr) ir.Expr {
	if remainder, ok := e.(*ir.Binary); ok && remainder.Op == ir.Rem && isPowerOfTwo(remainder.Y) {
		return ir.Arith(ir.BitAnd, remainder.X, ir.Arith(ir.Sub, remainder.Y, ir.Number(1, remainder.T)))
	}
	return nil
}

// where evaluates an operand that only the lanes of a mask need.
func (v *vectorizer) where(mask, e ir.Expr, evaluate func(ir.Expr) ir.Expr) (result ir.Expr) {
	if !mayTrap(e) {
		return evaluate(e)
	}
	inner := region{v.let("on", both(v.mask, mask)), true, v.end}
	v.conditionally(inner, func() { result = evaluate(e) })
	return result
}

func (v *vectorizer) logical(e *ir.Binary) ir.Expr {
	first := v.let("holds", v.truth(e.X))
	if e.Op == ir.And {
		return both(first, v.where(first, e.Y, v.truth))
	}
	return ir.Arith(ir.BitOr, first, v.where(complement(first), e.Y, v.truth))
}

// asExtreme gives `x < y ? x : y` as a minimum, and likewise a maximum; or nil. Those are one instruction each.
func asExtreme(e *ir.Select) ir.Expr {
	if !ir.IsNumber(e.Type()) || ir.SizeOf(e.Type()) < 4 {
		return nil
	}
	for _, op := range []ir.Op{ir.Min, ir.Max} {
		if testsExtreme(e.Cond, op, e.Then, e.Else) {
			return ir.Arith(op, e.Then, e.Else)
		}
	}
	return nil
}

// testsExtreme reports whether a test is `x < y` or `y > x` for Min, or the opposite for Max.
func testsExtreme(test ir.Expr, op ir.Op, x, y ir.Expr) bool {
	if op == ir.Max {
		x, y = y, x
	}
	return ir.Equal(test, ir.Compare(ir.Lt, x, y)) || ir.Equal(test, ir.Compare(ir.Gt, y, x))
}

func (v *vectorizer) choose(e *ir.Select) ir.Expr {
	if extreme := asExtreme(e); extreme != nil {
		return v.vector(extreme)
	}
	if v.varies(e.Cond) {
		holds := v.let("holds", v.truth(e.Cond))
		return v.blend(holds, v.where(holds, e.Then, v.vector), v.where(complement(holds), e.Else, v.vector))
	}
	chosen := ir.NewTemp("chosen", v.holding(e.Type()))
	arm := func(e ir.Expr) *ir.Block {
		assign := func() { v.out.Set(ir.Use(chosen), v.vector(e)) }
		return v.into(ir.NewBlock(), func() { v.conditionally(v.region, assign) })
	}
	cond := v.uniform(e.Cond)
	v.out.Add(&ir.Decl{Var: chosen}, &ir.If{Cond: cond, Then: arm(e.Then), Else: arm(e.Else)})
	return ir.Use(chosen)
}

// isLibraryMaths reports whether e is a function that vector code gets from the maths library.
func isLibraryMaths(e ir.Expr) bool {
	id := ir.IntrinsicOf(e)
	return id.Has(prim.HasVectorForm) && id.Info().Cost == prim.CallCost
}

// isExactInVectors reports whether e is a function that whole vectors compute, to the same bits as scalar code.
func isExactInVectors(e ir.Expr) bool {
	id := ir.IntrinsicOf(e)
	return id.Has(prim.HasVectorForm) && !isLibraryMaths(e) || id == prim.Square || id == prim.Abs
}

func (v *vectorizer) intrinsic(e *ir.Intrinsic, t *ir.Basic) ir.Expr {
	id := ir.IntrinsicOf(e)
	args := slices.Clone(e.Args)
	isWhole := id.Has(prim.HasVectorForm)
	for i, arg := range e.Args {
		switch {
		case !isWhole && !v.varies(arg): // some must stay constants
			args[i] = v.uniform(arg)
		case !isWhole:
			args[i] = v.let("argument", v.vector(arg))
		case v.mask != nil && v.varies(arg) && isLibraryMaths(e):
			// The library is slow on the odd values that lanes may hold when they are off.
			args[i] = v.blend(v.mask, v.vector(arg), splat(&ir.RealConst{Digits: "0.5", T: t.Part}, t))
		default:
			args[i] = v.vector(arg)
		}
	}
	switch {
	case isWhole:
		return ir.Invoke(id, t, args...)
	case id == prim.Square:
		return ir.Arith(ir.Mul, args[0], args[0])
	case id == prim.Abs:
		return extreme(ir.Max, args[0], ir.Apply(ir.Neg, args[0]))
	}
	return v.each(t, func(lane int64) ir.Expr {
		own := slices.Clone(args)
		for i, arg := range args {
			if ir.IsVector(arg.Type()) {
				own[i] = ir.Cast(laneAt(arg, lane), e.Args[i].Type())
			}
		}
		return e.With(own...)
	})
}
