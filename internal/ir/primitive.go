package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gangway/internal/target/prim"
)

// Intrinsic applies a pure primitive.
type Intrinsic struct {
	ID   prim.ID
	Args []Expr
	T    Type
}

// Type implements Expr.
func (e *Intrinsic) Type() Type { return e.T }

// Invoke applies a pure primitive, whose result has the type t.
func Invoke(id prim.ID, t Type, args ...Expr) Expr { return &Intrinsic{id, args, t} }

// NameOfType passes a type to a macro.
func NameOfType(t Type) Expr { return Invoke(prim.TypeOf, t, &IntConst{0, t}) }

// IntrinsicOf gives the primitive that e applies, or prim.None for another kind of expression.
func IntrinsicOf(e Expr) prim.ID {
	if call, ok := e.(*Intrinsic); ok {
		return call.ID
	}
	return prim.None
}

// IsIntrinsic reports whether e applies one of the given primitives.
func IsIntrinsic(e Expr, ids ...prim.ID) bool { return slices.Contains(ids, IntrinsicOf(e)) }

// IsRowTest reports whether e tests the rows of a table of pointers, which takes a pass over the table.
func IsRowTest(e Expr) bool { return IsIntrinsic(e, prim.RowsDistinct, prim.RowsApart) }

// With applies the same primitive to other arguments.
func (e *Intrinsic) With(args ...Expr) Expr { return Invoke(e.ID, e.T, args...) }

// Extreme gives Min or Max for a call of fmin or fmax.
func (e *Intrinsic) Extreme() (op Op, ok bool) {
	switch e.ID {
	case prim.FMin:
		return Min, true
	case prim.FMax:
		return Max, true
	}
	return 0, false
}

// Prelude gives the function by which a statement calls a primitive.
func Prelude(id prim.ID, result Type) *Func {
	return &Func{Name: id.String(), Type: &Signature{Result: result}, Builtin: true, Primitive: id}
}

// PrimitiveOf gives the primitive that s calls, or prim.None for any other statement.
func PrimitiveOf(s Stmt) prim.ID {
	if call, ok := s.(*Call); ok && call.Func != nil {
		return call.Func.Primitive
	}
	return prim.None
}

// GenericType gives the type that the table calls T, in one use of a primitive. It is nil if the row has none.
func GenericType(id prim.ID, result Type, args []Expr) Type {
	info := id.Info()
	for i, kind := range info.Params[:min(len(info.Params), len(args))] {
		if kind.IsT() {
			return args[i].Type()
		}
		if kind == prim.PointerToT {
			return ElemOf(args[i].Type())
		}
	}
	if info.Result.IsT() {
		return result
	}
	return nil
}

// ScalarName gives the name of a primitive's form for the scalar type t, as C's library would spell it.
func ScalarName(id prim.ID, t Type) string {
	info := id.Info()
	switch info.Affix {
	case prim.Precision:
		return info.Name + PrecisionSuffix(t)
	case prim.Rank:
		return info.Name + rankAffix(t)
	case prim.RankFirst:
		return rankAffix(t) + info.Name
	case prim.Bits:
		return info.Name + strconv.FormatInt(8*SizeOf(t), 10)
	}
	return info.Name
}

// PrecisionSuffix gives what ends the names of C's maths functions for a real or complex type.
func PrecisionSuffix(t Type) string {
	switch t {
	case Float, ComplexFloat:
		return "f"
	case LongDouble, ComplexLongDouble:
		return "l"
	}
	return ""
}

func rankAffix(t Type) string {
	switch t {
	case Long, ULong:
		return "l"
	case LongLong, ULongLong:
		return "ll"
	}
	return ""
}

// CheckPrimitive says how one use of a primitive disagrees with its row of the table, or gives nil. The result is
// nil for a call that drops it.
func CheckPrimitive(id prim.ID, result Type, args []Expr) error {
	info := id.Info()
	if id == prim.None {
		return errors.New("no primitive is named")
	}
	fixed := len(info.Params)
	if id.Has(prim.Variadic) {
		fixed--
	}
	if len(args) < fixed || len(args) > fixed && !id.Has(prim.Variadic) {
		return fmt.Errorf("%s has %d arguments, not %d", id, len(args), fixed)
	}
	generic := GenericType(id, result, args)
	if id.Has(prim.HasVectorForm) && IsVector(generic) && IsReal(generic.(*Basic).Part) {
		return checkVectorForm(id, result, args)
	}
	for i, arg := range args {
		kind := info.Params[min(i, len(info.Params)-1)]
		if !isOfKind(arg.Type(), kind, generic) || kind == prim.TypeName && !IsIntrinsic(arg, prim.TypeOf) {
			return fmt.Errorf("argument %d of %s has the wrong type, %s", i+1, id, arg.Type())
		}
	}
	if result != nil && !isOfKind(result, info.Result, generic) {
		return fmt.Errorf("the result of %s has the wrong type, %s", id, result)
	}
	return nil
}

func checkVectorForm(id prim.ID, result Type, args []Expr) error {
	if slices.ContainsFunc(args, func(arg Expr) bool { return arg.Type() != result }) {
		return fmt.Errorf("the vectors of %s differ in type", id)
	}
	return nil
}

// isOfKind reports whether the type t suits a kind, in a use of a primitive whose T is generic.
func isOfKind(t Type, kind prim.Kind, generic Type) bool {
	if kind.IsT() && !SameType(t, generic) {
		return false
	}
	switch kind {
	case prim.Nothing:
		return t == Void
	case prim.Int:
		return t == Int
	case prim.Long:
		return t == Long
	case prim.LongLong:
		return t == LongLong
	case prim.Integer:
		return IsInteger(t)
	case prim.SignedT, prim.UnsignedT:
		return IsInteger(t) && IsSigned(t) == (kind == prim.SignedT)
	case prim.Real, prim.RealT:
		return IsReal(t)
	case prim.Number:
		return IsInteger(t) || IsReal(t)
	case prim.Complex, prim.ComplexT:
		return IsComplex(t)
	case prim.ScalarT:
		return IsScalar(t)
	case prim.Vector, prim.VectorT:
		return IsVector(t)
	case prim.PartOfT:
		whole, ok := generic.(*Basic)
		return ok && t == Type(whole.Part)
	case prim.Pointer:
		return IsPointer(t)
	case prim.PointerToT:
		return IsPointer(t) && SameType(ElemOf(t), generic)
	case prim.Text:
		return IsPointer(t) && IsInteger(ElemOf(t)) && SizeOf(ElemOf(t)) == 1
	case prim.Context:
		if IsPointer(t) {
			t = ElemOf(t)
		}
		own, ok := t.(*Opaque)
		return ok && own.InPrelude
	}
	return true
}
