package intrinsic

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

func defineMaths() {
	function := func(id prim.ID, names, keywords string) {
		bases := []syntax.Base{syntax.Real}
		if id.Info().ForComplex != prim.None {
			bases = append(bases, syntax.Complex)
		}
		define(names, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
				return lb.code.Maths(id, t, x...)
			}, bases...)
		})
	}
	function(prim.Sqrt, "sqrt dsqrt csqrt zsqrt cdsqrt", "x")
	function(prim.Exp, "exp dexp cexp zexp cdexp", "x")
	function(prim.Log, "log alog dlog clog zlog cdlog", "x")
	function(prim.Sin, "sin dsin csin zsin cdsin", "x")
	function(prim.Cos, "cos dcos ccos zcos cdcos", "x")
	function(prim.Tan, "tan dtan", "x")
	function(prim.Asin, "asin dasin", "x")
	function(prim.Acos, "acos dacos", "x")
	function(prim.Sinh, "sinh dsinh", "x")
	function(prim.Cosh, "cosh dcosh", "x")
	function(prim.Tanh, "tanh dtanh", "x")
	function(prim.Asinh, "asinh dasinh", "x")
	function(prim.Acosh, "acosh dacosh", "x")
	function(prim.Atanh, "atanh datanh", "x")
	function(prim.Erf, "erf derf", "x")
	function(prim.Erfc, "erfc derfc", "x")
	function(prim.Log10, "log10 alog10 dlog10", "x")
	function(prim.TGamma, "gamma dgamma", "x")
	function(prim.LGamma, "log_gamma lgamma algama dlgama", "x")
	function(prim.Atan2, "atan2 datan2", "y x")
	function(prim.Hypot, "hypot", "x y")
	define("atan datan", "y ?x", func(lb *Library, args []*sema.Value) *sema.Value {
		if args[1] != nil {
			return intrinsics["atan2"].lower(lb, args)
		}
		return lb.alike(args[:1], func(t sema.DataType, x []ir.Expr) ir.Expr {
			return lb.code.Maths(prim.Atan, t, x...)
		}, syntax.Real, syntax.Complex)
	})
	for id, names := range map[prim.ID]string{prim.IsNaN: "isnan ieee_is_nan", prim.IsFinite: "ieee_is_finite"} {
		define(names, "x", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Elementwise(lb.Types.DefaultType(syntax.Logical), func(x ...ir.Expr) ir.Expr {
				return lb.code.Logical(ir.Truth(ir.Invoke(id, ir.Int, x...)))
			}, lb.code.Need(args[0], syntax.Real))
		})
	}
	define("scale", "x i", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.code.Need(args[0], syntax.Real).DataType
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return lb.code.Maths(prim.Ldexp, t, x[0], ir.Cast(x[1], ir.Int))
		}, args[0], lb.code.Need(args[1], syntax.Integer))
	})
	exponent := func(lb *Library, t sema.DataType, x ir.Expr) ir.Expr {
		lb.code.NeedLibraryForm(prim.ILogb, t)
		logarithm := ir.Invoke(prim.ILogb, ir.Int, x)
		ordinary := ir.Choose(ir.Truth(x), arith.Plus(logarithm, ir.Number(1, ir.Int)), ir.Number(0, ir.Int))
		return ir.Choose(isFinite(x), ordinary, ir.Identity(ir.Min, ir.Int))
	}
	define("exponent", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.Types.DefaultType(syntax.Integer)
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return ir.Cast(exponent(lb, args[0].DataType, lb.code.Share(x[0])), lb.Types.IRType(t))
		}, lb.code.Need(args[0], syntax.Real))
	})
	define("fraction", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
			shared := lb.code.Share(x[0])
			fraction := lb.code.Maths(prim.Ldexp, t, shared, ir.Apply(ir.Neg, exponent(lb, t, shared)))
			return ir.Choose(isFinite(shared), fraction, build.NotANumber(shared.Type()))
		}, syntax.Real)
	})
	define("spacing", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		m := lb.modelOf(args[0])
		return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
			shared := lb.code.Share(x[0])
			least := ir.Number(int64(2-m.maxExponent), ir.Int)
			power := ir.Arith(ir.Max, arith.Minus(exponent(lb, t, shared), ir.Number(int64(m.digits), ir.Int)), least)
			spacing := lb.code.Maths(prim.Ldexp, t, ir.Number(1, shared.Type()),
				ir.Choose(ir.Truth(shared), power, least))
			return ir.Choose(isFinite(shared), spacing, build.NotANumber(shared.Type()))
		}, syntax.Real)
	})
	define("rrspacing", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		digits := sema.Scalar(sema.IndexType, ir.LongConst(int64(lb.modelOf(args[0]).digits)))
		return lb.call("scale", lb.call("abs", lb.call("fraction", args[0])), digits)
	})
	define("set_exponent", "x i", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.call("scale", lb.call("fraction", args[0]), args[1])
	})
	define("nearest", "x s", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.code.Need(args[0], syntax.Real).DataType
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			far := build.Infinity(x[0].Type())
			return lb.code.Maths(prim.NextAfter, t, x[0], ir.Choose(arith.Negative(x[1]), ir.Apply(ir.Neg, far), far))
		}, args[0], lb.code.Need(args[1], syntax.Real))
	})
	define("acc_on_device", "dev_type", func(lb *Library, args []*sema.Value) *sema.Value {
		return sema.Scalar(lb.Types.DefaultType(syntax.Logical),
			lb.code.Logical(ir.Invoke(prim.OnDevice, ir.Int, ir.Cast(lb.code.AsIndex(args[0]), ir.Int))))
	})
}

