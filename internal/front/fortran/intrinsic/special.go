package intrinsic

import (
	"cmp"
	"math"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// This file has the special functions, and the trigonometry in degrees.

const (
	radiansPerDegree = "0.0174532925199432957692369076848861271344"
	degreesPerRadian = "57.2957795130823208767981548141051703324"
	overRootOfPi     = "0.564189583547756286948079451560772585844"
)

// defineOfReals defines an elemental function of reals whose result has their type. Its rule may use each many times.
func defineOfReals(names, keywords string, f func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr) {
	define(names, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
			for i := range x {
				x[i] = lb.code.Share(x[i])
			}
			return f(lb, t, x)
		}, syntax.Real)
	})
}

func defineSpecialFunctions() {
	defineBessel(prim.BesselJ, "j")
	defineBessel(prim.BesselY, "y")
	defineOfReals("erfc_scaled", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return lb.scaledErfc(t, x[0])
	})
	defineOfReals("cotan dcotan", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return ir.Arith(ir.Div, ir.Number(1, x[0].Type()), lb.code.Maths(prim.Tan, t, x[0]))
	})
	defineDegrees()
}

// defineBessel defines the functions of the first or the second kind, under the standard's names and GNU's.
func defineBessel(id prim.ID, letter string) {
	names := func(order string) string {
		return "bessel_" + letter + order + " bes" + letter + order + " dbes" + letter + order
	}
	ofOrder := func(lb *Library, n, x *sema.Value) *sema.Value {
		t := lb.code.Need(x, syntax.Real).DataType
		return lb.code.Elementwise(t, func(e ...ir.Expr) ir.Expr {
			return lb.code.Maths(id, t, ir.Cast(e[0], ir.Int), e[1])
		}, lb.code.Need(n, syntax.Integer), x)
	}
	for order, digit := range []string{"0", "1"} {
		define(names(digit), "x", func(lb *Library, args []*sema.Value) *sema.Value {
			return ofOrder(lb, sema.Scalar(sema.IndexType, ir.LongConst(int64(order))), args[0])
		})
	}
	// The two forms are (n, x) and (n1, n2, x), so a keyword may come to any place.
	define(names("n"), "?n1 n2 x n", func(lb *Library, args []*sema.Value) *sema.Value {
		first := cmp.Or(args[0], args[3])
		x := cmp.Or(args[2], args[1])
		if first == nil || x == nil {
			lb.Fail("an argument is missing")
		} else if args[1] == nil || args[2] == nil {
			return ofOrder(lb, first, x)
		}
		least := lb.code.Hold(lb.code.AsIndex(first))
		count := lb.code.Hold(arith.TripCount(least, lb.code.AsIndex(args[1]), arith.One))
		orders := &sema.Value{
			DataType: sema.IndexType,
			Dims:     []sema.Dimension{{Lower: arith.One, Extent: count}},
			At:       func(index []ir.Expr) ir.Expr { return arith.Plus(least, index[0]) },
		}
		return ofOrder(lb, orders, x)
	})
}

// scaledErfc gives exp(x**2) * erfc(x). Where those would overflow and underflow, it sums the asymptotic series
// (1 - 1/(2x**2) + 3/(2x**2)**2 - ...) / (x sqrt(pi)).
func (lb *Library) scaledErfc(t sema.DataType, x ir.Expr) ir.Expr {
	const terms = 8
	number := func(n int64) ir.Expr { return ir.Number(n, x.Type()) }
	// From here on those terms give every digit, and up to here both factors are normal numbers.
	limit := int64(math.Sqrt(float64(lb.modelOf(&sema.Value{DataType: t}).maxExponent) * 0.65))

	near := lb.code.Hold(ir.Arith(ir.Max, number(-2*limit), ir.Arith(ir.Min, number(limit), x)))
	// The high part has few enough digits for its square to be exact, which exp needs.
	high := lb.code.Hold(ir.Arith(ir.Div, lb.code.Maths(prim.Trunc, t, arith.Times(near, number(16))), number(16)))
	rest := arith.Times(arith.Minus(near, high), arith.Plus(near, high))
	growth := arith.Times(lb.code.Maths(prim.Exp, t, arith.Times(high, high)), lb.code.Maths(prim.Exp, t, rest))
	product := arith.Times(growth, lb.code.Maths(prim.Erfc, t, near))

	inverse := lb.code.Hold(ir.Arith(ir.Div, number(1), ir.Arith(ir.Max, number(limit), x)))
	ratio := lb.code.Hold(ir.Arith(ir.Div, arith.Times(inverse, inverse), number(2)))
	series := number(1)
	for k := int64(terms); k > 0; k-- {
		series = arith.Minus(number(1), arith.Times(arith.Times(number(2*k-1), ratio), series))
	}
	far := arith.Times(arith.Times(series, lb.code.RealConstant(overRootOfPi, t)), inverse)
	return ir.Choose(ir.Compare(ir.Gt, x, number(limit)), far, product)
}

func defineDegrees() {
	const sine, cosine = 0, 1
	defineOfReals("sind dsind", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return lb.sineOfDegrees(t, x[0], sine)
	})
	defineOfReals("cosd dcosd", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return lb.sineOfDegrees(t, x[0], cosine)
	})
	defineOfReals("tand dtand", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return ir.Arith(ir.Div, lb.sineOfDegrees(t, x[0], sine), lb.sineOfDegrees(t, x[0], cosine))
	})
	defineOfReals("cotand dcotand", "x", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		return ir.Arith(ir.Div, lb.sineOfDegrees(t, x[0], cosine), lb.sineOfDegrees(t, x[0], sine))
	})
	inverse := func(id prim.ID, names, keywords string) {
		defineOfReals(names, keywords, func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
			return arith.Times(lb.code.Maths(id, t, x...), lb.code.RealConstant(degreesPerRadian, t))
		})
	}
	inverse(prim.Asin, "asind dasind", "x")
	inverse(prim.Acos, "acosd dacosd", "x")
	inverse(prim.Atan, "atand datand", "x")
	inverse(prim.Atan2, "atan2d datan2d", "y x")
}

// sineOfDegrees gives the sine of an angle and some right angles more. It takes whole right angles away first, which is
// exact, so their sines are too.
func (lb *Library) sineOfDegrees(t sema.DataType, x ir.Expr, more int64) ir.Expr {
	number := func(n int64) ir.Expr { return ir.Number(n, x.Type()) }
	turn := lb.code.Hold(lb.code.Maths(prim.FMod, t, x, number(360)))
	rights := lb.code.Hold(lb.code.Maths(prim.Rint, t, ir.Arith(ir.Div, turn, number(90))))
	rest := arith.Minus(turn, arith.Times(rights, number(90)))
	radians := lb.code.Hold(arith.Times(rest, lb.code.RealConstant(radiansPerDegree, t)))
	whole := ir.Cast(ir.Choose(ir.Compare(ir.Eq, rights, rights), rights, number(0)), ir.Int)
	quadrant := lb.code.Hold(arith.Plus(whole, ir.Number(more, ir.Int)))
	hasBit := func(bit int64) ir.Expr { return ir.Arith(ir.BitAnd, quadrant, ir.Number(bit, ir.Int)) }
	size := lb.code.Hold(ir.Choose(hasBit(1), lb.code.Maths(prim.Cos, t, radians), lb.code.Maths(prim.Sin, t, radians)))
	return ir.Choose(hasBit(2), arith.Minus(number(0), size), size)
}
