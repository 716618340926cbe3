package storage

import (
	"slices"

	"gangway/internal/ir"
)

// TypesMeet reports whether C's and Fortran's rule on types lets one piece of memory be used as both. A type
// of nil is one that is not known. The rule holds unless the unit says that it MixesTypes.
func TypesMeet(a, b ir.Type) bool {
	if a == nil || b == nil {
		return true
	}
	a, b = ir.Innermost(a), ir.Innermost(b)
	x, isStruct := a.(*ir.Struct)
	y, alsoStruct := b.(*ir.Struct)
	switch {
	case isStruct && alsoStruct: // files and scopes may each declare their own
		return true
	case isStruct:
		return hasMemberLike(x, b)
	case alsoStruct:
		return hasMemberLike(y, a)
	case !ir.IsScalar(a) || !ir.IsScalar(b) || ir.SizeOf(a) == 1 || ir.SizeOf(b) == 1:
		return true
	case ir.IsPointer(a) || ir.IsPointer(b):
		return ir.IsPointer(a) && ir.IsPointer(b)
	}
	return ir.IsInteger(a) == ir.IsInteger(b) && partBytes(a) == partBytes(b)
}

func hasMemberLike(record *ir.Struct, t ir.Type) bool {
	return !record.Complete || slices.ContainsFunc(record.Fields, func(f *ir.Field) bool { return TypesMeet(f.Type, t) })
}

// partBytes gives the size of a number, or of each half of a complex one.
func partBytes(t ir.Type) int64 {
	if ir.IsComplex(t) {
		return ir.SizeOf(t) / 2
	}
	return ir.SizeOf(t)
}
