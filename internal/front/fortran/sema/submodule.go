package sema

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// InheritorOf gives a submodule of this file that has an entity from an ancestor in another file, or nil.
func (ns *Names) InheritorOf(e *syntax.Entity) *syntax.Unit {
	for _, u := range ns.File.Units {
		if u.Kind == syntax.Submodule && ns.NameIn(u, e) != "" {
			return u
		}
	}
	return nil
}

// NameIn gives a name under which a unit has been found to know an entity, or "".
func (ns *Names) NameIn(u *syntax.Unit, e *syntax.Entity) string {
	found := ns.ScopeOf(u).found
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if found[name].Entity == e {
			return name
		}
	}
	return ""
}
