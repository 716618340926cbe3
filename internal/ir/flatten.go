package ir

// FixedPart gives the largest element of fixed size within t. No target is asked for variable-length
// types: a pointer to one is printed as a pointer to that, and subscripts are scaled.
func FixedPart(t Type) Type {
	for IsRunTimeSized(t) {
		t = ElemOf(t)
	}
	return t
}

// Flatten gives an element as a pointer or fixed array, and an offset in its units.
func Flatten(e *Index) (base, offset Expr) {
	base = e.X
	offset = e.I
	if t := e.X.Type(); IsRunTimeSized(e.Type()) || IsRunTimeSized(t) && t.(*Array).Stride != nil {
		perUnit := ElementCount(FixedPart(e.Type()))
		offset = Cast(offset, Long)
		if !IsConst(offset, 0) {
			offset = Arith(Mul, offset, Arith(Div, Step(t), perUnit))
		}
	}
	if outer, ok := base.(*Index); ok && IsRunTimeSized(outer.Type()) {
		var before Expr
		base, before = Flatten(outer)
		offset = Arith(Add, before, Cast(offset, Long))
	}
	return base, offset
}
