package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A string is an array of bytes, whose length must be a constant.

var blank = ir.Number(' ', ir.UChar)

func textType(length int64) dataType {
	return dataType{base: syntax.Character, kind: 1, length: length}
}

func text(s string) *value {
	literal := ir.Outermost(ir.Deref(ir.Text(s)))
	return scalar(textType(int64(len(s))), ir.Deref(&ir.Convert{X: ir.Offset(literal, zero), T: ir.PointerTo(&ir.Array{Elem: ir.UChar, Len: int64(len(s))})}))
}

// literalText gives the bytes of a string that is a constant.
func literalText(e ir.Expr) (string, bool) {
	element, ok := e.(*ir.Index)
	if !ok {
		return "", false
	}
	address, ok := ir.Unconverted(element.X).(*ir.AddressOf)
	if !ok {
		return "", false
	}
	literal, ok := ir.Outermost(address.X).(*ir.String)
	if !ok || !ir.IsConst(address.X.(*ir.Index).I, 0) {
		return "", false
	}
	var bytes []byte
	for _, unit := range literal.Units[:min(ir.SizeOf(e.Type()), int64(len(literal.Units)))] {
		bytes = append(bytes, byte(unit))
	}
	return string(bytes), true
}

// letter gives one byte of a string, or a blank past its end.
func letter(s, i ir.Expr) ir.Expr {
	inside := ir.Compare(ir.Lt, i, ir.Bytes(s.Type()))
	if known, ok := literalText(s); ok {
		if n, fixed := ir.ConstOf(i); fixed && 0 <= n && n < int64(len(known)) {
			return ir.Number(int64(known[n]), ir.UChar)
		}
		return ir.Choose(inside, ir.Cast(ir.At(ir.Text(known), i), ir.UChar), blank)
	}
	return ir.Choose(inside, ir.At(s, i), blank)
}

func (p *parser) eachLetter(length int64, rule func(i ir.Expr)) {
	if length == 1 {
		rule(zero)
		return
	}
	p.each([]dimension{{extent: ir.LongConst(length)}}, func(index []ir.Expr) { rule(index[0]) })
}

func (p *parser) storeText(target, source ir.Expr) {
	length := ir.SizeOf(target.Type())
	if length > 1 && p.mayAlter(scalar(dataType{}, target), scalar(dataType{}, source)) && !isTemporary(target) {
		copied := p.temporary("text", textType(ir.SizeOf(source.Type())), nil).expr()
		p.storeText(copied, source)
		source = copied
	}
	p.eachLetter(length, func(i ir.Expr) { p.set(ir.At(target, i), letter(source, i)) })
}

func isTemporary(place ir.Expr) bool {
	v := ir.VarOf(place)
	return v != nil && v.Storage == ir.Temporary
}

func (p *parser) compareText(op ir.Op, x, y ir.Expr) ir.Expr {
	order := p.accumulator("order", ir.Number(0, ir.Int))
	p.eachLetter(max(ir.SizeOf(x.Type()), ir.SizeOf(y.Type())), func(i ir.Expr) {
		p.set(order, ir.Choose(order, order, minus(ir.Cast(letter(x, i), ir.Int), ir.Cast(letter(y, i), ir.Int))))
	})
	return ir.Compare(op, order, ir.Number(0, ir.Int))
}

// part gives some bytes of a string as a string.
func part(s, from ir.Expr, length int64) ir.Expr {
	return ir.Deref(ir.Cast(ir.Offset(s, from), ir.PointerTo(&ir.Array{Elem: ir.UChar, Len: length})))
}

func (p *parser) substring(v *value, r *syntax.Range) *value {
	p.irType(v.dataType)
	low, high := one, ir.LongConst(v.length)
	if r.Low != nil {
		low = p.index(r.Low)
	}
	if r.High != nil {
		high = p.index(r.High)
	}
	length, fixed := ir.ConstOf(tripCount(low, high, one))
	if ir.Equal(low, high) {
		length = 1
	} else if !fixed {
		p.refuse("a substring whose length is not constant")
	}
	return &value{dataType: textType(length), dims: shapeOf(v.dims), isVariable: v.isVariable, at: func(index []ir.Expr) ir.Expr {
		return part(v.at(index), minus(low, one), length)
	}}
}

func (p *parser) concatenate(x, y *value) *value {
	return p.elementwise(textType(x.length+y.length), func(s ...ir.Expr) ir.Expr {
		a, isKnown := literalText(s[0])
		if b, alsoKnown := literalText(s[1]); isKnown && alsoKnown {
			return text(a + b).expr()
		}
		whole := p.temporary("text", textType(x.length+y.length), nil).expr()
		p.eachLetter(x.length, func(i ir.Expr) { p.set(ir.At(whole, i), letter(s[0], i)) })
		p.eachLetter(y.length, func(i ir.Expr) { p.set(ir.At(whole, plus(i, ir.LongConst(x.length))), letter(s[1], i)) })
		return whole
	}, x, y)
}

func (p *parser) trimmedLength(s ir.Expr) ir.Expr {
	length := p.accumulator("length", zero)
	p.eachLetter(ir.SizeOf(s.Type()), func(i ir.Expr) {
		p.set(length, ir.Choose(ir.Compare(ir.Ne, letter(s, i), blank), plus(i, one), length))
	})
	return length
}

// position finds where one string first has another, counting from 1; or gives 0.
func (p *parser) position(s, wanted ir.Expr) ir.Expr {
	found, length := p.accumulator("position", zero), ir.SizeOf(wanted.Type())
	p.eachLetter(max(ir.SizeOf(s.Type())-length+1, 0), func(i ir.Expr) {
		p.when(ir.Logical(ir.And, ir.Apply(ir.Not, found), p.compareText(ir.Eq, part(s, i, length), wanted)), func() { p.set(found, plus(i, one)) })
	})
	return found
}
