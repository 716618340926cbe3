package build

import (
	"gangway/internal/front/fortran/sema"
)

// IsIEEEClass reports whether a value is of the type ieee_class_type, which wraps one integer.
func IsIEEEClass(v *sema.Value) bool {
	return v.Derived != nil && v.Derived.Definition.Name == "ieee_class_type" &&
		v.Derived.Definition.Module == "ieee_arithmetic"
}

// NumberOfClass gives that integer.
func (bd *Builder) NumberOfClass(v *sema.Value) *sema.Value {
	if !IsIEEEClass(v) {
		bd.Fail("a value of the type %s cannot stand here", v.DataType)
	}
	return bd.ComponentValue(v, v.Derived.All()[0])
}
