package intrinsic

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

var unsignedOfSize = map[int64]*ir.Basic{1: ir.UChar, 2: ir.UShort, 4: ir.UInt, 8: ir.ULong}

// bitsOf gives the bits of an integer in 64, with zeros above its own.
func bitsOf(x ir.Expr) ir.Expr {
	unsigned := unsignedOfSize[ir.SizeOf(x.Type())]
	return ir.Cast(ir.Cast(x, unsigned), ir.ULong)
}

// shift moves bits by any count from 0 to 64; C's operators stop at 63.
func (lb *Library) shift(op ir.Op, bits, count ir.Expr) ir.Expr {
	count = lb.code.Share(count)
	return ir.Choose(ir.Compare(ir.Lt, count, ir.LongConst(64)), ir.Arith(op, bits, count), ir.Number(0, ir.ULong))
}

func (lb *Library) lowBits(count ir.Expr) ir.Expr {
	return ir.Apply(ir.BitNot, lb.shift(ir.Shl, ir.Number(-1, ir.ULong), count))
}

func (lb *Library) moveBits(args []*sema.Value) *sema.Value {
	for _, v := range args {
		lb.needWord(v)
	}
	if !args[3].IsVariable {
		lb.Fail("'mvbits' needs a variable for 'to'")
	}
	lb.code.Assign(args[3], lb.code.Elementwise(args[3].DataType, func(x ...ir.Expr) ir.Expr {
		count := func(i int) ir.Expr { return ir.Cast(x[i], ir.Long) }
		mask := lb.code.Share(lb.shift(ir.Shl, lb.lowBits(count(2)), count(4)))
		moved := lb.shift(ir.Shl, lb.shift(ir.Shr, bitsOf(x[0]), count(1)), count(4))
		kept := ir.Arith(ir.BitAnd, bitsOf(x[3]), ir.Apply(ir.BitNot, mask))
		return ir.Cast(ir.Arith(ir.BitOr, kept, ir.Arith(ir.BitAnd, moved, mask)), x[3].Type())
	}, args...), nil)
	return nil
}

// defineBitFunction defines a function of an integer's bits, its width and some counts.
func defineBitFunction(names, keywords string, result func(*Library, *sema.Value) sema.DataType,
	f func(lb *Library, bits, width ir.Expr, counts []ir.Expr) ir.Expr) {
	define(names, keywords, func(lb *Library, args []*sema.Value) *sema.Value {
		if last := len(args) - 1; strings.Contains(keywords, "?") { // an optional count is the width
			args[last] = lb.code.OrIfOmitted(args[last],
				sema.Scalar(sema.IndexType, ir.LongConst(int64(8*args[0].Kind))))
		}
		for _, v := range args {
			lb.needWord(v)
		}
		t := result(lb, args[0])
		return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
			for i := 1; i < len(x); i++ {
				x[i] = lb.code.Share(ir.Cast(x[i], ir.Long))
			}
			return ir.Cast(f(lb, bitsOf(lb.code.Share(x[0])), ir.LongConst(int64(8*args[0].Kind)), x[1:]),
				lb.Types.IRType(t))
		}, args...)
	})
}

var connectives = map[ir.Op]string{ir.BitAnd: ".and.", ir.BitOr: ".or.", ir.BitXor: ".neqv."}

func defineBits() {
	for op, names := range map[ir.Op]string{ir.BitAnd: "iand and", ir.BitOr: "ior or", ir.BitXor: "ieor xor"} {
		define(names, "i j", func(lb *Library, args []*sema.Value) *sema.Value {
			if args[0].Base == syntax.Logical { // which GNU's names take too
				return lb.code.Binary(connectives[op], args[0], args[1])
			}
			for i, v := range args {
				if v.IsBOZ {
					args[i] = lb.code.Converted(v, args[1-i].DataType)
				}
			}
			return lb.alike(args, func(_ sema.DataType, x []ir.Expr) ir.Expr {
				return ir.Arith(op, x[0], x[1])
			}, syntax.Integer)
		})
	}
	define("not", "i", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.alike(args, func(_ sema.DataType, x []ir.Expr) ir.Expr {
			return ir.Apply(ir.BitNot, x[0])
		}, syntax.Integer)
	})
	define("shifta rshift", "i shift", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Elementwise(args[0].DataType, func(x ...ir.Expr) ir.Expr {
			return ir.Arith(ir.Shr, x[0],
				ir.Arith(ir.Min, ir.Cast(x[1], ir.Long), ir.LongConst(int64(8*args[0].Kind-1))))
		}, lb.code.Need(args[0], syntax.Integer), lb.code.Need(args[1], syntax.Integer))
	})

	same := func(_ *Library, v *sema.Value) sema.DataType { return v.DataType }
	integer := func(lb *Library, _ *sema.Value) sema.DataType { return lb.Types.DefaultType(syntax.Integer) }
	logical := func(lb *Library, _ *sema.Value) sema.DataType { return lb.Types.DefaultType(syntax.Logical) }
	bit := func(n ir.Expr) ir.Expr { return ir.Arith(ir.Shl, ir.Number(1, ir.ULong), n) }
	count := func(id prim.ID, bits ir.Expr) ir.Expr {
		return ir.Cast(ir.Invoke(id, ir.Int, bits), ir.Long)
	}
	defineBitFunction("shiftl lshift", "i shift", same, func(lb *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return lb.shift(ir.Shl, bits, n[0])
	})
	defineBitFunction("shiftr", "i shift", same, func(lb *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return lb.shift(ir.Shr, bits, n[0])
	})
	defineBitFunction("ishft", "i shift", same, func(lb *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Choose(arith.Negative(n[0]), lb.shift(ir.Shr, bits, ir.Apply(ir.Neg, n[0])),
			lb.shift(ir.Shl, bits, n[0]))
	})
	defineBitFunction("ishftc", "i shift ?size", same, func(lb *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		width := n[1]
		mask := lb.code.Share(lb.lowBits(width))
		up := lb.code.Share(ir.Choose(arith.Negative(n[0]), arith.Plus(n[0], width), n[0]))
		low := ir.Arith(ir.BitAnd, bits, mask)
		turned := ir.Arith(ir.BitOr, lb.shift(ir.Shl, low, up), lb.shift(ir.Shr, low, arith.Minus(width, up)))
		return ir.Arith(ir.BitOr, ir.Arith(ir.BitXor, bits, low), ir.Arith(ir.BitAnd, turned, mask))
	})
	defineBitFunction("ibset", "i pos", same, func(_ *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Arith(ir.BitOr, bits, bit(n[0]))
	})
	defineBitFunction("ibclr", "i pos", same, func(_ *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Arith(ir.BitAnd, bits, ir.Apply(ir.BitNot, bit(n[0])))
	})
	defineBitFunction("ibits", "i pos len", same, func(lb *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Arith(ir.BitAnd, lb.shift(ir.Shr, bits, n[0]), lb.lowBits(n[1]))
	})
	defineBitFunction("btest", "i pos", logical, func(_ *Library, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Truth(ir.Arith(ir.BitAnd, bits, bit(n[0])))
	})
	defineBitFunction("popcnt", "i", integer, func(_ *Library, bits, _ ir.Expr, _ []ir.Expr) ir.Expr {
		return count(prim.PopCount, bits)
	})
	defineBitFunction("poppar", "i", integer, func(_ *Library, bits, _ ir.Expr, _ []ir.Expr) ir.Expr {
		return count(prim.Parity, bits)
	})
	defineBitFunction("trailz", "i", integer, func(_ *Library, bits, width ir.Expr, _ []ir.Expr) ir.Expr {
		return ir.Choose(bits, count(prim.TrailingZeros, bits), width)
	})
	defineBitFunction("leadz", "i", integer, func(_ *Library, bits, width ir.Expr, _ []ir.Expr) ir.Expr {
		return ir.Choose(bits, arith.Plus(count(prim.LeadingZeros, bits), arith.Minus(width, ir.LongConst(64))), width)
	})
}

