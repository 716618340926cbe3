package fortran

import (
	"slices"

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
		define(names, keywords, func(p *parser, args []*value) *value {
			return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return p.maths(id, t, x...) }, bases...)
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
	define("atan datan", "y ?x", func(p *parser, args []*value) *value {
		if args[1] != nil {
			return intrinsics["atan2"].lower(p, args)
		}
		return p.alike(args[:1], func(t dataType, x []ir.Expr) ir.Expr { return p.maths(prim.Atan, t, x...) }, syntax.Real, syntax.Complex)
	})
	for id, names := range map[prim.ID]string{prim.IsNaN: "isnan ieee_is_nan", prim.IsFinite: "ieee_is_finite"} {
		define(names, "x", func(p *parser, args []*value) *value {
			return p.elementwise(p.defaultType(syntax.Logical), func(x ...ir.Expr) ir.Expr {
				return p.logical(ir.Truth(ir.Invoke(id, ir.Int, x...)))
			}, p.need(args[0], syntax.Real))
		})
	}
	define("scale", "x i", func(p *parser, args []*value) *value {
		t := p.need(args[0], syntax.Real).dataType
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return p.maths(prim.Ldexp, t, x[0], ir.Cast(x[1], ir.Int)) }, args[0], p.need(args[1], syntax.Integer))
	})
	exponent := func(p *parser, t dataType, x ir.Expr) ir.Expr {
		p.needLibraryForm(prim.ILogb, t)
		logarithm := ir.Invoke(prim.ILogb, ir.Int, x)
		ordinary := ir.Choose(ir.Truth(x), plus(logarithm, ir.Number(1, ir.Int)), ir.Number(0, ir.Int))
		return ir.Choose(isFinite(x), ordinary, ir.Identity(ir.Min, ir.Int))
	}
	define("exponent", "x", func(p *parser, args []*value) *value {
		t := p.defaultType(syntax.Integer)
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return ir.Cast(exponent(p, args[0].dataType, p.share(x[0])), p.irType(t)) }, p.need(args[0], syntax.Real))
	})
	define("fraction", "x", func(p *parser, args []*value) *value {
		return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr {
			shared := p.share(x[0])
			fraction := p.maths(prim.Ldexp, t, shared, ir.Apply(ir.Neg, exponent(p, t, shared)))
			return ir.Choose(isFinite(shared), fraction, notANumber(shared.Type()))
		}, syntax.Real)
	})
	define("spacing", "x", func(p *parser, args []*value) *value {
		m := p.modelOf(args[0])
		return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr {
			shared, least := p.share(x[0]), ir.Number(int64(2-m.maxExponent), ir.Int)
			power := ir.Arith(ir.Max, minus(exponent(p, t, shared), ir.Number(int64(m.digits), ir.Int)), least)
			spacing := p.maths(prim.Ldexp, t, ir.Number(1, shared.Type()), ir.Choose(ir.Truth(shared), power, least))
			return ir.Choose(isFinite(shared), spacing, notANumber(shared.Type()))
		}, syntax.Real)
	})
	define("nearest", "x s", func(p *parser, args []*value) *value {
		t := p.need(args[0], syntax.Real).dataType
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr {
			far := infinity(x[0].Type())
			return p.maths(prim.NextAfter, t, x[0], ir.Choose(negative(x[1]), ir.Apply(ir.Neg, far), far))
		}, args[0], p.need(args[1], syntax.Real))
	})
	define("acc_on_device", "dev_type", func(p *parser, args []*value) *value {
		return scalar(p.defaultType(syntax.Logical), p.logical(ir.Invoke(prim.OnDevice, ir.Int, ir.Cast(p.asIndex(args[0]), ir.Int))))
	})
}

func isFinite(x ir.Expr) ir.Expr {
	return ir.Invoke(prim.IsFinite, ir.Int, x)
}

