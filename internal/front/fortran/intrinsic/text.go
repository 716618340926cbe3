package intrinsic

import (
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// longestFolded bounds the constant string that repeat makes.
const longestFolded = 1 << 16

func defineStrings() {
	define("len", "string ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.integer(lb.code.LengthOf(lb.text(args[0]).DataType), args[1])
	})
	define("len_trim lnblnk", "string ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		t := lb.typed(syntax.Integer, args[1])
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			return ir.Cast(lb.code.NonBlank(x[0], true), lb.Types.IRType(t))
		}, lb.text(args[0]))
	})
	define("trim", "string", func(lb *Library, args []*sema.Value) *sema.Value {
		s := lb.text(args[0]).First()
		t := lb.code.PartType(args[0].DataType, lb.code.NonBlank(s, true))
		return sema.Scalar(t, lb.code.Part(s, arith.Zero, t))
	})
	define("adjustl", "string", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.adjusted(args[0], func(s ir.Expr) ir.Expr {
			return ir.Arith(ir.Max, arith.Minus(lb.code.NonBlank(s, false), arith.One), arith.Zero)
		})
	})
	define("adjustr", "string", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.adjusted(args[0], func(s ir.Expr) ir.Expr {
			return arith.Minus(lb.code.NonBlank(s, true), ir.Bytes(s.Type()))
		})
	})
	define("repeat", "string ncopies", (*Library).repeat)
	define("new_line", "a", func(*Library, []*sema.Value) *sema.Value { return build.Text("\n") })
	for name, op := range map[string]string{"lge": ">=", "lgt": ">", "lle": "<=", "llt": "<"} {
		define(name, "string_a string_b", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Binary(op, lb.text(args[0]), lb.text(args[1]))
		})
	}
	defineStringSearches()
}

func defineStringSearches() {
	define("index", "string substring ?back kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.search(args, func(s, wanted, back ir.Expr) ir.Expr {
			return lb.code.Position(sema.Scalar(args[0].DataType, s), sema.Scalar(args[1].DataType, wanted), back)
		})
	})
	for name, op := range map[string]ir.Op{"scan": ir.Ne, "verify": ir.Eq} {
		define(name, "string set ?back kind", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.search(args, func(s, set, back ir.Expr) ir.Expr {
				return lb.code.Search(ir.Bytes(s.Type()), back, func(i ir.Expr) ir.Expr {
					member := lb.code.Search(ir.Bytes(set.Type()), ir.Number(1, ir.Int), func(k ir.Expr) ir.Expr {
						return ir.Compare(ir.Eq, build.Letter(s, i), build.Letter(set, k))
					})
					return ir.Compare(op, member, arith.Zero)
				})
			})
		})
	}
}

func (lb *Library) text(v *sema.Value) *sema.Value { return lb.code.Need(v, syntax.Character) }

// search lowers a function of two strings, a direction and a kind.
func (lb *Library) search(args []*sema.Value, find func(s, other, back ir.Expr) ir.Expr) *sema.Value {
	t := lb.typed(syntax.Integer, args[3])
	back := sema.Scalar(lb.Types.DefaultType(syntax.Logical), lb.code.Logical(ir.Number(0, ir.Int)))
	if args[2] != nil {
		back = lb.code.OrIfOmitted(lb.code.Need(args[2], syntax.Logical), back)
	}
	return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
		return ir.Cast(find(x[0], x[1], ir.Truth(x[2])), lb.Types.IRType(t))
	}, lb.text(args[0]), lb.text(args[1]), back)
}

// adjusted moves the bytes of each string to the left by some distance, and fills in blanks.
func (lb *Library) adjusted(v *sema.Value, distance func(s ir.Expr) ir.Expr) *sema.Value {
	return lb.code.Elementwise(v.DataType, func(x ...ir.Expr) ir.Expr {
		by := distance(x[0])
		return lb.code.TextFrom(v.DataType, func(i ir.Expr) ir.Expr {
			from := arith.Plus(i, by)
			return ir.Choose(arith.Negative(from), ir.Number(' ', ir.UChar), build.Letter(x[0], from))
		})
	}, lb.text(v))
}

func (lb *Library) repeat(args []*sema.Value) *sema.Value {
	s := lb.text(args[0]).First()
	copies := lb.code.AsIndex(args[1])
	length := ir.Bytes(s.Type())
	known, isKnown := sema.LiteralText(s)
	if n, fixed := ir.ConstOf(copies); isKnown && fixed && n >= 0 && n <= longestFolded/int64(max(len(known), 1)) {
		return build.Text(strings.Repeat(known, int(n)))
	}
	t := lb.code.TextTypeOf(arith.Times(length, copies))
	return sema.Scalar(t, lb.code.TextFrom(t, func(i ir.Expr) ir.Expr {
		return build.Letter(s, ir.Arith(ir.Rem, i, ir.Arith(ir.Max, length, arith.One)))
	}))
}

// mergeText is merge for strings, which are no values of the IR.
func (lb *Library) mergeText(args []*sema.Value) *sema.Value {
	t := args[0].DataType
	return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
		holds := lb.code.Share(arith.AsTest(x[2]))
		return lb.code.TextFrom(t, func(i ir.Expr) ir.Expr {
			return ir.Choose(holds, build.Letter(x[0], i), build.Letter(x[1], i))
		})
	}, args[0], args[1], lb.code.Need(args[2], syntax.Logical))
}
