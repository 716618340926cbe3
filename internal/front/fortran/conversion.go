package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

func defineConversions() {
	numbers := []syntax.Base{syntax.Integer, syntax.Real, syntax.Complex}
	define("int ifix idint", "a ?kind", func(p *parser, args []*value) *value {
		return p.converted(p.need(args[0], numbers...), p.typed(syntax.Integer, args[1]))
	})
	for name, toDouble := range map[string]bool{"float": false, "dfloat": true} {
		define(name, "a", func(p *parser, args []*value) *value {
			t, whole := p.defaultType(syntax.Real), *p.need(args[0], numbers...)
			if toDouble {
				t = p.doubleType(syntax.Real)
			}
			whole.isBOZ = false // here that is an integer
			return p.converted(&whole, t)
		})
	}
	define("real sngl realpart", "a ?kind", func(p *parser, args []*value) *value {
		t := p.typed(syntax.Real, args[1])
		if args[0].base == syntax.Complex && args[1] == nil {
			t.kind = args[0].kind
		}
		return p.converted(p.need(args[0], numbers...), t)
	})
	define("dble dreal", "a", func(p *parser, args []*value) *value {
		return p.converted(p.need(args[0], numbers...), p.doubleType(syntax.Real))
	})
	define("logical", "l ?kind", func(p *parser, args []*value) *value {
		return p.converted(p.need(args[0], syntax.Logical), p.typed(syntax.Logical, args[1]))
	})
	toComplex := func(p *parser, args []*value, t dataType) *value {
		if args[1] == nil {
			return p.converted(p.need(args[0], numbers...), t)
		}
		part := dataType{base: syntax.Real, kind: t.kind}
		re := p.need(args[0], numbers[:2]...)
		im := p.orIfOmitted(p.need(args[1], numbers[:2]...), scalar(indexType, zero))
		return p.makeComplex(t, p.converted(re, part), p.converted(im, part))
	}
	define("cmplx", "x ?y kind", func(p *parser, args []*value) *value { return toComplex(p, args, p.typed(syntax.Complex, args[2])) })
	define("dcmplx", "x ?y", func(p *parser, args []*value) *value {
		return toComplex(p, args, p.doubleType(syntax.Complex))
	})
	for names, c := range map[string]prim.ID{
		"nint idnint": prim.Round, "floor": prim.Floor, "ceiling": prim.Ceil,
		"aint dint": prim.Trunc, "anint dnint": prim.Round,
	} {
		define(names, "a ?kind", func(p *parser, args []*value) *value {
			t := p.typed(syntax.Integer, args[1])
			if names[0] == 'a' {
				if t = args[0].dataType; args[1] != nil {
					t = p.typed(syntax.Real, args[1])
				}
			}
			return p.converted(p.alike(args[:1], func(t dataType, x []ir.Expr) ir.Expr { return p.maths(c, t, x...) }, syntax.Real), t)
		})
	}
	define("transfer", "source mold", func(p *parser, args []*value) *value {
		from, to := p.irType(args[0].dataType), p.irType(args[1].dataType)
		if args[0].rank()+args[1].rank() > 0 || ir.SizeOf(from) != ir.SizeOf(to) {
			p.refuse("'transfer' of arrays, or between types of different sizes,")
		}
		p.needDeclaredType(args[0], "'transfer'")
		p.needDeclaredType(args[1], "'transfer'")
		both := &ir.Struct{Tag: "transfer", Union: true, Fields: []*ir.Field{{Name: "source", Type: from}, {Name: "result", Type: to}}}
		both.Layout()
		v := ir.NewTemp("transfer", both)
		p.block.Add(&ir.Decl{Var: v})
		if source := (&ir.Member{X: ir.Use(v), Field: both.Fields[0]}); args[0].base == syntax.Character {
			p.storeText(source, args[0].expr())
		} else {
			p.set(source, args[0].expr())
		}
		return scalar(args[1].dataType, &ir.Member{X: ir.Use(v), Field: both.Fields[1]})
	})
	define("ichar iachar", "c ?kind", func(p *parser, args []*value) *value {
		t := p.typed(syntax.Integer, args[1])
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return ir.Cast(letter(x[0], zero), p.irType(t)) }, p.need(args[0], syntax.Character))
	})
	define("char achar", "i ?kind", func(p *parser, args []*value) *value {
		if p.typed(syntax.Character, args[1]).kind != 1 {
			p.refuse("a character of another kind")
		}
		return p.elementwise(textType(1), func(x ...ir.Expr) ir.Expr {
			if code, fixed := ir.ConstOf(x[0]); fixed {
				return text(string([]byte{byte(code)})).expr()
			}
			s := p.temporary("text", textType(1), nil).expr()
			p.set(ir.At(s, zero), x[0])
			return s
		}, p.need(args[0], syntax.Integer))
	})
	define("index", "string substring", func(p *parser, args []*value) *value {
		t := p.defaultType(syntax.Integer)
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return ir.Cast(p.position(x[0], x[1]), p.irType(t)) }, p.need(args[0], syntax.Character), p.need(args[1], syntax.Character))
	})
	define("len_trim", "string ?kind", func(p *parser, args []*value) *value {
		t := p.typed(syntax.Integer, args[1])
		return p.elementwise(t, func(x ...ir.Expr) ir.Expr { return ir.Cast(p.trimmedLength(x[0]), p.irType(t)) }, p.need(args[0], syntax.Character))
	})
}
