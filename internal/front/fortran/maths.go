package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func defineMaths() {
	for c, names := range map[string]string{
		"sqrt": "sqrt dsqrt csqrt zsqrt cdsqrt", "exp": "exp dexp cexp zexp cdexp", "log": "log alog dlog clog zlog cdlog", "sin": "sin dsin csin zsin cdsin",
		"cos": "cos dcos ccos zcos cdcos", "tan": "tan dtan", "asin": "asin dasin", "acos": "acos dacos", "sinh": "sinh dsinh", "cosh": "cosh dcosh",
		"tanh": "tanh dtanh", "asinh": "asinh dasinh", "acosh": "acosh dacosh", "atanh": "atanh datanh",
	} {
		define(names, "x", func(p *parser, args []*value) *value {
			return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return p.maths(c, t, x...) }, syntax.Real, syntax.Complex)
		})
	}
	for c, spelling := range map[string][2]string{
		"log10": {"log10 alog10 dlog10", "x"}, "erf": {"erf derf", "x"}, "erfc": {"erfc derfc", "x"}, "tgamma": {"gamma dgamma", "x"},
		"lgamma": {"log_gamma lgamma algama dlgama", "x"}, "atan2": {"atan2 datan2", "y x"}, "hypot": {"hypot", "x y"},
	} {
		define(spelling[0], spelling[1], func(p *parser, args []*value) *value {
			return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return p.maths(c, t, x...) }, syntax.Real)
		})
	}
	define("atan datan", "y ?x", func(p *parser, args []*value) *value {
		if args[1] != nil {
			return intrinsics["atan2"].lower(p, args)
		}
		return p.alike(args[:1], func(t dataType, x []ir.Expr) ir.Expr { return p.maths("atan", t, x...) }, syntax.Real, syntax.Complex)
	})
	for c, names := range map[string]string{"isnan": "isnan ieee_is_nan", "isfinite": "ieee_is_finite"} {
		define(names, "x", func(p *parser, args []*value) *value {
			return p.elementwise(p.defaultType(syntax.Logical), func(x ...ir.Expr) ir.Expr {
				return p.logical(ir.Truth(&ir.Intrinsic{Name: c, Args: x, T: ir.Int}))
			}, p.need(args[0], syntax.Real))
		})
	}
	define("scale", "x i", func(p *parser, args []*value) *value {
		t := p.need(args[0], syntax.Real).dataType
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return p.maths("ldexp", t, x[0], ir.Cast(x[1], ir.Int)) }, args[0], p.need(args[1], syntax.Integer))
	})
	exponent := func(p *parser, t dataType, x ir.Expr) ir.Expr {
		logarithm := &ir.Intrinsic{Name: p.maths("ilogb", t).(*ir.Intrinsic).Name, Args: []ir.Expr{x}, T: ir.Int}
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
			fraction := p.maths("ldexp", t, shared, ir.Apply(ir.Neg, exponent(p, t, shared)))
			return ir.Choose(isFinite(shared), fraction, notANumber(shared.Type()))
		}, syntax.Real)
	})
	define("spacing", "x", func(p *parser, args []*value) *value {
		m := p.modelOf(args[0])
		return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr {
			shared, least := p.share(x[0]), ir.Number(int64(2-m.maxExponent), ir.Int)
			power := ir.Arith(ir.Max, minus(exponent(p, t, shared), ir.Number(int64(m.digits), ir.Int)), least)
			spacing := p.maths("ldexp", t, ir.Number(1, shared.Type()), ir.Choose(ir.Truth(shared), power, least))
			return ir.Choose(isFinite(shared), spacing, notANumber(shared.Type()))
		}, syntax.Real)
	})
	define("nearest", "x s", func(p *parser, args []*value) *value {
		t := p.need(args[0], syntax.Real).dataType
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr {
			far := infinity(x[0].Type())
			return p.maths("nextafter", t, x[0], ir.Choose(negative(x[1]), ir.Apply(ir.Neg, far), far))
		}, args[0], p.need(args[1], syntax.Real))
	})
	define(ir.OnDevice, "dev_type", func(p *parser, args []*value) *value {
		return scalar(p.defaultType(syntax.Logical), p.logical(&ir.Intrinsic{Name: ir.OnDevice, Args: []ir.Expr{ir.Cast(p.asIndex(args[0]), ir.Int)}, T: ir.Int}))
	})
}

func isFinite(x ir.Expr) ir.Expr {
	return &ir.Intrinsic{Name: "isfinite", Args: []ir.Expr{x}, T: ir.Int}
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
			return p.maths("fmod", t, x...)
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
			return p.maths("copysign", t, modulo, x[1])
		}
		return modulo
	})
	ordered("sign isign dsign", "a b", func(p *parser, t dataType, x []ir.Expr) ir.Expr {
		if t.base == syntax.Real {
			return p.maths("copysign", t, x...)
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
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return p.maths("cabs", t, x...) }, args[0])
	})
	define("conjg dconjg", "z", func(p *parser, args []*value) *value {
		return p.alike(args, func(t dataType, x []ir.Expr) ir.Expr { return p.maths("onj", t, x...) }, syntax.Complex)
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
