package build

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A string is an array of bytes. If its length is not constant, a variable holds that, as it does an array's extent.

var blank = ir.Number(' ', ir.UChar)

// TextType gives the type of a string of the default kind.
func TextType(length int64) sema.DataType {
	return sema.DataType{Base: syntax.Character, Kind: 1, Length: length}
}

// TextTypeOf is TextType for a length that may be known only now. One below 0 counts as 0.
func (bd *Builder) TextTypeOf(length ir.Expr) sema.DataType {
	length = ir.Arith(ir.Max, length, arith.Zero)
	if n, fixed := ir.ConstOf(length); fixed {
		return TextType(n)
	}
	t := TextType(-1)
	t.HeldLength = bd.Block.Let("length", length)
	return t
}

// LengthOf gives the length of the strings of a type, as a Long.
func (bd *Builder) LengthOf(t sema.DataType) ir.Expr { return ir.Bytes(bd.Types.IRType(t)) }

func lengthOf(s ir.Expr) ir.Expr { return ir.Bytes(s.Type()) }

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
	return ir.Choose(ir.Compare(ir.Lt, i, lengthOf(s)), letterWithin(s, i), blank)
}

func letterWithin(s, i ir.Expr) ir.Expr {
	known, isKnown := sema.LiteralText(s)
	if !isKnown {
		return ir.At(s, i)
	}
	if n, fixed := ir.ConstOf(i); fixed && 0 <= n && n < int64(len(known)) {
		return ir.Number(int64(known[n]), ir.UChar)
	}
	return ir.Cast(ir.At(ir.Text(known), i), ir.UChar)
}

func (bd *Builder) eachLetter(length ir.Expr, rule func(i ir.Expr)) {
	if ir.IsConst(length, 1) {
		rule(arith.Zero)
		return
	}
	bd.Each([]sema.Dimension{{Extent: length}}, func(index []ir.Expr) { rule(index[0]) })
}

// newText declares a string. One with a constant bound on its length takes that much, which is cheaper on a GPU.
func (bd *Builder) newText(t sema.DataType) ir.Expr {
	if t.Length >= 0 || t.Longest == 0 {
		return bd.Temporary("text", t, nil).Expr()
	}
	return bd.Part(bd.Temporary("text", TextType(t.Longest), nil).Expr(), arith.Zero, t)
}

// TextFrom makes a string of which a rule gives each byte.
func (bd *Builder) TextFrom(t sema.DataType, letter func(i ir.Expr) ir.Expr) ir.Expr {
	s := bd.newText(t)
	bd.eachLetter(lengthOf(s), func(i ir.Expr) { bd.Set(ir.At(s, i), letter(i)) })
	return s
}

// StoreText assigns a string, cut or padded with blanks. The two may overlap.
func (bd *Builder) StoreText(target, source ir.Expr) {
	length := lengthOf(target)
	untyped := func(e ir.Expr) *sema.Value { return sema.Scalar(sema.DataType{}, e) }
	if !ir.IsConst(length, 1) && bd.MayAlter(untyped(target), untyped(source)) && !isTemporary(target) {
		enough := lengthOf(source)
		if arith.HasVariables(enough) {
			enough = length
		}
		overlapping := source
		source = bd.TextFrom(bd.TextTypeOf(enough), func(i ir.Expr) ir.Expr { return Letter(overlapping, i) })
	}
	bd.eachLetter(length, func(i ir.Expr) { bd.Set(ir.At(target, i), Letter(source, i)) })
}

func isTemporary(place ir.Expr) bool {
	v := ir.VarOf(place)
	return v != nil && v.Storage == ir.Temporary
}

func (bd *Builder) compareText(op ir.Op, x, y ir.Expr) ir.Expr {
	order := bd.Accumulator("order", ir.Number(0, ir.Int))
	bd.eachLetter(ir.Arith(ir.Max, lengthOf(x), lengthOf(y)), func(i ir.Expr) {
		bd.Set(order,
			ir.Choose(order, order, arith.Minus(ir.Cast(Letter(x, i), ir.Int), ir.Cast(Letter(y, i), ir.Int))))
	})
	return ir.Compare(op, order, ir.Number(0, ir.Int))
}

