package gpu

import (
	"slices"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

var comparisons = map[string]ir.Op{"isgreater": ir.Gt, "isgreaterequal": ir.Ge, "isless": ir.Lt, "islessequal": ir.Le}

// simplifyIntrinsic leaves the functions that both platforms have under C's names, and hands the rest to
// the prelude.
func simplifyIntrinsic(e *ir.Intrinsic) ir.Expr {
	if strings.HasPrefix(e.Name, "gw_") || e.Name == ir.TypeOf {
		return e
	} else if e.Name == ir.MakeComplex {
		return complexCall("make", e.T, e.T, e.Args...)
	} else if classified := classify(e); classified != nil {
		return classified
	}
	name, suffix := e.Name, ""
	if e.T == ir.Float || e.T == ir.ComplexFloat || len(e.Args) > 0 && (e.Args[0].Type() == ir.Float || e.Args[0].Type() == ir.ComplexFloat) {
		name, suffix = strings.TrimSuffix(name, "f"), "f"
	}
	library := func(name string, args ...ir.Expr) ir.Expr {
		return &ir.Intrinsic{Name: name + suffix, Args: args, T: args[0].Type()}
	}
	switch {
	case isForeign(e.T): // which is refused later
		return e
	case name == "inf" || name == "huge_val" || name == "nan":
		return ir.Cast(&ir.Intrinsic{Name: "gw_" + strings.Replace(name, "huge_val", "inf", 1), T: ir.Float}, e.T)
	case ir.IsComplex(e.Args[0].Type()):
		return complexCall(map[bool]string{true: "conjugate", false: name[1:]}[name == "conj"], e.Args[0].Type(), e.T, e.Args...)
	case ir.IsInteger(e.Args[0].Type()):
		return simplifyInteger(e)
	case name == "nearbyint" || name == "scalbn":
		return library(map[string]string{"nearbyint": "rint", "scalbn": "ldexp"}[name], e.Args...)
	case slices.Contains([]string{"lrint", "llrint", "lround", "llround"}, name):
		return ir.Cast(library(strings.TrimLeft(name, "l"), e.Args...), e.T)
	case name == "powi":
		return &ir.Intrinsic{Name: "gw_powi" + suffix, Args: e.Args, T: e.T}
	case lower.IsSquare(e):
		return &ir.Intrinsic{Name: "gw_square" + suffix, Args: e.Args[:1], T: e.T}
	}
	return e
}

// simplifyInteger gives the prelude every integer function in 64 bits, with the width of its argument.
func simplifyInteger(e *ir.Intrinsic) ir.Expr {
	x, name := e.Args[0], strings.TrimRight(e.Name, "l123456")
	if strings.HasSuffix(name, "abs") {
		return ir.Choose(ir.Compare(ir.Lt, x, ir.Number(0, x.Type())), ir.Apply(ir.Neg, x), x)
	}
	return ir.Cast(&ir.Intrinsic{Name: "gw_" + name, Args: []ir.Expr{ir.Cast(x, ir.ULong), intConst(int(8 * ir.SizeOf(x.Type())))}, T: ir.ULong}, e.T)
}

// classify spells out the type-generic tests of math.h, or gives nil for another function.
func classify(e *ir.Intrinsic) ir.Expr {
	if len(e.Args) == 0 || !ir.IsNumber(e.Args[len(e.Args)-1].Type()) || ir.IsComplex(e.Args[0].Type()) {
		return nil
	}
	x, t, suffix, least := e.Args[len(e.Args)-1], ir.Double, "", "0x1p-1022"
	if !slices.ContainsFunc(e.Args, func(arg ir.Expr) bool { return ir.IsReal(arg.Type()) && arg.Type() != ir.Float }) && x.Type() == ir.Float {
		t, suffix, least = ir.Float, "f", "0x1p-126"
	}
	first, x := ir.Cast(e.Args[0], t), ir.Cast(x, t)
	size, infinity := &ir.Intrinsic{Name: "fabs" + suffix, Args: []ir.Expr{x}, T: t}, ir.Cast(&ir.Intrinsic{Name: "gw_inf", T: ir.Float}, t)
	isNaN, isInfinite, isBig := ir.Compare(ir.Ne, x, x), ir.Compare(ir.Eq, size, infinity), ir.Compare(ir.Ge, size, &ir.RealConst{Digits: least, T: t})
	if op, ok := comparisons[e.Name]; ok {
		return ir.Compare(op, first, x)
	}
	switch e.Name {
	case "isnan":
		return isNaN
	case "isinf":
		return isInfinite
	case "isinf_sign":
		return ir.Arith(ir.Sub, ir.Compare(ir.Eq, x, infinity), ir.Compare(ir.Eq, x, ir.Apply(ir.Neg, infinity)))
	case "isfinite":
		return ir.Compare(ir.Lt, size, infinity)
	case "isnormal":
		return ir.Logical(ir.And, isBig, ir.Compare(ir.Lt, size, infinity))
	case "signbit", "signbitf", "signbitl":
		return ir.Cast(ir.Arith(ir.Shr, bitsOf(x), intConst(int(8*t.Bytes-1))), ir.Int)
	case "islessgreater":
		return ir.Logical(ir.Or, ir.Compare(ir.Lt, first, x), ir.Compare(ir.Gt, first, x))
	case "isunordered":
		return ir.Logical(ir.Or, ir.Compare(ir.Ne, first, first), isNaN)
	case "fpclassify":
		if len(e.Args) == 6 {
			return ir.Choose(isNaN, e.Args[0], ir.Choose(isInfinite, e.Args[1], ir.Choose(isBig, e.Args[2], ir.Choose(ir.Truth(x), e.Args[3], e.Args[4]))))
		}
	}
	return nil
}

// expandMaths spells out the functions that give a second result through a pointer.
func expandMaths(b *ir.Block, name string, args []ir.Expr) ir.Expr {
	if len(args) < 2 || !ir.IsReal(args[0].Type()) || !ir.IsPointer(args[1].Type()) {
		return nil
	}
	t, suffix := args[0].Type(), ""
	if t == ir.Float {
		suffix = "f"
	}
	apply := func(name string, args ...ir.Expr) ir.Expr {
		return &ir.Intrinsic{Name: name + suffix, Args: args, T: t}
	}
	switch {
	case name == "sincos"+suffix && len(args) == 3:
		x := b.Hold("angle", args[0])
		b.Set(ir.Deref(args[1]), apply("sin", x))
		b.Set(ir.Deref(args[2]), apply("cos", x))
		return zero
	case name == "modf"+suffix:
		x := b.Hold("x", args[0])
		whole := apply("trunc", x)
		b.Set(ir.Deref(args[1]), whole)
		return apply("copysign", ir.Choose(ir.Compare(ir.Eq, x, whole), ir.Number(0, t), ir.Arith(ir.Sub, x, whole)), x)
	case name == "frexp"+suffix:
		x := b.Hold("x", args[0])
		plain := ir.Logical(ir.And, ir.Truth(x), &ir.Intrinsic{Name: "isfinite", Args: []ir.Expr{x}, T: ir.Int})
		exponent := b.Hold("exponent", ir.Choose(plain, ir.Arith(ir.Add, &ir.Intrinsic{Name: "ilogb" + suffix, Args: []ir.Expr{x}, T: ir.Int}, intConst(1)), intConst(0)))
		b.Set(ir.Deref(args[1]), exponent)
		return apply("ldexp", x, ir.Apply(ir.Neg, exponent))
	}
	return nil
}
