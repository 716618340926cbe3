package ir

import (
	"cmp"
	"math"
	"strconv"
)

// The functions here build expressions, and fold those on integer constants.

// Use refers to a variable.
func Use(v *Var) Expr { return &Ref{v} }

// LongConst makes a Long constant.
func LongConst(value int64) Expr { return &IntConst{value, Long} }

// Number makes a whole-numbered constant of any scalar type.
func Number(value int64, t Type) Expr {
	switch {
	case IsReal(t):
		return &RealConst{strconv.FormatInt(value, 10) + ".0", t.(*Basic)}
	case IsComplex(t):
		return &Convert{Number(value, t.(*Basic).Part), t}
	case t == Bool:
		value = boolInt(value != 0)
	case SizeOf(t) < 8:
		spare := 64 - 8*SizeOf(t)
		if IsSigned(t) {
			value = value << spare >> spare
		} else {
			value = int64(uint64(value) << spare >> spare)
		}
	}
	return &IntConst{value, t}
}

func boolInt(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// ConstOf gives the value of an integer constant.
func ConstOf(e Expr) (int64, bool) {
	if c, ok := e.(*IntConst); ok {
		return c.Value, true
	}
	return 0, false
}

// IsConst reports whether e is the given integer constant.
func IsConst(e Expr, value int64) bool {
	c, ok := ConstOf(e)
	return ok && c == value
}

// RealOf gives the value of a real constant, to double precision.
func RealOf(e Expr) (float64, bool) {
	c, ok := e.(*RealConst)
	if !ok {
		return 0, false
	}
	value, err := strconv.ParseFloat(c.Digits, int(min(max(c.T.Bytes, 4), 8))*8)
	return value, err == nil
}

// Cast converts a scalar to t, if it has another type.
func Cast(e Expr, t Type) Expr {
	if SameShape(e.Type(), t) {
		return e
	}
	fitsWord := IsInteger(t) && SizeOf(t) <= 8
	if c, ok := e.(*IntConst); ok && (fitsWord || IsPointer(t) || IsReal(t) && 0 <= c.Value && c.Value < 1<<11) {
		return Number(c.Value, t)
	}
	if value, ok := RealOf(e); ok && fitsWord && t != Bool && math.Abs(value) < 1<<24 && SizeOf(e.Type()) <= 8 {
		return Number(int64(value), t)
	}
	if inner, ok := e.(*Convert); ok && IsPointer(t) && IsPointer(inner.T) && IsPointer(inner.X.Type()) {
		return Cast(inner.X, t)
	}
	return &Convert{e, t}
}

// Arith applies an arithmetic or bitwise operator; the result has the type of x.
func Arith(op Op, x, y Expr) Expr {
	t := x.Type()
	if !IsInteger(t) {
		if IsComplex(y.Type()) {
			t = y.Type()
		}
		return &Binary{op, x, y, t}
	}
	a, xConst := ConstOf(x)
	b, yConst := ConstOf(y)
	switch {
	case xConst && yConst:
		if value, ok := fold(op, a, b, IsSigned(t)); ok {
			return Number(value, t)
		}
	case yConst && (b == 0 && (op == Add || op == Sub) || b == 1 && (op == Mul || op == Div)):
		return x
	case xConst && (a == 0 && op == Add || a == 1 && op == Mul):
		return y
	}
	return &Binary{op, x, y, t}
}

func order(a, b int64, signed bool) int {
	if signed {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(uint64(a), uint64(b))
}

func fold(op Op, a, b int64, signed bool) (int64, bool) {
	if (op == Div || op == Rem) && b == 0 || (op == Shl || op == Shr) && uint64(b) > 63 {
		return 0, false
	}
	switch {
	case op == Add:
		return a + b, true
	case op == Sub:
		return a - b, true
	case op == Mul:
		return a * b, true
	case op == Div && signed:
		return a / b, true
	case op == Div:
		return int64(uint64(a) / uint64(b)), true
	case op == Rem && signed:
		return a % b, true
	case op == Rem:
		return int64(uint64(a) % uint64(b)), true
	case op == Shl:
		return a << b, true
	case op == Shr && signed:
		return a >> b, true
	case op == Shr:
		return int64(uint64(a) >> b), true
	case op == BitAnd:
		return a & b, true
	case op == BitOr:
		return a | b, true
	case op == BitXor:
		return a ^ b, true
	case (op == Min) == (order(a, b, signed) < 0):
		return a, true
	}
	return b, true
}

// Compare applies a comparison, and gives an Int that is 0 or 1.
func Compare(op Op, x, y Expr) Expr {
	a, xConst := ConstOf(x)
	b, yConst := ConstOf(y)
	if !xConst || !yConst {
		return &Binary{op, x, y, Int}
	}
	c := order(a, b, IsSigned(x.Type()))
	return Number(boolInt([...]bool{c == 0, c != 0, c < 0, c <= 0, c > 0, c >= 0}[op-Eq]), Int)
}

// Truth gives an Int that is 1 where the scalar e is not zero, and otherwise 0.
func Truth(e Expr) Expr {
	if b, ok := e.(*Binary); ok && Eq <= b.Op && b.Op <= Or {
		return e
	}
	if u, ok := e.(*Unary); ok && u.Op == Not {
		return e
	}
	return Compare(Ne, e, Number(0, e.Type()))
}

// Logical applies And or Or to two scalars.
func Logical(op Op, x, y Expr) Expr {
	a, ok := ConstOf(x)
	switch {
	case !ok:
		return &Binary{op, x, y, Int}
	case (a != 0) == (op == Or):
		return Truth(x)
	}
	return Truth(y)
}

// Apply applies a unary operator.
func Apply(op Op, x Expr) Expr {
	value, ok := ConstOf(x)
	switch {
	case ok && op == Not:
		return Number(boolInt(value == 0), Int)
	case ok && op == Neg:
		return Number(-value, x.Type())
	case ok:
		return Number(^value, x.Type())
	case op == Not:
		return &Unary{op, x, Int}
	}
	return &Unary{op, x, x.Type()}
}

// Choose selects between two expressions of one type.
func Choose(cond, then, otherwise Expr) Expr {
	value, ok := ConstOf(cond)
	switch {
	case !ok:
		return &Select{cond, then, otherwise}
	case value != 0:
		return then
	}
	return otherwise
}

// At indexes an array or a pointer. Pointer arithmetic folds into the subscript, so that one place
// has one form however it was spelt. A pointer into a row stays a pointer, since programs use those
// to walk on into the next row.
func At(x, i Expr) Expr {
	address, ok := x.(*AddressOf)
	if !ok {
		return &Index{x, i}
	}
	if IsConst(i, 0) {
		return address.X
	}
	element, ok := address.X.(*Index)
	switch {
	case !ok || IsArray(element.X.Type()) && VarOf(element.X) == nil:
		return &Index{x, i}
	case IsConst(element.I, 0):
		return &Index{element.X, i}
	}
	return &Index{element.X, Arith(Add, Cast(element.I, Long), Cast(i, Long))}
}

// Deref is what a pointer points at.
func Deref(pointer Expr) Expr { return At(pointer, Number(0, Int)) }

// Address takes the address of a place.
func Address(place Expr) Expr {
	if element, ok := place.(*Index); ok && IsPointer(element.X.Type()) && IsConst(element.I, 0) {
		return element.X
	}
	return &AddressOf{place, &Pointer{place.Type(), QualsOf(place)}}
}

// Offset moves a pointer, or the start of an array, by i elements.
func Offset(x, i Expr) Expr { return Address(At(x, i)) }

// Text makes a pointer to a constant string of bytes.
func Text(text string) Expr {
	s := &String{T: &Array{Elem: SignedChar, Len: int64(len(text) + 1)}}
	for _, b := range []byte(text + "\x00") {
		s.Units = append(s.Units, uint32(b))
	}
	return Offset(s, Number(0, Int))
}
