// Package modfile reads gfortran's module files.
package modfile

import "gangway/internal/front/fortran/syntax"

// Module is what a module file offers, by the names under which it does.
//
// The bounds of its variables and components are literals. Those of its procedures' dummies and results
// may be expressions of the other dummies, by their names; one that cannot be spelt so is a Name of "".
// Each procedure has an interface as its Procedure, whose Entities are its dummies and result.
type Module struct {
	Name     string
	Entities map[string]*syntax.Entity
	Types    map[string]*syntax.DerivedType
	Generics map[string][]*syntax.Entity
}
