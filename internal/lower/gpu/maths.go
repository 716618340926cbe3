package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// simplifyIntrinsic leaves only the functions of C's library that every platform has, itself or in its prelude.
func simplifyIntrinsic(e *ir.Intrinsic) ir.Expr {
	id := ir.IntrinsicOf(e)
	switch {
	case id.Has(prim.Classifies):
		return classify(e)
	case isForeign(e.T): // which is refused later
		return e
	case lower.IsSquare(e):
		return ir.Invoke(prim.Square, e.T, e.Args[0])
	case wideForms[id] != prim.None:
		x := e.Args[0]
		bits := intConst(int(8 * ir.SizeOf(x.Type())))
		return ir.Cast(ir.Invoke(wideForms[id], ir.ULong, ir.Cast(x, ir.ULong), bits), e.T)
	}
	switch id {
	case prim.Inf:
		return infinity(e.T)
	case prim.NaN:
		return ir.Cast(ir.Invoke(prim.FloatNaN, ir.Float), e.T)
	case prim.Abs:
		x := e.Args[0]
		return ir.Choose(ir.Compare(ir.Lt, x, ir.Number(0, x.Type())), ir.Apply(ir.Neg, x), x)
	case prim.Scalbn:
		return realFunction(prim.Ldexp, e.Args...)
	case prim.NearbyInt, prim.LRint, prim.LLRint:
		return ir.Cast(realFunction(prim.Rint, e.Args...), e.T)
	case prim.LRound, prim.LLRound:
		return ir.Cast(realFunction(prim.Round, e.Args...), e.T)
	}
	return e
}

// wideForms gives the prelude's form of each function of an integer's bits.
var wideForms = map[prim.ID]prim.ID{
	prim.ByteSwap:      prim.WideByteSwap,
	prim.FirstSet:      prim.WideFirstSet,
	prim.LeadingZeros:  prim.WideLeadingZeros,
	prim.TrailingZeros: prim.WideTrailingZeros,
	prim.LeadingSigns:  prim.WideLeadingSigns,
	prim.Parity:        prim.WideParity,
	prim.PopCount:      prim.WidePopCount,
}

// realFunction applies a function whose result has the type of its first argument.
func realFunction(id prim.ID, args ...ir.Expr) ir.Expr { return ir.Invoke(id, args[0].Type(), args...) }

func infinity(t ir.Type) ir.Expr { return ir.Cast(ir.Invoke(prim.FloatInf, ir.Float), t) }

// testedAs gives the type in which a test of math.h is made, and the least normal number of that type.
func testedAs(args []ir.Expr) (*ir.Basic, ir.Expr) {
	isWider := func(arg ir.Expr) bool { return ir.IsReal(arg.Type()) && arg.Type() != ir.Float }
	if args[len(args)-1].Type() == ir.Float && !slices.ContainsFunc(args, isWider) {
		return ir.Float, &ir.RealConst{Digits: "0x1p-126", T: ir.Float}
	}
	return ir.Double, &ir.RealConst{Digits: "0x1p-1022", T: ir.Double}
}

// classify spells out a type-generic test of math.h.
func classify(e *ir.Intrinsic) ir.Expr {
	t, least := testedAs(e.Args)
	first := ir.Cast(e.Args[0], t)
	x := ir.Cast(e.Args[len(e.Args)-1], t)
	size := realFunction(prim.FAbs, x)
	isNaN := ir.Compare(ir.Ne, x, x)
	isInfinite := ir.Compare(ir.Eq, size, infinity(t))
	isFinite := ir.Compare(ir.Lt, size, infinity(t))
	isBig := ir.Compare(ir.Ge, size, least)
	switch ir.IntrinsicOf(e) {
	case prim.IsGreater:
		return ir.Compare(ir.Gt, first, x)
	case prim.IsGreaterEqual:
		return ir.Compare(ir.Ge, first, x)
	case prim.IsLess:
		return ir.Compare(ir.Lt, first, x)
	case prim.IsLessEqual:
		return ir.Compare(ir.Le, first, x)
	case prim.IsLessGreater:
		return ir.Logical(ir.Or, ir.Compare(ir.Lt, first, x), ir.Compare(ir.Gt, first, x))
	case prim.IsUnordered:
		return ir.Logical(ir.Or, ir.Compare(ir.Ne, first, first), isNaN)
	case prim.IsNaN:
		return isNaN
	case prim.IsInf:
		return isInfinite
	case prim.IsInfSign:
		return ir.Arith(ir.Sub, ir.Compare(ir.Eq, x, infinity(t)), ir.Compare(ir.Eq, x, ir.Apply(ir.Neg, infinity(t))))
	case prim.IsFinite:
		return isFinite
	case prim.IsNormal:
		return ir.Logical(ir.And, isBig, isFinite)
	case prim.SignBit:
		return ir.Cast(ir.Arith(ir.Shr, bitsOf(x), intConst(int(8*t.Bytes-1))), ir.Int)
	}
	// That leaves fpclassify(nan, infinite, normal, subnormal, zero, x).
	small := ir.Choose(ir.Truth(x), e.Args[3], e.Args[4])
	return ir.Choose(isNaN, e.Args[0], ir.Choose(isInfinite, e.Args[1], ir.Choose(isBig, e.Args[2], small)))
}

// expandMaths spells out the functions that give a second result through a pointer.
func expandMaths(b *ir.Block, name string, args []ir.Expr) ir.Expr {
	if len(args) < 2 || !ir.IsReal(args[0].Type()) || !ir.IsPointer(args[1].Type()) {
		return nil
	}
	t := args[0].Type()
	suffix := ir.PrecisionSuffix(t)
	if isForeign(t) {
		return nil
	}
	switch {
	case name == "sincos"+suffix && len(args) == 3:
		x := b.Hold("angle", args[0])
		b.Set(ir.Deref(args[1]), realFunction(prim.Sin, x))
		b.Set(ir.Deref(args[2]), realFunction(prim.Cos, x))
		return zero
	case name == "modf"+suffix:
		x := b.Hold("x", args[0])
		whole := realFunction(prim.Trunc, x)
		b.Set(ir.Deref(args[1]), whole)
		fraction := ir.Choose(ir.Compare(ir.Eq, x, whole), ir.Number(0, t), ir.Arith(ir.Sub, x, whole))
		return realFunction(prim.CopySign, fraction, x)
	case name == "frexp"+suffix:
		x := b.Hold("x", args[0])
		plain := ir.Logical(ir.And, ir.Truth(x), ir.Invoke(prim.IsFinite, ir.Int, x))
		power := ir.Arith(ir.Add, ir.Invoke(prim.ILogb, ir.Int, x), intConst(1))
		exponent := b.Hold("exponent", ir.Choose(plain, power, intConst(0)))
		b.Set(ir.Deref(args[1]), exponent)
		return realFunction(prim.Ldexp, x, ir.Apply(ir.Neg, exponent))
	}
	return nil
}
