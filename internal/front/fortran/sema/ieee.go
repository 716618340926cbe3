package sema

import "gangway/internal/front/fortran/syntax"

// IEEEClassType gives ieee_class_type, which a scope may use without naming it.
func (ts *Types) IEEEClassType() DataType {
	definition := ts.Names.readModule("ieee_arithmetic", ".mod").Types["ieee_class_type"]
	return DataType{Base: syntax.Derived, Derived: ts.DerivedType(definition)}
}
