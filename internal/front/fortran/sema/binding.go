package sema

import (
	"cmp"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// Bound is a specific binding, as one type has it.
type Bound struct {
	syntax.Binding
	Name string
	// Entity is its procedure, or the interface of one that is deferred.
	Entity *syntax.Entity
}

// BoundTo gives what a type binds to a name, itself or through an ancestor. It gives nil for a generic name.
func (ps *Procedures) BoundTo(d *Derived, name string) *Bound {
	binder := d.Binder(name)
	if binder == nil {
		return nil
	}
	binding, isSpecific := binder.Definition.Specifics[name]
	if !isSpecific {
		return nil
	}
	e := ps.Names.canonical(binding.Interface)
	if e.Owner != nil {
		e = ps.Names.LookupIn(ps.Names.ScopeOf(e.Owner), e.Name).Entity
	}
	if ps.InterfaceFor(e) == nil {
		ps.Refuse("calling '%s', a type-bound procedure whose interface cannot be read,", name)
	}
	return &Bound{Binding: binding, Name: name, Entity: e}
}

// ObjectAt gives the place of the dummy that takes the object, or -1 if none does.
func ObjectAt(binding syntax.Binding, signature *syntax.Unit) int {
	if binding.NoPass || signature == nil {
		return -1
	}
	return slices.IndexFunc(signature.Dummies, func(d *syntax.Entity) bool {
		return d != nil && cmp.Or(binding.Pass, d.Name) == d.Name
	})
}

// SpecificsOf lists the specific bindings that a generic one may mean, inherited ones too. The type may be nil.
func (d *Derived) SpecificsOf(generic string) (names []string) {
	for ; d != nil; d = d.Parent {
		names = append(names, d.Definition.Generics[generic]...)
	}
	return names
}

// SpecificNames lists the type's specific bindings, inherited ones too.
func (d *Derived) SpecificNames() (names []string) {
	for ; d != nil; d = d.Parent {
		for name := range d.Definition.Specifics {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Introducer gives the furthest ancestor that has one of the type's bindings, which may be the type itself.
func (d *Derived) Introducer(name string) *Derived {
	for d.Parent.Binder(name) != nil {
		d = d.Parent
	}
	return d
}

// Extends reports whether a type is another, or descends from it.
func (d *Derived) Extends(ancestor *Derived) bool {
	for d != nil && d != ancestor {
		d = d.Parent
	}
	return d != nil
}

// FullName tells a type from those of the same name in other modules and procedures, as gfortran does.
func (d *Derived) FullName() string {
	t := d.Definition
	home := syntax.ModuleOf(&syntax.Entity{Owner: t.Owner, Module: t.Module})
	switch {
	case home != "":
	case t.Owner.Kind == syntax.Program && t.Owner.Head.To == t.Owner.Head.From:
		home = "MAIN__"
	default:
		home = t.Owner.Name
	}
	return home + "_" + strings.ToUpper(t.Name[:1]) + t.Name[1:]
}

// Number is how device code knows a dynamic type. It is the hash by which gfortran's own select type does, and which
// starts the type's table of procedures.
func (d *Derived) Number() int64 {
	var hash uint32
	for _, letter := range []byte(d.FullName()) {
		hash = hash<<6 + hash<<16 - hash + uint32(letter)
	}
	return int64(hash % 100000000)
}

// IsOfModule reports whether other files may extend a type.
func (d *Derived) IsOfModule() bool {
	return d.Definition.Owner == nil || d.Definition.Owner.IsModule()
}

// OwnTypes lists the types that a unit defines and device code can have.
func (ts *Types) OwnTypes(u *syntax.Unit) []*Derived {
	return ts.laidOut(syntax.SortedValues(u.Types))
}

func (ts *Types) laidOut(definitions []*syntax.DerivedType) (types []*Derived) {
	for _, definition := range definitions {
		ts.Attempt(func() { types = append(types, ts.DerivedType(definition)) })
	}
	return types
}

// KnownExtensions lists a type, and those that descend from it in this file and in the modules that it uses.
func (ts *Types) KnownExtensions(ancestor *Derived) []*Derived {
	var definitions []*syntax.DerivedType
	syntax.EachUnit(ts.File.Units, func(u *syntax.Unit) {
		definitions = append(definitions, syntax.SortedValues(u.Types)...)
		for _, use := range u.Uses {
			if ts.Names.unitNamed(use.Module, u) != nil {
				continue
			}
			ts.Attempt(func() {
				definitions = append(definitions, syntax.SortedValues(ts.Names.readModule(use.Module, ".mod").Types)...)
			})
		}
	})
	definitions = slices.DeleteFunc(definitions, func(t *syntax.DerivedType) bool { return t.Extends == nil })
	known := []*Derived{ancestor}
	for _, d := range ts.laidOut(definitions) {
		for ; d.Extends(ancestor) && !slices.Contains(known, d); d = d.Parent {
			known = append(known, d)
		}
	}
	return known
}
