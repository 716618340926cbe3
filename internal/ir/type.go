// Package ir is the typed, structured form of regions and routines, shared by every language and
// every device.
//
// Expressions are pure and all conversions are explicit; only statements have effects. A variable is
// known by the identity of its Var, never by its name.
package ir

import (
	"fmt"
	"slices"
)

// Type is one of *Basic, *Pointer, *Array, *Struct, *Signature and *Opaque.
type Type interface{ String() string }

// Class groups the basic types.
type Class int

// The classes of Basic.
const (
	VoidClass Class = iota
	IntegerClass
	RealClass
	ComplexClass
	// VectorClass is several numbers side by side, in code lowered for the host's processor.
	VectorClass
)

// Basic is a number type, or void. Each exists once, so they compare by pointer.
type Basic struct {
	Name   string // as C spells it
	Class  Class
	Bytes  int64
	Signed bool
	Rank   int    // orders the types of one class by precision
	Part   *Basic // of a complex type or a vector
}

// The basic types of the LP64 targets.
var (
	Void       = &Basic{Name: "void", Bytes: 1}
	Bool       = &Basic{"_Bool", IntegerClass, 1, false, 0, nil}
	SignedChar = &Basic{"char", IntegerClass, 1, true, 1, nil} // plain char, where it is signed
	PlainUChar = &Basic{"char", IntegerClass, 1, false, 1, nil}
	SChar      = &Basic{"signed char", IntegerClass, 1, true, 1, nil}
	UChar      = &Basic{"unsigned char", IntegerClass, 1, false, 1, nil}
	Short      = &Basic{"short", IntegerClass, 2, true, 2, nil}
	UShort     = &Basic{"unsigned short", IntegerClass, 2, false, 2, nil}
	Int        = &Basic{"int", IntegerClass, 4, true, 3, nil}
	UInt       = &Basic{"unsigned", IntegerClass, 4, false, 3, nil}
	Long       = &Basic{"long", IntegerClass, 8, true, 4, nil}
	ULong      = &Basic{"unsigned long", IntegerClass, 8, false, 4, nil}
	LongLong   = &Basic{"long long", IntegerClass, 8, true, 5, nil}
	ULongLong  = &Basic{"unsigned long long", IntegerClass, 8, false, 5, nil}
	Int128     = &Basic{"__int128", IntegerClass, 16, true, 6, nil}
	UInt128    = &Basic{"unsigned __int128", IntegerClass, 16, false, 6, nil}

	Half       = &Basic{"_Float16", RealClass, 2, true, 0, nil}
	Float      = &Basic{"float", RealClass, 4, true, 1, nil}
	Double     = &Basic{"double", RealClass, 8, true, 2, nil}
	LongDouble = &Basic{"long double", RealClass, 16, true, 3, nil}
	Quad       = &Basic{"gw_quad", RealClass, 16, true, 4, nil}

	ComplexFloat      = &Basic{"float _Complex", ComplexClass, 8, true, 1, Float}
	ComplexDouble     = &Basic{"double _Complex", ComplexClass, 16, true, 2, Double}
	ComplexLongDouble = &Basic{"long double _Complex", ComplexClass, 32, true, 3, LongDouble}
)

// Quals are the qualifiers of an object.
type Quals uint8

// The qualifiers.
const (
	Const Quals = 1 << iota
	Volatile
	Restrict
	AtomicQual
)

// Pointer is an address, which has 64 bits on every device.
type Pointer struct {
	Elem  Type
	Quals Quals // of the target
}

// Array is one dimension of an array, indexed from 0; the outermost dimension is the outermost type.
type Array struct {
	Elem Type
	Len  int64 // negative when Extent gives it, or when it is unknown
	// Extent holds a length known only at run time, as a Long.
	Extent *Var
	// Stride, if set, holds the distance between neighbours as a Long, counted in the innermost
	// elements. Fortran's assumed-shape and pointer arrays have one in each dimension.
	Stride *Var
	// InBytes is set when Stride counts bytes instead. Only code up to and including analysis has such subscripts.
	InBytes bool
}

// Signature is the type of a function.
type Signature struct {
	Result   Type
	Params   []Type
	Variadic bool
	// Unprototyped is set for C's f(), whose arguments only get the default promotions.
	Unprototyped bool
}

// Opaque is a type that the IR can name but not look into.
type Opaque struct {
	Name string
	// InPrelude is set when every target's prelude declares the name.
	InPrelude bool
}

func (t *Basic) String() string   { return t.Name }
func (t *Pointer) String() string { return t.Elem.String() + " *" }
func (t *Opaque) String() string  { return t.Name }

func (t *Signature) String() string { return "function returning " + t.Result.String() }

