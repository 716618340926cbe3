package build

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A string is an array of bytes, whose length must be a constant.

var blank = ir.Number(' ', ir.UChar)

// TextType gives the type of a string of the default kind.
func TextType(length int64) sema.DataType {
	return sema.DataType{Base: syntax.Character, Kind: 1, Length: length}
}

// Text makes a constant string.
func Text(s string) *sema.Value {
	literal := ir.Outermost(ir.Deref(ir.Text(s)))
	return sema.Scalar(TextType(int64(len(s))), ir.Deref(&ir.Convert{
		X: ir.Offset(literal, arith.Zero),
		T: ir.PointerTo(&ir.Array{Elem: ir.UChar, Len: int64(len(s))}),
	}))
}

// Letter gives one byte of a string, or a blank past its end.
func Letter(s, i ir.Expr) ir.Expr {
	inside := ir.Compare(ir.Lt, i, ir.Bytes(s.Type()))
	if known, ok := sema.LiteralText(s); ok {
		if n, fixed := ir.ConstOf(i); fixed && 0 <= n && n < int64(len(known)) {
			return ir.Number(int64(known[n]), ir.UChar)
		}
		return ir.Choose(inside, ir.Cast(ir.At(ir.Text(known), i), ir.UChar), blank)
	}
	return ir.Choose(inside, ir.At(s, i), blank)
}

func (bd *Builder) eachLetter(length int64, rule func(i ir.Expr)) {
	if length == 1 {
		rule(arith.Zero)
		return
	}
	bd.Each([]sema.Dimension{{Extent: ir.LongConst(length)}}, func(index []ir.Expr) { rule(index[0]) })
}

// StoreText assigns a string, cut or padded with blanks. The two may overlap.
func (bd *Builder) StoreText(target, source ir.Expr) {
	length := ir.SizeOf(target.Type())
	untyped := func(e ir.Expr) *sema.Value { return sema.Scalar(sema.DataType{}, e) }
	if length > 1 && bd.MayAlter(untyped(target), untyped(source)) && !isTemporary(target) {
		copied := bd.Temporary("text", TextType(ir.SizeOf(source.Type())), nil).Expr()
		bd.StoreText(copied, source)
		source = copied
	}
	bd.eachLetter(length, func(i ir.Expr) { bd.Set(ir.At(target, i), Letter(source, i)) })
}

func isTemporary(place ir.Expr) bool {
	v := ir.VarOf(place)
	return v != nil && v.Storage == ir.Temporary
}

func (bd *Builder) compareText(op ir.Op, x, y ir.Expr) ir.Expr {
	order := bd.Accumulator("order", ir.Number(0, ir.Int))
	bd.eachLetter(max(ir.SizeOf(x.Type()), ir.SizeOf(y.Type())), func(i ir.Expr) {
		bd.Set(order,
			ir.Choose(order, order, arith.Minus(ir.Cast(Letter(x, i), ir.Int), ir.Cast(Letter(y, i), ir.Int))))
	})
	return ir.Compare(op, order, ir.Number(0, ir.Int))
}

// Part gives some bytes of a string as a string.
func Part(s, from ir.Expr, length int64) ir.Expr {
	return ir.Deref(ir.Cast(ir.Offset(s, from), ir.PointerTo(&ir.Array{Elem: ir.UChar, Len: length})))
}

func (bd *Builder) concatenate(x, y *sema.Value) *sema.Value {
	return bd.Elementwise(TextType(x.Length+y.Length), func(s ...ir.Expr) ir.Expr {
		a, isKnown := sema.LiteralText(s[0])
		if b, alsoKnown := sema.LiteralText(s[1]); isKnown && alsoKnown {
			return Text(a + b).Expr()
		}
		whole := bd.Temporary("text", TextType(x.Length+y.Length), nil).Expr()
		bd.eachLetter(x.Length, func(i ir.Expr) { bd.Set(ir.At(whole, i), Letter(s[0], i)) })
		bd.eachLetter(y.Length, func(i ir.Expr) {
			bd.Set(ir.At(whole, arith.Plus(i, ir.LongConst(x.Length))), Letter(s[1], i))
		})
		return whole
	}, x, y)
}

// TrimmedLength gives a string's length without its trailing blanks.
func (bd *Builder) TrimmedLength(s ir.Expr) ir.Expr {
	length := bd.Accumulator("length", arith.Zero)
	bd.eachLetter(ir.SizeOf(s.Type()), func(i ir.Expr) {
		bd.Set(length, ir.Choose(ir.Compare(ir.Ne, Letter(s, i), blank), arith.Plus(i, arith.One), length))
	})
	return length
}

// Position finds where one string first has another, counting from 1; or gives 0.
func (bd *Builder) Position(s, wanted ir.Expr) ir.Expr {
	found := bd.Accumulator("position", arith.Zero)
	length := ir.SizeOf(wanted.Type())
	bd.eachLetter(max(ir.SizeOf(s.Type())-length+1, 0), func(i ir.Expr) {
		bd.When(ir.Logical(ir.And, ir.Apply(ir.Not, found), bd.compareText(ir.Eq, Part(s, i, length), wanted)), func() {
			bd.Set(found, arith.Plus(i, arith.One))
		})
	})
	return found
}