// defineBitPatterns defines the functions that make masks, or that take the bits of two integers.
func defineBitPatterns() {
	for name, isLeft := range map[string]bool{"maskl": true, "maskr": false} {
		define(name, "i ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
			t := lb.typed(syntax.Integer, args[1])
			lb.needWord(&sema.Value{DataType: t})
			return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
				count := ir.Cast(x[0], ir.Long)
				if isLeft {
					rest := lb.lowBits(arith.Minus(ir.LongConst(int64(8*t.Kind)), count))
					return ir.Cast(ir.Apply(ir.BitNot, rest), lb.Types.IRType(t))
				}
				return ir.Cast(lb.lowBits(count), lb.Types.IRType(t))
			}, lb.code.Need(args[0], syntax.Integer))
		})
	}
	for name, op := range map[string]ir.Op{"bge": ir.Ge, "bgt": ir.Gt, "ble": ir.Le, "blt": ir.Lt} {
		define(name, "i j", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Elementwise(lb.Types.DefaultType(syntax.Logical), func(x ...ir.Expr) ir.Expr {
				return lb.code.Logical(ir.Compare(op, bitsOf(x[0]), bitsOf(x[1])))
			}, lb.words(args)...)
		})
	}
	define("merge_bits", "i j mask", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.alike(lb.words(args), func(_ sema.DataType, x []ir.Expr) ir.Expr {
			mask := lb.code.Share(x[2])
			return ir.Arith(ir.BitOr, ir.Arith(ir.BitAnd, x[0], mask), ir.Arith(ir.BitAnd, x[1], ir.Apply(ir.BitNot, mask)))
		}, syntax.Integer)
	})
	for name, isLeft := range map[string]bool{"dshiftl": true, "dshiftr": false} {
		define(name, "i j shift", func(lb *Library, args []*sema.Value) *sema.Value {
			pair := lb.words(args[:2])
			width := ir.LongConst(int64(8 * pair[0].Kind))
			return lb.code.Elementwise(pair[0].DataType, func(x ...ir.Expr) ir.Expr {
				up := ir.Cast(x[2], ir.Long)
				if !isLeft {
					up = arith.Minus(width, up)
				}
				high := lb.shift(ir.Shl, bitsOf(x[0]), up)
				low := lb.shift(ir.Shr, bitsOf(x[1]), arith.Minus(width, up))
				return ir.Cast(ir.Arith(ir.BitOr, high, low), x[0].Type())
			}, pair[0], pair[1], lb.code.Need(args[2], syntax.Integer))
		})
	}
}

// needWord checks that a value is an integer of at most 64 bits.
func (lb *Library) needWord(v *sema.Value) {
	if lb.code.Need(v, syntax.Integer).Kind > 8 {
		lb.Refuse("a bit function of an %s", v.DataType)
	}
}

// words checks some integers, and gives each BOZ constant among them the kind of the first that is none.
func (lb *Library) words(args []*sema.Value) []*sema.Value {
	t := sema.IndexType
	if i := slices.IndexFunc(args, func(v *sema.Value) bool { return !v.IsBOZ }); i >= 0 {
		t = args[i].DataType
	}
	words := slices.Clone(args)
	for i, v := range words {
		if v.IsBOZ {
			words[i] = lb.code.Converted(v, t)
		}
		lb.needWord(words[i])
	}
	return words
}
