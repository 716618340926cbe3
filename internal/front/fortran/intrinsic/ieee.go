package intrinsic

import (
	"fmt"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// This file has the functions of ieee_arithmetic that need no flags or modes, which devices lack.

// The values of ieee_class_type, as gfortran numbers them. A negative class and its positive twin add up to twins.
const (
	quietNaN = 2 + iota
	negativeInfinity
	negativeNormal
	negativeSubnormal
	negativeZero
	positiveZero
	positiveSubnormal
	positiveNormal
	positiveInfinity

	twins = negativeZero + positiveZero
)

func defineIEEE() {
	library := func(id prim.ID, name, keywords string) {
		define(name, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
			t := lb.code.Need(args[0], syntax.Real).DataType
			result := lb.alike(args, func(t sema.DataType, x []ir.Expr) ir.Expr {
				return lb.code.Maths(id, t, x...)
			}, syntax.Real)
			if id == prim.Remainder {
				return result
			}
			return lb.code.Converted(result, t)
		})
	}
	library(prim.CopySign, "ieee_copy_sign", "x y")
	library(prim.FMA, "ieee_fma", "a b c")
	library(prim.Logb, "ieee_logb", "x")
	library(prim.FMax, "ieee_max_num", "x y")
	library(prim.FMin, "ieee_min_num", "x y")
	library(prim.Remainder, "ieee_rem", "x y")
	library(prim.Rint, "ieee_rint", "x")
	define("ieee_next_after", "x y", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.code.Need(args[0], syntax.Real).DataType
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return lb.code.Maths(prim.NextAfter, t, x...)
		}, args[0], lb.code.Converted(args[1], t))
	})
	define("ieee_scalb", "x i", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.call("scale", args...)
	})
	define("ieee_value", "x class", (*Library).valueOfClass)
	define("ieee_class", "x", (*Library).classOf)
	defineIEEETests()
}

func defineIEEETests() {
	test := func(names, keywords string, f func(x []ir.Expr) ir.Expr) {
		define(names, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
			t := args[0].DataType
			for _, v := range args {
				t = lb.Types.Common(t, lb.code.Need(v, syntax.Real).DataType)
			}
			return lb.code.Elementwise(lb.Types.DefaultType(syntax.Logical), func(x ...ir.Expr) ir.Expr {
				for i := range x {
					x[i] = lb.code.Share(ir.Cast(x[i], lb.Types.IRType(t)))
				}
				return lb.code.Logical(ir.Truth(f(x)))
			}, args...)
		})
	}
	test("ieee_signbit", "x", func(x []ir.Expr) ir.Expr { return hasSign(x[0]) })
	test("ieee_is_negative", "x", func(x []ir.Expr) ir.Expr {
		return ir.Logical(ir.And, hasSign(x[0]), ir.Apply(ir.Not, isNaN(x[0])))
	})
	test("ieee_is_normal", "x", func(x []ir.Expr) ir.Expr {
		return ir.Logical(ir.Or, isNormal(x[0]), ir.Apply(ir.Not, ir.Truth(x[0])))
	})
	test("ieee_unordered", "x y", func(x []ir.Expr) ir.Expr { return ir.Logical(ir.Or, isNaN(x[0]), isNaN(x[1])) })
	for name, op := range map[string]ir.Op{"eq": ir.Eq, "ne": ir.Ne, "lt": ir.Lt, "le": ir.Le, "gt": ir.Gt, "ge": ir.Ge} {
		test("ieee_quiet_"+name+" ieee_signaling_"+name, "a b", func(x []ir.Expr) ir.Expr {
			return ir.Compare(op, x[0], x[1])
		})
	}
	define("ieee_support_datatype ieee_support_inf ieee_support_nan", "?x",
		func(lb *Library, _ []*sema.Value) *sema.Value {
			return sema.Scalar(lb.Types.DefaultType(syntax.Logical), lb.code.Logical(ir.Number(1, ir.Int)))
		})
}

func isNaN(x ir.Expr) ir.Expr { return ir.Invoke(prim.IsNaN, ir.Int, x) }

func isNormal(x ir.Expr) ir.Expr { return ir.Invoke(prim.IsNormal, ir.Int, x) }

func hasSign(x ir.Expr) ir.Expr { return ir.Invoke(prim.SignBit, ir.Int, x) }

// valueOfClass lowers ieee_value. A signalling NaN is a quiet one here, as any arithmetic would make it.
func (lb *Library) valueOfClass(args []*sema.Value) *sema.Value {
	t := lb.code.Need(args[0], syntax.Real).DataType
	real := lb.Types.IRType(t)
	positive := map[int64]ir.Expr{
		positiveZero:      ir.Number(0, real),
		positiveSubnormal: lb.code.RealConstant(fmt.Sprint("0x1p", 1-lb.modelOf(args[0]).maxExponent), t),
		positiveNormal:    ir.Number(42, real), // gfortran's choice
		positiveInfinity:  build.Infinity(real),
	}
	return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
		class := lb.code.Share(x[1])
		value := build.NotANumber(real)
		for number := int64(positiveZero); number <= positiveInfinity; number++ {
			isPositive := ir.Compare(ir.Eq, class, ir.Number(number, class.Type()))
			isNegative := ir.Compare(ir.Eq, class, ir.Number(twins-number, class.Type()))
			value = ir.Choose(isPositive, positive[number], ir.Choose(isNegative, ir.Apply(ir.Neg, positive[number]), value))
		}
		return value
	}, &sema.Value{DataType: t, Dims: args[0].Dims, At: func([]ir.Expr) ir.Expr { return arith.Zero }},
		lb.code.NumberOfClass(args[1]))
}

// classOf lowers ieee_class, to which every NaN is quiet.
func (lb *Library) classOf(args []*sema.Value) *sema.Value {
	t := lb.Types.IEEEClassType()
	return lb.code.Elementwise(t, func(e ...ir.Expr) ir.Expr {
		x := lb.code.Share(e[0])
		number := func(class int64) ir.Expr { return ir.Number(class, ir.Int) }
		small := ir.Choose(ir.Truth(x), number(positiveSubnormal), number(positiveZero))
		finite := ir.Choose(isNormal(x), number(positiveNormal), small)
		positive := lb.code.Hold(ir.Choose(isFinite(x), finite, number(positiveInfinity)))
		signed := ir.Choose(hasSign(x), arith.Minus(number(twins), positive), positive)
		class := lb.code.Temporary("class", t, nil)
		lb.code.Set(lb.code.NumberOfClass(class).Expr(), ir.Choose(isNaN(x), number(quietNaN), signed))
		return class.Expr()
	}, lb.code.Need(args[0], syntax.Real))
}
