package ir

import (
	"slices"

	"gangway/internal/target/prim"
)

// This file is the verifier's part for expressions.

// expr checks an expression, operands first, and gives its type.
func (v *verifier) expr(e Expr) Type {
	switch e := e.(type) {
	case *Ref:
		v.use(e.Var)
		return e.Var.Type
	case *IntConst:
		v.require(isIndexType(e.T), "an integer constant has another type")
	case *RealConst:
		v.require(e.T != nil && IsReal(e.T), "a real constant has another type")
	case *String, *FuncAddress:
	case *Index:
		return v.index(e)
	case *Member:
		v.member(e)
	case *Part:
		v.require(IsComplex(v.expr(e.X)), "a part is not of a complex number")
	case *AddressOf:
		t := v.expr(e.X)
		v.require(IsPlace(e.X), "the address of a value is taken")
		v.require(e.T != nil && SameType(e.T.Elem, t), "an address has another type than its place")
	case *Convert:
		v.require(IsScalar(v.expr(e.X)) && IsScalar(e.T), "a conversion is not between scalars")
	case *Unary:
		v.unary(e)
	case *Binary:
		v.binary(e)
	case *Select:
		v.condition(e.Cond)
		t := v.expr(e.Then)
		v.require(SameType(t, v.expr(e.Else)), "the arms of a selection differ in type")
		return t
	case *Intrinsic:
		v.intrinsic(e)
	default:
		v.require(false, "an expression is missing")
	}
	return e.Type()
}

func (v *verifier) condition(e Expr) { v.require(IsScalar(v.expr(e)), "the condition is not a scalar") }

// index also checks the strides and extents that it takes to find the element.
func (v *verifier) index(e *Index) Type {
	whole := v.expr(e.X)
	elem := ElemOf(whole)
	v.require(elem != nil, "a subscript is of neither an array nor a pointer")
	v.require(IsInteger(v.expr(e.I)), "a subscript is not an integer")
	if array, ok := whole.(*Array); ok && array.Stride != nil {
		v.shapeVariable(array.Stride)
	} else if !IsConst(e.I, 0) {
		for row, ok := elem.(*Array); ok; row, ok = row.Elem.(*Array) {
			v.shapeVariable(row.Extent)
		}
	}
	return elem
}

// shapeVariable checks an extent or a stride, which may be nil.
func (v *verifier) shapeVariable(variable *Var) {
	if variable != nil {
		v.use(variable)
		v.require(variable.Type == Long, "an extent or a stride is not a Long")
	}
}

func (v *verifier) member(e *Member) {
	record, ok := v.expr(e.X).(*Struct)
	v.require(ok && e.Field != nil, "a member is not of a struct")
	isAtItsIndex := e.Field.Index < len(record.Fields) && record.Fields[e.Field.Index] == e.Field
	awaitsLayout := !record.Complete && slices.Contains(record.Fields, e.Field)
	v.require(isAtItsIndex || awaitsLayout, "a member is of another struct")
}

// laneType gives the type of a vector's lanes, and any other type as it is.
func laneType(t Type) Type {
	if IsVector(t) {
		return t.(*Basic).Part
	}
	return t
}

func (v *verifier) unary(e *Unary) {
	t := v.expr(e.X)
	result := t
	switch lane := laneType(t); e.Op {
	case Not:
		v.require(IsScalar(t), "the condition is not a scalar")
		result = Int
	case Neg:
		v.operand(e.Op, t, IsNumber(lane))
	case BitNot: // which also conjugates
		v.operand(e.Op, t, IsInteger(lane) || IsComplex(lane))
	default:
		v.require(false, "an operator is not unary")
	}
	v.require(e.T == result, "the result of an operator has the wrong type")
}

func (v *verifier) operand(op Op, t Type, suits bool) {
	if !suits {
		v.failf("'%s' does not apply to %s", op, t)
	}
}

func (v *verifier) binary(e *Binary) {
	x := v.expr(e.X)
	y := v.expr(e.Y)
	var result Type
	switch e.Op {
	case And, Or:
		v.require(IsScalar(x) && IsScalar(y), "the condition is not a scalar")
		result = Int
	case Shl, Shr:
		v.operand(e.Op, x, IsInteger(laneType(x)))
		v.operand(e.Op, y, IsInteger(laneType(y)))
		result = x
	default:
		result = v.commonType(e.Op, x, y)
	}
	switch {
	case !e.Op.IsComparison():
	case IsVector(x):
		v.require(IsVector(e.T) && IsInteger(laneType(e.T)), "a comparison of vectors gives no mask")
		return
	default:
		result = Int
	}
	v.require(SameType(e.T, result), "the result of an operator has the wrong type")
}

// commonType checks the operands of an operator that takes two of one type, and gives that.
func (v *verifier) commonType(op Op, x, y Type) Type {
	t := x
	switch {
	case IsComplex(x) && y == Type(x.(*Basic).Part):
	case IsComplex(y) && x == Type(y.(*Basic).Part):
		t = y
	default:
		v.require(SameType(x, y), "operands differ in type")
	}
	switch lane := laneType(t); op {
	case Add, Sub, Mul, Div:
		v.operand(op, t, IsNumber(lane))
	case Rem, BitAnd, BitOr, BitXor:
		v.operand(op, t, IsInteger(lane))
	case Eq, Ne:
		v.operand(op, t, IsScalar(lane))
	case Min, Max, Lt, Le, Gt, Ge:
		v.operand(op, t, IsScalar(lane) && !IsComplex(lane))
	default:
		v.require(false, "an operator is not binary")
	}
	return t
}

func (v *verifier) intrinsic(e *Intrinsic) {
	id := IntrinsicOf(e)
	v.require(id.Has(prim.Pure) && e.T != nil, "an intrinsic is no pure primitive")
	if id != prim.TypeOf { // whose argument is never evaluated
		for _, arg := range e.Args {
			v.expr(arg)
		}
	}
	v.primitive(id, e.T, e.Args)
}

func (v *verifier) primitive(id prim.ID, result Type, args []Expr) {
	if err := CheckPrimitive(id, result, args); err != nil {
		v.require(false, err.Error())
	}
}