func (t *Array) String() string {
	if t.Len < 0 {
		return t.Elem.String() + "[]"
	}
	return fmt.Sprintf("%s[%d]", t.Elem, t.Len)
}

// PointerTo returns an unqualified pointer type.
func PointerTo(elem Type) *Pointer { return &Pointer{Elem: elem} }

func hasClass(t Type, classes ...Class) bool {
	b, ok := t.(*Basic)
	return ok && slices.Contains(classes, b.Class)
}

// IsInteger reports whether t is an integer or boolean type.
func IsInteger(t Type) bool { return hasClass(t, IntegerClass) }

// IsReal reports whether t is a real floating type.
func IsReal(t Type) bool { return hasClass(t, RealClass) }

// IsComplex reports whether t is a complex type.
func IsComplex(t Type) bool { return hasClass(t, ComplexClass) }

// IsVector reports whether t is a vector type.
func IsVector(t Type) bool { return hasClass(t, VectorClass) }

// IsNumber reports whether t is an integer, real or complex type.
func IsNumber(t Type) bool { return hasClass(t, IntegerClass, RealClass, ComplexClass) }

// IsSigned reports whether t is a number type with negative values.
func IsSigned(t Type) bool { return IsNumber(t) && t.(*Basic).Signed }

// IsPointer reports whether t is a pointer type.
func IsPointer(t Type) bool { _, ok := t.(*Pointer); return ok }

// IsArray reports whether t is an array type.
func IsArray(t Type) bool { _, ok := t.(*Array); return ok }

// IsFunction reports whether t is a function type.
func IsFunction(t Type) bool { _, ok := t.(*Signature); return ok }

// IsScalar reports whether t is a number or a pointer.
func IsScalar(t Type) bool { return IsNumber(t) || IsPointer(t) }

// ElemOf returns what a pointer points at or an array holds, and nil for other types.
func ElemOf(t Type) Type {
	switch t := t.(type) {
	case *Pointer:
		return t.Elem
	case *Array:
		return t.Elem
	}
	return nil
}

// Innermost strips every array dimension from t.
func Innermost(t Type) Type {
	for IsArray(t) {
		t = ElemOf(t)
	}
	return t
}

// HasArray reports whether t is an array, or a struct with one inside.
func HasArray(t Type) bool {
	if record, ok := t.(*Struct); ok {
		return slices.ContainsFunc(record.Fields, func(f *Field) bool { return HasArray(f.Type) })
	}
	return IsArray(t)
}

// HoldsPointers reports whether a value of type t has a pointer anywhere in it.
func HoldsPointers(t Type) bool {
	if record, ok := Innermost(t).(*Struct); ok {
		return slices.ContainsFunc(record.Fields, func(f *Field) bool { return HoldsPointers(f.Type) })
	}
	return IsPointer(Innermost(t))
}

// IsRunTimeSized reports whether t is an array with an extent or stride known only at run time.
func IsRunTimeSized(t Type) bool {
	a, ok := t.(*Array)
	return ok && (a.Extent != nil || a.Stride != nil || IsRunTimeSized(a.Elem))
}

// ShapeVars lists the extents and strides that t depends on, through pointers too.
func ShapeVars(t Type) []*Var {
	var vars []*Var
	for ; t != nil; t = ElemOf(t) {
		if a, ok := t.(*Array); ok {
			for _, v := range [...]*Var{a.Extent, a.Stride} {
				if v != nil {
					vars = append(vars, v)
				}
			}
		}
	}
	return vars
}

// SameType reports whether two types are interchangeable, ignoring qualifiers and run-time lengths.
func SameType(a, b Type) bool {
	switch a := a.(type) {
	case *Pointer:
		b, ok := b.(*Pointer)
		return ok && SameType(a.Elem, b.Elem)
	case *Array:
		b, ok := b.(*Array)
		return ok && (a.Len == b.Len || a.Len < 0 || b.Len < 0) && SameType(a.Elem, b.Elem)
	case *Signature:
		b, ok := b.(*Signature)
		return ok && SameType(a.Result, b.Result) &&
			(a.Unprototyped || b.Unprototyped || slices.EqualFunc(a.Params, b.Params, SameType))
	case *Opaque:
		b, ok := b.(*Opaque)
		return ok && a.Name == b.Name
	}
	return a == b
}

// SameShape reports whether two types are the same, with the very same lengths and strides.
func SameShape(a, b Type) bool {
	if !SameType(a, b) {
		return false
	}
	for ; a != nil; a, b = ElemOf(a), ElemOf(b) {
		if x, ok := a.(*Array); ok {
			if y := b.(*Array); x.Len != y.Len || x.Extent != y.Extent || x.Stride != y.Stride {
				return false
			}
		}
	}
	return true
}
