package intrinsic

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

func defineConversions() {
	numbers := []syntax.Base{syntax.Integer, syntax.Real, syntax.Complex}
	define("int ifix idint", "a ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Converted(lb.code.Need(args[0], numbers...), lb.typed(syntax.Integer, args[1]))
	})
	for name, toDouble := range map[string]bool{"float": false, "dfloat": true} {
		define(name, "a", func(lb *Library, args []*sema.Value) *sema.Value {
			t := lb.Types.DefaultType(syntax.Real)
			whole := *lb.code.Need(args[0], numbers...)
			if toDouble {
				t = lb.Types.DoubleType(syntax.Real)
			}
			whole.IsBOZ = false // here that is an integer
			return lb.code.Converted(&whole, t)
		})
	}
	define("real sngl realpart", "a ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.typed(syntax.Real, args[1])
		if args[0].Base == syntax.Complex && args[1] == nil {
			t.Kind = args[0].Kind
		}
		return lb.code.Converted(lb.code.Need(args[0], numbers...), t)
	})
	define("dble dreal", "a", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Converted(lb.code.Need(args[0], numbers...), lb.Types.DoubleType(syntax.Real))
	})
	define("logical", "l ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Converted(lb.code.Need(args[0], syntax.Logical), lb.typed(syntax.Logical, args[1]))
	})
	toComplex := func(lb *Library, args []*sema.Value, t sema.DataType) *sema.Value {
		if args[1] == nil {
			return lb.code.Converted(lb.code.Need(args[0], numbers...), t)
		}
		part := sema.DataType{Base: syntax.Real, Kind: t.Kind}
		re := lb.code.Need(args[0], numbers[:2]...)
		im := lb.code.OrIfOmitted(lb.code.Need(args[1], numbers[:2]...), sema.Scalar(sema.IndexType, arith.Zero))
		return lb.code.MakeComplex(t, lb.code.Converted(re, part), lb.code.Converted(im, part))
	}
	define("cmplx", "x ?y kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return toComplex(lb, args, lb.typed(syntax.Complex, args[2]))
	})
	define("dcmplx", "x ?y", func(lb *Library, args []*sema.Value) *sema.Value {
		return toComplex(lb, args, lb.Types.DoubleType(syntax.Complex))
	})
	for names, c := range map[string]prim.ID{
		"nint idnint": prim.Round, "floor": prim.Floor, "ceiling": prim.Ceil,
		"aint dint": prim.Trunc, "anint dnint": prim.Round,
	} {
		define(names, "a ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
			t := lb.typed(syntax.Integer, args[1])
			if names[0] == 'a' {
				t = args[0].DataType
				if args[1] != nil {
					t = lb.typed(syntax.Real, args[1])
				}
			}
			return lb.code.Converted(lb.alike(args[:1], func(t sema.DataType, x []ir.Expr) ir.Expr {
				return lb.code.Maths(c, t, x...)
			}, syntax.Real), t)
		})
	}
	define("transfer", "source mold ?size", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.transfer(args[0], args[1], args[2])
	})
	for names, kind := range map[string]int{"int2 short": 2, "long": 4, "int8": 8} {
		define(names, "a", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Converted(lb.code.Need(args[0], numbers...), sema.DataType{Base: syntax.Integer, Kind: kind})
		})
	}
	define("complex", "x y", func(lb *Library, args []*sema.Value) *sema.Value {
		for i, part := range args { // a BOZ constant has the other part's type
			if part.IsBOZ {
				args[i] = lb.code.Converted(part, args[1-i].DataType)
			}
		}
		t := lb.Types.DefaultType(syntax.Complex)
		if part := lb.Types.Common(args[0].DataType, args[1].DataType); part.Base == syntax.Real {
			t.Kind = part.Kind
		}
		return toComplex(lb, args, t)
	})
	define("ichar iachar", "c ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.typed(syntax.Integer, args[1])
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return ir.Cast(build.Letter(x[0], arith.Zero), lb.Types.IRType(t))
		}, lb.code.Need(args[0], syntax.Character))
	})
	define("char achar", "i ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		if lb.typed(syntax.Character, args[1]).Kind != 1 {
			lb.Refuse("a character of another kind")
		}
		return lb.code.Elementwise(build.TextType(1), func(x ...ir.Expr) ir.Expr {
			if code, fixed := ir.ConstOf(x[0]); fixed {
				return build.Text(string([]byte{byte(code)})).Expr()
			}
			s := lb.code.Temporary("text", build.TextType(1), nil).Expr()
			lb.code.Set(ir.At(s, arith.Zero), x[0])
			return s
		}, lb.code.Need(args[0], syntax.Integer))
	})
}