// Part gives the bytes of a string from some offset on as a string of a type.
func (bd *Builder) Part(s, from ir.Expr, t sema.DataType) ir.Expr {
	known, isKnown := sema.LiteralText(s)
	if n, fixed := ir.ConstOf(from); isKnown && fixed && n >= 0 && t.Length >= 0 && n+t.Length <= int64(len(known)) {
		return Text(known[n : n+t.Length]).Expr()
	}
	return ir.Deref(ir.Cast(ir.Offset(s, from), ir.PointerTo(bd.Types.IRType(t))))
}

// PartType gives the type of a part of a string.
func (bd *Builder) PartType(whole sema.DataType, length ir.Expr) sema.DataType {
	t := bd.TextTypeOf(length)
	if t.Length < 0 {
		t.Longest = max(whole.Length, whole.Longest)
	}
	return t
}

func (bd *Builder) concatenate(x, y *sema.Value) *sema.Value {
	first := bd.LengthOf(x.DataType)
	t := bd.TextTypeOf(arith.Plus(first, bd.LengthOf(y.DataType)))
	isBounded := func(v *sema.Value) bool { return v.Length >= 0 || v.Longest > 0 }
	if t.Length < 0 && isBounded(x) && isBounded(y) {
		t.Longest = max(x.Length, x.Longest) + max(y.Length, y.Longest)
	}
	return bd.Elementwise(t, func(s ...ir.Expr) ir.Expr {
		a, isKnown := sema.LiteralText(s[0])
		if b, alsoKnown := sema.LiteralText(s[1]); isKnown && alsoKnown {
			return Text(a + b).Expr()
		}
		whole := bd.newText(t)
		bd.eachLetter(first, func(i ir.Expr) { bd.Set(ir.At(whole, i), letterWithin(s[0], i)) })
		bd.eachLetter(lengthOf(s[1]), func(i ir.Expr) {
			bd.Set(ir.At(whole, arith.Plus(i, first)), letterWithin(s[1], i))
		})
		return whole
	}, x, y)
}

// Search finds the first of some places for which a test holds, or with back the last. It counts from 1, and gives 0
// if there is none. Back is an Int.
func (bd *Builder) Search(count, back ir.Expr, test func(i ir.Expr) ir.Expr) ir.Expr {
	found := bd.Accumulator("position", arith.Zero)
	bd.eachLetter(count, func(i ir.Expr) {
		holds := ir.Logical(ir.And, ir.Logical(ir.Or, back, ir.Apply(ir.Not, found)), test(i))
		bd.Set(found, ir.Choose(holds, arith.Plus(i, arith.One), found))
	})
	return found
}

// NonBlank finds a string's first byte that is no blank, or its last, as Search does.
func (bd *Builder) NonBlank(s ir.Expr, last bool) ir.Expr {
	if known, isKnown := sema.LiteralText(s); isKnown {
		found := 0
		for i := range len(known) {
			if known[i] != ' ' && (last || found == 0) {
				found = i + 1
			}
		}
		return ir.LongConst(int64(found))
	}
	back := ir.Number(0, ir.Int)
	if last {
		back = ir.Number(1, ir.Int)
	}
	return bd.Search(lengthOf(s), back, func(i ir.Expr) ir.Expr { return ir.Compare(ir.Ne, ir.At(s, i), blank) })
}

// Position finds where one string has another, as Search does.
func (bd *Builder) Position(s, wanted *sema.Value, back ir.Expr) ir.Expr {
	places := arith.TripCount(bd.LengthOf(wanted.DataType), bd.LengthOf(s.DataType), arith.One)
	return bd.Search(places, back, func(i ir.Expr) ir.Expr {
		return bd.compareText(ir.Eq, bd.Part(s.Expr(), i, wanted.DataType), wanted.Expr())
	})
}