func isFinite(x ir.Expr) ir.Expr {
	return ir.Invoke(prim.IsFinite, ir.Int, x)
}

// extremeOf lowers max or min, whose arguments after the second may be absent.
func (lb *Library) extremeOf(op ir.Op, args []*sema.Value) *sema.Value {
	for i, v := range args {
		if lb.code.Need(v, syntax.Integer, syntax.Real).Present != nil && i >= 2 {
			args[i] = lb.code.OrIfOmitted(v,
				sema.Scalar(v.DataType, ir.Identity(op, lb.Types.IRType(v.DataType).(*ir.Basic))))
		}
	}
	return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
		extreme := x[0]
		// gfortran folds these, and skips NaNs
		if t.Base == syntax.Real && !slices.ContainsFunc(x, arith.HasVariables) {
			extreme = x[len(x)-1]
			for _, other := range x[:len(x)-1] {
				extreme = ir.Choose(ir.Compare(ir.Eq, other, other), other, extreme)
			}
			x = slices.Insert(x, 0, extreme) // the first to start from is then no NaN, unless all are
		}
		for _, other := range x[1:] {
			extreme = ir.Arith(op, other, extreme)
		}
		return extreme
	}, syntax.Integer, syntax.Real)
}

func defineNumeric() {
	ordered := func(names, keywords string, f func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr) {
		define(names, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr { return f(lb, t, x) }, syntax.Integer,
				syntax.Real)
		})
	}
	for op, names := range map[ir.Op]string{ir.Max: "max max0 amax1 dmax1", ir.Min: "min min0 amin1 dmin1"} {
		define(names, "", func(lb *Library, args []*sema.Value) *sema.Value { return lb.extremeOf(op, args) })
	}
	converting := func(name string, op ir.Op, to syntax.Base) {
		define(name, "", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Converted(lb.extremeOf(op, args), lb.Types.DefaultType(to))
		})
	}
	converting("amax0", ir.Max, syntax.Real)
	converting("amin0", ir.Min, syntax.Real)
	converting("max1", ir.Max, syntax.Integer)
	converting("min1", ir.Min, syntax.Integer)
	remainder := func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		if t.Base == syntax.Real {
			return lb.code.Maths(prim.FMod, t, x...)
		}
		return ir.Arith(ir.Rem, x[0], x[1])
	}
	ordered("mod amod dmod", "a p", remainder)
	ordered("modulo", "a p", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		x[1] = lb.code.Share(x[1])
		r := lb.code.Share(remainder(lb, t, x))
		wraps := ir.Logical(ir.And, ir.Truth(r), ir.Compare(ir.Ne, arith.Negative(r), arith.Negative(x[1])))
		modulo := ir.Choose(wraps, arith.Plus(r, x[1]), r)
		if t.Base == syntax.Real { // even a zero has the sign of p
			return lb.code.Maths(prim.CopySign, t, modulo, x[1])
		}
		return modulo
	})
	ordered("sign isign dsign", "a b", func(lb *Library, t sema.DataType, x []ir.Expr) ir.Expr {
		if t.Base == syntax.Real {
			return lb.code.Maths(prim.CopySign, t, x...)
		}
		size := lb.code.Share(lb.magnitude(t, x[0]))
		return ir.Choose(arith.Negative(x[1]), ir.Apply(ir.Neg, size), size)
	})
	ordered("dim idim ddim", "x y", func(_ *Library, _ sema.DataType, x []ir.Expr) ir.Expr {
		return ir.Arith(ir.Max, ir.Number(0, x[0].Type()), arith.Minus(x[0], x[1])) // in this order a NaN stays
	})
	define("abs iabs dabs cabs zabs cdabs", "a", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.code.Need(args[0], syntax.Integer, syntax.Real, syntax.Complex).DataType
		if t.Base != syntax.Complex {
			return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr { return lb.magnitude(t, x[0]) }, args[0])
		}
		t.Base = syntax.Real
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr { return lb.code.Maths(prim.CAbs, t, x...) }, args[0])
	})
	define("conjg dconjg", "z", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
			return lb.code.Maths(prim.Conj, t, x...)
		}, syntax.Complex)
	})
	define("aimag imag dimag imagpart", "z", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Elementwise(sema.DataType{Base: syntax.Real, Kind: args[0].Kind}, func(x ...ir.Expr) ir.Expr {
			return &ir.Part{X: x[0], Imag: true}
		}, lb.code.Need(args[0], syntax.Complex))
	})
	define("dprod", "x y", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Binary("*", lb.code.Converted(args[0], lb.Types.DoubleType(syntax.Real)), args[1])
	})
	define("merge", "tsource fsource mask", func(lb *Library, args []*sema.Value) *sema.Value {
		t := args[0].DataType
		if !t.SameAs(args[1].DataType) {
			lb.Fail("the sources of 'merge' must have one type")
		} else if t.Base == syntax.Character {
			return lb.mergeText(args)
		}
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return ir.Choose(arith.AsTest(x[2]), x[0], x[1])
		}, args[0], args[1], lb.code.Need(args[2], syntax.Logical))
	})
}
