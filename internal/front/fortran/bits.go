package fortran

import (
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// bitsOf gives the bits of an integer in 64, with zeros above its own.
func bitsOf(x ir.Expr) ir.Expr {
	unsigned := map[int64]*ir.Basic{1: ir.UChar, 2: ir.UShort, 4: ir.UInt, 8: ir.ULong}[ir.SizeOf(x.Type())]
	return ir.Cast(ir.Cast(x, unsigned), ir.ULong)
}

// shift moves bits by any count from 0 to 64; C's operators stop at 63.
func (p *parser) shift(op ir.Op, bits, count ir.Expr) ir.Expr {
	count = p.share(count)
	return ir.Choose(ir.Compare(ir.Lt, count, ir.LongConst(64)), ir.Arith(op, bits, count), ir.Number(0, ir.ULong))
}

func (p *parser) lowBits(count ir.Expr) ir.Expr {
	return ir.Apply(ir.BitNot, p.shift(ir.Shl, ir.Number(-1, ir.ULong), count))
}

func (p *parser) moveBits(args []*value) *value {
	for _, v := range args {
		if p.need(v, syntax.Integer).kind > 8 {
			p.refuse("a bit function of an %s", v.dataType)
		}
	}
	if !args[3].isVariable {
		p.fail("'mvbits' needs a variable for 'to'")
	}
	p.assign(args[3], p.elementwise(args[3].dataType, func(x ...ir.Expr) ir.Expr {
		count := func(i int) ir.Expr { return ir.Cast(x[i], ir.Long) }
		mask := p.share(p.shift(ir.Shl, p.lowBits(count(2)), count(4)))
		moved := p.shift(ir.Shl, p.shift(ir.Shr, bitsOf(x[0]), count(1)), count(4))
		return ir.Cast(ir.Arith(ir.BitOr, ir.Arith(ir.BitAnd, bitsOf(x[3]), ir.Apply(ir.BitNot, mask)), ir.Arith(ir.BitAnd, moved, mask)), x[3].Type())
	}, args...), nil)
	return nil
}

// defineBitFunction defines a function of an integer's bits, its width and some counts.
func defineBitFunction(names, keywords string, result func(*parser, *value) dataType, f func(p *parser, bits, width ir.Expr, counts []ir.Expr) ir.Expr) {
	define(names, keywords, func(p *parser, args []*value) *value {
		if last := len(args) - 1; strings.Contains(keywords, "?") { // an optional count is the width
			args[last] = p.orIfOmitted(args[last], scalar(indexType, ir.LongConst(int64(8*args[0].kind))))
		}
		for _, v := range args {
			if p.need(v, syntax.Integer).kind > 8 {
				p.refuse("a bit function of an %s", v.dataType)
			}
		}
		t := result(p, args[0])
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr {
			for i := 1; i < len(x); i++ {
				x[i] = p.share(ir.Cast(x[i], ir.Long))
			}
			return ir.Cast(f(p, bitsOf(p.share(x[0])), ir.LongConst(int64(8*args[0].kind)), x[1:]), p.irType(t))
		}, args...)
	})
}

func defineBits() {
	for op, names := range map[ir.Op]string{ir.BitAnd: "iand and", ir.BitOr: "ior or", ir.BitXor: "ieor xor"} {
		define(names, "i j", func(p *parser, args []*value) *value {
			for i, v := range args {
				if v.isBOZ {
					args[i] = p.converted(v, args[1-i].dataType)
				}
			}
			return p.alike(args, func(_ dataType, x []ir.Expr) ir.Expr { return ir.Arith(op, x[0], x[1]) }, syntax.Integer)
		})
	}
	define("not", "i", func(p *parser, args []*value) *value {
		return p.alike(args, func(_ dataType, x []ir.Expr) ir.Expr { return ir.Apply(ir.BitNot, x[0]) }, syntax.Integer)
	})
	define("shifta rshift", "i shift", func(p *parser, args []*value) *value {
		return p.elementwise(args[0].dataType, func(x ...ir.Expr) ir.Expr {
			return ir.Arith(ir.Shr, x[0], ir.Arith(ir.Min, ir.Cast(x[1], ir.Long), ir.LongConst(int64(8*args[0].kind-1))))
		}, p.need(args[0], syntax.Integer), p.need(args[1], syntax.Integer))
	})

	same := func(_ *parser, v *value) dataType { return v.dataType }
	integer := func(p *parser, _ *value) dataType { return p.defaultType(syntax.Integer) }
	bit := func(n ir.Expr) ir.Expr { return ir.Arith(ir.Shl, ir.Number(1, ir.ULong), n) }
	count := func(id prim.ID, bits ir.Expr) ir.Expr {
		return ir.Cast(ir.Invoke(id, ir.Int, bits), ir.Long)
	}
	defineBitFunction("shiftl lshift", "i shift", same, func(p *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr { return p.shift(ir.Shl, bits, n[0]) })
	defineBitFunction("shiftr", "i shift", same, func(p *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr { return p.shift(ir.Shr, bits, n[0]) })
	defineBitFunction("ishft", "i shift", same, func(p *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Choose(negative(n[0]), p.shift(ir.Shr, bits, ir.Apply(ir.Neg, n[0])), p.shift(ir.Shl, bits, n[0]))
	})
	defineBitFunction("ishftc", "i shift ?size", same, func(p *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		width := n[1]
		mask, up := p.share(p.lowBits(width)), p.share(ir.Choose(negative(n[0]), plus(n[0], width), n[0]))
		low := ir.Arith(ir.BitAnd, bits, mask)
		turned := ir.Arith(ir.BitOr, p.shift(ir.Shl, low, up), p.shift(ir.Shr, low, minus(width, up)))
		return ir.Arith(ir.BitOr, ir.Arith(ir.BitXor, bits, low), ir.Arith(ir.BitAnd, turned, mask))
	})
	defineBitFunction("ibset", "i pos", same, func(_ *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr { return ir.Arith(ir.BitOr, bits, bit(n[0])) })
	defineBitFunction("ibclr", "i pos", same, func(_ *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Arith(ir.BitAnd, bits, ir.Apply(ir.BitNot, bit(n[0])))
	})
	defineBitFunction("ibits", "i pos len", same, func(p *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
		return ir.Arith(ir.BitAnd, p.shift(ir.Shr, bits, n[0]), p.lowBits(n[1]))
	})
	defineBitFunction("btest", "i pos", func(p *parser, _ *value) dataType { return p.defaultType(syntax.Logical) },
		func(_ *parser, bits, _ ir.Expr, n []ir.Expr) ir.Expr {
			return ir.Truth(ir.Arith(ir.BitAnd, bits, bit(n[0])))
		})
	defineBitFunction("popcnt", "i", integer, func(_ *parser, bits, _ ir.Expr, _ []ir.Expr) ir.Expr { return count(prim.PopCount, bits) })
	defineBitFunction("poppar", "i", integer, func(_ *parser, bits, _ ir.Expr, _ []ir.Expr) ir.Expr { return count(prim.Parity, bits) })
	defineBitFunction("trailz", "i", integer, func(_ *parser, bits, width ir.Expr, _ []ir.Expr) ir.Expr {
		return ir.Choose(bits, count(prim.TrailingZeros, bits), width)
	})
	defineBitFunction("leadz", "i", integer, func(_ *parser, bits, width ir.Expr, _ []ir.Expr) ir.Expr {
		return ir.Choose(bits, plus(count(prim.LeadingZeros, bits), minus(width, ir.LongConst(64))), width)
	})
}
