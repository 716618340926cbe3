package hostvar

import (
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Naming tells how host code names variables at one directive. A use statement may have renamed them.
type Naming struct {
	*ir.Site
	hostVars *Table
	Scope    *sema.Scope
	// names gives the names under which the directive and its region reached variables.
	names map[any]string
}

// BeginNaming starts to record the names for a directive in the current scope. The caller fills in its Site.
func (hv *Table) BeginNaming() *Naming {
	hv.Naming = &Naming{hostVars: hv, Scope: hv.Names.Scope, names: map[any]string{}}
	return hv.Naming
}

// NoteName records the name under which the current directive has reached a variable.
func (hv *Table) NoteName(e *syntax.Entity, name string) {
	if hv.Naming != nil {
		hv.Naming.names[hv.Variables.StorageOf(e)] = name
	}
}

// NameOf gives a name that a variable has at the directive, or "".
func (s *Naming) NameOf(e *syntax.Entity) string {
	storage := s.hostVars.Variables.StorageOf(e)
	for _, name := range []string{s.names[storage], e.Name} {
		found := s.hostVars.Names.LookupIn(s.Scope, name).Entity
		if name != "" && found != nil && s.hostVars.Variables.StorageOf(found) == storage {
			return name
		}
	}
	return ""
}
