package sema

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Variables tells where variables are stored, and who else may see them.
type Variables struct {
	*Source
	// Declared holds those in this file's declare directives.
	Declared map[*syntax.Entity]bool
	// These remember the answers of PassedBy, selectedIn, NamedInside and declaredInside.
	passed, selected, inside, redeclared map[*syntax.Unit]map[string]bool
	// rebound remembers what ReboundIn gives for a procedure's body.
	rebound map[*syntax.Unit][]string
	// storages holds the keys of the members of common blocks.
	storages map[*syntax.Entity]string
}

func newVariables(source *Source) *Variables {
	return &Variables{
		Source:     source,
		Declared:   map[*syntax.Entity]bool{},
		passed:     map[*syntax.Unit]map[string]bool{},
		selected:   map[*syntax.Unit]map[string]bool{},
		inside:     map[*syntax.Unit]map[string]bool{},
		redeclared: map[*syntax.Unit]map[string]bool{},
		rebound:    map[*syntax.Unit][]string{},
		storages:   map[*syntax.Entity]string{},
	}
}

// IsDeclared reports whether a declare directive, here or in a module, gives a variable a device copy.
func (vs *Variables) IsDeclared(e *syntax.Entity) bool {
	return vs.Declared[e] || vs.Side.Declared[syntax.ModuleOf(e)+" "+e.Name]
}

// IsAlias reports whether a name may stand for storage that has another.
func (vs *Variables) IsAlias(name string) (is bool) {
	vs.Attempt(func() {
		e := vs.Names.Lookup(name).Entity
		is = e != nil && (e.Has(syntax.Pointer|syntax.Equivalenced) || vs.Names.Associated[e] != nil)
	})
	return is
}

// OutlivesCalls reports whether other procedures, or later calls, can see a variable.
func (vs *Variables) OutlivesCalls(e *syntax.Entity) bool {
	u := e.Owner
	if vs.Names.Associated[e] != nil {
		return false
	} else if u == nil || u.IsModule() || e.Has(syntax.InCommon) {
		return !e.Has(syntax.Dummy)
	}
	isStatic := e.Has(syntax.Save) || u.SavesAll || vs.Options.Static
	saved := isStatic && u.Kind != syntax.Program && !e.Has(syntax.Dummy)
	return saved || vs.NamedInside(u)[e.Name]
}

// NamedInside collects the names that a unit's internal procedures have, but do not declare.
func (vs *Variables) NamedInside(u *syntax.Unit) map[string]bool {
	if vs.inside[u] == nil {
		vs.inside[u] = map[string]bool{}
		for _, inner := range u.Contains {
			names := maps.Clone(vs.Names.mentionedBy(inner))
			syntax.AddSpecified(names, inner)
			maps.DeleteFunc(names, func(name string, _ bool) bool {
				return inner.Entities[name] != nil && !mayBeHosts(inner, name)
			})
			maps.Copy(vs.inside[u], names)
		}
	}
	return vs.inside[u]
}

// MayBeHidden reports whether a procedure's variable has a name that some scope inside the procedure may declare anew.
func (vs *Variables) MayBeHidden(e *syntax.Entity) bool {
	u := e.Owner
	if u.IsModule() {
		return false // the locator can reach it from anywhere
	}
	if vs.redeclared[u] == nil {
		vs.redeclared[u] = declaredInside(u)
	}
	return vs.redeclared[u][e.Name]
}

func declaredInside(outer *syntax.Unit) map[string]bool {
	names := map[string]bool{}
	note := func(u *syntax.Unit) {
		for name := range u.Entities {
			names[name] = true
		}
		for _, use := range u.Uses {
			for name := range use.Names {
				names[name] = true
			}
		}
	}
	for _, u := range append([]*syntax.Unit{outer}, outer.Contains...) {
		if u != outer {
			note(u)
		}
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			switch s := s.(type) {
			case *syntax.Block:
				note(s.Unit)
			case *syntax.Associate:
				for _, a := range s.Associations {
					names[a.Name] = true
				}
			}
		})
	}
	return names
}

// PassedBy collects the variables that a unit hands to subroutines, which may put them on the device, or
// that it gives other names.
func (vs *Variables) PassedBy(u *syntax.Unit) map[string]bool {
	if vs.passed[u] == nil {
		vs.passed[u] = maps.Clone(vs.selectedIn(u))
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			if call, ok := s.(*syntax.Call); ok {
				for _, arg := range call.Args {
					if name, ok := arg.Value.(*syntax.Name); ok {
						vs.passed[u][name.Name] = true
					}
				}
			}
		})
	}
	return vs.passed[u]
}

// IsConfined reports whether a variable is a unit's own, and goes by no other name.
func (vs *Variables) IsConfined(e *syntax.Entity) bool {
	u := e.Owner
	if u == nil || u.Result == e || u.HasEntry || vs.Names.Associated[e] != nil || e.Has(syntax.Dummy|syntax.Target) {
		return false
	}
	return !vs.selectedIn(u)[e.Name]
}

// selectedIn collects the variables that a unit's constructs give other names.
func (vs *Variables) selectedIn(u *syntax.Unit) map[string]bool {
	if vs.selected[u] == nil {
		vs.selected[u] = map[string]bool{}
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			switch s := s.(type) {
			case *syntax.Associate:
				for _, a := range s.Associations {
					vs.selected[u][syntax.RootName(a.Selector)] = true
				}
			case *syntax.SelectType:
				vs.selected[u][syntax.RootName(s.Selector.Selector)] = true
			}
		})
	}
	return vs.selected[u]
}

// StorageOf identifies a variable, so that units which declare a common block alike share its members.
func (vs *Variables) StorageOf(e *syntax.Entity) any {
	if !e.Has(syntax.InCommon) || e.Owner == nil {
		return e
	}
	key := "/" + e.Common + "/"
	for _, member := range e.Owner.Commons[e.Common] {
		if vs.storages[e] != "" {
			break
		} else if vs.storages[member] == "" { // a digest of the layout up to it
			vs.storages[member] = fmt.Sprint(sha256.Sum256([]byte(key + vs.Types.TypeOf(member).
				String() + vs.Types.ConstantShape(member))))
		}
		key = vs.storages[member]
	}
	return vs.storages[e] + e.Name
}

// AreaOf locates a variable in its common block, with or without padding ahead of it.
func (vs *Variables) AreaOf(e *syntax.Entity) *ir.Area {
	area := &ir.Area{Block: "/" + e.Common + "/", Declaration: e.Owner, To: math.MaxInt64}
	if e.Owner == nil {
		area.Declaration = e.Module
		return area
	}
	vs.Attempt(func() {
		var packed, padded int64
		for _, member := range e.Owner.Commons[e.Common] {
			if member.Has(syntax.Pointer) {
				return // the size of a descriptor is gfortran's business
			}
			t := vs.Types.IRType(vs.Types.TypeOf(member))
			bytes := ir.SizeOf(t) * vs.Types.constantSize(member)
			align := ir.AlignOf(t)
			padded = (padded+align-1)/align*align + bytes
			if member == e {
				area.From = packed
				area.To = padded
				return
			}
			packed += bytes
		}
	})
	return area
}