// extremeOf lowers max or min, whose arguments after the second may be absent.
func (p *parser) extremeOf(op ir.Op, args []*value) *value {
	for i, v := range args {
		if p.need(v, syntax.Integer, syntax.Real).present != nil && i >= 2 {
			args[i] = p.orIfOmitted(v, scalar(v.dataType, ir.Identity(op, p.irType(v.dataType).(*ir.Basic))))
		}
	}
	return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr {
		extreme := x[0]
		if t.base == syntax.Real && !slices.ContainsFunc(x, hasVariables) { // gfortran folds these, and skips NaNs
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
	ordered := func(names, keywords string, f func(p *parser, t dataType, x []ir.Expr) ir.Expr) {
		define(names, keywords, func(p *parser, args []*value) *value {
			return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return f(p, t, x) }, syntax.Integer, syntax.Real)
		})
	}
	for op, names := range map[ir.Op]string{ir.Max: "max max0 amax1 dmax1", ir.Min: "min min0 amin1 dmin1"} {
		define(names, "", func(p *parser, args []*value) *value { return p.extremeOf(op, args) })
	}
	remainder := func(p *parser, t dataType, x []ir.Expr) ir.Expr {
		if t.base == syntax.Real {
			return p.maths(prim.FMod, t, x...)
		}
		return ir.Arith(ir.Rem, x[0], x[1])
	}
	ordered("mod amod dmod", "a p", remainder)
	ordered("modulo", "a p", func(p *parser, t dataType, x []ir.Expr) ir.Expr {
		x[1] = p.share(x[1])
		r := p.share(remainder(p, t, x))
		wraps := ir.Logical(ir.And, ir.Truth(r), ir.Compare(ir.Ne, negative(r), negative(x[1])))
		modulo := ir.Choose(wraps, plus(r, x[1]), r)
		if t.base == syntax.Real { // even a zero has the sign of p
			return p.maths(prim.CopySign, t, modulo, x[1])
		}
		return modulo
	})
	ordered("sign isign dsign", "a b", func(p *parser, t dataType, x []ir.Expr) ir.Expr {
		if t.base == syntax.Real {
			return p.maths(prim.CopySign, t, x...)
		}
		size := p.share(p.magnitude(t, x[0]))
		return ir.Choose(negative(x[1]), ir.Apply(ir.Neg, size), size)
	})
	ordered("dim idim ddim", "x y", func(_ *parser, _ dataType, x []ir.Expr) ir.Expr {
		return ir.Arith(ir.Max, ir.Number(0, x[0].Type()), minus(x[0], x[1])) // in this order a NaN stays
	})
	define("abs iabs dabs cabs zabs cdabs", "a", func(p *parser, args []*value) *value {
		t := p.need(args[0], syntax.Integer, syntax.Real, syntax.Complex).dataType
		if t.base != syntax.Complex {
			return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return p.magnitude(t, x[0]) }, args[0])
		}
		t.base = syntax.Real
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return p.maths(prim.CAbs, t, x...) }, args[0])
	})
	define("conjg dconjg", "z", func(p *parser, args []*value) *value {
		return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return p.maths(prim.Conj, t, x...) }, syntax.Complex)
	})
	define("aimag imag dimag imagpart", "z", func(p *parser, args []*value) *value {
		return p.elementwise(dataType{base: syntax.Real, kind: args[0].kind}, func(x ...ir.Expr) ir.Expr { return &ir.Part{X: x[0], Imag: true} }, p.need(args[0], syntax.Complex))
	})
	define("dprod", "x y", func(p *parser, args []*value) *value {
		return p.binary("*", p.converted(args[0], p.doubleType(syntax.Real)), args[1])
	})
	define("merge", "tsource fsource mask", func(p *parser, args []*value) *value {
		t := args[0].dataType
		if !t.sameAs(args[1].dataType) {
			p.fail("the sources of 'merge' must have one type")
		} else if t.base == syntax.Character {
			p.refuse("'merge' of strings")
		}
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return ir.Choose(asTest(x[2]), x[0], x[1]) }, args[0], args[1], p.need(args[2], syntax.Logical))
	})
}
